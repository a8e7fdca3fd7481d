package standalone

import (
	"net"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
)

func compile(t *testing.T, folder string) *compiler.Program {
	t.Helper()
	loaded, err := project.Load(filepath.Join("testdata", folder), "")
	if err != nil {
		t.Fatal(err)
	}
	program, err := compiler.Compile(loaded)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func start(t *testing.T) (host.App, *host.Environment) {
	t.Helper()
	program := compile(t, "app")
	app, err := Provider{}.Start(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app, host.LocalEnvironment(program.Project.Profile.Dev.LocalData, program.Project.Profile.Limits, nil)
}

// ask gives a reply as "STATUS BODY", or as "STATUS CODE" for one of Pulse's errors.
func ask(t *testing.T, app host.App, env *host.Environment, path, body string) string {
	request := host.Request{URL: path}
	if body != "" {
		request.Method, request.Body = "POST", []byte(body)
	}
	result, err := host.Send(app, *env, request)
	if err != nil {
		t.Error(err)
		return ""
	}
	if result.Failure != nil {
		return strconv.Itoa(result.Status) + " " + result.Failure.Code
	}
	return strconv.Itoa(result.Status) + " " + string(result.Body)
}

func TestOperations(t *testing.T) {
	app, env := start(t)
	env.Now = func() time.Time { return time.UnixMilli(86_400_001) }
	env.Limits.BodyBytes = 20_000
	small, large := strings.Repeat("a", 100), strings.Repeat("b", 20_000)
	for _, c := range [][3]string{
		{"/bindings", "", `200 ["north",null,6,"1970-01-02T00:00:00.001Z"]`},
		{"/kv", "", `200 ["stored","conflict","conflict","stored",2,{"keys":["a"]},null]`},
		{"/text", small, "200 " + small},
		{"/text", large, "200 " + large},
		{"/text", large + "b", "413 PULSE_BODY_TOO_LARGE"},
		{"/mirror", small, "200 " + small},
		{"/mirror", large + large, "200 " + large + large},
		{"/read/text", "", "200 /text 201 fetched"},
		{"/read/timeout", "", "504 PULSE_FETCH_TIMEOUT"},
		{"/read/other", "", "502 PULSE_FETCH_NETWORK"},
		{"/pass", "", "201 fetched"},
		{"/pass?method=HEAD", "", "201 "},
	} {
		if got := ask(t, app, env, c[0], c[1]); got != c[2] {
			t.Errorf("%s gave %.100q, want %.100q", c[0], got, c[2])
		}
	}
}

func TestTheTimeLimitEndsWaitingAndComputing(t *testing.T) {
	app, env := start(t)
	env.Limits.Duration = 10 * time.Millisecond
	if got := ask(t, app, env, "/read/slow", ""); got != "504 PULSE_CONTINUATION_EXPIRED" {
		t.Errorf("waiting gave %q", got)
	}
	env.Limits.Duration = -time.Minute
	if got := ask(t, app, env, "/runaway/steps", ""); got != "504 PULSE_CONTINUATION_EXPIRED" {
		t.Errorf("computing gave %q", got)
	}
}

// gate holds fetches until it is opened.
type gate struct {
	host.Fetcher
	arrived sync.WaitGroup
	open    chan struct{}
}

func (g *gate) Fetch(request *host.FetchRequest) (*host.FetchResponse, error) {
	g.arrived.Done()
	<-g.open
	return g.Fetcher.Fetch(request)
}

func TestALimitCostsOnlyItsOwnRequest(t *testing.T) {
	// More than there are instances, so that each runaway shares one with suspended requests.
	const suspended = 300
	app, env := start(t)
	held := &gate{Fetcher: env.Fetcher, open: make(chan struct{})}
	env.Fetcher = held
	held.arrived.Add(suspended)
	var replies sync.WaitGroup
	for n := range suspended {
		replies.Go(func() {
			if got, want := ask(t, app, env, "/read/text?id="+strconv.Itoa(n), ""), "200 /text"+strconv.Itoa(n)+" 201 fetched"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
	held.arrived.Wait()
	for _, limit := range []string{"steps", "memory", "depth"} {
		if got := ask(t, app, env, "/runaway/"+limit, ""); got != "500 PULSE_LIMIT_EXCEEDED" {
			t.Errorf("%s gave %q", limit, got)
		}
	}
	close(held.open)
	replies.Wait()
}

func TestASimpleRequestAllocatesNothing(t *testing.T) {
	app, env := start(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { _ = host.NewServer(app, env).Serve(listener) }()
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	request, reply := []byte("GET /greet/hi HTTP/1.1\r\nHost: a\r\nAccept: */*\r\n\r\n"), make([]byte, 1000)
	allocations := testing.AllocsPerRun(200, func() {
		_, _ = conn.Write(request)
		if n, err := conn.Read(reply); err != nil || string(reply[n-2:n]) != "hi" {
			t.Fatalf("got %q, %v", reply[:n], err)
		}
	})
	if allocations > 0 {
		t.Errorf("a request takes %v allocations", allocations)
	}
}

func TestModuleCodeThatThrowsStopsTheStart(t *testing.T) {
	_, err := Provider{}.Start(t.Context(), compile(t, "throws"))
	if err == nil || diag.From(err).Code != diag.ModuleCodeFailed || !strings.Contains(err.Error(), "not today") {
		t.Errorf("got %v", err)
	}
}
