package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
)

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// join gives up to most pieces, each drawn from choices.
func (g generator) join(most int, separator string, choices ...string) string {
	pieces := make([]string, g.IntN(most+1))
	for i := range pieces {
		pieces[i] = g.pick(choices...)
	}
	return strings.Join(pieces, separator)
}

func (g generator) target() string {
	path := g.join(4, "/", "", ".", "..", "%2e", ".%2E", "a", "fixed", "deep", "members", "%41", "%zz", "%2F", "%C3%A9", "%C3", `a\b`, "{^}", "a.", ";")
	query := g.join(6, "", "?", "a", "=", "&", "+", "%", "%C3", "%A9", "%F0%9F", "%20", "b", "'", `"`)
	return path + query
}

func (g generator) json(depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		return g.pick("null", "true", "0", "-0", "1.5", "3", "-1", "4294967296", "1e999", `""`, `"ab"`, `"low"`, `"circle"`, `"box"`, `"\ud800é"`)
	}
	items := make([]string, g.IntN(4))
	isArray := g.IntN(3) == 0
	for i := range items {
		if items[i] = g.json(depth - 1); !isArray {
			key := g.pick("x", "y", "id", "kind", "side", "radius", "next", "left", "right", "int", "code", "list", "pair", "level", "7", "__proto__", "constructor")
			items[i] = fmt.Sprintf("%q:%s", key, items[i])
		}
	}
	if isArray {
		return "[" + strings.Join(items, ",") + "]"
	}
	return "{" + strings.Join(items, ",") + "}"
}

// damaged gives text with a few bytes cut, replaced or added.
func (g generator) damaged(text string) string {
	for range g.IntN(3) {
		at := g.IntN(len(text) + 1)
		piece := g.pick("", `"`, `\`, `\u`, `\udc00`, ",", "]", "}", "[", "-", ".", "e", "0", " ", "\n", "\x00", "\x7f", "\xff", "\xc3", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\ufeff", "😀")
		text = text[:at] + piece + text[min(at+g.IntN(2), len(text)):]
	}
	return text
}

func (g generator) request() host.Request {
	switch g.IntN(7) {
	case 0:
		start := g.pick("scope/", "order/", "value/", "teams/", "teams/a/")
		return host.Request{Method: g.pick("GET", "HEAD", "PUT"), URL: "/routing/" + start + g.target()}
	case 1:
		return host.Request{URL: g.pick("/requests/url/", "/requests/query?") + g.target()}
	case 2:
		cookie := strings.TrimSpace(g.join(8, "", "a", "=", ";", " ", "b", `"`, "\xe9"))
		return host.Request{URL: "/requests/cookie", Headers: host.Headers{{Name: "cookie", Value: cookie}}}
	case 3:
		address := g.pick("http://", "HTTP://", " http://", "http:/") + g.pick("echo.test", "Echo.test:80", "echo.test:", "echo.test:8080", "a@echo.test") + g.pick("/", "", `\`)
		text := g.pick("", "\t", "é", " ", "#")
		return host.Request{Method: "POST", URL: "/fetches/send", Body: fmt.Appendf(nil, `{"url":%q}`, address+text+g.target())}
	case 4, 5:
		request := host.Request{Method: "POST", URL: g.pick("/requests/text", "/requests/json", "/schemas/decode/Any", "/schemas/decode/Open"), Body: []byte(g.damaged(g.json(3)))}
		if g.IntN(3) == 0 {
			mediaType := g.pick("application/", "Application/", "text/", "") + g.join(3, "", "json", "JSON", "a+", "+", ";", " ", "charset=utf-8", "p")
			request.Headers = host.Headers{{Name: "content-type", Value: strings.TrimSpace(mediaType)}}
		}
		return request
	default:
		id := g.pick("Point", "Bounded", "Shapes", "Nest", "Awkward", "Open", "Scalars", "Any")
		return host.Request{Method: "POST", URL: "/schemas/" + g.pick("decode/", "encode/") + id, Body: []byte(g.json(3))}
	}
}

// compareAnswers puts generated requests to a native and a JavaScript profile, until they differ.
func compareAnswers(t *testing.T, native, javascript *project.Project, count int, generate func() host.Request) {
	var answerers []func(host.Request) string
	for _, p := range []*project.Project{native, javascript} {
		app, err := pipeline.Starter(t.Context(), new(diag.List))(p)
		if err != nil {
			t.Errorf("%v %v", err, diag.From(err).Diagnostics)
			return
		}
		defer func() { _ = app.Close() }()
		answerers = append(answerers, func(request host.Request) string {
			result, err := host.Send(withEcho{app}, *host.LocalEnvironment(p.Profile.Dev.LocalData, p.Profile.Limits, nil), request)
			if err != nil {
				t.Fatalf("%s: %s: %v", p.Profile.Mode(), request.URL, err)
			}
			return fmt.Sprintf("%d %s %s %s", result.Status, result.Headers.Get("content-length"), result.Headers.Values("x-ran"), result.Body)
		})
	}
	for ; count > 0 && !t.Failed(); count-- {
		request := generate()
		if guest, runtime := answerers[0](request), answerers[1](request); guest != runtime {
			t.Errorf("%s %q %q %s\n  guest: %s\nruntime: %s", request.Method, request.URL, request.Headers, request.Body, guest, runtime)
		}
	}
}

func TestGuestAndRuntimeAgreeOnGeneratedRequests(t *testing.T) {
	native, _ := loadCorpus(t, "standalone-native")
	javascript, _ := loadCorpus(t, "node-javascript")
	compareAnswers(t, native, javascript, 4000, generator{rand.New(rand.NewPCG(1, 2))}.request)
}
