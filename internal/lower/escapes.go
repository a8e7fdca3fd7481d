package lower

import (
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// checkEscapes refuses the uses of capabilities and async functions that are sure to be wrong.
func (l *lowering) checkEscapes() {
	called := map[tree.Expr]bool{}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Array:
			l.checkLost("put in an array", n.Items...)
		case *tree.Object:
			for _, property := range n.Properties {
				if property.Computed && !l.isTableRow(property) {
					l.checkLost("put under a computed key", property.Value)
				} else if property.Kind == tree.SpreadProperty {
					l.checkWhole(property.Value)
				}
			}
		case *tree.Assign:
			l.checkAssignment(n)
		case *tree.Call:
			_, keyed := n.Callee.(*tree.Index)
			called[n.Callee] = !keyed || l.mayLogAtLevel(n)
			l.checkArguments(n)
		case *tree.New:
			if globalPath(n.Callee) != "" {
				l.checkLost("given to a built-in", n.Args...)
			}
			if l.packaged.responses[n] {
				l.checkOpaque(n.Args...)
			}
		case *tree.Member:
			l.checkMember(n, l.flow.Of(n.Object), n.Name, called[n])
			l.checkHeaderList(n, n.Object, n.Name)
		case *tree.Index:
			if name, ok := constantText(n.Key); ok {
				l.checkHeaderList(n, n.Object, name)
			}
			if !called[n] {
				l.checkWhole(n.Object)
			}
		case *tree.ObjectPattern:
			l.checkPattern(n)
		case *tree.Spread:
			l.checkOpaque(n.Value)
		case *tree.ForEach:
			l.checkOpaque(n.Source)
		case *tree.Template:
			l.checkOpaque(n.Values...)
		case *tree.Binary:
			if n.Op == "+" {
				l.checkOpaque(n.Left, n.Right)
			}
		}
		return true
	})
}

// isTableRow reports whether a member is a function under a constant key, as in a table by enum member.
func (l *lowering) isTableRow(property *tree.Property) bool {
	_, isText := constantText(property.Key)
	_, isNumber := constantInteger(property.Key)
	return (isText || isNumber) && l.flow.Of(property.Value).Certain(flow.Function)
}

func (l *lowering) checkLost(how string, values ...tree.Expr) {
	for _, value := range values {
		if value == nil {
			continue
		}
		switch set := l.flow.Of(value); {
		case set.Certain(flow.Context):
			l.refuseNative(diag.ContextEscapes, value, "ctx cannot be %s.", how)
		case set.Certain(flow.Next):
			l.refuseNative(diag.ContextEscapes, value, "next cannot be %s.", how)
		case set.Certain(flow.Function) && !slices.ContainsFunc(set.Functions(), func(f *tree.Function) bool { return l.calling[f] != plan.Async }):
			l.refuseNative(diag.ContextEscapes, value, "An async function cannot be %s.", how).Hint =
				"Await each call in a `for` loop, use ctx.parallel, or keep the function under a named member."
		}
	}
}

func (l *lowering) checkOpaque(values ...tree.Expr) {
	for _, value := range values {
		if l.flow.Of(value).Certain(flow.Body) {
			l.refuse(diag.OpaqueBodyUnsupported, value, "An opaque body can only be passed on, as the body of a fetch or a response.")
		}
	}
}

// checkWhole refuses taking a capability apart without naming its members.
func (l *lowering) checkWhole(value tree.Expr) {
	l.checkOpaque(value)
	if role, ok := soleCapability(l.flow.Of(value)); ok && role != flow.Body {
		l.refuseNative(diag.ContextEscapes, value, "%s has only members that are named in the source.", capabilities[role].title).Hint =
			"Name each member, or pass the value on whole."
	}
}

func soleCapability(set *flow.Set) (flow.Role, bool) {
	if roles := set.Capabilities(); len(roles) == 1 && set.Certain(roles[0]) {
		return roles[0], true
	}
	return flow.Unknown, false
}

func (l *lowering) checkAssignment(assign *tree.Assign) {
	switch target := assign.Target.(type) {
	case *tree.Index:
		l.checkLost("put under a computed key", assign.Value)
	case *tree.Member:
		if role, ok := soleCapability(l.flow.Of(target.Object)); ok && role != flow.Body {
			l.refuse(diag.ContextMemberUnknown, target, "%s cannot be changed.", capabilities[role].title).Hint = "Keep what belongs to a request in ctx.state."
		}
	}
}

func (l *lowering) checkArguments(call *tree.Call) {
	s := l.survey.siteOf[call]
	switch {
	case s.certain:
		if !s.is(next) {
			l.checkOpaque(call.Args...)
		}
	case l.indirectCallee(call) != nil:
	case callsBuiltin(call) && len(s.operations) == 0 && !l.callee(s).May(flow.Function) && l.flow.Of(call.Callee).May(flow.Unknown):
		member, ok := call.Callee.(*tree.Member)
		if ok && (l.flow.Of(member.Object).Certain(flow.Function) || l.flow.Of(member.Object).Certain(flow.Router)) {
			return
		}
		args := call.Args
		if ok && strings.HasPrefix(member.Name, "reduce") && len(args) == 2 && l.flow.Of(args[1]).Certain(flow.Function) {
			// The first value is only handed on, as when wrappers are composed around a handler.
			args = args[:1]
		}
		refusals := len(l.NativeRefusals)
		l.checkLost("given to a built-in", args...)
		if ok && flow.TakesCallback(member.Name) && len(args) > 0 && len(l.NativeRefusals) == refusals {
			l.warnOfAsync(call, l.flow.Of(args[len(args)-1]))
		}
		if globalPath(call.Callee) != "" {
			l.checkOpaque(call.Args...)
		}
	}
}

func (l *lowering) checkPattern(pattern *tree.ObjectPattern) {
	for _, element := range pattern.Elements {
		if key, ok := element.Key.(*tree.String); ok {
			l.checkMember(key, l.flow.Of(pattern), key.Value, false)
		} else {
			l.checkWhole(pattern)
		}
	}
	if pattern.Rest != nil {
		l.checkWhole(pattern)
	}
}

func (l *lowering) checkMember(at tree.Node, receiver *flow.Set, name string, called bool) {
	role, ok := soleCapability(receiver)
	// A package that is handed the wrong capability has its lowerer to say so, at the project's call.
	if !ok || l.inPackage(at) {
		return
	}
	title, op := capabilities[role].title, findOperation(role, name)
	switch known := memberNames(role); {
	case role == flow.Body:
		l.refuse(diag.OpaqueBodyUnsupported, at, "An opaque body has no members to read or change.")
	case role == flow.Opaque && (name == "text" || name == "json"):
		l.refuse(diag.OpaqueBodyUnsupported, at, "The body of this response can only be passed on.")
	case role == flow.Next:
		l.refuse(diag.CanonicalRouterNextNotTerminal, at, "next can only be called, or passed on.").Hint =
			"A handler takes (ctx, next) and returns its response. Only one given to `error` takes (error, ctx, next)."
	case (role == flow.Response || role == flow.Opaque) && isPromiseMethod(name):
		l.refusePromiseMethod(at, name)
	case !slices.Contains(known, name):
		l.refuse(diag.ContextMemberUnknown, at, "%s has no member %q.", title, utf8Text(name)).Hint = memberHint(role, name, known)
	case op != nil && !op.property && !called:
		l.refuseNative(diag.ContextEscapes, at, "%s can only be called.", op.title()).Hint = "Call it here, or wrap the call in an arrow function."
	}
}
