//go:build conformance

package conformance_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/harness"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/provider/fastly/jscompute"
)

func TestReleasedClosureOnViceroy(t *testing.T) {
	p, cases := load(t, "fastly-javascript")
	folder := build(t, p)
	if _, err := jscompute.Gate(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	runOnViceroy(t, p, cases, filepath.Join(folder, jscompute.ArtifactFile))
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

// runOnViceroy checks what a client can see. A deployed module shows no failure or body class, and its limits are fixed.
func runOnViceroy(t *testing.T, p *project.Project, cases []harness.Case, module string) {
	cases = slices.DeleteFunc(cases, func(c harness.Case) bool { return c.ContinuationTTLMs != 0 })
	for i := range cases {
		cases[i].Expect.Error, cases[i].Expect.BodyClass = nil, ""
	}
	app := startViceroy(t, p.Profile, module)
	outcomes, err := harness.Runner{Project: p, Start: func(*project.Project) (host.App, error) { return withEcho{app}, nil }}.Run(cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, outcome := range outcomes {
		for _, m := range outcome.Mismatches {
			t.Errorf("%s: %s is %.300q, want %.300q", outcome.Name, m.Field, m.Received, m.Expected)
		}
	}
}

// viceroy is Fastly's own runtime as a host.App. Its backends answer from the environment of the current case.
type viceroy struct {
	origin string
	client *host.Client
	env    atomic.Pointer[host.Environment]
}

func startViceroy(t *testing.T, profile *project.Profile, module string) *viceroy {
	v := &viceroy{client: host.NewClient(nil)}
	backend := httptest.NewServer(v)
	t.Cleanup(backend.Close)
	manifest := filepath.Join(t.TempDir(), "fastly.toml")
	if err := os.WriteFile(manifest, localServer(profile, backend.URL), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "viceroy", "serve", "-v", "--addr", "127.0.0.1:0", "--config", manifest, module)
	output, _ := command.StdoutPipe()
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	listening, said := regexp.MustCompile(`Listening on (http://[\d.:]+)`), ""
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			v.origin = found[1]
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return v
		}
	}
	t.Fatalf("Viceroy did not start:\n%s", said)
	return nil
}

func localServer(profile *project.Profile, backendURL string) []byte {
	bindings := profile.Fastly.Bindings
	text := []byte("manifest_version = 3\nname = \"corpus\"\n")
	for _, name := range bindings.Backends {
		text = fmt.Appendf(text, "[local_server.backends.%s]\nurl = %q\n", name, backendURL)
	}
	text = append(text, "[local_server.kv_stores]\n"...)
	for _, store := range bindings.KV {
		text = fmt.Appendf(text, "%s = []\n", store)
	}
	text = fmt.Appendf(text, "[local_server.config_stores.%s]\nformat = \"inline-toml\"\n[local_server.config_stores.%[1]s.contents]\n", bindings.ConfigStore)
	for name, value := range profile.Dev.Config {
		text = fmt.Appendf(text, "%s = %q\n", name, value)
	}
	for name, value := range profile.Dev.Secrets {
		text = fmt.Appendf(text, "[[local_server.secret_stores.%s]]\nkey = %q\ndata = %q\n", bindings.SecretStore, name, value)
	}
	return text
}

func (v *viceroy) Serve(x *host.Exchange) {
	v.env.Store(x.Env)
	if response, err := v.client.Fetch(x.Forwarded(v.origin)); err != nil {
		x.Refuse(diag.ToolFailed, err)
	} else {
		x.Relay(response)
	}
}

func (v *viceroy) Close() error { return v.client.Close() }

func (v *viceroy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	env := v.env.Load()
	if env == nil {
		return // Viceroy tries each backend when it starts.
	}
	request := &host.FetchRequest{Method: r.Method, URL: "http://" + r.Host + r.RequestURI, Stream: r.Body}
	for name, values := range r.Header {
		for _, value := range values {
			request.Headers = append(request.Headers, host.Header{Name: strings.ToLower(name), Value: value})
		}
	}
	response, err := env.Fetcher.Fetch(request)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	w.Header()["Content-Type"] = nil
	for _, header := range response.Headers {
		w.Header().Add(header.Name, header.Value)
	}
	w.WriteHeader(response.Status)
	_, _ = io.Copy(w, response.Body)
}
