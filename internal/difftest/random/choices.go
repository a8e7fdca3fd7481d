package random

import "strings"

// The marks of a choice in a template, as in ‹a¦b¦›. Choices nest, and one may be empty.
const (
	choiceOpen  = '‹'
	choiceOr    = '¦'
	choiceClose = '›'
)

// firstChoice splits a template around its first choice, if it has one.
func firstChoice(template string) (before string, choices []string, after string) {
	depth, start := 0, 0
	for at, c := range template {
		next := at + len(string(c))
		switch {
		case c == choiceOpen:
			if depth++; depth == 1 {
				before, start = template[:at], next
			}
		case c == choiceOr && depth == 1:
			choices, start = append(choices, template[start:at]), next
		case c == choiceClose:
			if depth--; depth == 0 {
				return before, append(choices, template[start:at]), template[next:]
			}
		}
	}
	return template, nil, ""
}

// choose makes every choice in a template.
func (s Source) choose(template string) string {
	var chosen strings.Builder
	for {
		before, choices, after := firstChoice(template)
		chosen.WriteString(before)
		if choices == nil {
			return chosen.String()
		}
		template = pick(s, choices...) + after
	}
}

// AllChoices gives every text that a template's choices can make.
func AllChoices(template string) []string {
	before, choices, after := firstChoice(template)
	if choices == nil {
		return []string{template}
	}
	var all []string
	for _, choice := range choices {
		all = append(all, AllChoices(before+choice+after)...)
	}
	return all
}
