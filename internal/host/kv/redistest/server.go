// Package redistest runs a real redis-server for a test.
package redistest

import (
	"net"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// Server is a Redis on loopback that syncs each write to its own folder.
type Server struct {
	t       testing.TB
	scheme  string
	address string
	options []string
	process *exec.Cmd
}

// Start runs a Redis, with any further redis-server options, until the test ends.
func Start(t testing.TB, options ...string) *Server {
	t.Helper()
	return start(t, "redis", "--port", options)
}

// start runs a Redis that listens on a free port, which portOption is given.
func start(t testing.TB, scheme, portOption string, options []string) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	_ = listener.Close()
	s := &Server{t: t, scheme: scheme, address: listener.Addr().String(), options: append([]string{
		"--bind", "127.0.0.1", portOption, port, "--dir", t.TempDir(), "--save", "", "--appendonly", "yes", "--appendfsync", "always",
	}, options...)}
	s.Resume()
	t.Cleanup(s.Kill)
	return s
}

// URL is the value for PULSE_KV_URL.
func (s *Server) URL() string { return s.scheme + "://" + s.address }

// Address is the host and port.
func (s *Server) Address() string { return s.address }

// Kill ends the server at once, as a crash would.
func (s *Server) Kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// Resume starts the server again, on the same port and data.
func (s *Server) Resume() {
	s.t.Helper()
	s.process = exec.Command("redis-server", s.options...)
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	for range 1000 {
		if conn, err := net.Dial("tcp", s.address); err == nil {
			_ = conn.Close()
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	s.Kill()
	s.t.Fatal("redis-server did not start")
}
