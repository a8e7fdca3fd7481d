package host

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

// startWireApp serves an app whose path says how to answer.
func startWireApp(t *testing.T) string {
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		switch string(x.Target()) {
		case "/read":
			body, err := io.ReadAll(x.Body())
			if err != nil {
				x.SendBytes(400, nil)
				return
			}
			x.SendBytes(200, body)
		case "/stream":
			x.SendStream(200, ReadyBody(strings.NewReader("flow")), -1)
		case "/broken":
			x.SendStream(200, ReadyBody(iotest.TimeoutReader(strings.NewReader("half"))), -1)
		case "/repeats":
			for _, name := range []string{"server", "content-type", "content-encoding"} {
				x.AddHeader(name, "a")
				x.AddHeader(name, "b")
			}
			x.SendBytes(200, nil)
		case "/dated":
			x.AddHeader("a", "1")
			x.AddHeader("date", "then")
			x.AddHeader("b", "2")
			x.SendBytes(200, nil)
		default:
			x.SendBytes(200, []byte("ok"))
		}
	}))
	return address
}

var serverDate = regexp.MustCompile(`Date: \w+, [\w :]+ GMT`)

func TestConversations(t *testing.T) {
	const (
		post    = "POST /read HTTP/1.1\r\nHost: a\r\n"
		ignored = "POST / HTTP/1.1\r\nHost: a\r\n"
		chunked = "Transfer-Encoding: chunked\r\n\r\n"
		head    = "HTTP/1.1 200 OK|NOW|"
		ok      = head + "Content-Length: 2||ok"
		hi      = head + "Content-Length: 2||hi"
		refused = "refused"
	)
	address := startWireApp(t)
	for name, c := range map[string][2]string{
		"own date":            {"GET /dated HTTP/1.1\r\nHost: a\r\n\r\n" + plainGet, "HTTP/1.1 200 OK|Content-Length: 0|a: 1|date: then|b: 2||" + ok},
		"pipelined":           {post + "Content-Length: 2\r\n\r\nhi" + plainGet, hi + ok},
		"empty line first":    {post + "Content-Length: 2\r\n\r\nhi\r\n" + plainGet, hi + ok},
		"chunks and trailers": {post + chunked + "1;a=\"b\"\r\nh\r\n1\r\ni\r\n0\r\nA: b\r\n\r\n" + plainGet, hi + ok},
		"unread body":         {ignored + "Content-Length: 28000\r\n\r\n" + strings.Repeat(plainGet+" ", 1000) + plainGet, ok + ok},
		"unread chunks":       {ignored + chunked + "1b\r\n" + plainGet + "\r\n0\r\n\r\n" + plainGet, ok + ok},
		"body of a GET":       {"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 27\r\n\r\n" + plainGet, ok},
		"no length":           {post + "\r\n" + plainGet, head + "Content-Length: 0||" + ok},
		"continue":            {post + "Expect: 100-Continue\r\nContent-Length: 2\r\n\r\nhi", "HTTP/1.1 100 Continue||" + hi},
		"1.0 closes":          {"GET / HTTP/1.0\r\n\r\n" + plainGet, head + "Content-Length: 2|Connection: close||ok"},
		"1.0 keeps":           {"GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n" + plainGet, head + "Content-Length: 2|Connection: keep-alive||ok" + ok},
		"1.0 has no chunks":   {"GET /stream HTTP/1.0\r\nConnection: keep-alive\r\n\r\n" + plainGet, head + "Connection: close||flow"},
		"1.0 keeps the order": {"GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\nHEAD /stream HTTP/1.0\r\n\r\n", head + "Content-Length: 2|Connection: keep-alive||ok" + head + "Connection: close||"},
		"1.0 has no continue": {"POST /read HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\nhi", head + "Content-Length: 2|Connection: close||hi"},
		"HEAD of a stream":    {"HEAD /stream HTTP/1.1\r\nHost: a\r\n\r\n" + plainGet, head + "Transfer-Encoding: chunked||" + ok},
		"two lengths":         {post + "Content-Length: 2\r\nContent-Length: 1\r\n\r\nhi" + plainGet, refused},
		"signed length":       {post + "Content-Length: +2\r\n\r\nhi" + plainGet, refused},
		"length and chunks":   {post + "Content-Length: 5\r\n" + chunked + "0\r\n\r\n" + plainGet, refused},
		"other coding":        {post + "Transfer-Encoding: gzip\r\n\r\n" + plainGet, refused},
		"identity coding":     {post + "Transfer-Encoding: identity\r\n\r\n" + plainGet, refused},
		"1.0 with chunks":     {"POST /read HTTP/1.0\r\nConnection: keep-alive\r\n" + chunked + "0\r\n\r\n" + plainGet, refused},
		"broken chunk":        {post + chunked + "2\r\nhi!\r\n0\r\n\r\n" + plainGet, refused},
		"space before colon":  {post + "Content-Length : 2\r\n\r\nhi" + plainGet, refused},
		"bare return":         {post + "A: b\rc\r\n\r\n" + plainGet, refused},
		"space in a name":     {post + "Transfer Encoding: chunked\r\n\r\n" + plainGet, refused},
		"tunnel":              {"CONNECT a:1 HTTP/1.1\r\nHost: a:1\r\n\r\n" + plainGet, refused},
		"repeats":             {"GET /repeats HTTP/1.1\r\nHost: a\r\n\r\n", "HTTP/1.1 200 OK|Server: a, b|NOW|Content-Type: a, b|Content-Encoding: a, b|Content-Length: 0||"},
		"no host":             {"GET / HTTP/1.1\r\n\r\n" + plainGet, refused},
	} {
		got := strings.ReplaceAll(serverDate.ReplaceAllString(converse(t, address, c[0]), "NOW"), "\r\n", "|")
		if strings.HasPrefix(got, "HTTP/1.1 400 ") && strings.Count(got, "HTTP/1.1") == 1 {
			got = refused
		}
		if got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestABrokenStreamResetsAnHTTP10Client(t *testing.T) {
	conn, err := net.Dial("tcp", startWireApp(t))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, "GET /broken HTTP/1.0\r\n\r\n")
	if got, err := io.ReadAll(conn); err == nil {
		t.Errorf("got %q as if it were whole", got)
	}
}

func TestAClientThatIsStillSendingGetsItsAnswer(t *testing.T) {
	address := startWireApp(t)
	for head, want := range map[string]int{
		"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 20000000\r\n\r\n":              200,
		"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nfffffff\r\n": 200,
		"GET / HTTP/1.1\r\nHost: a\r\nA: ":                                            431,
	} {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(conn, head+strings.Repeat("a", 20_000_000)); err != nil {
			t.Errorf("%q: %v", head, err)
		} else if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err != nil || response.Body.Close() != nil || response.StatusCode != want {
			t.Errorf("%q gave %v, %v", head, response, err)
		}
		_ = conn.Close()
	}
}

func TestResponsesOfAnySizeKeepTheirOrder(t *testing.T) {
	content := strings.Repeat("0123456789", 30_000)
	origin, client := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.URL.Path[1:])
		w.Header().Set("Content-Length", r.URL.Path[1:])
		_, _ = io.WriteString(w, content[:size])
	})), newTestClient(t)
	defer origin.Close()
	_, address, _ := startServer(t, newApp(func(x *Exchange) {
		size, _ := strconv.Atoi(string(x.Target()[1:]))
		x.AddHeader("pad", content[:size%20_000])
		switch body := []byte(content[:size]); x.Headers().Get("way") {
		case "bytes":
			x.SendBytes(200, body)
		case "asset":
			x.SendStream(200, newBytesBody(body), int64(size))
		case "chunks":
			x.SendStream(200, newBytesBody(body), -1)
		default:
			response, _ := client.Fetch(x.Forwarded(origin.URL))
			x.Relay(response)
		}
	}))
	random := rand.New(rand.NewPCG(1, 2))
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	reader := bufio.NewReader(conn)
	for range 200 {
		var pipeline string
		sizes, methods := make([]int, 1+random.IntN(4)), []string{}
		for i := range sizes {
			sizes[i] = []int{0, smallStream - 100, 20_000, 2*smallStream - 100, 200_000}[random.IntN(5)] + random.IntN(200)
			methods = append(methods, []string{"GET", "GET", "GET", "HEAD"}[random.IntN(4)])
			pipeline += fmt.Sprintf("%s /%d HTTP/1.1\r\nHost: a\r\nWay: %s\r\n\r\n", methods[i], sizes[i], []string{"bytes", "asset", "chunks", "fetch"}[random.IntN(4)])
		}
		_, _ = io.WriteString(conn, pipeline)
		for i, size := range sizes {
			response, err := http.ReadResponse(reader, &http.Request{Method: methods[i]})
			if err != nil {
				t.Fatalf("%q: %.200v", pipeline, err)
			}
			body, err := io.ReadAll(response.Body)
			if _ = response.Body.Close(); response.ContentLength >= 0 && response.ContentLength != int64(size) || methods[i] == "GET" && string(body) != content[:size] {
				t.Fatalf("%q: reply %d has %d of %d bytes, %v", pipeline, i, len(body), response.ContentLength, err)
			}
		}
	}
}
