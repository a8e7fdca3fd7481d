package pipeline

import (
	"context"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/project"
	"pulse/internal/provider/fastly/jscompute"
	"pulse/internal/verify"
)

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
	var gated []*project.Project
	if options.Release {
		// A derived profile is left out: it says nothing of the service that would be released.
		gated = slices.DeleteFunc(slices.Clone(projects), func(p *project.Project) bool {
			return p.Profile.Mode() != "fastly-javascript" || !slices.Contains(p.Profiles, p.Profile)
		})
		if len(gated) == 0 {
			return nil, diag.Errorf(diag.ModeUnsupported, "The release gate has no profile to work on.").
				WithHint("Add a profile with host: 'fastly' and target: 'javascript'.")
		}
	}
	report := verify.Run(projects, suite.Cases, Starter(ctx, &suite.Warnings))
	report.Warnings = suite.Warnings
	if report.Failed() {
		return report, nil
	}
	for _, p := range gated {
		built, err := WriteBuild(p, BuildOptions{})
		if err != nil {
			return nil, err
		}
		release, err := jscompute.Gate(ctx, built.OutDir)
		if err != nil {
			return nil, err
		}
		report.Releases = append(report.Releases, verify.Release{Profile: p.Profile.Name, ClosureSHA256: release.ClosureSHA256, ArtifactSHA256: release.ArtifactSHA256})
	}
	return report, nil
}
