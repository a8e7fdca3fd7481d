package pipeline

import (
	"context"

	"pulse/internal/harness"
	"pulse/internal/project"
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
