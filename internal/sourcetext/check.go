// Package sourcetext refuses a file that no parser should be given: one that is too large, is not UTF-8, or nests too deeply.
package sourcetext

import (
	"strings"
	"unicode/utf8"

	"pulse/internal/diag"
)

// maxBytes bounds a file, and with findExcessiveNesting a parser's stack.
const maxBytes = 16 << 20

// Check reports whether a source is fit to parse. If not, it adds the reason to list under code.
func Check(source *diag.Source, code diag.Code, list *diag.List) bool {
	switch {
	case len(source.Text) > maxBytes:
		source.Text = ""
		list.Errorf(code, diag.Span{Source: source}, "The file is larger than %d MiB.", maxBytes>>20).
			Hint = "Split it, or serve the data as an asset."
	case strings.HasPrefix(source.Text, "\xFF\xFE"), strings.HasPrefix(source.Text, "\xFE\xFF"):
		source.Text = ""
		list.Errorf(code, diag.Span{Source: source}, "The file is saved as UTF-16.").Hint = "Save it as UTF-8."
	case !utf8.ValidString(source.Text):
		at := firstInvalidByte(source.Text)
		list.Errorf(code, diag.Span{Source: source, Start: at, End: at + 1}, "The file is not valid UTF-8.").Hint = "Save it as UTF-8."
	default:
		at := findExcessiveNesting(source.Text)
		if at < 0 {
			return true
		}
		TooDeep(diag.Span{Source: source, Start: at, End: at + 1}, code, list)
	}
	return false
}

// TooDeep reports the place at which code nests past a limit.
func TooDeep(span diag.Span, code diag.Code, list *diag.List) {
	list.Errorf(code, span, "The code nests too deeply.").Hint = "Move the inner parts into variables or functions."
}

func firstInvalidByte(text string) int {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return 0
}
