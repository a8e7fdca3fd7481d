package host

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"pulse/internal/diag"
	"pulse/internal/project"
)

// funcApp is an App written in Go.
type funcApp struct {
	serve  func(*Exchange)
	closed chan struct{}
}

func newApp(serve func(*Exchange)) *funcApp { return &funcApp{serve, make(chan struct{})} }
func (a *funcApp) Serve(x *Exchange)        { a.serve(x) }
func (a *funcApp) Close() error             { close(a.closed); return nil }

func testEnvironment() *Environment {
	return LocalEnvironment(project.LocalData{Secrets: project.Variables{"KEY": "a b"}}, project.DefaultProfile().Limits, nil)
}

// startServer gives the server's address, and a function that drains it.
func startServer(t *testing.T, app App) (server *Server, address string, drain func()) {
	listener, server := listen(t), NewServer(app, testEnvironment())
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() { defer close(stopped); _ = server.Run(ctx, listener) }()
	drain = func() { cancel(); <-stopped }
	t.Cleanup(drain)
	return server, listener.Addr().String(), drain
}

// converse sends raw bytes, ends its side, and gives all that comes back.
func converse(t *testing.T, address, request string) string {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Error(err)
		return ""
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, request)
	_ = conn.(*net.TCPConn).CloseWrite()
	reply, _ := io.ReadAll(conn)
	return string(reply)
}

const plainGet = "GET / HTTP/1.1\r\nHost: a\r\n\r\n"

func TestSendCollectsAllThatARequestDoes(t *testing.T) {
	app := newApp(func(x *Exchange) {
		body, _ := io.ReadAll(x.Body())
		x.Log(project.LevelWarn, "careful")
		x.Record(Effect{Kind: "fetch", Subject: "GET /?key=a%20b"})
		x.Fail(Failure{Status: 400, Code: "CODE"})
		for _, header := range (Headers{{"set-cookie", "a=1"}, {"set-cookie", "a=2"}, {"content-length", "1"}, {"upgrade", "x"}}) {
			x.AddHeader(header.Name, header.Value)
		}
		line := strings.Join([]string{string(x.Method()), x.Scheme, string(x.Host()), string(x.Target()), x.Headers().Get("x-a"), string(body)}, " ")
		x.SendStream(400, ReadyBody(strings.NewReader(line)), -1)
	})
	result, err := Send(app, *testEnvironment(), Request{Method: "put", URL: "https://a.test:1/é/../?q", Headers: Headers{{"x-a", "b"}}, Body: []byte("c")})
	if err != nil {
		t.Fatal(err)
	}
	if result.Status != 400 || string(result.Body) != "PUT https a.test:1 /%C3%A9/../?q b c" || result.BodyClass != Opaque ||
		!slices.Equal(result.Headers.Values("set-cookie"), []string{"a=1", "a=2"}) || result.Headers.Get("upgrade") != "" ||
		!slices.Equal(result.Logs, []LogLine{{project.LevelWarn, "careful"}}) ||
		*result.Failure != (Failure{Method: "PUT", Path: "/%C3%A9/../", Status: 400, Code: "CODE"}) ||
		result.Effects[0].Subject != "GET /?key=<redacted>" {
		t.Errorf("got %+v with the body %q", result, result.Body)
	}
}

func TestRequestHeads(t *testing.T) {
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		x.SendBytes(200, x.AppendHeaderBlock([]byte(string(x.Host())+string(x.Target())+"\n")))
	}))
	for request, want := range map[string]string{
		"GET /%zz//a/%2e%2e?%  HTTP/1.1\r\nHost: a\r\n\r\n":              "400 Bad Request",
		"GET //%zz/a/%2e%2e?% HTTP/1.1\r\nHost: a\r\n\r\n":               "\r\n\r\na//%zz/a/%2e%2e?%\n",
		"GET /a?u=http://b/c HTTP/1.1\r\nHost: a\r\n\r\n":                "\r\n\r\na/a?u=http://b/c\n",
		"GET / HTTP/1.1\r\nHost: [::1]:80\r\nA:b \r\nC:\r\n\r\n":         "Host: [::1]:80\r\nA: b\r\nC: \r\n",
		"GET http://b:1?q HTTP/1.1\r\nHost: a\r\n\r\n":                   "\r\n\r\nb:1/?q\n",
		"GET / HTTP/1.0\r\n\r\n":                                         "\r\n\r\n" + address + "/\n",
		"HEAD / HTTP/1.1\r\nHost: a\r\n\r\n":                             "Content-Length: 12\r\n",
		"GET / HTTP/1.1\r\nHost: a/b\r\n\r\n":                            "400 Bad Request",
		"GET / HTTP/1.1\r\nHost: a:65536\r\n\r\n":                        "400 Bad Request",
		"GET / HTTP/1.1\r\nHost: a:b\r\n\r\n":                            "400 Bad Request",
		"GET / HTTP/1.1\r\nHost: :80\r\n\r\n":                            "400 Bad Request",
		"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n":                   "400 Bad Request",
		"GET / HTTP/1.1\r\nA: " + strings.Repeat("a", maxRequestHead-19): "431 Request",
	} {
		if got := converse(t, address, request); !strings.Contains(got, want) {
			t.Errorf("%.60q gave %q, want %q in it", request, got, want)
		}
	}
}

func TestABodyThatIsCutShortIsAnError(t *testing.T) {
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		_, err := io.ReadAll(x.Body())
		x.SendBytes(200, []byte(fmt.Sprint(err)))
	}))
	for _, framing := range []string{"Content-Length: 20000\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n4e20\r\n"} {
		if got := converse(t, address, "POST / HTTP/1.1\r\nHost: a\r\n"+framing+strings.Repeat("a", 10_000)); !strings.HasSuffix(got, "unexpected EOF") {
			t.Errorf("%q gave %q", framing, got)
		}
	}
}

func TestAPanicCostsOneRequest(t *testing.T) {
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		x.AddHeader("x-half", "done")
		panic("a private detail")
	}))
	got := converse(t, address, plainGet+plainGet)
	if strings.Count(got, `"PULSE_INTERNAL"`) != 2 || strings.Contains(got, "private") || strings.Contains(got, "x-half") {
		t.Errorf("got %q", got)
	}
}

// heldApp answers only once it is released.
func heldApp() (app *funcApp, arrived, release chan struct{}) {
	arrived, release = make(chan struct{}), make(chan struct{})
	return newApp(func(x *Exchange) {
		close(arrived)
		<-release
		x.SendBytes(200, []byte("held"))
	}), arrived, release
}

func TestSwapLetsTheOldAppFinish(t *testing.T) {
	old, arrived, release := heldApp()
	server, address, _ := startServer(t, old)
	reply := make(chan string)
	go func() { reply <- converse(t, address, plainGet) }()
	<-arrived
	server.Swap(newApp(func(x *Exchange) { x.SendBytes(200, []byte("new")) }), testEnvironment())
	if got := converse(t, address, plainGet); !strings.HasSuffix(got, "new") {
		t.Errorf("after the swap, got %q", got)
	}
	select {
	case <-old.closed:
		t.Error("the old app was closed with a request in flight")
	default:
	}
	close(release)
	if got := <-reply; !strings.HasSuffix(got, "held") {
		t.Errorf("the held request got %q", got)
	}
	<-old.closed
}

func TestDrainingFinishesRequests(t *testing.T) {
	app, arrived, release := heldApp()
	_, address, drain := startServer(t, app)
	reply := make(chan string, 1)
	go func() { reply <- converse(t, address, plainGet) }()
	<-arrived
	time.AfterFunc(20*time.Millisecond, func() { close(release) })
	drain()
	if got := <-reply; !strings.HasSuffix(got, "held") {
		t.Errorf("got %q", got)
	}
	<-app.closed
}

func TestAFullServerRefuses(t *testing.T) {
	server, address, _ := startServer(t, newApp(func(x *Exchange) { x.SendBytes(200, nil) }))
	inFlight := &server.current.Load().inFlight
	inFlight.Add(MaxInFlight)
	full := converse(t, address, plainGet)
	inFlight.Add(-MaxInFlight)
	if after := converse(t, address, plainGet); !strings.Contains(full, " 503 ") || !strings.Contains(full, "PULSE_OVERLOADED") || !strings.Contains(after, " 200 ") {
		t.Errorf("got %q, then %q", full, after)
	}
}

func startProxy(t *testing.T, handler http.HandlerFunc) string {
	origin, client := httptest.NewServer(handler), newTestClient(t)
	t.Cleanup(origin.Close)
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		if response, err := client.Fetch(x.Forwarded(origin.URL)); err != nil {
			x.Refuse(diag.FetchNetwork, err)
		} else {
			x.Relay(response)
		}
	}))
	return "http://" + address
}

func TestStreamsFlowBothWaysAtOnce(t *testing.T) {
	proxy := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		_ = control.EnableFullDuplex()
		for piece := make([]byte, 4); control.Flush() == nil; _, _ = w.Write(piece) {
			if _, err := io.ReadFull(r.Body, piece); err != nil {
				return
			}
		}
	})
	upload, uploader := io.Pipe()
	defer uploader.Close()
	response, err := newTestClient(t).Fetch(&FetchRequest{Method: "POST", URL: proxy, Stream: upload, StreamLength: -1})
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	for _, piece := range []string{"ping", "pong"} {
		_, _ = io.WriteString(uploader, piece)
		back := make([]byte, 4)
		if _, err := io.ReadFull(response.Body, back); string(back) != piece {
			t.Fatalf("sent %q and got %q, %v", piece, back, err)
		}
	}
}

func TestAnAnswerEndsAnUploadThatStalls(t *testing.T) {
	proxy := startProxy(t, func(w http.ResponseWriter, _ *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex()
		_, _ = io.WriteString(w, "enough")
	})
	upload, uploader := io.Pipe()
	defer uploader.Close()
	if body, err := fetchText(newTestClient(t), FetchRequest{Method: "POST", URL: proxy, Stream: upload, StreamLength: -1}); body != "enough" {
		t.Errorf("got %q, %v", body, err)
	}
}

func TestABrokenStreamReachesTheClientAsBroken(t *testing.T) {
	proxy := startProxy(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "half")
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
	if body, err := fetchText(newTestClient(t), FetchRequest{Method: "GET", URL: proxy}); err == nil {
		t.Errorf("got %q as if it were whole", body)
	}
}
