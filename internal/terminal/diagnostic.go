package terminal

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"pulse/internal/diag"
)

const (
	// frameContext is how many bytes of a long line are shown on each side of a span's start.
	frameContext = 100
	// framesShown keeps one mistake that is repeated through a large project from burying the first report.
	framesShown = 50
)

// Error writes a failure: each of its diagnostics and a summary, or else its own message and remedy.
func (p *Printer) Error(failure *diag.Error) {
	errors := 0
	var first diag.Code
	for _, d := range failure.Diagnostics {
		if d.Severity == diag.SeverityError {
			if errors++; errors == 1 {
				first = d.Code
			}
		}
	}
	p.Diagnostics(failure.Diagnostics)
	if errors == 0 {
		p.heading(Failure, "error", failure.Code, failure.Message)
		p.help("  ", failure.Remedy())
		return
	}
	p.Line(Failure.Of(strings.TrimSuffix(failure.Message, ".")), ": ", Count(errors, "error"), ". For an example, run ",
		Bold.Of("pulse explain "+string(first)))
}

// Diagnostics writes each diagnostic with its code frame and its remedy.
func (p *Printer) Diagnostics(list diag.List) {
	for _, d := range list[:min(len(list), framesShown)] {
		style := Failure
		if d.Severity == diag.SeverityWarning {
			style = Warning
		}
		p.heading(style, d.Severity.String(), d.Code, d.Message)
		p.help(p.frame(d.Span, style)+" ", d.Remedy())
		p.Line()
	}
	if len(list) > framesShown {
		p.Line(Dim.Of("... and " + strconv.Itoa(len(list)-framesShown) + " more, which --json lists."))
	}
}

func (p *Printer) heading(style Style, severity string, code diag.Code, message string) {
	first, rest, _ := strings.Cut(message, "\n")
	p.Line(style.Of(severity), Dim.Of("["+string(code)+"]"), Bold.Of(": "+first))
	p.Block("  ", Plain, rest)
}

func (p *Printer) help(indent, remedy string) {
	if remedy != "" {
		p.Line(indent, Cyan.Of("help: "), remedy)
	}
}

// frame shows the first line of a span with the span underlined, and returns the blank of its gutter.
func (p *Printer) frame(span diag.Span, style Style) string {
	if span.Source == nil {
		return " "
	}
	line := span.Position().Line
	number := strconv.Itoa(line)
	gutter := strings.Repeat(" ", len(number))
	p.Line(gutter, Dim.Of("--> "), span.String())

	text := span.Source.Text[span.Source.LineStart(line):]
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	if text == "" {
		return gutter
	}
	start := max(0, min(span.Start-span.Source.LineStart(line), len(text)))
	before, rest := text[:start], text[start:]
	if len(before) > frameContext {
		before = "..." + before[runeStart(before, len(before)-frameContext):]
	}
	if len(rest) > frameContext {
		rest = rest[:runeStart(rest, frameContext)] + "..."
	}
	marked := rest[:runeStart(rest, max(0, span.End-span.Start))]
	p.Line(Dim.Of(gutter + " |"))
	p.Line(Dim.Of(number+" | "), before, rest)
	p.Line(Dim.Of(gutter+" | "), strings.Repeat(" ", columns(before)), style.Of(strings.Repeat("^", max(1, columns(marked)))))
	return gutter
}

// runeStart returns the last offset not past at where the text can be cut.
func runeStart(text string, at int) int {
	at = min(at, len(text))
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}
