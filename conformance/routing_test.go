package conformance_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

var tableCount = flag.Int("tables", 4, "how many random route tables to compare")

const bothTargets = `import { defineConfig } from '@pulse-compute/pulse'
export default defineConfig(() => ({
  native: { host: 'standalone', target: 'native' },
  javascript: { host: 'node', target: 'javascript' },
}))`

// tablePrelude has the handlers of a random table. Each notes in a header that it ran, with its parameters.
const tablePrelude = `import { Router } from '@pulse-compute/runtime'
const names = ['x', 'y', 'z']
const note = (ctx, id) => ctx.header('x-ran', encodeURIComponent(JSON.stringify([id, names.map((name) => ctx.param(name))])), { append: true })
const describe = ({ req }) => [req.method, req.url, req.path, req.headers, ['A', 'cookie', 'set-cookie', 'x-b'].map((name) => req.header(name)),
  ['a', 'b', '', 'é', 'a b', '\ufffd'].map((name) => [req.query(name), req.queries(name), req.cookie(name)])]
const answers = (id) => async (ctx) => { note(ctx, id); return ctx.json(describe(ctx)) }
const passes = (id) => async (ctx, next) => { note(ctx, id); return next() }
const raises = (id) => async (ctx, next) => { note(ctx, id); return next(id) }
const throws = (id) => async (ctx) => { note(ctx, id); throw id }
const forgets = (id) => async (ctx) => { note(ctx, id) }
const reports = (id) => async (error, ctx) => { note(ctx, id); return ctx.text(typeof error === 'number' ? String(error) : error.name, { status: 418 }) }
const recovers = (id) => async (error, ctx, next) => { note(ctx, id); return next() }
const relays = (id) => async (error, ctx, next) => { note(ctx, id); return next(error) }
`

// pattern gives a path of up to most segments. Its parameters are drawn from names, each at most once.
func (g generator) pattern(most int, names *[]string) string {
	path := ""
	for range g.IntN(most + 1) {
		if len(*names) > 0 && g.IntN(3) == 0 {
			path, *names = path+"/:"+(*names)[0], (*names)[1:]
		} else {
			path += "/" + g.pick("a", "a", "a", "b", "b", "b", "A", "ab", "é", "%41", "a%2Fb", "a b", "%zz", "😀", "a.b", "a:b")
		}
	}
	if ending := g.pick("", "", "", "", "/", "/*"); path+ending != "" {
		return path + ending
	}
	return "/"
}

// router writes the registrations of a router, and of those mounted on it, and gives its name.
func (g generator) router(source *strings.Builder, depth int, names []string) string {
	router := fmt.Sprint("r", source.Len())
	fmt.Fprintf(source, "const %s = new Router()\n", router)
	handler := func(kinds ...string) string { return fmt.Sprintf("%s(%d)", g.pick(kinds...), g.IntN(1000)) }
	middleware := func() string { return handler("passes", "passes", "passes", "passes", "passes", "passes", "raises") }
	for range 1 + g.IntN(24>>depth) {
		left := names
		switch kind := g.IntN(10); {
		case kind == 0:
			fmt.Fprintf(source, "%s.error(%s)\n", router, handler("reports", "recovers", "recovers", "relays"))
		case kind == 1:
			fmt.Fprintf(source, "%s.use(%s%s)\n", router, g.pick("", fmt.Sprintf("%q, ", g.pattern(2, &left))), middleware())
		case kind <= 3 && depth < 3:
			path := strings.TrimSuffix(g.pattern(1, &left), "*")
			child := g.router(source, depth+1, left)
			fmt.Fprintf(source, "%s.mount(%q, %s)\n%s", router, path, child, g.pick("", "", fmt.Sprintf("%s.mount('/b', %s)\n", router, child)))
		default:
			fmt.Fprintf(source, "%s.%s(%q, %s%s)\n", router, g.pick("get", "get", "get", "head", "post", "delete", "options", "all"), g.pattern(3, &left),
				g.pick("", "", middleware()+", "), handler("answers", "answers", "answers", "passes", "passes", "raises", "throws", "forgets"))
		}
	}
	return router
}

func (g generator) routedRequest() host.Request {
	path := g.join(4, "/", "a", "a", "a", "a", "a", "b", "b", "b", "b", "A", "ab", "é", "%c3%a9", "%41", "%2541", "%61", "a%2Fb", "a%20b", "%zz", "%25zz",
		"😀", "%ED%A0%80", "%C0%AF", "%00", "\xff", "a.b", "a:b", ":x", "*", "", ".", "..", "%2e%2E", `a\b`)
	query := g.join(8, "", "a", "a=", "b=", "&", "&", "=", "+", "%", "%C3", "%A9", "é", "%F0%9F", "%98%80", "%ED%A0%80", "%EF%BB%BF", "%20", "b", "?", "'", "<", "#", "\xff")
	request := host.Request{
		Method: g.pick("GET", "GET", "GET", "GET", "HEAD", "POST", "DELETE", "OPTIONS", "PATCH"),
		URL:    g.pick("", "", "https://A.test:443", "http://a.test:08", "http://[::1]:81") + "/" + path + g.pick("", "", "/") + g.pick("", "?"+query),
	}
	for range g.IntN(6) {
		value := g.join(8, "", "a", "a=", "b=", "=", ";", "; ", " ", "\t", ",", `"`, "%41", "%C3%A9", "%", "\xe9", "\xa0", "é")
		request.Headers = append(request.Headers, host.Header{Name: g.pick("a", "A", "cookie", "Cookie", "cookie", "set-cookie", "X-B", "x_b", "x-", "user-agent", "content-type"), Value: value})
	}
	return request
}

func TestGuestAndRuntimeAgreeOnRandomRouteTables(t *testing.T) {
	for seed := range uint64(*tableCount) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := generator{rand.New(rand.NewPCG(seed, 3))}
			var table strings.Builder
			app := g.router(&table, 0, []string{"x", "y", "z"})
			source := tablePrelude + table.String() + g.pick("", app+".use(answers(0))\n") + "export default " + app
			root := projecttest.Write(t, map[string]string{".pulse/config.ts": bothTargets, "src/index.ts": source})
			var targets []*project.Project
			for _, profile := range []string{"native", "javascript"} {
				p, err := project.Load(root, profile)
				if err != nil {
					t.Fatal(err)
				}
				targets = append(targets, p)
			}
			if compareAnswers(t, targets[0], targets[1], 500, g.routedRequest); t.Failed() {
				t.Log(table.String())
			}
		})
	}
}
