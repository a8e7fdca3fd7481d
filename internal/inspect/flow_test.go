package inspect

import "testing"

func TestMiddlewareIsDrawnOnTheRoutesThatItCanSee(t *testing.T) {
	for _, test := range []struct {
		scope, route string
		want         bool
	}{
		{"/", "/", true}, {"/", "/a/b", true}, {"/a", "/a", true}, {"/a", "/a/b", true}, {"/:team", "/red/b", true},
		{"/admin", "/:page", true}, {"/a/b/c", "/a/*", true},
		{"/a", "/", false}, {"/a", "/ab", false}, {"/a/b", "/a", false}, {"/a/b", "/a/c", false},
	} {
		if got := covers(test.scope, test.route); got != test.want {
			t.Errorf("covers(%q, %q) = %v", test.scope, test.route, got)
		}
	}
}
