//go:build conformance && linux

package stress

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

func TestEachServerReadsAndWritesHTTPAlike(t *testing.T) {
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		expect(t, replyOn(server.send("GET /header/z HTTP/1.1\r\nHost: a\r\n"+strings.Repeat("A:a\r\n", 2500)+"Z: last\r\n\r\n")), "200 last")
		expect(t, server.get("/pass/coded/0"), "502 PULSE_FETCH_NETWORK")

		const huge = 20_000_000
		expect(t, replyOn(server.send("POST /json HTTP/1.1\r\nHost: a\r\nContent-Length: 20000000\r\n\r\n"+strings.Repeat(" ", huge))), "413 PULSE_BODY_TOO_LARGE")

		response, err := http.ReadResponse(bufio.NewReader(server.sendGet("/pass/headers/0")), nil)
		check(t, err)
		defer response.Body.Close()
		if lines, dates := len(response.Header["A"]), response.Header["Date"]; lines != 2000 || len(dates) != 1 || dates[0] != "then" {
			t.Errorf("%d lines and the dates %q were passed on", lines, dates)
		}
	})
}
