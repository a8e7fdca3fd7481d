//go:build conformance && linux

package stress

import (
	"net"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestRequestsPastTheBoundInFlightAreRefused(t *testing.T) {
	const bound = 10_000
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		// Each waits for the end of its body, which takes no second connection as a fetch would.
		conns := make([]net.Conn, bound)
		for n := range conns {
			conns[n] = server.send("POST /json HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n1\r\n")
			// Keeps the listener's backlog from overflowing, and shows that there is room until the last.
			if (n+2)%250 == 0 {
				expect(t, replyOn(server.sendGet("/hello/1")), "200 hello 1")
			}
		}
		eventually(t, "the server is full", func() bool { return server.get("/hello/1") == "503 PULSE_OVERLOADED" })
		for _, conn := range conns {
			_, err := conn.Write([]byte("0\r\n\r\n"))
			check(t, err)
			if !expect(t, replyOn(conn), "200 1") {
				return
			}
		}
		expect(t, server.get("/hello/1"), "200 hello 1")
	})
}

func TestRequestsPastTheMemoryBoundAreRefused(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		if !server.native {
			t.Skip("the JavaScript target has no bound on memory")
		}
		replies := make(chan string, 100)
		var waiting sync.WaitGroup
		for held := int64(0); len(replies) == 0 && held < int64(cap(replies)); held++ {
			waiting.Go(func() { replies <- server.get("/hold/30?wait") })
			eventually(t, "the request is held or refused", func() bool { return origin.active.Load() > held || len(replies) > 0 })
		}
		expect(t, <-replies, "503 PULSE_OVERLOADED")
		origin.openGate()
		waiting.Wait()
		for len(replies) > 0 {
			expect(t, <-replies, "200 30")
		}
		expect(t, server.get("/hold/30"), "200 30")
		// Node's bound leaves out the current instance, and V8 frees the others when it sees fit.
		peak, now := server.megabytes("VmHWM"), server.megabytes("VmRSS")
		if peak > 1600 || server.mode == standalone && (peak > 1024 || now > 256) {
			t.Errorf("memory rose to %d MB and fell to %d MB", peak, now)
		}
	})
}

func TestRequestsAtAndPastEachLimit(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		text := func(size int) string { return `"` + strings.Repeat("a", size-2) + `"` }
		nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
		expect(t, server.post("/json", text(1<<20)), "200 "+text(1<<20))
		expect(t, server.post("/json", text(1<<20+1)), "413 PULSE_BODY_TOO_LARGE")
		expect(t, server.post("/json", nested(256)), "200 "+nested(256))
		expect(t, server.post("/json", nested(257)), "400 PULSE_BODY_DECODE")
		expect(t, server.get("/read/zeros/"+strconv.Itoa(gigabyte)), "502 PULSE_BODY_TOO_LARGE")
		if server.native {
			for within, past := range map[string]string{"/depth/900": "/depth/1001", "/spin/100000000": "/spin/1e99", "/hold/50": "/hold/1e9"} {
				expect(t, server.get(past), "500 PULSE_LIMIT_EXCEEDED")
				expect(t, server.get(within), "200 "+within[strings.LastIndex(within, "/")+1:])
			}
		}
		if peak := server.megabytes("VmHWM"); peak > 400 {
			t.Errorf("memory rose to %d MB", peak)
		}
	})
}
