package lower

import (
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// topology is the routers of the program and what is registered on them.
type topology struct {
	// routers maps each `new Router()` at the top level, and each registration, to its router.
	routers map[tree.Expr]*router
	// handlers lists every registered handler, and registered gives those of one registration.
	handlers   []*handler
	registered map[*tree.Call][]*handler
	// root is the default export when that is a router, and lone when it is a handler.
	root *router
	lone *handler
}

type router struct {
	items []routerItem
	// flattening is set while the router's entries are being listed, to catch a router mounted inside itself.
	flattening bool
}

// routerItem is a handler or a mounted router.
type routerItem struct {
	at      tree.Node
	path    []string
	handler *handler
	mounted *router
}

type handler struct {
	value  tree.Expr
	kind   plan.EntryKind
	method string
	// entries has one number for each place at which the handler's router is mounted.
	entries []int
}

var routerMethods = []string{"get", "head", "post", "put", "patch", "delete", "options", "all", "use", "mount", "error"}

func (l *lowering) findTopology() {
	t := &l.topology
	t.routers, t.registered = map[tree.Expr]*router{}, map[*tree.Call][]*handler{}
	for _, module := range l.program.Modules {
		for _, statement := range module.Body.Body {
			switch s := statement.(type) {
			case *tree.Evaluate:
				l.routerOf(s.Value)
			case *tree.Declare:
				l.routerOf(s.Value)
			}
		}
	}
	export := l.program.Default
	if export == nil {
		entry := l.program.Modules[len(l.program.Modules)-1]
		l.Refusals.Errorf(diag.EntryInvalid, diag.Span{Source: entry.Source}, "The entry has no default export.")
		return
	}
	if t.root = l.namedRouter(export); t.root != nil {
		l.flatten(t.root)
		l.warnOfEarlyErrorHandler()
		return
	}
	t.lone = &handler{value: export, kind: plan.Route, method: plan.AnyMethod}
	t.handlers = append(t.handlers, t.lone)
	l.flatten(&router{items: []routerItem{{at: export, path: []string{"*"}, handler: t.lone}}})
}

// namedRouter gives the router that a name, or a member of a constant, stands for.
func (l *lowering) namedRouter(e tree.Expr) *router { return l.topology.routers[resolveConstant(e)] }

// routerOf reads a top-level expression. If it makes a router or registers on one, it gives that router.
func (l *lowering) routerOf(e tree.Expr) *router {
	var r *router
	switch e := e.(type) {
	case *tree.New:
		if makesRouter(e) {
			r = &router{}
		}
	case *tree.Call:
		if member, ok := e.Callee.(*tree.Member); ok {
			if r = l.routerOf(member.Object); r != nil {
				l.register(r, member.Name, e)
			}
		}
	default:
		return l.namedRouter(e)
	}
	if r != nil {
		l.topology.routers[e] = r
	}
	return r
}

func (l *lowering) register(r *router, method string, call *tree.Call) {
	if !slices.Contains(routerMethods, method) {
		l.refuse(diag.ContextMemberUnknown, call.Callee, "A router has no method %q.", method).Hint = memberHint(flow.Router, method, routerMethods)
		return
	}
	if hasSpread(call.Args) {
		l.refuse(diag.RouterTopologyDynamic, call, "A registration cannot spread its arguments.").Hint = "List each handler."
		return
	}
	args := call.Args
	var path []string
	takesPath := method != "error"
	if method == "use" && len(args) > 0 {
		_, takesPath = constantText(args[0])
		takesPath = takesPath || isText(resolveConstant(args[0]))
	}
	if takesPath && len(args) > 0 {
		path, args = l.routePath(args[0]), args[1:]
	}
	if len(args) == 0 {
		l.refuse(diag.EntryInvalid, call, "This registration has no handler.").Hint = "Pass a path, where one is needed, and then a handler."
		return
	}
	kind, verb := plan.Route, strings.ToUpper(method)
	switch method {
	case "mount":
		l.mount(r, path, call, args)
		return
	case "use":
		kind, verb, path = plan.Middleware, plan.AnyMethod, withoutWildcard(path)
	case "error":
		kind, verb = plan.ErrorHandler, plan.AnyMethod
	}
	for _, value := range args {
		h := &handler{value: value, kind: kind, method: verb}
		r.items = append(r.items, routerItem{at: call, path: path, handler: h})
		l.topology.handlers = append(l.topology.handlers, h)
		l.topology.registered[call] = append(l.topology.registered[call], h)
	}
}

func isText(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Template:
		return e.Tag == nil
	case *tree.Binary:
		return e.Op == "+"
	}
	return false
}

func (l *lowering) mount(r *router, path []string, call *tree.Call, args []tree.Expr) {
	mounted := l.routerOf(args[0])
	if mounted == nil || len(args) > 1 {
		l.refuse(diag.RouterTopologyDynamic, args[0], "Only one router, made at the top level of a file, can be mounted.").Hint =
			"Write `export const api = new Router()`, register on it at the top level, and mount that constant."
		return
	}
	r.items = append(r.items, routerItem{at: call, path: withoutWildcard(path), mounted: mounted})
}

// checkRegistration refuses a router or a registration that findTopology did not see at the top level.
func (l *lowering) checkRegistration(e tree.Expr) {
	if l.topology.routers[e] == nil {
		l.refuse(diag.RouterTopologyDynamic, e, "Routers are made, and handlers registered, only by top-level statements.")
	}
}
