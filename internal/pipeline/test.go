package pipeline

import (
	"context"

	"pulse/internal/harness"
	"pulse/internal/project"
	"pulse/internal/verify"
)

// Test runs the harness in the profile's mode. A name other than "" selects cases.
func Test(ctx context.Context, p *project.Project, name string) (*harness.Report, error) {
	mode, err := ModeOf(p.Profile)
	if err != nil {
		return nil, err
	}
	suite, err := harness.Load(p.Config, name)
	if err != nil {
		return nil, err
	}
	outcomes, err := harness.Runner{Project: p, Start: Starter(ctx, &suite.Warnings)}.Run(suite.Cases)
	if err != nil {
		return nil, err
	}
	report := harness.NewReport(p.Profile, mode.Engine, outcomes)
	report.Warnings = suite.Warnings
	return report, nil
}

// VerifyOptions are those of `pulse verify`.
type VerifyOptions struct {
	// Profiles names the profiles to compare. With none, every mode is.
	Profiles []string
	Case     string
	// Release also puts each fastly JavaScript profile through the release gate.
	Release bool
}

// Verify runs the harness in several modes and compares them. Source that base's own mode refuses is an
// error, and not five modes that cannot run.
func Verify(ctx context.Context, base *project.Project, options VerifyOptions) (*verify.Report, error) {
	projects, err := verify.Select(base, options.Profiles)
	if err != nil {
		return nil, err
	}
	suite, err := harness.Load(base.Config, options.Case)
	if err != nil {
		return nil, err
	}
	if _, err := Compile(base); err != nil {
		return nil, err
	}
	report := verify.Run(projects, suite.Cases, Starter(ctx, &suite.Warnings))
	report.Warnings = suite.Warnings
	return report, nil
}
