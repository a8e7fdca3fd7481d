//go:build conformance && linux

package stress

import (
	"io"
	"net"
	"sync/atomic"
	"testing"
	"time"
)

// relay stands between a server and Redis. Commands pass as they are, and replies as the test says.
type relay struct {
	listener net.Listener
	// target is the address to which new connections go.
	target   atomic.Value
	delivery atomic.Value
}

// delivery is what becomes of a piece of Redis's replies.
type delivery func(server net.Conn, piece []byte)

func deliver(server net.Conn, piece []byte) { _, _ = server.Write(piece) }
func cut(server net.Conn, _ []byte)         { _ = server.Close() }
func garble(server net.Conn, _ []byte)      { deliver(server, []byte("no\r\nreply\r\n")) }
func swallow(net.Conn, []byte)              {}

func dribble(server net.Conn, piece []byte) {
	for at := range piece {
		deliver(server, piece[at:at+1])
		time.Sleep(200 * time.Microsecond)
	}
}

func startRelay(t *testing.T, target string) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{listener: listener}
	r.target.Store(target)
	r.set(deliver)
	go func() {
		for server, err := listener.Accept(); err == nil; server, err = listener.Accept() {
			go r.join(server)
		}
	}()
	return r
}

func (r *relay) url() string { return "redis://" + r.listener.Addr().String() }

func (r *relay) set(d delivery) { r.delivery.Store(d) }

func (r *relay) join(server net.Conn) {
	defer server.Close()
	redis, err := net.Dial("tcp", r.target.Load().(string))
	if err != nil {
		return
	}
	go func() {
		defer redis.Close()
		_, _ = io.Copy(redis, server)
	}()
	for piece := make([]byte, 4096); ; {
		n, err := redis.Read(piece)
		if err != nil {
			return
		}
		r.delivery.Load().(delivery)(server, piece[:n])
	}
}
