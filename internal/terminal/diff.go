package terminal

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// diffLinesShown bounds the report of two large bodies that have nothing in common.
const diffLinesShown = 60

// Diff writes the lines in which two texts differ, with a little context.
func (p *Printer) Diff(indent, oldName, oldText, newName, newText string) {
	unified := string(diff.Diff(oldName, []byte(oldText+"\n"), newName, []byte(newText+"\n")))
	lines := strings.Split(strings.TrimSuffix(unified, "\n"), "\n")
	const headerLines = 4 // the command, the two names and the first hunk's range
	if len(lines) < headerLines {
		return
	}
	lines = lines[headerLines:]
	p.Line(indent, Green.Of("- "+oldName), "  ", Red.Of("+ "+newName))
	for _, line := range lines[:min(len(lines), diffLinesShown)] {
		mark, text := line[:1], line[1:]
		if len(text) > 2*frameContext {
			text = text[:runeStart(text, 2*frameContext)] + "..."
		}
		switch mark {
		case "-":
			p.Line(indent, Green.Of("- "+text))
		case "+":
			p.Line(indent, Red.Of("+ "+text))
		case "@":
			p.Line(indent, Dim.Of("  ..."))
		default:
			p.Line(indent, Dim.Of("  "+text))
		}
	}
	if len(lines) > diffLinesShown {
		p.Line(indent, Dim.Of("  ... and "+Count(len(lines)-diffLinesShown, "more line")))
	}
}
