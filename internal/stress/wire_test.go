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
		expect(t, server.get("/pass/folded/0"), "502 PULSE_FETCH_NETWORK")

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

func TestEachServerTakesTheSameHeads(t *testing.T) {
	const get, post, refused = "GET /url HTTP/1.1|Host: a|", "POST /json HTTP/1.1|Host: a|", "400"
	inEachMode(t, func(t *testing.T, server *server, _ *origin) {
		// A bar stands for a line end.
		for request, want := range map[string]string{
			"GET http://B:81/url?q HTTP/1.1|Host: a||":    "200 http://b:81/url?q",
			"GET HTTPS://b?q=/url HTTP/1.1|Host: a||":     "200 http://b/?q=/url",
			"GET http://[::1] HTTP/1.0||":                 "200 http://[::1]/",
			"GET http://b/header/host HTTP/1.1|Host: a||": "200 a",
			"GET /url?http://b/ HTTP/1.1|Host: a||":       "200 http://a/url?http://b/",
			"GET /url HTTP/1.0||":                         "200 http://" + server.address + "/url",
			"OPTIONS * HTTP/1.1|Host: a||":                "200 http://a/",
			"GET http://u@b/url HTTP/1.1|Host: a||":       refused,
			"GET http:///url HTTP/1.1|Host: a||":          refused,
			"GET http://b:65536/url HTTP/1.1|Host: a||":   refused,
			"GET http://b/url HTTP/1.1||":                 refused,
			"GET http://b/url HTTP/1.1|Host: a|Host: b||": refused,
			"GET * HTTP/1.1|Host: a||":                    refused,
			"OPTIONS *a HTTP/1.1|Host: a||":               refused,
			"CONNECT a:1 HTTP/1.1|Host: a:1||":            refused,

			get + "A: b| c||":                               refused,
			get + "A:|\tc: d||":                             refused,
			get + "A: b| ||":                                refused,
			get + "A: b\nC: d||":                            refused,
			get + "A : b||":                                 refused,
			get + "Host: a||":                               refused,
			get + "Content-Type: a|content-type: b||":       refused,
			get + "Content-Type: a|content-type: a||":       "200 http://a/url",
			get + "A: " + strings.Repeat("a", 16000) + "||": "200 http://a/url",
			get + "A: " + strings.Repeat("a", 16400) + "||": "431",

			"GET /header/expect HTTP/1.1|Host: a|Expect: other||": "200 other",
			post + "Expect: other|Content-Length: 1||1":           "200 1",
			post + "Transfer-Encoding: Chunked||1|1|0||":          "200 1",
			post + "Transfer-Encoding: gzip, chunked||1|1|0||":    refused,
			post + "Transfer-Encoding: identity||":                refused,
		} {
			got := replyOn(server.send(strings.ReplaceAll(request, "|", "\r\n")))
			// The body of a refusal is the HTTP library's.
			if status, _, _ := strings.Cut(got, " "); got != want && status != want {
				t.Errorf("%.80q gave %q, want %q", request, got, want)
			}
		}
	})
}
