package host

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// startRawOrigin gives each request, with its connection, to answer.
func startRawOrigin(t *testing.T, answer func(net.Conn, *http.Request)) string {
	listener := listen(t)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func(conn net.Conn) {
				defer conn.Close()
				reader := bufio.NewReader(conn)
				for request, err := http.ReadRequest(reader); err == nil; request, err = http.ReadRequest(reader) {
					answer(conn, request)
				}
			}(conn)
		}
	}()
	return "http://" + listener.Addr().String()
}

func TestBytesOnAnIdleConnectionAreNoAnswer(t *testing.T) {
	const reply = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n"
	conns := make(chan net.Conn, 2)
	origin, client := startRawOrigin(t, func(conn net.Conn, request *http.Request) {
		_, _ = io.WriteString(conn, reply+request.URL.Path)
		conns <- conn
	}), newTestClient(t)
	_, _ = fetchText(client, FetchRequest{Method: "GET", URL: origin + "/1"})
	_, _ = io.WriteString(<-conns, reply+"no")
	time.Sleep(5 * time.Millisecond)
	if body, err := fetchText(client, FetchRequest{Method: "GET", URL: origin + "/2"}); body != "/2" {
		t.Errorf("got %q, %v", body, err)
	}
}

func TestAnOriginThatAnswersEarlyStillGetsTheWholeBody(t *testing.T) {
	const size = 20 << 20
	answered, received := make(chan struct{}), make(chan int64)
	origin := startRawOrigin(t, func(conn net.Conn, request *http.Request) {
		_, _ = io.WriteString(conn, "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n")
		<-answered
		count, _ := io.Copy(io.Discard, request.Body)
		received <- count
	})
	_, err := fetchText(newTestClient(t), FetchRequest{Method: "POST", URL: origin, Body: make([]byte, size)})
	close(answered)
	if got := <-received; got != size || err != nil {
		t.Errorf("the origin got %d bytes, %v", got, err)
	}
}

func TestTheOriginsKeepAliveTimeIsKept(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"": maxIdleTime, "timeout=5": 4 * time.Second, "max=9, timeout=1": time.Second / 2, "timeout=600, max=9": maxIdleTime, "timeout=x": maxIdleTime,
	} {
		if got := idleLimit(header); got != want {
			t.Errorf("%q gave %v, want %v", header, got, want)
		}
	}
	origin, client := startScriptedOrigin(t, "HTTP/1.1 204 No Content\r\nKeep-Alive: timeout=0\r\n\r\n", false), newTestClient(t)
	for range 2 {
		_, _ = fetchText(client, FetchRequest{Method: "POST", URL: origin.url})
	}
	if got := origin.connections.Load(); got != 2 {
		t.Errorf("two fetches took %d connections", got)
	}
}

// A response without a body frees its connection for another goroutine before Fetch has returned.
func TestUploadsShareConnections(t *testing.T) {
	origin, client := startRawOrigin(t, func(conn net.Conn, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		_, _ = io.WriteString(conn, "HTTP/1.1 204 No Content\r\nId: "+request.URL.Path+"\r\n\r\n")
	}), newTestClient(t)
	var senders sync.WaitGroup
	for _, path := range []string{"/a", "/b", "/c", "/d"} {
		senders.Go(func() {
			for range 200 {
				response, err := client.Fetch(&FetchRequest{Method: "PUT", URL: origin + path, Stream: strings.NewReader("hi"), StreamLength: -1})
				if err != nil || response.Headers.Get("id") != path {
					t.Errorf("%s gave %v, %v", path, response, err)
					return
				}
			}
		})
	}
	senders.Wait()
}

func TestTLSOverIPv6(t *testing.T) {
	listener, err := net.Listen("tcp", "[::1]:0")
	if err != nil {
		t.Skip("no IPv6 loopback:", err)
	}
	origin := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Host+" "+r.RemoteAddr)
	})}}
	origin.StartTLS()
	defer origin.Close()
	client := NewClient(origin.Client().Transport.(*http.Transport).TLSClientConfig)
	defer client.Close()
	first, err := fetchText(client, FetchRequest{Method: "GET", URL: origin.URL})
	if again, _ := fetchText(client, FetchRequest{Method: "POST", URL: origin.URL}); !strings.HasPrefix(first, listener.Addr().String()+" ") || again != first {
		t.Errorf("got %q, %v, and then %q", first, err, again)
	}
}
