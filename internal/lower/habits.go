package lower

import (
	"slices"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/guest/js"
	"pulse/internal/tree"
)

const (
	bindingHint = "Write `await ctx.config.get('NAME')` or `await ctx.secret.get('NAME')`."
	stateHint   = "Keep what belongs to a request with ctx.state.set and ctx.state.get."
	paramHint   = "Write `ctx.param('name')`."
	statusHint  = "Give the status with the response, as in `ctx.json(value, { status: 201 })`."
	bodyHint    = "Write `ctx.response({ headers, body })`."
	formHint    = "Read a URL-encoded form with `new URLSearchParams(await ctx.req.text())`."
	bytesHint   = "Read it with text() or json(), or pass its bytes on with body()."
)

// habits has the way out for members that other frameworks have.
var habits = map[flow.Role]map[string]string{
	flow.Router: {
		"route": "Write `mount(path, router)`.", "onError": "Write `error((error, ctx, next) => ...)`, after the routes.",
		"notFound": "Register `all('/*', handler)` last.", "listen": "Default-export the app, and run `pulse serve`.",
	},
	flow.Context: {
		"env": bindingHint, "get": stateHint, "set": stateHint, "var": stateHint, "params": paramHint,
		"status": statusHint, "notFound": statusHint, "html": bodyHint, "body": bodyHint,
		"res": "Stage a header for the response with `ctx.header(name, value)`.", "request": "Write `ctx.req`.",
	},
	flow.Request: {
		"param": paramHint, "params": paramHint, "get": "Write `ctx.req.header('name')`.",
		"formData": formHint, "parseBody": formHint, "arrayBuffer": bytesHint, "blob": bytesHint,
	},
	flow.Response: {"arrayBuffer": bytesHint, "blob": bytesHint},
}

// memberHint says what to write in place of a member that a role lacks.
func memberHint(role flow.Role, name string, known []string) string {
	if hint := habits[role][name]; hint != "" {
		return hint
	}
	if hint := diag.DidYouMean(name, known); hint != "" {
		return hint
	}
	return "It has " + strings.Join(known, ", ") + "."
}

// checkHeaderList refuses `ctx.req.headers.get(name)` and `ctx.req.headers.accept`, which would find nothing.
func (l *lowering) checkHeaderList(at tree.Node, list tree.Expr, name string) {
	headers, ok := list.(*tree.Member)
	if !ok || headers.Name != "headers" || !l.flow.Of(headers.Object).Within(flow.Request, flow.Response) {
		return
	}
	inherited := name == "length" || name == "constructor" || slices.Contains(objectMethods, name)
	if !inherited && js.ArrayIndex(name) < 0 && !slices.Contains(builtin.MemberNames("Array"), name) {
		l.refuse(diag.ContextMemberUnknown, at, "`headers` is an array of pairs, and has no member %q.", utf8Text(name)).Hint =
			"Read one header with `header('name')`."
	}
}
