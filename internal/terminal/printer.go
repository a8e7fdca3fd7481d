// Package terminal writes what people read: styled lines, tables, code frames and diffs.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// Style is the parameter of an ANSI graphics sequence.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Cyan    Style = "36"
	Failure Style = "1;31"
	Warning Style = "1;33"
)

// Piece is text in one style.
type Piece struct {
	Style Style
	Text  string
}

// Of returns the text in this style.
func (s Style) Of(text string) Piece { return Piece{s, text} }

// Printer writes lines. Control characters in the text are shown as escapes, so that nothing from a
// project or a request can move the cursor or forge a line.
type Printer struct {
	out    io.Writer
	colour bool
}

// New returns a printer that uses colour only on a terminal, and not under NO_COLOR or TERM=dumb.
func New(out io.Writer) *Printer {
	file, ok := out.(*os.File)
	isTerminal := ok && term.IsTerminal(int(file.Fd()))
	return &Printer{out: out, colour: isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Line writes one line in a single write. Each part is a Piece, or is printed plainly as by fmt.Sprint.
func (p *Printer) Line(parts ...any) {
	var line strings.Builder
	for _, part := range parts {
		piece := asPiece(part)
		if text := printable(piece.Text); p.colour && piece.Style != Plain && text != "" {
			line.WriteString("\x1b[" + string(piece.Style) + "m" + text + "\x1b[0m")
		} else {
			line.WriteString(text)
		}
	}
	_, _ = io.WriteString(p.out, strings.TrimRight(line.String(), " ")+"\n") // there is nowhere to report a closed output
}

// Block writes each line of a text behind an indent.
func (p *Printer) Block(indent string, style Style, text string) {
	for line := range strings.Lines(text) {
		p.Line(indent, style.Of(strings.TrimRight(line, "\r\n")))
	}
}

// Table writes rows with their columns aligned. A row's last cell takes no part in the alignment.
func (p *Printer) Table(indent string, rows [][]any) {
	var widths []int
	for _, row := range rows {
		for i := range len(row) - 1 {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(asPiece(row[i]).Text))
		}
	}
	for _, row := range rows {
		parts := []any{indent}
		for i, cell := range row {
			parts = append(parts, cell)
			if i < len(row)-1 {
				parts = append(parts, strings.Repeat(" ", widths[i]-columns(asPiece(cell).Text)+2))
			}
		}
		p.Line(parts...)
	}
}

func asPiece(part any) Piece {
	if piece, ok := part.(Piece); ok {
		return piece
	}
	return Piece{Text: fmt.Sprint(part)}
}

func printable(text string) string {
	var shown strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			shown.WriteString("    ")
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// columns returns how wide the text is once printed.
func columns(text string) int {
	total := 0
	for _, r := range printable(text) {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// Count gives "1 route" or "3 routes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Size gives a number of bytes in the unit that suits it.
func Size(bytes int) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1000*1000:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// Elapsed gives a duration in milliseconds, with a decimal while that still matters.
func Elapsed(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}
