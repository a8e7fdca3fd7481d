package host

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// scriptedOrigin answers every request with the same bytes.
type scriptedOrigin struct {
	url         string
	connections atomic.Int32
	requests    atomic.Int32
	closed      chan struct{}
}

func startScriptedOrigin(t *testing.T, reply string, closeAfter bool) *scriptedOrigin {
	listener := listen(t)
	origin := &scriptedOrigin{url: "http://" + listener.Addr().String(), closed: make(chan struct{}, 100)}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			origin.connections.Add(1)
			go func() {
				defer func() { _ = conn.Close(); origin.closed <- struct{}{} }()
				for reader := bufio.NewReader(conn); ; {
					if _, err := http.ReadRequest(reader); err != nil {
						return
					}
					origin.requests.Add(1)
					if _, err := io.WriteString(conn, reply); err != nil || closeAfter {
						return
					}
				}
			}()
		}
	}()
	return origin
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func newTestClient(t *testing.T) *Client {
	client := NewClient(nil)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func fetchText(fetcher Fetcher, request FetchRequest) (string, error) {
	response, err := fetcher.Fetch(&request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := response.AppendBody(nil, 1<<20)
	return string(body), err
}

func TestResponseFraming(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	for name, c := range map[string]struct {
		method, reply, body string
		closes, fails       bool
		connections         int32
	}{
		"length":          {reply: ok + "Content-Length: 2\r\n\r\nhi", body: "hi", connections: 1},
		"chunks":          {reply: ok + "Transfer-Encoding: chunked\r\n\r\n1;x=y\r\nh\r\n1\r\ni\r\n0\r\nA: b\r\n\r\n", body: "hi", connections: 1},
		"until close":     {reply: "HTTP/1.0 200\n\nhi", body: "hi", closes: true, connections: 2},
		"asks to close":   {reply: ok + "Connection: x, Close\r\nContent-Length: 2\r\n\r\nhi", body: "hi", connections: 2},
		"interim":         {reply: "HTTP/1.1 103 Early\r\nLink: x\r\n\r\n" + ok + "Content-Length: 2\r\n\r\nhi", body: "hi", connections: 1},
		"head":            {method: "HEAD", reply: ok + "Content-Length: 99999999\r\n\r\n", connections: 1},
		"not modified":    {reply: "HTTP/1.1 304 Not Modified\r\nContent-Length: 5\r\n\r\n", connections: 1},
		"surplus bytes":   {reply: ok + "Content-Length: 2\r\n\r\nhi" + ok, body: "hi", connections: 2},
		"half a body":     {reply: ok + "Content-Length: 4\r\n\r\nhi", closes: true, fails: true, connections: 2},
		"half a chunk":    {reply: ok + "Transfer-Encoding: chunked\r\n\r\n4\r\nhi", closes: true, fails: true, connections: 2},
		"half a head":     {reply: ok + "Content-", closes: true, fails: true, connections: 2},
		"two lengths":     {reply: ok + "Content-Length: 2\r\nContent-Length: 1\r\n\r\nhi", fails: true, connections: 2},
		"length twice":    {reply: ok + "Content-Length: 2\r\nContent-Length: 2\r\n\r\nhi", fails: true, connections: 2},
		"other coding":    {reply: ok + "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", fails: true, connections: 2},
		"control byte":    {reply: ok + "A: b\x01\r\nContent-Length: 0\r\n\r\n", fails: true, connections: 2},
		"length + chunks": {reply: ok + "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", fails: true, connections: 2},
		"not HTTP":        {reply: "hello there\r\n\r\n", fails: true, connections: 2},
		"folded value":    {reply: ok + "A: b\r\n c: d\r\nContent-Length: 0\r\n\r\n", fails: true, connections: 2},
		"bare return":     {reply: ok + "A: b\rc: d\r\nContent-Length: 0\r\n\r\n", fails: true, connections: 2},
		"endless head":    {reply: ok + strings.Repeat("A: b\r\n", 20_000), fails: true, connections: 2},
	} {
		t.Run(name, func(t *testing.T) {
			origin, client := startScriptedOrigin(t, c.reply, c.closes), newTestClient(t)
			for range 2 {
				body, err := fetchText(client, FetchRequest{Method: cmp.Or(c.method, "GET"), URL: origin.url})
				if body != c.body || (err != nil) != c.fails {
					t.Fatalf("got %q, %v", body, err)
				}
			}
			if got := origin.connections.Load(); got != c.connections {
				t.Errorf("two fetches took %d connections, want %d", got, c.connections)
			}
		})
	}
}

func TestHeadersArriveExactly(t *testing.T) {
	origin := startScriptedOrigin(t, "HTTP/1.1 204 No Content\r\nSet-Cookie:a=1\r\nX-Long: a b\r\nConnection: X-Hop\r\nX-Hop: 1\r\nset-cookie:  a=2 \r\n\r\n", false)
	response, err := newTestClient(t).Fetch(&FetchRequest{Method: "GET", URL: origin.url})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := response.Headers.EndToEnd(), (Headers{{"set-cookie", "a=1"}, {"x-long", "a b"}, {"set-cookie", "a=2"}}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAConnectionThatTheOriginClosedIsReplaced(t *testing.T) {
	for _, method := range []string{"GET", "POST"} {
		origin, client := startScriptedOrigin(t, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi", true), newTestClient(t)
		for range 3 {
			if body, err := fetchText(client, FetchRequest{Method: method, URL: origin.url}); body != "hi" {
				t.Fatalf("%s gave %q, %v", method, body, err)
			}
			<-origin.closed
		}
	}
}

func TestAWriteIsNeverSentTwice(t *testing.T) {
	var posts atomic.Int32
	origin := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == "POST" {
			posts.Add(1)
			panic(http.ErrAbortHandler)
		}
	}))
	defer origin.Close()
	client := newTestClient(t)
	_, _ = fetchText(client, FetchRequest{Method: "GET", URL: origin.URL})
	if _, err := fetchText(client, FetchRequest{Method: "POST", URL: origin.URL}); err == nil || posts.Load() != 1 {
		t.Errorf("got %v after %d sends", err, posts.Load())
	}
}

func TestDeadlines(t *testing.T) {
	for _, reply := range []string{"", "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nhi"} {
		request := FetchRequest{Method: "GET", URL: startScriptedOrigin(t, reply, false).url, Deadline: time.Now().Add(30 * time.Millisecond)}
		if _, err := fetchText(newTestClient(t), request); !IsTimeout(err) {
			t.Errorf("an origin that stalls after %q gave %v", reply, err)
		}
	}
}

func echo(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).EnableFullDuplex()
	_, _ = io.Copy(w, r.Body)
}

func TestUploadsOverTLS(t *testing.T) {
	origin := httptest.NewTLSServer(http.HandlerFunc(echo))
	defer origin.Close()
	client := NewClient(origin.Client().Transport.(*http.Transport).TLSClientConfig)
	defer client.Close()
	text := strings.Repeat("0123456789", 100_000)
	for _, request := range []FetchRequest{
		{Body: []byte(text)},
		{Stream: strings.NewReader(text), StreamLength: int64(len(text))},
		{Stream: strings.NewReader(text), StreamLength: -1},
	} {
		request.Method, request.URL = "POST", origin.URL
		if body, err := fetchText(client, request); body != text {
			t.Errorf("%d bytes came back, %v", len(body), err)
		}
	}
	if _, err := fetchText(client, FetchRequest{Method: "POST", URL: origin.URL, Stream: strings.NewReader("hi"), StreamLength: 3}); err == nil {
		t.Error("an upload that was cut short succeeded")
	}
}

func TestAnUntrustedCertificateIsRefused(t *testing.T) {
	origin := httptest.NewUnstartedServer(http.HandlerFunc(echo))
	origin.Config.ErrorLog = log.New(io.Discard, "", 0)
	origin.StartTLS()
	defer origin.Close()
	if _, err := fetchText(newTestClient(t), FetchRequest{Method: "GET", URL: origin.URL}); err == nil {
		t.Error("the fetch succeeded")
	}
}

func TestTextCannotAddToARequest(t *testing.T) {
	origin := startScriptedOrigin(t, "HTTP/1.1 204 No Content\r\n\r\n", false)
	for _, request := range []FetchRequest{
		{Method: "GET /", URL: origin.url},
		{Method: "GET", URL: origin.url + "/a b"},
		{Method: "GET", URL: origin.url + "/a\r\nb"},
		{Method: "GET", URL: origin.url, Headers: Headers{{"a", "b\r\nc: d"}}},
		{Method: "GET", URL: origin.url, Headers: Headers{{"a: b", "c"}}},
	} {
		if _, err := fetchText(newTestClient(t), request); err == nil || origin.connections.Load() > 0 {
			t.Errorf("%+v was sent", request)
		}
	}
}

func TestGzipIsDecodedWithinTheBound(t *testing.T) {
	var encoded bytes.Buffer
	writer := gzip.NewWriter(&encoded)
	_, _ = writer.Write(make([]byte, 5000))
	_ = writer.Close()
	for _, c := range []struct {
		encoded []byte
		limit   int
		want    error
	}{
		{encoded.Bytes(), 5000, nil},
		{encoded.Bytes(), 4999, ErrBodyTooLarge},
		{encoded.Bytes()[:encoded.Len()-1], 5000, ErrBodyEncoding},
		{[]byte("plain"), 5000, ErrBodyEncoding},
	} {
		response := FetchResponse{Headers: Headers{{"content-encoding", "gzip"}}, Length: -1, Body: ReadyBody(bytes.NewReader(c.encoded))}
		if body, err := response.AppendBody(nil, c.limit); !errors.Is(err, c.want) || err == nil && len(body) != 5000 {
			t.Errorf("under %d: %d bytes, %v; want %v", c.limit, len(body), err, c.want)
		}
	}
}
