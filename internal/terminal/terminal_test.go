package terminal

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"pulse/internal/diag"
)

func printed(write func(*Printer)) string {
	var out strings.Builder
	write(New(&out))
	return out.String()
}

func TestTheUnderlineFollowsTabsAndWideCharacters(t *testing.T) {
	source := &diag.Source{Path: "src/a.ts", Text: "first\r\n\tf('日本', wrng)\r\n"}
	start := strings.Index(source.Text, "wrng")
	var list diag.List
	list.Errorf(diag.NameUnknown, diag.Span{Source: source, Start: start, End: start + 4}, "wrng is not declared.").Hint = "Use wrong."
	want := `error[PULSE_NAME_UNKNOWN]: wrng is not declared.
 --> src/a.ts:2:10
  |
2 |     f('日本', wrng)
  |               ^^^^
  help: Use wrong.

The project does not compile: 1 error. For an example, run pulse explain PULSE_NAME_UNKNOWN
`
	if diff := cmp.Diff(want, printed(func(p *Printer) { p.Error(diag.From(list.Err())) })); diff != "" {
		t.Error(diff)
	}
}

func TestAnySpanOfAnyTextPrintsAsShortPlainLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "\n", "\r", "\t", "\x1b[2J", "é", "😀", "\xff", "\uFEFF", "\u202E", strings.Repeat("long", 300)}
	for range 2000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		span := diag.Span{Source: &diag.Source{Path: "a.ts", Text: text.String()}, Start: random.IntN(text.Len() + 3), End: random.IntN(text.Len() + 3)}
		out := printed(func(p *Printer) { p.Diagnostics(diag.List{{Code: diag.SyntaxError, Message: "x", Span: span}}) })
		for line := range strings.SplitSeq(out, "\n") {
			if len(line) > 400 || strings.ContainsFunc(line, unicode.IsControl) {
				t.Fatalf("%q at %d printed %q", text.String(), span.Start, line)
			}
		}
	}
}

func TestDiffShowsOnlyWhatChangedAndItsNeighbours(t *testing.T) {
	got := printed(func(p *Printer) { p.Diff("", "expected", "1\n2\n3\n4\n5", "received", "1\n2\n3\n4\nfive") })
	if diff := cmp.Diff("- expected  + received\n  2\n  3\n  4\n- 5\n+ five\n", got); diff != "" {
		t.Error(diff)
	}
}
