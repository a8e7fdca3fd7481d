package doctor

import (
	"slices"
	"strconv"

	"pulse/internal/diag"
	"pulse/internal/terminal"
)

// The statuses of a check. A run has only the first and the last.
const (
	Passed  = "passed"
	Warning = "warning"
	Failed  = "failed"
)

// Report is the result of `pulse doctor`.
type Report struct {
	Status  string         `json:"status"`
	Profile string         `json:"profile"`
	Summary map[string]int `json:"summary"`
	Checks  []Check        `json:"checks"`
}

// Check is one thing that was looked at.
type Check struct {
	ID          string    `json:"id"`
	Status      string    `json:"status"`
	Message     string    `json:"message"`
	Diagnostics diag.List `json:"diagnostics"`
}

// add records a check. summary is what it says when nothing fails.
func (r *Report) add(id, summary string, findings diag.List, err error) {
	if err != nil {
		failure := diag.From(err)
		findings = slices.Concat(findings, failure.Diagnostics)
		if !failure.Diagnostics.HasErrors() {
			findings.Add(diag.Diagnostic{Code: failure.Code, Message: failure.Message, Hint: failure.Hint})
		}
	}
	if id != "config" {
		findings = slices.DeleteFunc(findings, func(d diag.Diagnostic) bool { return slices.Contains(r.Checks[0].Diagnostics, d) })
	}
	check := Check{ID: id, Status: Passed, Message: summary, Diagnostics: findings.Sorted()}
	if check.Diagnostics.HasErrors() {
		check.Status, check.Message = Failed, terminal.Count(len(check.Diagnostics), "problem")
	} else if len(findings) > 0 {
		check.Status = Warning
	}
	r.Checks = append(r.Checks, check)
}

func (r *Report) conclude(strict bool) {
	r.Summary = map[string]int{Passed: 0, Warning: 0, Failed: 0}
	for _, check := range r.Checks {
		r.Summary[check.Status]++
	}
	r.Status = Passed
	if r.Summary[Failed] > 0 || strict && r.Summary[Warning] > 0 {
		r.Status = Failed
	}
}

// Failed reports whether the run failed.
func (r *Report) Failed() bool { return r.Status == Failed }

// Print writes each problem once, however many profiles have it, and then a line for each check.
func (r *Report) Print(out *terminal.Printer) {
	marks := map[string]terminal.Piece{Passed: terminal.Green.Of("✓"), Warning: terminal.Yellow.Of("!"), Failed: terminal.Red.Of("✗")}
	var problems diag.List
	var rows [][]any
	for _, check := range r.Checks {
		problems.Add(check.Diagnostics...)
		rows = append(rows, []any{marks[check.Status], check.ID, terminal.Dim.Of(check.Message)})
	}
	out.Diagnostics(problems.Sorted())
	out.Table("", rows)
	style := terminal.Green
	if r.Failed() {
		style = terminal.Failure
	}
	out.Line()
	out.Line(style.Of(strconv.Itoa(r.Summary[Passed]) + " passed, " + terminal.Count(r.Summary[Warning], "warning") + ", " + strconv.Itoa(r.Summary[Failed]) + " failed"))
}
