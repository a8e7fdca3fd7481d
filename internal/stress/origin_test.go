//go:build conformance && linux

package stress

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// origin is the loopback server that the app fetches from, with a path for each way to behave.
type origin struct {
	*httptest.Server
	// received counts all its requests, and active those that it is holding or answering.
	received, active atomic.Int64
	// openGate answers the requests to /gate, now and from then on.
	openGate func()
}

func startOrigin(t *testing.T) *origin {
	gate := make(chan struct{})
	o := &origin{openGate: sync.OnceFunc(func() { close(gate) })}
	routes := http.NewServeMux()
	echo := func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.PathValue("id")) }
	routes.HandleFunc("/echo/{id}", echo)
	routes.HandleFunc("/gate/{id}", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gate:
			echo(w, r)
		case <-r.Context().Done():
		}
	})
	routes.HandleFunc("/stall/", func(w http.ResponseWriter, r *http.Request) {
		sendHalf(w)
		<-r.Context().Done()
	})
	routes.HandleFunc("/half/", func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) })
	routes.HandleFunc("/reset/", func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_ = conn.(*net.TCPConn).SetLinger(0)
			_ = conn.Close()
		}
	})
	routes.HandleFunc("/coded/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Transfer-Encoding", "gzip")
		echo(w, r)
	})
	routes.HandleFunc("/folded/", func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\nA: b\r\n c\r\nContent-Length: 0\r\n\r\n")
			_ = conn.Close()
		}
	})
	routes.HandleFunc("/headers/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["A"] = make([]string, 2000)
		w.Header().Set("Date", "then")
	})
	routes.HandleFunc("/zeros/{id}", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
		w.Header().Set("Content-Length", r.PathValue("id"))
		_, _ = io.CopyN(w, zeros{}, size)
	})
	routes.HandleFunc("/count", func(w http.ResponseWriter, r *http.Request) {
		size, _ := io.Copy(io.Discard, r.Body)
		_, _ = fmt.Fprint(w, size)
	})
	o.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.received.Add(1)
		o.active.Add(1)
		defer o.active.Add(-1)
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(o.Close)
	return o
}

func sendHalf(w http.ResponseWriter) {
	w.Header().Set("Content-Length", "8")
	_, _ = io.WriteString(w, "half")
	_ = http.NewResponseController(w).Flush()
}

func (o *origin) await(t *testing.T, active int) {
	t.Helper()
	eventually(t, fmt.Sprintf("the origin holds %d requests", active), func() bool { return o.active.Load() == int64(active) })
}

// zeros is an endless body.
type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
