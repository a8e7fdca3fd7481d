//go:build conformance

package conformance_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
)

func TestCorpusOnViceroy(t *testing.T) {
	p, cases := loadCorpus(t, "fastly-native")
	compareHosts(t, p, cases)
}

func TestHostCallsOnViceroy(t *testing.T) {
	p, cases := loadFrom(t, "fastly", "fastly")
	compareHosts(t, p, cases)
}

func TestEveryNativeExampleOnViceroy(t *testing.T) {
	configs, _ := filepath.Glob("../examples/*/.pulse/config.ts")
	if len(configs) == 0 {
		t.Fatal("no examples")
	}
	for _, config := range configs {
		dir := filepath.Dir(filepath.Dir(config))
		if _, err := os.Stat(filepath.Join(dir, "package.json")); err == nil {
			continue // native takes no npm package
		}
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p, cases := loadFrom(t, dir, "fastly")
			cases = slices.DeleteFunc(cases, hasBackendTimeout)
			// No Fanout stands before this Viceroy.
			for i := range cases {
				if p.Profile.ActiveGrip() != nil {
					cases[i].Request.Headers = append(cases[i].Request.Headers, [2]string{"grip-sig", "test"})
				}
			}
			if len(p.Profile.Fastly.Bindings.KV) == 0 {
				compareHosts(t, p, cases)
				return
			}
			// Each case starts with stores of its own.
			for c := range slices.Chunk(cases, 1) {
				compareHosts(t, p, c)
			}
		})
	}
}

// hasBackendTimeout finds a fixture that stands for a backend's own timeout, which Viceroy cannot report.
func hasBackendTimeout(c harness.Case) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Fetches)), func(f project.Fixture) bool { return f.Kind == project.FixtureTimeout })
}

// compareHosts runs one main.wasm on Viceroy and on the built-in host. Both must meet the expectations, and agree.
func compareHosts(t *testing.T, p *project.Project, cases []harness.Case) {
	t.Helper()
	cases = deployable(cases)
	builtIn := runBuiltIn(t, p, cases)
	for i, c := range cases {
		// Viceroy shows no failure, so the status stands for it.
		if c.Expect.Error != nil {
			cases[i].Expect.Status = builtIn[i].Result.Status
		}
	}
	for i, outcome := range runOnViceroy(t, p, cases, build(t, p)) {
		want := builtIn[i].Result
		varies := slices.ContainsFunc(want.Effects, func(e host.Effect) bool { return e.Kind == "time" || e.Kind == "random" })
		if got, want := describe(outcome.Result), describe(want); got != want && !varies {
			t.Errorf("%s\n Viceroy: %.600q\nbuilt in: %.600q", outcome.Name, got, want)
		}
	}
}

// describe leaves out the framing and the date, and the order between header names.
func describe(result *host.Result) string {
	headers := slices.DeleteFunc(result.Headers.EndToEnd(), func(h host.Header) bool { return h.Name == "date" || h.Name == "content-length" })
	slices.SortStableFunc(headers, func(a, b host.Header) int { return strings.Compare(a.Name, b.Name) })
	return fmt.Sprintf("%d %v %s", result.Status, headers, result.Body)
}

// onViceroy starts the project in conformance/fastly, and gives a way to send it requests.
func onViceroy(t *testing.T, flags ...string) (*viceroy, func(host.Request) *host.Result) {
	p, _ := loadFrom(t, "fastly", "fastly")
	app := newViceroy(t, p.Profile, build(t, p), flags...)
	env := host.LocalEnvironment(p.Profile.Dev.LocalData, p.Profile.Limits, nil)
	return app, func(request host.Request) *host.Result {
		result, err := host.Send(app, *env, request)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func TestLogsAndFailuresReachTheEndpoint(t *testing.T) {
	app, send := onViceroy(t)
	send(host.Request{URL: "/leak?key=private"})
	for _, want := range []string{
		"events :: warn: about to leak <redacted>",
		`events :: error: GET /leak failed with 500: RangeError: two\nlines, <redacted> (at src/index.ts:`,
	} {
		for line := ""; !strings.Contains(line, want); {
			select {
			case line = <-app.output:
			case <-time.After(20 * time.Second):
				t.Fatalf("no line has %q", want)
			}
		}
	}
}

func TestAHoldGoesToFanoutOnce(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Header.Get("pushpin-route")+" "+r.URL.Path)
	}))
	defer proxy.Close()
	address, _ := url.Parse(proxy.URL)
	_, send := onViceroy(t, "--local-pushpin-proxy-port", address.Port())
	if first := send(host.Request{URL: "/hold"}); string(first.Body) != "self /hold" {
		t.Errorf("the first request got %d %q", first.Status, first.Body)
	}
	if again := send(host.Request{URL: "/hold", Headers: host.Headers{{Name: "grip-sig", Value: "any"}}}); again.Headers.Get("grip-channel") != "room" {
		t.Errorf("the request from Fanout got %d %v", again.Status, again.Headers)
	}
}

func TestDynamicBackendsOnViceroy(t *testing.T) {
	origin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Host+r.RequestURI+";") }))
	defer origin.Close()
	p, _ := loadFrom(t, "fastly", "dynamic")
	// The one origin that this run fetches is the one above.
	folder := build(t, p)
	p.Profile.Fastly.Bindings.DynamicBackends = false
	builtIn, err := pipeline.Starter(t.Context(), new(diag.List))(loadProject(t, "fastly", "dynamic"))
	if err != nil {
		t.Fatal(err)
	}
	defer builtIn.Close()
	network := host.NewClient(nil)
	defer network.Close()
	env, authority := host.LocalEnvironment(project.LocalData{}, p.Profile.Limits, network), origin.Listener.Addr().String()
	for name, app := range map[string]host.App{"Viceroy": newViceroy(t, p.Profile, folder), "built in": builtIn} {
		result, err := host.Send(app, *env, host.Request{URL: "/twice?origin=" + origin.URL})
		if want := authority + "/1;" + authority + "/2;"; err != nil || string(result.Body) != want {
			t.Errorf("%s: got %+v, %v, want %q", name, result, err, want)
		}
	}
}
