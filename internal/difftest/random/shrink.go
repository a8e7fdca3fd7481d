package random

import "slices"

// simplest is what may stand for any code of a kind.
var simplest = map[string]string{
	"statement": "", "statements": "", "step": "", "moduleCode": "", "any": "0", "n": "0", "i": "0", "s": "''",
	"Number": "(0)", "String": "''", "Boolean": "true", "Array": "[]", "Object": "({})", "Map": "new Map()",
	"Set": "new Set()", "RegExp": "/a/", "Date": "new Date(0)", "callback": "(() => 0)",
}

// Edit makes a program smaller, by putting other code in the place of one piece.
type Edit struct{ old, new *Code }

// Edits lists the ways to shorten the code, those that save most first. Some will not compile.
func (c *Code) Edits() []Edit {
	var edits []Edit
	saved := map[Edit]int{}
	c.Walk(func(old *Code) {
		text, ok := simplest[old.Kind]
		if !ok {
			return
		}
		replacements := []*Code{{text: text}}
		old.Walk(func(inner *Code) {
			if inner.Kind != "" && simplest[inner.Kind] == text && (text == "" || inner.Kind == old.Kind) {
				if _, ok := simplest[inner.Kind]; ok {
					replacements = append(replacements, inner)
				}
			}
		})
		for _, replacement := range replacements {
			edit := Edit{old, replacement}
			if saved[edit] = len(old.String()) - len(replacement.String()); saved[edit] > 0 {
				edits = append(edits, edit)
			}
		}
	})
	slices.SortStableFunc(edits, func(a, b Edit) int { return saved[b] - saved[a] })
	return edits
}

// With gives a copy of the code with the edits made. Of two that overlap, the outer counts.
func (c *Code) With(edits ...Edit) *Code {
	if i := slices.IndexFunc(edits, func(e Edit) bool { return e.old == c }); i >= 0 {
		return edits[i].new.With(edits...)
	}
	edited := &Code{Kind: c.Kind, Template: c.Template, text: c.text}
	for _, part := range c.parts {
		edited.parts = append(edited.parts, part.With(edits...))
	}
	return edited
}
