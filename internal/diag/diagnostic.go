package diag

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Severity says whether a diagnostic stops the command. The zero value is an error.
type Severity uint8

// The severities.
const (
	SeverityError Severity = iota
	SeverityWarning
)

func (s Severity) String() string {
	if s == SeverityWarning {
		return "warning"
	}
	return "error"
}

// Diagnostic is one finding about the project.
type Diagnostic struct {
	Code     Code
	Severity Severity
	Message  string
	// Hint is the way out at this place. Without one, the catalogue's remedy is shown.
	Hint string
	Span Span
}

// Remedy returns the hint, or else the catalogue's remedy.
func (d Diagnostic) Remedy() string {
	return cmp.Or(d.Hint, d.Code.Entry().Remedy)
}

// String gives the diagnostic on one line.
func (d Diagnostic) String() string {
	text := fmt.Sprintf("%s %s: %s", d.Severity, d.Code, d.Message)
	if d.Span.Source == nil {
		return text
	}
	return d.Span.String() + ": " + text
}

// MarshalJSON writes the form that --json prints.
func (d Diagnostic) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Code        Code     `json:"code"`
		Severity    string   `json:"severity"`
		Message     string   `json:"message"`
		Remediation string   `json:"remediation"`
		File        string   `json:"file,omitempty"`
		Position    Position `json:"position,omitzero"`
	}{d.Code, d.Severity.String(), d.Message, d.Remedy(), d.Span.Path(), d.Span.Position()})
}

// List collects diagnostics. The zero List is ready to use.
type List []Diagnostic

// Add appends diagnostics.
func (l *List) Add(diagnostics ...Diagnostic) {
	*l = append(*l, diagnostics...)
}

// Errorf appends an error and returns it, so that the caller can set its Hint before adding another.
func (l *List) Errorf(code Code, span Span, format string, args ...any) *Diagnostic {
	l.Add(Diagnostic{Code: code, Span: span, Message: fmt.Sprintf(format, args...)})
	return &(*l)[len(*l)-1]
}

// Warnf is Errorf for a warning.
func (l *List) Warnf(code Code, span Span, format string, args ...any) *Diagnostic {
	added := l.Errorf(code, span, format, args...)
	added.Severity = SeverityWarning
	return added
}

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == SeverityError })
}

// Sorted returns a copy, never nil, in file and position order and without repeats.
func (l List) Sorted() List {
	sorted := append(List{}, l...)
	slices.SortStableFunc(sorted, compare)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}

func compare(a, b Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.Span.Path(), b.Span.Path()),
		cmp.Compare(a.Span.Start, b.Span.Start),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message),
	)
}

// Err returns nil when the list holds no error, and else a ProjectCompileFailed that nests the list.
func (l List) Err() error {
	return l.ErrAs(ProjectCompileFailed)
}

// ErrAs is Err under another code.
func (l List) ErrAs(code Code) error {
	if !l.HasErrors() {
		return nil
	}
	return &Error{Code: code, Message: code.Entry().Title + ".", Diagnostics: l.Sorted()}
}
