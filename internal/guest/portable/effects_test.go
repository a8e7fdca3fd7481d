package portable

import (
	"strings"
	"testing"

	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/web"
)

var root = request{line: "GET /"}

// asks checks that a request waits for exactly these operations.
func asks(t *testing.T, x *exchange, want ...operation) *exchange {
	t.Helper()
	got := x.operations()
	if len(got) != len(want) {
		t.Fatalf("got %#v, want %#v", got, want)
	}
	for i := range got {
		same(t, got[i], want[i])
	}
	return x
}

func TestFetchRequests(t *testing.T) {
	var url, options string
	install(t, route{"GET /", effect(func() *web.Op { return web.AsResponse(web.FetchDynamic(0, text(url), value(options))) })})
	options = "null"
	for given, want := range map[string]string{
		"HTTPS://A.test:443":            "https://a.test/",
		" http://a.test:443/ä b?ä'#x\n": "http://a.test:443/%C3%A4%20b?%C3%A4%27",
		"http://[::1]/a..b/\t...":       "http://[::1]/a..b/...",
	} {
		url = given
		asks(t, start(root), operation{kind: abi.FetchHead, name: "GET", key: want}).finish()
	}
	for _, url = range []string{
		"", "/a", "ftp://a.test/", "http://u:p@a.test/", "http://a.test/a/../b", "http://a.test/%2E", "http://a.test/a\\..\\b", "http://a.test/.\n./b", "http:///a",
	} {
		answers(t, send("GET /"), 400, "PULSE_FETCH_URL_INVALID")
	}

	url, options = "http://a.test/", `{"method":"put","json":["😀"],"headers":{"A":"1"},"timeoutMs":0.5}`
	asks(t, start(root), operation{
		kind: abi.FetchHead, name: "PUT", key: url, time: 1, body: `["😀"]`, extra: "a: 1\r\ncontent-type: application/json; charset=utf-8\r\n",
	}).finish()
	for _, options = range []string{`{"method":"TRACE"}`, `{"body":""}`, `{"method":"POST","body":"","json":1}`, `{"timeoutMs":0}`, `{"headers":{"a":"\n"}}`} {
		answers(t, send("GET /"), 400, "PULSE_FETCH_URL_INVALID")
	}

	options = "null"
	set(t, &web.Origins, "\nhttp://b.test\nhttp://a.test\n")
	same(t, send("GET /"), response{})
	for _, url = range []string{"http://a.test:81/", "https://a.test/", "http://a.tes/", "http://a.test.b.test/"} {
		answers(t, send("GET /"), 400, "PULSE_FETCH_URL_INVALID")
	}
}

func fetchJSON() *web.Op { return web.AsJSON(web.Fetch(0, text("http://a.test/"))) }

func TestGroupsAndOriginFaults(t *testing.T) {
	install(t, route{"GET /", effects(func() []*web.Op { return []*web.Op{fetchJSON(), fetchJSON()} }, web.JSON)})
	fetch := operation{kind: abi.FetchBody, name: "GET", key: "http://a.test/", limit: 1 << 20}
	first, second := asks(t, start(root), fetch, fetch), start(root)
	same(t, second.resume(result{body: "3"}, result{body: "\uFEFF4"}).finish().body, "[3,4]")
	same(t, first.resume(result{body: "1"}, result{body: "2"}).finish().body, "[1,2]")

	got := start(root).resume(result{outcome: abi.Timeout, meta: "slow"}, result{outcome: abi.Network}).finish()
	answers(t, got, 504, `"PULSE_FETCH_TIMEOUT","message":"Gateway Timeout"`)
	same(t, got.failure, "FetchTimeoutError|PULSE_FETCH_TIMEOUT|the origin did not answer in time: slow|")
	for fault, code := range map[result]string{
		{outcome: abi.Network}: "FETCH_NETWORK", {outcome: abi.TooLarge}: "BODY_TOO_LARGE", {outcome: abi.Undecodable}: "BODY_DECODE",
		{body: "{"}: "BODY_DECODE", {body: "\xff"}: "INVALID_UTF8",
	} {
		answers(t, start(root).resume(result{body: "1"}, fault).finish(), 502, code+`","message":"Bad Gateway"`)
	}
}

func TestBodiesPassThrough(t *testing.T) {
	install(t, route{"GET /", effects(func() []*web.Op {
		options := value(`{"method":"POST"}`)
		options.AsObject().Define(js.Lit("body"), web.RequestBody())
		return []*web.Op{web.Pass(web.FetchWith(0, text("http://a.test/"), options))}
	}, func(results js.Value) js.Value { return results.AsArray().Items[0] })})
	x := asks(t, start(root), operation{kind: abi.FetchPass, name: "POST", key: "http://a.test/", handle: abi.RequestHandle})
	same(t, x.resume(result{status: 418, meta: "A: 1\r\n", handle: 7}).finish(), response{status: 418, headers: "A: 1\r\n", handle: 7})
}

func decodeAnyArray(source string) js.Value {
	decoded := json.Parse(source)
	if !decoded.IsArray() {
		web.Fail(&web.SchemaDecode, `"`)
	}
	return decoded
}

func TestRequestBodies(t *testing.T) {
	set(t, &web.BodyBytes, 20)
	set(t, &web.SchemaBytes, 10)
	install(t,
		route{"GET /", effects(func() []*web.Op {
			return []*web.Op{web.AsText(web.ReadRequest(-1)), web.AsJSON(web.ReadRequest(-1)), web.AsJSON(web.Read(-1, web.Req.Value()))}
		}, func(results js.Value) js.Value {
			items := results.AsArray().Items
			return web.JSON(list(items[0], js.Bool(items[1] == items[2])))
		})},
		route{"PUT /", effect(func() *web.Op { return web.AsSchema(web.ReadRequest(-1), 0, decodeAnyArray) })},
	)
	x := asks(t, start(root), operation{kind: abi.ReadBody, handle: abi.RequestHandle, limit: 20})
	same(t, x.resume(result{body: "[]"}).finish().body, `["[]",true]`)
	answers(t, start(root).resume(result{outcome: abi.TooLarge}).finish(), 413, "PULSE_BODY_TOO_LARGE")

	for _, c := range []struct {
		method, contentType, body string
		status                    int
		part                      string
	}{
		{"GET", "", "{}", 200, `["{}",true]`},
		{"GET", "", "", 400, `"PULSE_BODY_DECODE","message":"the body is not valid JSON"`},
		{"GET", "", strings.Repeat("1", 21), 413, "PULSE_BODY_TOO_LARGE"},
		{"PUT", "", "[1]", 200, "[[1]]"},
		{"PUT", "Application/A+JSON ; x", "[1]", 200, "[[1]]"},
		{"PUT", "application/jsonp", "[1]", 415, "PULSE_SCHEMA_CONTENT_TYPE"},
		{"PUT", "", "[123456789]", 413, "PULSE_BODY_TOO_LARGE"},
		{"PUT", "", "1", 400, `"PULSE_SCHEMA_DECODE","message":"\""`},
	} {
		r := request{line: c.method + " /", headers: "Content-Type: " + c.contentType + "\r\n", body: &c.body}
		answers(t, start(r).finish(), c.status, c.part)
	}
	set(t, &web.RequireJSON, true)
	answers(t, start(request{line: "PUT /"}).resume(result{body: "[]"}).finish(), 415, "PULSE_SCHEMA_CONTENT_TYPE")
}

func TestNestedCallsResumeInOrder(t *testing.T) {
	leaf := effects(func() []*web.Op { return []*web.Op{fetchJSON()} }, func(results js.Value) js.Value { return results })
	callOf := func(code js.Code) func(*js.Value) js.Value {
		return func(*js.Value) js.Value {
			return js.CallAwaited(js.NewFunction(code, 0, js.Async).Value(), js.Undefined, js.Undefined, js.Undefined, js.Undefined, 0)
		}
	}
	middle := awaiting(callOf(leaf), func(_, inner js.Value) js.Value { return list(inner, js.Int(int(js.Depth))) })
	install(t, route{"GET /", awaiting(callOf(middle), func(_, inner js.Value) js.Value { return web.JSON(inner) })})
	same(t, start(root).resume(result{body: "7"}).finish().body, "[[7],1]")
	answers(t, start(root).resume(result{outcome: abi.Network}).finish(), 502, "PULSE_FETCH_NETWORK")
}

func TestExpiry(t *testing.T) {
	install(t,
		route{"GET /*", effect(fetchJSON)},
		route{"error /handled", func(_ *js.Function, _, cause, _, _ js.Value, _ int) js.Value { return web.JSON(cause) }},
		route{"error /again", effect(fetchJSON)},
	)
	for path, status := range map[string]int{"/": 504, "/handled": 200, "/again": 504} {
		x := start(request{line: "GET " + path})
		answers(t, x.call(func() uint32 { return Abort(x.id, abi.AbortExpired) }).finish(), status, `"code":"PULSE_CONTINUATION_EXPIRED"`)
	}
}

func TestSecretsAreRedacted(t *testing.T) {
	var logged string
	web.Sink = func(_ int, line string) { logged = strings.Clone(line) }
	install(t, route{"GET /", effects(func() []*web.Op {
		return []*web.Op{web.SecretGet(0, text("A"), js.Undefined), web.SecretGet(1, text("B"), value(`{"optional":true}`))}
	}, func(js.Value) js.Value {
		web.WriteLog(abi.LevelInfo, text("x a\nbcd y\r\n\x1b"))
		return web.NextError(value(`"has a\nbc"`))
	})})
	same(t, start(root).resume(result{body: "a\nbc"}, result{body: "bcd"}).finish().failure, "||has <redacted>|")
	same(t, logged, `x <redacted> y\r\n\x1b`)
	same(t, start(root).resume(result{body: "q"}, result{outcome: abi.Missing}).finish().failure, "||has a\nbc|")
	answers(t, start(root).resume(result{}, result{}).finish(), 500, "PULSE_SECRET_MISSING")
}

func TestStoresTimeAndRandom(t *testing.T) {
	var op func() *web.Op
	install(t, route{"GET /", effect(func() *web.Op { return op() })})
	kv, key := web.KV.Value(), js.Lit("k").Value()
	for _, c := range []struct {
		op     func() *web.Op
		asked  operation
		result result
		want   string
	}{
		{func() *web.Op { return web.KVGet(0, web.Store(text("s")), key) }, operation{kind: abi.KVGet, name: "s", key: "k"}, result{body: `{"a":1}`}, `{"a":1}`},
		{
			func() *web.Op { return web.KVGetVersioned(0, kv, key) },
			operation{kind: abi.KVGetVersioned, name: "default", key: "k"},
			result{body: "1", meta: "g"}, `{"status":"found","value":1,"generation":"g"}`,
		},
		{
			func() *web.Op { return web.KVSwap(0, kv, key, key, js.Null, value(`{"ttlSeconds":9}`)) },
			operation{kind: abi.KVSwap, name: "default", key: "k", extra: "k", body: "null", time: 9},
			result{outcome: abi.Conflict}, `{"status":"conflict"}`,
		},
		{
			func() *web.Op { return web.KVList(0, kv, value(`{"prefix":"p","limit":5000}`)) },
			operation{kind: abi.KVList, name: "default", key: "p", limit: 1000},
			result{body: `["p1"]`, meta: "c"}, `{"keys":["p1"],"cursor":"c"}`,
		},
		{
			func() *web.Op { return web.Now(0) },
			operation{kind: abi.Time},
			result{number: 86_400_001}, `{"status":"ok","unixEpochMs":86400001,"iso8601":"1970-01-02T00:00:00.001Z"}`,
		},
		{func() *web.Op { return web.UUID(0) }, operation{kind: abi.Random}, result{body: strings.Repeat("\xff", 16)}, `"ffffffff-ffff-4fff-bfff-ffffffffffff"`},
		{
			func() *web.Op { return web.Asset(0, text("s"), text("a.css"), 0, 1) },
			operation{kind: abi.Asset, name: "s", key: "a.css"},
			result{number: 5, meta: "e", handle: 2}, `{"size":5,"etag":"e","body":{}}`,
		},
	} {
		op = c.op
		same(t, asks(t, start(root), c.asked).resume(c.result).finish().body, "["+c.want+"]")
	}
	op = func() *web.Op { return web.KVDelete(0, kv, key) }
	answers(t, start(root).resume(result{outcome: abi.Unavailable}).finish(), 503, "PULSE_STORE_UNAVAILABLE")
	for _, op = range []func() *web.Op{
		func() *web.Op { return web.KVGet(0, kv, js.Int(1)) },
		func() *web.Op { return web.KVGet(0, kv, text(strings.Repeat("é", 151)).Value()) },
		func() *web.Op { return web.KVPut(0, kv, key, js.Undefined, js.Undefined) },
		func() *web.Op { return web.KVInsert(0, kv, key, key, value(`{"ttlSeconds":0.5}`)) },
	} {
		same(t, strings.HasPrefix(send("GET /").failure, "TypeError"), true)
	}
}
