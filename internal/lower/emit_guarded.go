package lower

import (
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// guardedOperation lowers a call whose receiver decides, at run time, what it is.
func (e *emitter) guardedOperation(s *site) *plan.Expr {
	if inner := s.fetch; inner != nil {
		return e.dispatch(e.guardedCall(inner, nil), func(op *operation, operands []*plan.Expr) *plan.Expr {
			return e.guardedWait(s, func() *plan.Expr { return e.settled(s, e.chainReader(s, ready(e.build(inner, op, operands)))) })
		}, func(call guardedCall) *plan.Expr {
			reader := e.guardedCall(s, e.notOperation(call))
			if inner.use == continued {
				return e.operationOrCall(reader)
			}
			return e.notOperation(reader)
		})
	}
	return e.operationOrCall(e.guardedCall(s, nil))
}

func (e *emitter) operationOrCall(call guardedCall) *plan.Expr {
	s := call.site
	return e.dispatch(call, func(op *operation, operands []*plan.Expr) *plan.Expr {
		switch {
		case op == parallel:
			return e.guardedWait(s, func() *plan.Expr { return e.parallel(s) })
		case !op.suspends():
			return e.build(s, op, operands)
		}
		return e.guardedWait(s, func() *plan.Expr { return e.settled(s, e.build(s, op, operands)) })
	}, e.notOperation)
}

// guardedWait waits for an effect that a function only sometimes returns, which its caller must then await.
func (e *emitter) guardedWait(s *site, wait func() *plan.Expr) *plan.Expr {
	if e.awaited == nil || s.use != returned {
		return wait()
	}
	return e.choose(e.awaited, wait, ready(runtime("js.ThrowTypeError", text("An effect must be awaited"))))
}

// guardedCall is a call whose parts have been evaluated, before it is known whether it is an operation.
type guardedCall struct {
	site *site
	// receiver is what may be a capability, and method is as for finishCall.
	receiver, callee, this *plan.Expr
	method                 string
	args                   []*plan.Expr
}

// guardedCall evaluates a call's parts. receiver is the object of its callee, if that has been lowered already.
func (e *emitter) guardedCall(s *site, receiver *plan.Expr) guardedCall {
	call := guardedCall{site: s}
	switch op := s.operations[0]; {
	case op.name == "":
		callee, this, method := e.callee(s.call)
		call.callee = e.pin(callee())
		call.receiver, call.this, call.method = call.callee, this(), method
	case s.certain:
		call.receiver = e.pin(e.receiverOf(s, op))
	default:
		if receiver == nil {
			receiver = e.receiverOf(s, op)
		} else {
			receiver = e.skipIfNullish(receiver, s.call.Callee.(*tree.Member).Optional)
		}
		call.receiver = e.pin(receiver)
		call.this, call.callee = call.receiver, e.guardedMember(s, call.receiver)
		if !s.call.Optional && builtin.IsMethod(op.name) {
			call.method = op.name
		}
	}
	// The arguments of ctx.parallel are effects, and must wait.
	if !s.is(parallel) {
		call.args = e.pinAll(s.call.Args)
	}
	return call
}

// guardedMember reads the member that a call runs if its receiver is no capability.
func (e *emitter) guardedMember(s *site, receiver *plan.Expr) *plan.Expr {
	name := s.operations[0].name
	if !s.call.Optional {
		return e.pin(methodOf(receiver, name))
	}
	member := e.pin(node(plan.Get, name, receiver))
	absent := nullish(member)
	for _, op := range s.operations {
		absent = node(plan.Choose, "", isCapability(receiver, op.role), falseValue, absent)
	}
	e.when(absent, func() { e.leave(e.chainEnd) })
	return member
}

func (e *emitter) pinAll(list []tree.Expr) []*plan.Expr {
	values := make([]*plan.Expr, len(list))
	for index, item := range list {
		values[index] = e.pin(e.expression(item))
	}
	return values
}

// notOperation makes the call as an ordinary one.
func (e *emitter) notOperation(call guardedCall) *plan.Expr {
	switch s := call.site; {
	case s.certain || s.is(parallel) && e.startsEffect(s):
		return notAnEffect
	case s.is(parallel):
		call.args = e.pinAll(s.call.Args)
	}
	return e.finishCall(call.site, call.method, slices.Concat([]*plan.Expr{call.callee, call.this}, call.args))
}

// dispatch tests a call's receiver for each of its operations in turn.
func (e *emitter) dispatch(call guardedCall, matched func(*operation, []*plan.Expr) *plan.Expr, otherwise func(guardedCall) *plan.Expr) *plan.Expr {
	operands := slices.Concat([]*plan.Expr{call.receiver}, call.args)
	var try func(ops []*operation) *plan.Expr
	try = func(ops []*operation) *plan.Expr {
		if len(ops) == 0 {
			return otherwise(call)
		}
		return e.choose(isCapability(call.receiver, ops[0].role),
			func() *plan.Expr { return matched(ops[0], operands) }, func() *plan.Expr { return try(ops[1:]) })
	}
	return try(call.site.operations)
}

// mayLogAtLevel reports whether a call can be `ctx.log[level](text)`.
func (l *lowering) mayLogAtLevel(call *tree.Call) bool {
	index, ok := call.Callee.(*tree.Index)
	return ok && l.flow.Of(index.Object).May(flow.Log) && !call.Optional && !hasSpread(call.Args)
}

func (e *emitter) logAtLevel(s *site) *plan.Expr {
	index := s.call.Callee.(*tree.Index)
	e.code.CallsComputed = true
	receiver := e.pin(e.link(index.Object, index.Optional)())
	level := e.pin(e.expression(index.Key))
	callee := e.pin(node(plan.GetKeyed, "", receiver, level))
	args := e.pinAll(s.call.Args)
	logged := runtime("web.WriteLogAt", slices.Concat([]*plan.Expr{level, integer(e.Settings.Reporting)}, args)...)
	return e.choose(isCapability(receiver, flow.Log), ready(logged), func() *plan.Expr {
		return e.finishCall(s, "", slices.Insert(args, 0, callee, receiver))
	})
}

// detachedMethod stands for an operation that is looked at and not called, as a type guard does.
var detachedMethod = runtime("js.DetachedMethod")

// unlessCapability uses a value in the ordinary way, but gives answer if it is a capability that passes a test.
func (e *emitter) unlessCapability(set *flow.Set, value *plan.Expr, test func(flow.Role) bool, answer *plan.Expr, use func(*plan.Expr) *plan.Expr) *plan.Expr {
	roles := slices.DeleteFunc(set.Capabilities(), func(role flow.Role) bool { return !test(role) })
	if len(roles) == 0 {
		return use(value)
	}
	first, again := e.keep(value)
	result := use(again)
	for _, role := range roles {
		result = node(plan.Choose, "", isCapability(again, role), answer, result)
	}
	return e.after(first, result)
}
