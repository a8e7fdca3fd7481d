package conformance_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pulse/conformance"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

// packagesApp is testdata/packages.txtar, running in one mode.
type packagesApp struct {
	t   *testing.T
	app host.App
	env host.Environment
}

// inEveryMode starts the app once prepare has added to its folder.
func inEveryMode(t *testing.T, prepare func(root string), test func(*testing.T, *packagesApp)) {
	root := projecttest.Write(t, projecttest.Archive(t, "testdata/packages.txtar"))
	prepare(root)
	for _, mode := range conformance.Modes() {
		t.Run(mode, func(t *testing.T) {
			p, err := project.Load(root, mode)
			must(t, err)
			app, err := pipeline.Starter(t.Context(), new(diag.List))(p)
			must(t, err)
			defer func() { _ = app.Close() }()
			test(t, &packagesApp{t, app, *host.LocalEnvironment(p.Profile.Dev.LocalData, p.Profile.Limits, nil)})
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (a *packagesApp) send(request host.Request) *host.Result {
	a.t.Helper()
	result, err := host.Send(a.app, a.env, request)
	must(a.t, err)
	return result
}

func TestRangesOfALargeAssetAreThoseOfNetHTTP(t *testing.T) {
	content := make([]byte, 700_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	inEveryMode(t, func(root string) {
		must(t, os.WriteFile(filepath.Join(root, "public/large.bin"), content, 0o600))
	}, func(t *testing.T, app *packagesApp) {
		g := generator{rand.New(rand.NewPCG(3, 4))}
		for range 20 {
			first := g.IntN(len(content) + 100_000)
			wanted := g.pick("", fmt.Sprintf("bytes=%d-", first), fmt.Sprintf("bytes=-%d", first), fmt.Sprintf("bytes=%d-%d", first, first+g.IntN(400_000)))
			model := httptest.NewRecorder()
			http.ServeContent(model, &http.Request{Method: "GET", Header: http.Header{"Range": {wanted}}}, "", time.Time{}, bytes.NewReader(content))
			for _, route := range []string{"/embedded", "/uploaded"} {
				got := app.send(host.Request{URL: route + "?key=large.bin", Headers: host.Headers{{Name: "range", Value: wanted}}})
				if got.Status != model.Code || got.Headers.Get("content-range") != model.Header().Get("Content-Range") ||
					got.Status < 400 && (!bytes.Equal(got.Body, model.Body.Bytes()) || got.Headers.Get("content-length") != model.Header().Get("Content-Length")) {
					t.Errorf("%s %q: got %d %v with %d bytes, want %d %v", route, wanted, got.Status, got.Headers, len(got.Body), model.Code, model.Header())
				}
			}
		}
	})
}

func TestALinkIsFollowedOnlyInsideTheStore(t *testing.T) {
	inEveryMode(t, func(root string) {
		must(t, os.Mkdir(filepath.Join(root, "public/sub"), 0o700))
		links := map[string]string{
			"inside": "a.txt", "sub/up": "./../a.txt", "folder": "sub", "loop": "loop", "chain0": "a.txt", "self": ".", "sub/top": "..",
			"outside": "../public-not/b.txt", "above": "..", "round": "../public/a.txt",
			"absolute": filepath.Join(root, "public-not/b.txt"), "home": filepath.Join(root, "public/a.txt"), "homes": filepath.Join(root, "public/sub"),
		}
		for n := range 8 {
			links[fmt.Sprint("chain", n+1)] = fmt.Sprint("chain", n)
		}
		for name, target := range links {
			must(t, os.Symlink(target, filepath.Join(root, "public", name)))
		}
	}, func(t *testing.T, app *packagesApp) {
		for want, keys := range map[string][]string{
			"200 inside\n": {"inside", "sub/up", "folder/up", "chain7"},
			"404 ":         {"outside", "above/public-not/b.txt", "above/public/a.txt", "round", "loop", "chain8", "absolute", "home", "homes/up", "self/a.txt", "sub/top/a.txt"},
		} {
			for _, key := range keys {
				if got := app.send(host.Request{URL: "/embedded?key=" + key}); fmt.Sprintf("%d %s", got.Status, got.Body) != want {
					t.Errorf("%s: got %d %q, want %q", key, got.Status, got.Body, want)
				}
			}
		}
	})
}

// pairedPublisher answers only once two broadcasts have come, which shows that they were sent together.
type pairedPublisher struct {
	arrived sync.WaitGroup
	seen    sync.Map
}

func (p *pairedPublisher) Fetch(request *host.FetchRequest) (*host.FetchResponse, error) {
	body := request.Body
	if request.Stream != nil {
		body, _ = io.ReadAll(request.Stream)
	}
	p.seen.Store(fmt.Sprintln(request.Method, request.URL, request.Headers.Get("authorization"), request.Headers.Get("content-type"), string(body)), true)
	p.arrived.Done()
	p.arrived.Wait()
	return &host.FetchResponse{Status: 200, Body: host.ReadyBody(strings.NewReader(""))}, nil
}

func TestBroadcastsOnTheWire(t *testing.T) {
	const head = "POST https://proxy.test/publish/ Bearer s3cret application/json "
	inEveryMode(t, func(string) {}, func(t *testing.T, app *packagesApp) {
		publisher := &pairedPublisher{}
		publisher.arrived.Add(2)
		app.env.Fetcher = publisher
		if got := app.send(host.Request{URL: "/pair"}); string(got.Body) != "true true" {
			t.Errorf("got %d %q", got.Status, got.Body)
		}
		for _, item := range []string{
			`{"channel":"a","id":"7","formats":{"http-stream":{"content":"event: e\nid: 7\ndata: 1\ndata: 2\ndata: é\ndata: \n\n"},` +
				`"http-response":{"body":"1\r\n2\ré\n"},"ws-message":{"content":"1\r\n2\ré\n"}}}`,
			`{"channel":"b","formats":{"http-stream":{"content":"data: [null]\n\n"},"http-response":{"body":"[null]"},"ws-message":{"content":"[null]"}}}`,
		} {
			if _, seen := publisher.seen.Load(head + `{"items":[` + item + "]}\n"); !seen {
				t.Errorf("not sent: %s", item)
			}
		}
	})
}

func TestAFailureInAPackageIsPlacedAtTheCall(t *testing.T) {
	inEveryMode(t, func(string) {}, func(t *testing.T, app *packagesApp) {
		expect := func(path, code string, line int) {
			failure := app.send(host.Request{URL: path}).Failure
			if want := fmt.Sprintf("src/failing.ts:%d:", line); failure == nil || failure.Code != code || !strings.HasPrefix(failure.Position+":", want) {
				t.Errorf("%s: got %+v, want %q at %s", path, failure, code, want)
			}
		}
		expect("/failing?channel=a", "PULSE_FETCH_NETWORK", 7)
		expect("/failing?channel=,", "", 7)
		expect("/failing?held=,", "", 6)
		app.env.Secrets = nil
		expect("/failing?channel=a", "PULSE_SECRET_MISSING", 7)
	})
}

func TestAResponseOfModuleCodeKeepsNothingOfARequest(t *testing.T) {
	inEveryMode(t, func(string) {}, func(t *testing.T, app *packagesApp) {
		for _, own := range []string{"first", "second"} {
			if got := app.send(host.Request{URL: "/shared?own=" + own}); got.Headers.Get("x-own") != own || string(got.Body) != "shared" {
				t.Errorf("%s: got %v %q", own, got.Headers, got.Body)
			}
		}
	})
}

func TestAnUpgradeIsAWebSocket(t *testing.T) {
	inEveryMode(t, func(string) {}, func(t *testing.T, app *packagesApp) {
		for protocol, want := range map[string]string{"WebSocket": "true", "h2c": "false"} {
			if got := app.send(host.Request{URL: "/socket", Headers: host.Headers{{Name: "upgrade", Value: protocol}}}); string(got.Body) != want {
				t.Errorf("%s: got %d %q", protocol, got.Status, got.Body)
			}
		}
	})
}

func TestAnAbsoluteTargetNamesTheHost(t *testing.T) {
	inEveryMode(t, func(string) {}, func(t *testing.T, app *packagesApp) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		go func() { _ = host.NewServer(app.app, &app.env).Serve(listener) }()
		conn, err := net.Dial("tcp", listener.Addr().String())
		must(t, err)
		defer conn.Close()
		_, _ = io.WriteString(conn, "GET http://b.test:81/url?q HTTP/1.1\r\nHost: a.test\r\nConnection: close\r\n\r\n")
		if reply, _ := io.ReadAll(conn); !bytes.Contains(reply, []byte("http://b.test:81/url?q")) {
			t.Errorf("got %q", reply)
		}
	})
}
