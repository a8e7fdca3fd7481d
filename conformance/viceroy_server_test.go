//go:build conformance

package conformance_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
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

	"github.com/BurntSushi/toml"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/host/kv"
	"pulse/internal/project"
	"pulse/internal/provider/fastly"
)

// viceroy is Fastly's own runtime as a host.App. It runs a build with that build's fastly.toml, whose stores and
// backends it fills from the environment of the current case.
type viceroy struct {
	profile *project.Profile
	folder  string
	flags   []string
	backend *httptest.Server
	client  *host.Client
	env     atomic.Pointer[host.Environment]

	// The process that is running has this manifest, listens at origin, and is ended by stop.
	manifest, origin string
	stop             func()
	// output has the lines that the process prints, as far as there is room.
	output chan string
}

func newViceroy(t *testing.T, profile *project.Profile, folder string, flags ...string) *viceroy {
	if profile.Fastly.Bindings.DynamicBackends {
		t.Fatal("with dynamic backends, Viceroy would reach the network")
	}
	v := &viceroy{profile: profile, folder: folder, flags: flags, client: host.NewClient(nil), stop: func() {}, output: make(chan string, 1000)}
	v.backend = httptest.NewServer(v)
	t.Cleanup(func() {
		v.stop()
		v.backend.Close()
	})
	return v
}

type table = map[string]any

func (v *viceroy) fill(env *host.Environment) ([]byte, error) {
	var manifest table
	if _, err := toml.DecodeFile(filepath.Join(v.folder, fastly.ManifestFile), &manifest); err != nil {
		return nil, err
	}
	section := func(name string) table {
		entries, _ := manifest["local_server"].(table)[name].(table)
		return entries
	}
	for _, backend := range section("backends") {
		// Viceroy puts a backend's path before the request's, which tells ServeHTTP the scheme.
		scheme, _, _ := strings.Cut(backend.(table)["url"].(string), ":")
		backend.(table)["url"] = v.backend.URL + "/" + scheme
	}
	for _, store := range section("config_stores") {
		for name, value := range env.Config {
			store.(table)["contents"].(table)[name] = value
		}
	}
	for store := range section("secret_stores") {
		items := []table{}
		for _, name := range slices.Sorted(maps.Keys(env.Secrets)) {
			items = append(items, table{"key": name, "data": env.Secrets[name]})
		}
		section("secret_stores")[store] = items
	}
	for name, store := range v.profile.Fastly.Bindings.KV {
		page, err := env.KV.List(context.Background(), name, kv.Query{})
		if err != nil {
			return nil, err
		}
		var items []table
		for _, key := range page.Keys {
			entry, _ := env.KV.Get(context.Background(), name, key, nil)
			items = append(items, table{"key": key, "data": string(entry.Value)})
		}
		if items != nil {
			section("kv_stores")[store] = items
		}
	}
	return toml.Marshal(manifest)
}

// prepare starts Viceroy anew, unless the one that runs started with the same data. Such cases share their KV stores.
func (v *viceroy) prepare(env *host.Environment) error {
	manifest, err := v.fill(env)
	if err != nil || string(manifest) == v.manifest {
		return err
	}
	v.stop()
	path := filepath.Join(v.folder, "filled.toml")
	if err := os.WriteFile(path, manifest, 0o600); err != nil {
		return err
	}
	command := exec.Command("viceroy", slices.Concat([]string{"serve", "-v", "--addr", "127.0.0.1:0", "--config", path}, v.flags, []string{fastly.ModuleFile})...)
	output, _ := command.StdoutPipe()
	command.Dir, command.Stderr = v.folder, command.Stdout
	if err := command.Start(); err != nil {
		return err
	}
	v.stop = func() { _ = errors.Join(command.Process.Kill(), command.Wait()) }
	listening, said := regexp.MustCompile(`Listening on (http://[\d.:]+)`), ""
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			v.manifest, v.origin = string(manifest), found[1]
			go v.collect(lines, output)
			return nil
		}
	}
	return fmt.Errorf("viceroy did not start: %s", said)
}

func (v *viceroy) collect(lines *bufio.Scanner, rest io.Reader) {
	for lines.Scan() {
		select {
		case v.output <- lines.Text():
		default:
		}
	}
	_, _ = io.Copy(io.Discard, rest)
}

func (v *viceroy) Serve(x *host.Exchange) {
	if err := v.prepare(x.Env); err != nil {
		x.Refuse(diag.ToolFailed, err)
		return
	}
	v.env.Store(x.Env)
	if response, err := v.client.Fetch(x.Forwarded(v.origin)); err != nil {
		x.Refuse(diag.ToolFailed, err)
	} else {
		x.Relay(response)
	}
}

func (v *viceroy) Close() error { return v.client.Close() }

func (v *viceroy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	scheme, target, _ := strings.Cut(r.RequestURI[1:], "/")
	env := v.env.Load()
	if env == nil || r.Host == v.backend.Listener.Addr().String() {
		return // Viceroy tries each backend when it starts.
	}
	request := &host.FetchRequest{Method: r.Method, URL: scheme + "://" + r.Host + "/" + target, Stream: r.Body}
	for name, values := range r.Header {
		for _, value := range values {
			request.Headers = append(request.Headers, host.Header{Name: strings.ToLower(name), Value: value})
		}
	}
	response, err := env.Fetcher.Fetch(request)
	if host.IsTimeout(err) {
		<-r.Context().Done()
	}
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
