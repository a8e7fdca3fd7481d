//go:build conformance && linux

package stress

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
)

// mixedRequest sends the nth request of a load in which every reply is different and one in ten is a failure.
func (s *server) mixedRequest(n int) bool {
	id := strconv.Itoa(n)
	switch n % 20 {
	case 0:
		return expect(s.t, s.get("/throw"), "500 Internal Server Error")
	case 1:
		return expect(s.t, s.post("/json", `{"id":`+id), "400 PULSE_BODY_DECODE")
	case 2, 3, 4:
		return expect(s.t, s.get("/read/echo/"+id), "200 before "+id+" "+id)
	case 5, 6:
		return expect(s.t, s.get("/both/"+id), "200 a"+id+" b"+id)
	case 7, 8:
		return expect(s.t, s.get("/pass/echo/"+id), "200 "+id)
	case 9, 10, 11, 12:
		body := `{"id":` + id + `,"pad":"` + strings.Repeat("é", n%10_000) + `"}`
		return expect(s.t, s.post("/json", body), "200 "+body)
	}
	return expect(s.t, s.get("/hello/"+id), "200 hello "+id)
}

func TestMixedLoadCrossesNoRepliesAndHoldsNoMemory(t *testing.T) {
	const workers, round = 48, 20_000
	scale, _ := strconv.Atoi(os.Getenv("PULSE_STRESS_SCALE"))
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		inParallel(workers, round, server.mixedRequest)
		before := server.megabytes("VmHWM")
		for done := range max(scale, 1) {
			if inParallel(workers, round, server.mixedRequest); done%10 == 8 {
				t.Logf("%d MB after %d requests", server.megabytes("VmRSS"), (done+2)*round)
			}
		}
		if server.mode == standalone {
			server.expectFlatMemory(before, flat)
		} else {
			// V8 goes on sizing its heap for longer than the first round.
			server.expectFlatMemory(before, 6*flat)
		}
	})
}

func (s *server) sendGet(path string) net.Conn {
	return s.send("GET " + path + " HTTP/1.1\r\nHost: a\r\n\r\n")
}

func replyOn(conn net.Conn) string { return describe(http.ReadResponse(bufio.NewReader(conn), nil)) }

// suspend sends requests that wait at the origin's gate. The function that it gives checks their replies.
func (s *server) suspend(origin *origin, count int) (expectReplies func()) {
	conns := make([]net.Conn, count)
	for n := range conns {
		conns[n] = s.sendGet("/read/gate/" + strconv.Itoa(n))
		// Keeps the listeners' backlogs from overflowing.
		if (n+1)%250 == 0 || n+1 == count {
			origin.await(s.t, n+1)
		}
	}
	return func() {
		for n, conn := range conns {
			if id := strconv.Itoa(n); !expect(s.t, replyOn(conn), "200 before "+id+" "+id) {
				return
			}
		}
	}
}

func TestThousandsOfRequestsWaitAtOnce(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, origin *origin) {
		expectReplies := server.suspend(origin, 5000)
		t.Logf("5,000 suspended requests hold %d MB", server.megabytes("VmRSS"))
		expect(t, server.get("/hello/1"), "200 hello 1")
		origin.openGate()
		expectReplies()
	})
}

func TestQuickRequestsOvertakeARunawayOne(t *testing.T) {
	server, _ := standalone.startWithOrigin(t)
	runaway := make(chan string, 1)
	conn := server.sendGet("/spin/1e99")
	go func() { runaway <- replyOn(conn) }()
	overtook := 0
	for ; len(runaway) == 0; overtook++ {
		expect(t, server.get("/read/echo/1"), "200 before 1 1")
	}
	expect(t, <-runaway, "500 PULSE_LIMIT_EXCEEDED")
	if overtook < 5 {
		t.Errorf("only %d requests were answered meanwhile", overtook)
	}
}

// Large replies wait in the server for a client that reads late, while those of others go out at once.
func TestLargeRepliesThatWaitStayWhole(t *testing.T) {
	const replies, size = 100, 200_000
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		body := func(n int) string { return `"` + strings.Repeat(strconv.Itoa(1000+n), size/4) + `"` }
		late := server.send("")
		go func() {
			for n := range replies {
				_, _ = fmt.Fprintf(late, "POST /json HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s", size+2, body(n))
			}
		}()
		for n := range replies {
			expect(t, server.post("/json", body(replies+n)), "200 "+body(replies+n))
		}
		reader := bufio.NewReader(late)
		for n := range replies {
			if !expect(t, describe(http.ReadResponse(reader, nil)), "200 "+body(n)) {
				break
			}
		}
	})
}
