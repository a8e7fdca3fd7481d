// Package explain describes an error code, with an example that causes it and one that does not.
package explain

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"pulse/internal/diag"
	"pulse/internal/terminal"
)

//go:embed examples/*.txtar
var examples embed.FS

const codePrefix = "PULSE_"

// The parts of an example that are not whole files.
const (
	Routes  = "routes"
	Profile = "profile"
	Case    = "case"
	Shell   = "shell"
)

// Snippet is one part of an example.
type Snippet struct {
	// Part is one of the constants above, or the path of a file.
	Part string `json:"part"`
	Text string `json:"text"`
}

// Label says where the snippet belongs.
func (s Snippet) Label() string {
	switch s.Part {
	case Routes:
		return "src/index.ts"
	case Profile:
		return "a profile in .pulse/config.ts"
	case Case:
		return "a case in the harness"
	}
	return s.Part
}

// Explanation is the result of `pulse explain CODE`. Codes that depend on the machine have no examples.
type Explanation struct {
	Status      string         `json:"status"`
	Code        diag.Code      `json:"code"`
	Title       string         `json:"title"`
	Remediation string         `json:"remediation"`
	ExitCode    diag.ExitClass `json:"exitCode"`
	HTTPStatus  int            `json:"httpStatus,omitempty"`
	ErrorName   string         `json:"errorName,omitempty"`
	// Given is common to both examples.
	Given []Snippet `json:"given,omitempty"`
	Wrong []Snippet `json:"wrong,omitempty"`
	Right []Snippet `json:"right,omitempty"`
}

// Codes lists every code.
func Codes() []string {
	var codes []string
	for _, entry := range diag.Catalogue() {
		codes = append(codes, string(entry.Code))
	}
	return codes
}

// Code explains a code, which may be written in any case and without its prefix.
func Code(written string) (*Explanation, error) {
	name := strings.TrimPrefix(strings.ToUpper(strings.ReplaceAll(written, "-", "_")), codePrefix)
	entry, ok := diag.Lookup(diag.Code(codePrefix + name))
	if !ok {
		hint := strings.TrimSpace(diag.DidYouMean(codePrefix+name, Codes()) + " `pulse explain` lists every code.")
		return nil, diag.Errorf(diag.Usage, "There is no code %q.", written).WithHint(hint)
	}
	e := &Explanation{
		Status: "ok", Code: entry.Code, Title: entry.Title, Remediation: entry.Remedy,
		ExitCode: entry.Exit, HTTPStatus: entry.Status, ErrorName: entry.ErrorName,
	}
	sides := map[string]*[]Snippet{"both": &e.Given, "wrong": &e.Wrong, "right": &e.Right}
	archives, _ := fs.Glob(examples, "examples/*") // embedded files cannot fail to read
	for _, path := range archives {
		text, _ := examples.ReadFile(path)
		for _, section := range txtar.Parse(text).Files {
			if fields := strings.Fields(section.Name); fields[0] == name {
				side := sides[fields[1]]
				*side = append(*side, Snippet{Part: fields[2], Text: string(section.Data)})
			}
		}
	}
	return e, nil
}

// Consequence says how the failure shows: as an HTTP status or as an exit status.
func (e *Explanation) Consequence() string {
	switch {
	case e.Code.Entry().Warning:
		return "A warning."
	case e.HTTPStatus == 0:
		return "Exit status " + strconv.Itoa(int(e.ExitCode)) + "."
	case e.ErrorName == "":
		return "Answered with HTTP " + strconv.Itoa(e.HTTPStatus) + ". It cannot be caught."
	}
	return "Thrown as " + e.ErrorName + ". Uncaught, it is answered with HTTP " + strconv.Itoa(e.HTTPStatus) + "."
}

// Print writes the explanation and its examples.
func (e *Explanation) Print(out *terminal.Printer) {
	out.Line(terminal.Bold.Of(string(e.Code)), ": ", e.Title)
	out.Line(terminal.Dim.Of(e.Consequence()))
	out.Line()
	out.Line(e.Remediation)
	show := func(heading terminal.Piece, snippets []Snippet) {
		for _, snippet := range snippets {
			out.Line()
			out.Line(heading, terminal.Dim.Of(" ("+snippet.Label()+")"))
			out.Block("  ", terminal.Plain, snippet.Text)
		}
	}
	show(terminal.Bold.Of("Given"), e.Given)
	show(terminal.Red.Of("Wrong"), e.Wrong)
	show(terminal.Green.Of("Right"), e.Right)
}

// Index is the result of `pulse explain` with no code.
type Index struct {
	Status string `json:"status"`
	// Codes holds the title of each code.
	Codes map[diag.Code]string `json:"codes"`
}

// All lists every code with its title.
func All() *Index {
	index := &Index{Status: "ok", Codes: map[diag.Code]string{}}
	for _, entry := range diag.Catalogue() {
		index.Codes[entry.Code] = entry.Title
	}
	return index
}

// Print writes the codes in the catalogue's order.
func (*Index) Print(out *terminal.Printer) {
	var rows [][]any
	for _, entry := range diag.Catalogue() {
		rows = append(rows, []any{terminal.Bold.Of(string(entry.Code)), entry.Title})
	}
	out.Table("", rows)
}
