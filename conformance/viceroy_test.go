//go:build conformance

package conformance_test

import (
	"os"
	"slices"
	"testing"

	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/provider/fastly/jscompute"
)

func TestReleasedClosureOnViceroy(t *testing.T) {
	p, cases := loadCorpus(t, "fastly-javascript")
	folder := build(t, p)
	if _, err := jscompute.Gate(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	runOnViceroy(t, p, cases, folder)
}

// build writes the profile's build in a copy of the corpus.
func build(t *testing.T, p *project.Project) string {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(p.Root)); err != nil {
		t.Fatal(err)
	}
	copied, err := project.Load(root, p.Profile.Name)
	if err != nil {
		t.Fatal(err)
	}
	report, err := pipeline.WriteBuild(copied, pipeline.BuildOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return report.OutDir
}

// runOnViceroy checks what a client can see. A deployed module shows no failure or body class.
func runOnViceroy(t *testing.T, p *project.Project, cases []harness.Case, folder string) []harness.Outcome {
	cases = deployable(cases)
	for i := range cases {
		cases[i].Expect.Error, cases[i].Expect.BodyClass = nil, ""
	}
	app := newViceroy(t, p.Profile, folder)
	return runCases(t, p, cases, func(*project.Project) (host.App, error) { return app, nil })
}

// deployable leaves out the cases that change what is compiled in.
func deployable(cases []harness.Case) []harness.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c harness.Case) bool {
		return c.ContinuationTTLMs != 0 || c.MaxBodyBytes != 0 || c.Grip != nil
	})
}
