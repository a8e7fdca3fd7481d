package conformance_test

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"pulse/conformance"
	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/verify"
)

// loadCorpus gives the corpus with all its cases, of which some need withEcho.
func loadCorpus(t *testing.T, mode string) (*project.Project, []harness.Case) {
	t.Helper()
	p := loadProject(t, "corpus", mode)
	p.Config.Settings.Tests = "tests/with-echo.ts"
	return p, casesOf(t, p)
}

func loadProject(t *testing.T, dir, profile string) *project.Project {
	t.Helper()
	p, err := project.Load(dir, profile)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func loadFrom(t *testing.T, dir, profile string) (*project.Project, []harness.Case) {
	t.Helper()
	p := loadProject(t, dir, profile)
	return p, casesOf(t, p)
}

func casesOf(t *testing.T, p *project.Project) []harness.Case {
	t.Helper()
	suite, err := harness.Load(p.Config, "")
	if err != nil {
		t.Fatal(err)
	}
	return suite.Cases
}

// Each mode must meet the expectations, and give the same status, headers, body and logs as the first.
func TestEveryModeAnswersAlike(t *testing.T) {
	var projects []*project.Project
	var cases []harness.Case
	for _, mode := range conformance.Modes() {
		var p *project.Project
		p, cases = loadCorpus(t, mode)
		projects = append(projects, p)
	}
	start := pipeline.Starter(t.Context(), new(diag.List))
	report := verify.Run(projects, cases, func(p *project.Project) (host.App, error) {
		app, err := start(p)
		return withEcho{app}, err
	})
	for _, mode := range report.Modes {
		if mode.Reason != nil {
			t.Errorf("%s did not run: %v", mode.Profile, mode.Reason)
		}
	}
	for _, row := range report.Cases {
		for _, result := range row.Results {
			if d := result.Difference; d != nil {
				t.Errorf("%s, %s: %s is %.300q, want %.300q %s", result.Profile, row.Name, d.Field, d.Received, d.Expected, result.Against)
			}
		}
	}
}

// withEcho adds the origin echo.test to each case, because a fixture cannot show what was sent to it.
type withEcho struct{ host.App }

func (app withEcho) Serve(x *host.Exchange) {
	env := *x.Env
	env.Fetcher = echo{env.Fetcher}
	x.Env = &env
	app.App.Serve(x)
}

type echo struct{ others host.Fetcher }

func (e echo) Fetch(request *host.FetchRequest) (*host.FetchResponse, error) {
	if !strings.HasPrefix(request.URL, "http://echo.test") {
		return e.others.Fetch(request)
	}
	body := request.Body
	if request.Stream != nil {
		var err error
		if body, err = io.ReadAll(request.Stream); err != nil {
			return nil, err
		}
	}
	sent := request.Headers.EndToEnd()
	slices.SortStableFunc(sent, func(a, b host.Header) int { return strings.Compare(a.Name, b.Name) })
	headers := []string{}
	for _, header := range sent {
		if header.Name != "content-length" && (header.Name != "host" || !strings.HasPrefix(header.Value, "echo.test")) {
			headers = append(headers, header.Name+": "+header.Value)
		}
	}
	text, err := json.Marshal(map[string]any{"method": request.Method, "url": request.URL, "headers": headers, "body": string(body)})
	return &host.FetchResponse{Status: 200, Length: int64(len(text)), Body: host.ReadyBody(strings.NewReader(string(text)))}, err
}

func TestTheCorpusPassesWithoutTheEchoOrigin(t *testing.T) {
	p, cases := loadFrom(t, "corpus", "")
	outcomes, err := harness.Runner{Project: p, Start: pipeline.Starter(t.Context(), new(diag.List))}.Run(cases)
	must(t, err)
	for _, outcome := range outcomes {
		if len(outcome.Mismatches) > 0 {
			t.Errorf("%s fails under pulse test. If it needs echo.test, it belongs in with-echo.ts.", outcome.Name)
		}
	}
}
