package lower

import (
	"pulse/internal/diag"
)

// checkEnums refuses, for the JavaScript target, the members that its bundler gets wrong. That compiles each file
// alone and knows no `const`, so it cannot count on from such a value, and takes it for a number.
func (l *lowering) checkEnums() {
	for _, member := range l.program.EnumMembers {
		_, isText := constantText(member.Value)
		switch {
		case member.Value == nil:
			l.JavaScriptRefusals.Errorf(diag.EnumValueRequired, member.Span, "The JavaScript target cannot count on from the member before this one.").Hint =
				"Give it a value, as in `B = A + 1`."
		case isText && !member.WrittenAsString && l.members.isListed(member.Enum):
			l.JavaScriptRefusals.Errorf(diag.EnumValueRequired, member.Span, "The JavaScript target would take this string for a number, and add it to the enum's keys.").Hint =
				"Write the value as a template, as in A = `${NAME}`."
		}
	}
}
