//go:build conformance && linux

package stress

import (
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// expectNoLeak runs faults, and then waits until the server has let go of every connection that they involved.
func (s *server) expectNoLeak(origin *origin, faults func()) {
	before := s.openFiles()
	faults()
	s.client.CloseIdleConnections()
	origin.await(s.t, 0)
	// A few stay open for the next fetch.
	const kept = 10
	eventually(s.t, "the server has closed its connections", func() bool { return s.openFiles() <= before+kept })
	expect(s.t, s.get("/read/echo/1"), "200 before 1 1")
}

func TestOriginsThatFail(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		server.expectNoLeak(origin, func() {
			inParallel(8, 40, func(int) bool {
				passed := server.get("/pass/half/0")
				if !strings.HasPrefix(passed, "broken") && passed != "502 PULSE_FETCH_NETWORK" {
					t.Errorf("half a body was passed on as %q", passed)
				}
				return expect(t, server.get("/read/reset/0"), "502 PULSE_FETCH_NETWORK") &&
					expect(t, server.get("/read/half/0"), "502 PULSE_FETCH_NETWORK") &&
					expect(t, server.get("/read/stall/0?timeout=20"), "504 PULSE_FETCH_TIMEOUT") &&
					expect(t, server.get("/read/gate/0?timeout=20"), "504 PULSE_FETCH_TIMEOUT")
			})
		})
	})
}

func TestClientsThatStallAndVanish(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		const each = 20
		server.expectNoLeak(origin, func() {
			var conns []net.Conn
			for range each {
				partBody := " HTTP/1.1\r\nHost: a\r\nContent-Length: 100000\r\n\r\n" + strings.Repeat(" ", 20_000)
				conns = append(conns,
					server.send("GET /hello/1 HTTP/1.1\r\nHo"), server.send("POST /json"+partBody), server.send("POST /upload"+partBody),
					server.sendGet("/pass/zeros/"+strconv.Itoa(gigabyte)), server.sendGet("/pass/stall/0"))
			}
			origin.await(t, 3*each)
			expect(t, server.get("/hello/1"), "200 hello 1")
			for _, conn := range conns {
				check(t, conn.Close())
			}
		})
	})
}

func TestSIGTERMFinishesAcceptedRequests(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		expectReplies := server.suspend(origin, 200)
		check(t, server.process.Process.Signal(syscall.SIGTERM))
		eventually(t, "new requests are refused", func() bool { return strings.HasPrefix(server.get("/hello/1"), "broken") })
		origin.openGate()
		expectReplies()
		check(t, server.process.Wait())
	})
}

// A request that reached the origin had been accepted, so it must be answered.
func TestSIGTERMUnderLoadLosesNoRequest(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		const signalAt, most = 2000, 100_000
		var answered atomic.Int64
		inParallel(32, most, func(n int) bool {
			if n == signalAt {
				_ = server.process.Process.Signal(syscall.SIGTERM)
			}
			id := strconv.Itoa(n)
			reply := server.get("/read/echo/" + id)
			if strings.HasPrefix(reply, "broken") {
				return false
			}
			answered.Add(1)
			return expect(t, reply, "200 before "+id+" "+id)
		})
		check(t, server.process.Wait())
		if got, accepted := answered.Load(), origin.received.Load(); got != accepted || got == most {
			t.Errorf("%d of %d accepted requests were answered", got, accepted)
		}
	})
}

func TestRunningOutOfFileDescriptorsPasses(t *testing.T) {
	const allowed = 64
	server, _ := standalone.startWithOrigin(t)
	check(t, unix.Prlimit(server.process.Process.Pid, unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: allowed, Max: allowed}, nil))
	conns := make([]net.Conn, 2*allowed)
	for n := range conns {
		conns[n] = server.sendGet("/hello/" + strconv.Itoa(n))
	}
	eventually(t, "the server has used every descriptor", func() bool { return server.openFiles() >= allowed })
	for n, conn := range conns {
		expect(t, replyOn(conn), "200 hello "+strconv.Itoa(n))
		check(t, conn.Close())
	}
}
