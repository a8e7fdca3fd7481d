package lower

import (
	"pulse/internal/builtin"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

func (e *emitter) call(call *tree.Call) *plan.Expr {
	if e.topology.routers[call] != nil {
		e.registrations(call)
		return node(plan.Object, "")
	}
	if declared := e.declaration(call); declared != nil {
		return declared
	}
	switch s := e.survey.siteOf[call]; {
	case len(s.operations) > 0:
		return e.operation(s)
	case e.reclassing[call]:
		return runtime("js.SetClass", e.withArguments(call.Args)...)
	case e.mayLogAtLevel(call):
		return e.logAtLevel(s)
	}
	return e.ordinaryCall(call)
}

// withArguments lowers some leading operands, and then the arguments of a call.
func (e *emitter) withArguments(args []tree.Expr, leading ...func() *plan.Expr) []*plan.Expr {
	if !hasSpread(args) {
		return e.operands(append(leading, e.later(args...)...)...)
	}
	// The first spread copies, and so also fills the holes.
	operands := e.operands(append(leading, func() *plan.Expr { return e.array(args) })...)
	operands[len(leading)] = node(plan.Spread, "", operands[len(leading)])
	return operands
}

func (e *emitter) ordinaryCall(call *tree.Call) *plan.Expr {
	if super, ok := call.Callee.(*tree.Super); ok {
		return e.superCall(super.Owner, call.Args)
	}
	if path := globalPath(call.Callee); builtin.Lookup(path) != nil {
		return e.builtinCall(plan.CallBuiltin, path, call.Args)
	}
	s := e.survey.siteOf[call]
	if s.suspends && e.indirectCallee(call) != nil {
		return e.awaitCall(s, e.indirectCall(call))
	}
	callee, this, method := e.callee(call)
	return e.finishCall(s, method, e.withArguments(call.Args, callee, this))
}

// finishCall makes a call of its function, `this` and arguments. method names the built-in that a Hole stands for.
func (e *emitter) finishCall(s *site, method string, operands []*plan.Expr) *plan.Expr {
	lowered := node(plan.Call, "", operands...)
	suspends := s.suspends
	switch {
	case suspends && method != "":
		for index, operand := range operands {
			operands[index] = e.pinArgument(operand)
		}
		return e.choose(same(operands[0], hole), ready(node(plan.Invoke, method, operands...)), func() *plan.Expr { return e.awaitCall(s, lowered) })
	case suspends:
		return e.awaitCall(s, lowered)
	case method != "":
		return node(plan.Invoke, method, operands...)
	}
	if function := e.knownCallee(s); function != nil && e.calling[function] == plan.Plain {
		lowered.Op, lowered.Index = plan.CallKnown, e.number(function)
	}
	return lowered
}

func (e *emitter) pinArgument(value *plan.Expr) *plan.Expr {
	if value.Op == plan.Spread {
		return node(plan.Spread, "", e.pin(value.Args[0]))
	}
	return e.pin(value)
}

// knownCallee gives the function that a call is sure to run, or nil.
func (e *emitter) knownCallee(s *site) *tree.Function {
	name, ok := s.call.Callee.(*tree.Name)
	if !ok || name.Binding.Reassigned || name.Binding.Kind == tree.Parameter {
		return nil
	}
	function, _ := name.Binding.Init.(*tree.Function)
	return function
}

// callee lowers what a call calls, and its `this`.
func (e *emitter) callee(call *tree.Call) (callee, this func() *plan.Expr, method string) {
	receiver := undefined
	callee = e.later(call.Callee)[0]
	keepReceiver := func(object tree.Expr, optional bool) func() *plan.Expr {
		return func() (first *plan.Expr) {
			first, receiver = e.keep(e.link(object, optional)())
			return first
		}
	}
	switch n := call.Callee.(type) {
	case *tree.Member:
		if builtin.IsMethod(n.Name) {
			method = n.Name
		}
		callee = func() *plan.Expr { return methodOf(keepReceiver(n.Object, n.Optional)(), n.Name) }
		if super, ok := n.Object.(*tree.Super); ok {
			receiver, callee = e.this(super.Owner, super), func() *plan.Expr { return e.superMember(super, ready(text(n.Name))) }
		} else if _, isPart := flow.Part(n.Name); isPart {
			// ctx.kv can be called, and is no member that the object really has.
			callee = func() *plan.Expr { return e.read(e.flow.Of(n.Object), keepReceiver(n.Object, n.Optional)(), n.Name) }
		} else if call.Optional {
			method, callee = "", func() *plan.Expr { return node(plan.Get, n.Name, keepReceiver(n.Object, n.Optional)()) }
		}
	case *tree.Index:
		if super, ok := n.Object.(*tree.Super); ok {
			receiver = e.this(super.Owner, super)
		} else {
			e.code.CallsComputed = true
			callee = func() *plan.Expr {
				return node(plan.GetKeyed, "", e.operands(keepReceiver(n.Object, n.Optional), e.later(n.Key)[0])...)
			}
		}
	}
	lookup := callee
	callee = func() *plan.Expr {
		value := lookup()
		if call.Optional && method == "" {
			return e.skipIfNullish(orUndefined(value), true)
		}
		return value
	}
	return callee, func() *plan.Expr { return receiver }, method
}

func methodOf(receiver *plan.Expr, name string) *plan.Expr {
	if builtin.IsMethod(name) {
		return node(plan.Lookup, name, receiver)
	}
	return node(plan.Get, name, receiver)
}

// indirectCall lowers `f.call(...)` or `f.apply(...)` as a call of f, which can then be awaited.
func (e *emitter) indirectCall(call *tree.Call) *plan.Expr {
	member := call.Callee.(*tree.Member)
	function := e.link(member.Object, member.Optional)
	if len(call.Args) == 0 {
		return node(plan.Call, "", function(), undefined)
	}
	if hasSpread(call.Args[:1]) {
		operands := e.operands(function, func() *plan.Expr { return e.array(call.Args) })
		callee, all := e.pin(operands[0]), e.pin(operands[1])
		return node(plan.Call, "", callee, node(plan.Invoke, "shift", hole, all), node(plan.Spread, "", all))
	}
	args := call.Args[1:]
	if list := argument(call, 1); member.Name == "apply" && list != nil {
		args = []tree.Expr{&tree.Spread{Value: &tree.Binary{Op: "??", Left: list, Right: &tree.Array{}}}}
	}
	return node(plan.Call, "", e.withArguments(args, function, e.later(call.Args[0])[0])...)
}

func (e *emitter) construct(n *tree.New) *plan.Expr {
	if e.topology.routers[n] != nil {
		return node(plan.Object, "")
	}
	if e.packaged.responses[n] {
		return runtime("web.NewResponse", e.withArguments(n.Args)...)
	}
	if path := globalPath(n.Callee); builtin.Lookup(path) != nil {
		return e.builtinCall(plan.NewBuiltin, path, n.Args)
	}
	return node(plan.CallRuntime, "js.Construct", e.withArguments(n.Args, e.later(n.Callee)...)...)
}

func (e *emitter) builtinCall(op plan.Op, name string, args []tree.Expr) *plan.Expr {
	if name == "RegExp" {
		if source, flags, ok := constantPattern(args); ok {
			return regExp(source, flags)
		}
	}
	return node(op, name, e.withArguments(args)...)
}
