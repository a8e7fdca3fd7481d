package conformance_test

import (
	"testing"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
)

// The project in conformance/fastly reaches what the corpus cannot: buffers, cursors, generations and uploads.
func TestHostCallsOnTheBuiltInHost(t *testing.T) {
	p, cases := loadFrom(t, "fastly", "fastly")
	runBuiltIn(t, p, cases)
}

func runBuiltIn(t *testing.T, p *project.Project, cases []harness.Case) []harness.Outcome {
	t.Helper()
	return runCases(t, p, cases, pipeline.Starter(t.Context(), new(diag.List)))
}

// runCases reports each expectation that is not met.
func runCases(t *testing.T, p *project.Project, cases []harness.Case, start func(*project.Project) (host.App, error)) []harness.Outcome {
	t.Helper()
	outcomes, err := harness.Runner{Project: p, Start: func(p *project.Project) (host.App, error) {
		app, err := start(p)
		return withEcho{app}, err
	}}.Run(cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, outcome := range outcomes {
		for _, m := range outcome.Mismatches {
			t.Errorf("%s: %s is %.300q, want %.300q", outcome.Name, m.Field, m.Received, m.Expected)
		}
	}
	return outcomes
}
