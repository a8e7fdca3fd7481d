package routing

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"pulse/internal/guest/router"
	"pulse/internal/plan"
)

// match is the meaning of one entry, with no trie.
func match(e plan.Entry, method string, segments []string) (map[string]string, bool) {
	path, open := strings.CutSuffix(e.Path, "/*")
	pattern := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if e.Method != plan.AnyMethod && e.Method != method || len(pattern) > len(segments) ||
		!open && e.Kind == plan.Route && len(pattern) != len(segments) {
		return nil, false
	}
	params := map[string]string{}
	for i, part := range pattern {
		if part[0] == ':' && segments[i] != "" {
			params[part[1:]] = segments[i]
		} else if strings.ReplaceAll(part, "%20", " ") != segments[i] {
			return nil, false
		}
	}
	return params, true
}

func TestTrieAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	some := func(choices ...string) []string {
		picked := make([]string, random.IntN(4))
		for i := range picked {
			picked[i] = pick(choices...)
		}
		return picked
	}
	for range 300 {
		entries := make([]plan.Entry, random.IntN(40))
		for i := range entries {
			kind, method := plan.EntryKind(pick("route", "route", "middleware", "error")), plan.AnyMethod
			pattern := some("a", "b", "é", "a%20b", ":x", ":y")
			if kind == plan.Route {
				method = pick("GET", "HEAD", "POST", plan.AnyMethod)
				pattern = append(pattern, strings.Fields(pick("", "", "*"))...)
			}
			entries[i] = plan.Entry{Kind: kind, Method: method, Path: "/" + strings.Join(pattern, "/")}
		}
		table := Table(entries)
		for range 50 {
			search := router.Search{Table: table, Method: pick("GET", "HEAD", "PURGE"), Segments: some("a", "b", "é", "a b", "", "c"), Index: -1}
			lane := router.Lane(random.IntN(2))
			for i, e := range entries {
				want, matches := match(e, search.Method, search.Segments)
				if !matches || (e.Kind == plan.ErrorHandler) != (lane == router.Errors) {
					continue
				}
				if !search.Next(lane) || search.Index != i {
					t.Fatalf("%s %q: got entry %d, want %d of %v", search.Method, search.Segments, search.Index, i, entries)
				}
				got := map[string]string{}
				for _, name := range []string{"x", "y", ""} {
					if value, found := search.Param(name); found {
						got[name] = value
					}
				}
				if !maps.Equal(got, want) {
					t.Fatalf("%s on %q: got %v, want %v", e.Path, search.Segments, got, want)
				}
			}
			if search.Next(lane) {
				t.Fatalf("%q matches %v", search.Segments, entries[search.Index])
			}
		}
	}
}
