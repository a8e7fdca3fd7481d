package portable

import (
	"testing"

	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

const plainText = "content-type: text/plain; charset=utf-8\r\n"

func says(reply string) js.Code { return handler(func() js.Value { return web.Text(text(reply)) }) }

func TestTargetsAreNormalised(t *testing.T) {
	install(t,
		route{"GET /p/:a/:b", handler(func() js.Value {
			return web.JSON(list(web.Param(text("a")), web.Param(text("b")), web.Param(text("c"))))
		})},
		route{"GET /q", handler(func() js.Value {
			return web.JSON(list(web.Query(text("é")), web.Queries(text("é")), web.Query(text("no"))))
		})},
		route{"ALL /*", handler(func() js.Value { return web.Text(web.URL()) })},
	)
	for target, want := range map[string]string{
		"/p/caf%C3%A9/a%2Fb%2520/":         `["café","a/b%20",null]`,
		"/p/%C3%28/😀+":                     `["%C3%28","😀+",null]`,
		"/x/%2e%2E/p/./1\\2":               `["1","2",null]`,
		"/q?%C3%A9=a+b%21&y&é=&é=%F0%9F%A": "[\"a b!\",[\"a b!\",\"\",\"\ufffd%A\"],null]",
		"/":                                "http://app.test/",
		"/p//2":                            "http://app.test/p//2",
		"/a/..":                            "http://app.test/",
		"/{é}?'é\"#part":                   "http://app.test/%7B%C3%A9%7D?%27%C3%A9%22",
		"http://Other.test:080?a":          "http://app.test/?a",
		"/p/1/x//../../2":                  `["1","2",null]`,
		"/p/%/\xff":                        `["%","%FF",null]`,
		"*":                                "http://app.test/",
	} {
		same(t, send("GET "+target).body, want)
	}
	for host, want := range map[string]string{"A_b.c:81": "http://a_b.c:81/", "[::1]": "http://[::1]/", "[::1]:80": "http://[::1]/", "1.2.3.4:": "http://1.2.3.4/"} {
		same(t, start(request{line: "GET /", host: host}).finish().body, want)
	}
	for _, host := range []string{"a/b", "a, b", "u@a", ":80", "a:65536", "a:8x", "[::1", "[]", "[::1]x", "é"} {
		answers(t, start(request{line: "GET /", host: host}).finish(), 400, "Bad Request")
	}
}

func TestRequestHeaders(t *testing.T) {
	install(t, route{"GET /", handler(func() js.Value {
		return web.JSON(list(web.RequestHeaders(), web.RequestHeader(text("X-a")), web.RequestHeader(text("x")), web.Cookie(text("a")), web.Cookie(text("b"))))
	})})
	headers := "X-A: 1\r\nSet-Cookie: s\r\nCookie: ba=0; b\r\nx-a: \xe9\r\nset-cookie: r\r\ncookie: a=1=; a=2\r\nE: \r\n"
	same(t, start(request{line: "GET /", headers: headers}).finish().body,
		`[[["cookie","ba=0; b; a=1=; a=2"],["e",""],["set-cookie","s"],["set-cookie","r"],["x-a","1, é"]],"1, é",null,"1=",null]`)
}

func TestLanes(t *testing.T) {
	install(t,
		route{"error /", says("too early")},
		route{"use /", handler(func() js.Value { web.StateSet(text("k"), text("state")); return web.Next() })},
		route{"GET /own", says("get")},
		route{"HEAD /own", says("head")},
		route{"GET /state", handler(func() js.Value { return web.Text(web.StateGet(text("k")).AsString()) })},
		route{"GET /nothing", handler(func() js.Value { return js.Undefined })},
		route{"GET /throw", handler(func() js.Value {
			mem.Try(func() { js.ThrowRangeError("out of range") })
			js.NoteSite(js.Lit("src/a.ts"), 12)
			js.Throw(js.Catch())
			return js.Undefined
		})},
		route{"GET /fail/:how", handler(func() js.Value { return web.NextError(web.Param(text("how"))) })},
		route{"error /", func(_ *js.Function, _, cause, _, _ js.Value, _ int) js.Value {
			if cause.IsString() && cause.AsString().Text == "recover" {
				return web.Next()
			}
			return web.NextError(cause)
		}},
		route{"GET /fail/*", says("recovered")},
	)
	same(t, send("HEAD /own").body, "head")
	same(t, send("HEAD /state"), response{status: 200, headers: plainText, body: "state"})
	answers(t, send("POST /own"), 404, "Not Found")
	same(t, send("GET /fail/recover").body, "recovered")
	same(t, send("GET /fail/other"), response{500, plainText, "Internal Server Error", 0, "||other|"})
	same(t, send("GET /throw").failure, "RangeError||out of range|src/a.ts:12")
	same(t, send("GET /nothing").failure, "TypeError||the handler returned no response|")
}

func TestResponses(t *testing.T) {
	var options string
	install(t,
		route{"use /staged", handler(func() js.Value {
			for _, h := range [][2]string{{"A", "old"}, {"a", "new"}, {"b", "staged"}, {"Vary", "1"}, {"vary", "2"}} {
				web.Header(text(h[0]), text(h[1]))
			}
			web.HeaderWith(text("c"), text("more"), value(`{"append":true}`))
			return web.Next()
		})},
		route{"GET /go", handler(func() js.Value { return web.RedirectWith(text("/ä/a%20b"), js.Int(301)) })},
		route{"GET /*", handler(func() js.Value { return web.TextWith(text("😀"), value(options)) })},
	)
	for given, want := range map[string]response{
		`{"status":204}`: {status: 204, headers: plainText},
		`{"status":599,"headers":{"Content-Type":" é\t","N":1}}`: {status: 599, headers: "content-type: \xe9\r\nn: 1\r\n", body: "😀"},
		`{"headers":[["a","1"],["a","2"]]}`:                      {status: 200, headers: "a: 1\r\na: 2\r\n" + plainText, body: "😀"},
	} {
		options = given
		same(t, send("GET /"), want)
	}
	for _, options = range []string{
		`{"status":199}`, `{"status":200.5}`, `{"status":"200"}`, `{"headers":"a"}`, `{"headers":[["a"]]}`, `{"headers":{"":"1"}}`,
		`{"headers":{"a:":"1"}}`, `{"headers":{"é":"1"}}`, `{"headers":{"a":"1\r\nb: 2"}}`, `{"headers":{"a":"1\n"}}`, `{"headers":{"a":"€"}}`,
	} {
		answers(t, send("GET /"), 500, `{"error":{"code":"PULSE_RESPONSE_ENCODE","message":"Internal Server Error"}}`)
	}
	options = `{"headers":{"b":"own","c":"own"}}`
	same(t, send("GET /staged").headers, "b: own\r\nc: own\r\n"+plainText+"a: new\r\nvary: 1\r\nvary: 2\r\nc: more\r\n")
	same(t, send("GET /go"), response{status: 301, headers: "location: /%C3%A4/a%20b\r\n"})
}

func TestALimitEndsOnlyItsRequest(t *testing.T) {
	forever := func(turn func()) js.Code {
		return handler(func() js.Value {
			for web.Header(text("a"), text("1")); ; {
				turn()
			}
		})
	}
	set(t, &web.MemoryBytes, 1<<20)
	install(t,
		route{"GET /steps", forever(func() { js.Charge(1000) })},
		route{"GET /memory", forever(func() { mem.Alloc(8) })},
		route{"GET /depth", forever(js.Enter)},
		route{"GET /", effect(func() *web.Op { return web.ConfigGet(0, text("A")) })},
	)
	waiting := start(request{line: "GET /"})
	for _, path := range []string{"/steps", "/memory", "/depth"} {
		got := send("GET " + path)
		answers(t, got, 500, "PULSE_LIMIT_EXCEEDED")
		same(t, got.headers, "content-type: application/json; charset=utf-8\r\na: 1\r\n")
	}
	same(t, Abort(waiting.id, abi.AbortTrapped), 0)
	same(t, waiting.resume(result{body: "set"}).finish().body, `["set"]`)
}

func TestModuleCodeFailure(t *testing.T) {
	install(t, route{"GET /", says("")})
	web.ModuleCode = func() { js.ThrowTypeError("broken") }
	failure := wordsAt(wordsAt(Init(1))[abi.StepFailure])
	same(t, copyText(failure, abi.FailureMessage), "broken")
}

func TestCrypto(t *testing.T) {
	mem.Fresh()
	same(t, web.Sha256(text("abc"), js.Undefined).Text, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
	same(t, web.Sha256(text("abc"), value(`"base64url"`)).Text, "ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0")
	same(t, web.HmacSha256(text("Jefe"), text("what do ya want for nothing?"), value(`"base64"`)).Text, "W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM=")
	same(t, web.DecodeBase64URL(text("w6k")).Text, "é")
	same(t, mem.Try(func() { web.DecodeBase64URL(text("_w")) }), true)
	same(t, [3]bool{web.Equal(value(`"a"`), value(`"a"`)), web.Equal(value(`"a"`), value(`"b"`)), web.Equal(js.Undefined, js.Undefined)}, [3]bool{true})
}
