package harness

import (
	"strconv"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/terminal"
)

// Report is the result of `pulse test`.
type Report struct {
	Status   string         `json:"status"`
	Profile  string         `json:"profile"`
	Provider project.Host   `json:"provider"`
	Target   project.Target `json:"target"`
	Engine   string         `json:"engine"`
	Summary  Summary        `json:"summary"`
	Cases    []Outcome      `json:"cases"`
	Warnings diag.List      `json:"warnings,omitempty"`
}

// Summary counts cases.
type Summary struct {
	Total  int `json:"total"`
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

// NewReport sums up the outcomes of a run on the named engine.
func NewReport(profile *project.Profile, engine string, outcomes []Outcome) *Report {
	report := &Report{Status: Passed, Profile: profile.Name, Provider: profile.Host, Target: profile.Target, Engine: engine, Cases: outcomes}
	for _, outcome := range outcomes {
		report.Summary.Total++
		if outcome.Status == Passed {
			report.Summary.Passed++
		} else {
			report.Summary.Failed++
			report.Status = Failed
		}
	}
	return report
}

// Failed reports whether any case failed.
func (r *Report) Failed() bool { return r.Status == Failed }

// Print writes a line for each case, and under a failed one its differences, its error and its logs.
func (r *Report) Print(out *terminal.Printer) {
	const indent = "    "
	out.Diagnostics(r.Warnings)
	for _, outcome := range r.Cases {
		if outcome.Status == Passed {
			out.Line(terminal.Green.Of("✓ "), outcome.Name)
			continue
		}
		out.Line(terminal.Failure.Of("✗ " + outcome.Name))
		errorShown := false
		for _, mismatch := range outcome.Mismatches {
			mismatch.Print(out, indent, "expected", "received")
			errorShown = errorShown || mismatch.Field == "error"
		}
		if outcome.Error != nil && !errorShown {
			out.Line(indent, terminal.Dim.Of("uncaught: "), describeFailure(outcome.Error))
		}
		for _, log := range outcome.Logs {
			out.Line(indent, terminal.Dim.Of(log.Level+": "), log.Message)
		}
	}
	verdict := terminal.Green.Of(strconv.Itoa(r.Summary.Passed) + " passed")
	if r.Failed() {
		verdict = terminal.Failure.Of(strconv.Itoa(r.Summary.Failed) + " failed, " + verdict.Text)
	}
	out.Line()
	out.Line(verdict, terminal.Dim.Of(" on "+r.Profile+" ("+string(r.Provider)+", "+string(r.Target)+")"))
}

// Print writes the two sides on one line where they fit, and else as a diff.
func (m Mismatch) Print(out *terminal.Printer, indent, expectedName, receivedName string) {
	const lineRoom = 80
	if both := m.Expected + m.Received; len(both) > lineRoom || strings.Contains(both, "\n") {
		out.Line(indent, terminal.Bold.Of(m.Field+":"))
		out.Diff(indent+"  ", expectedName, m.Expected, receivedName, m.Received)
		return
	}
	if m.Field == "text" || m.Field == "body" {
		m.Expected, m.Received = strconv.Quote(m.Expected), strconv.Quote(m.Received)
	}
	out.Line(indent, terminal.Bold.Of(m.Field+": "), expectedName+" ", terminal.Green.Of(m.Expected), ", "+receivedName+" ", terminal.Red.Of(m.Received))
}
