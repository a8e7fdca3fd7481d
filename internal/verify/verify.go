// Package verify runs a project's harness in several modes and compares what they answer.
package verify

import (
	"slices"
	"time"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/project"
)

// The statuses that verify adds to those of the harness.
const (
	// Differs marks a case that passed, but whose answer is not that of the first mode.
	Differs = "differs"
	// Unavailable marks a mode that could not run.
	Unavailable = "unavailable"
)

// Report is the result of `pulse verify`. It has passed only if every case passed, alike, in every mode.
type Report struct {
	Status string `json:"status"`
	Modes  []Mode `json:"modes"`
	Cases  []Row  `json:"cases"`
	// Releases holds the record of each release gate that ran.
	Releases []Release `json:"releases,omitempty"`
	Warnings diag.List `json:"warnings,omitempty"`
}

// Mode is one column of the report.
type Mode struct {
	Profile  string         `json:"profile"`
	Provider project.Host   `json:"provider"`
	Target   project.Target `json:"target"`
	Status   string         `json:"status"`
	Reason   *diag.Error    `json:"reason,omitempty"`
}

// Row is one case, with a result for each mode in order.
type Row struct {
	Name    string   `json:"name"`
	Results []Result `json:"results"`
	// Varying names the fields that are not compared, because they change from run to run in one mode.
	Varying []string `json:"varying,omitempty"`
}

// Result is one case in one mode.
type Result struct {
	Profile string `json:"profile"`
	Status  string `json:"status"`
	// Difference is the first one: from the expectation if the case failed, else from the profile Against.
	Difference *harness.Mismatch `json:"difference,omitempty"`
	Against    string            `json:"against,omitempty"`
}

// Release is what the release gate made of one profile.
type Release struct {
	Profile        string `json:"profile"`
	ClosureSHA256  string `json:"closureSha256"`
	ArtifactSHA256 string `json:"artifactSha256"`
}

// Run runs the cases in each project's mode. The first mode that runs is the one compared against.
func Run(projects []*project.Project, cases []harness.Case, start func(*project.Project) (host.App, error)) *Report {
	report := &Report{Status: harness.Passed, Cases: make([]Row, len(cases))}
	for i, c := range cases {
		report.Cases[i].Name = c.Name
	}
	now := time.Now()
	var first *baseline
	for _, p := range projects {
		runner := harness.Runner{Project: p, Start: start, Now: func() time.Time { return now }}
		mode := Mode{Profile: p.Profile.Name, Provider: p.Profile.Host, Target: p.Profile.Target, Status: harness.Passed}
		outcomes, err := runner.Run(cases)
		if err == nil && first == nil {
			first, err = newBaseline(runner, cases, outcomes, report.Cases)
		}
		if err != nil {
			mode.Status, mode.Reason = Unavailable, diag.From(err)
		}
		for i := range cases {
			result := Result{Profile: mode.Profile, Status: Unavailable}
			if err == nil {
				if result = first.judge(i, p.Profile, &outcomes[i], report.Cases[i].Varying); result.Status != harness.Passed {
					mode.Status = harness.Failed
				}
			}
			report.Cases[i].Results = append(report.Cases[i].Results, result)
		}
		if mode.Status != harness.Passed {
			report.Status = harness.Failed
		}
		report.Modes = append(report.Modes, mode)
	}
	return report
}

type baseline struct {
	profile  *project.Profile
	outcomes []harness.Outcome
}

// newBaseline runs the cases that drew a random number again, to learn which fields that changes.
func newBaseline(runner harness.Runner, cases []harness.Case, outcomes []harness.Outcome, rows []Row) (*baseline, error) {
	profile := runner.Project.Profile
	isRandom := func(o harness.Outcome) bool {
		return slices.ContainsFunc(o.Result.Effects, func(e host.Effect) bool { return e.Kind == "random" })
	}
	if slices.ContainsFunc(outcomes, isRandom) {
		again, err := runner.Run(cases)
		if err != nil {
			return nil, err
		}
		for i := range cases {
			for _, changed := range differences(outcomes[i].Result, again[i].Result, profile.Reporting) {
				rows[i].Varying = append(rows[i].Varying, changed.Field)
			}
		}
	}
	return &baseline{profile: profile, outcomes: outcomes}, nil
}

func (b *baseline) judge(index int, profile *project.Profile, outcome *harness.Outcome, varying []string) Result {
	if outcome.Status == harness.Failed {
		return Result{Profile: profile.Name, Status: harness.Failed, Difference: &outcome.Mismatches[0]}
	}
	if first := &b.outcomes[index]; first.Status == harness.Passed {
		for _, difference := range differences(first.Result, outcome.Result, min(b.profile.Reporting, profile.Reporting)) {
			if !slices.Contains(varying, difference.Field) {
				return Result{Profile: profile.Name, Status: Differs, Difference: new(outcome.Redact(difference)), Against: b.profile.Name}
			}
		}
	}
	return Result{Profile: profile.Name, Status: harness.Passed}
}
