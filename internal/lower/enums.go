package lower

import "pulse/internal/diag"

// Respelling is other text, of the same meaning, for a range of the source.
type Respelling struct {
	Span diag.Span
	Text string
}

// respellEnums spells out the members that the JavaScript target's bundler gets wrong. That compiles each file
// alone and knows no `const`, so it cannot count on from such a value, and takes it for a number.
func (l *lowering) respellEnums() {
	for _, member := range l.program.EnumMembers {
		span := member.Span
		written := span.Source.Text[span.Start:span.End]
		if member.Value == nil {
			l.Respellings = append(l.Respellings, Respelling{span, written + " = " + member.Previous + " + 1"})
		} else if _, isText := (&constants{first: true}).prefix(member.Value); isText {
			l.Respellings = append(l.Respellings, Respelling{span, "`${" + written + "}`"})
		}
	}
}
