package lower

import (
	"slices"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// operation lowers a call that is, or may be, an operation of a capability.
func (e *emitter) operation(s *site) *plan.Expr {
	switch {
	case s.certain && s.operations[0].role == flow.Log && e.Settings.Reporting < logLevels[s.operations[0].name]:
		return undefined
	case s.certain && s.is(parallel):
		e.do(e.receiverOf(s, parallel))
		return e.parallel(s)
	case s.certain && s.suspendingOperation():
		return e.settled(s, e.start(s))
	case s.certain && len(s.operations) == 1:
		return e.build(s, s.operations[0], e.operandsOf(s, s.operations[0]))
	}
	return e.guardedOperation(s)
}

func (e *emitter) receiverOf(s *site, op *operation) *plan.Expr {
	if op.role == flow.Unknown {
		return undefined
	}
	receiver := s.receiver(op)
	member, _ := s.call.Callee.(*tree.Member)
	optional := op.name == "" && s.call.Optional || op.name != "" && member.Optional
	return e.requireValue(e.flow.Of(receiver), e.link(receiver, optional)())
}

func (e *emitter) operandsOf(s *site, op *operation) []*plan.Expr {
	return e.withArguments(s.call.Args, func() *plan.Expr { return e.receiverOf(s, op) })
}

func (e *emitter) build(s *site, op *operation, operands []*plan.Expr) *plan.Expr {
	call := &operationCall{emitter: e, site: s, op: op, receiver: operands[0], args: operands[1:]}
	if op.build != nil {
		return op.build(call)
	}
	return call.call(op.runtime, call.args...)
}

// start makes the guest's operation for an effect or a read, without waiting for it.
func (e *emitter) start(s *site) *plan.Expr {
	if s.operations[0].described != nil {
		return e.startPackaged(s)
	}
	if s.fetch != nil {
		return e.chainReader(s, func() *plan.Expr { return e.start(s.fetch) })
	}
	if s.certain && !slices.ContainsFunc(s.operations, func(op *operation) bool { return op.effect != s.operations[0].effect || !op.suspends() }) {
		return e.build(s, s.operations[0], e.operandsOf(s, s.operations[0]))
	}
	return e.dispatch(s, func(op *operation, operands []*plan.Expr) *plan.Expr {
		if !op.suspends() {
			return notAnEffect
		}
		return e.build(s, op, operands)
	}, func([]*plan.Expr) *plan.Expr { return notAnEffect })
}

// chainReader makes a fetch give its body, for the .text() or .json() that is chained to it.
func (e *emitter) chainReader(s *site, fetched func() *plan.Expr) *plan.Expr {
	operands := e.withArguments(s.call.Args, fetched)
	return (&operationCall{emitter: e, site: s, op: s.operations[0], args: operands[1:]}).readAs(operands[0])
}

var notAnEffect = runtime("js.ThrowTypeError", text("Not an effect"))

// settled waits for one operation, and gives its result.
func (e *emitter) settled(s *site, started *plan.Expr) *plan.Expr {
	op := e.pin(started)
	return e.detach(s, func() *plan.Expr {
		e.wait(op)
		return runtime("web.Result", op)
	})
}

func (e *emitter) wait(ops ...*plan.Expr) {
	for _, op := range ops {
		e.do(runtime("web.Submit", op))
	}
	e.await(runtime("web.Wait"))
}

func (e *emitter) parallel(s *site) *plan.Expr {
	result := node(plan.Object, "")
	var ops []*plan.Expr
	for _, member := range s.members {
		op := e.pin(e.start(member.site))
		ops = append(ops, op)
		result.Keys, result.Args = append(result.Keys, member.key), append(result.Args, runtime("web.Result", op))
	}
	return e.detach(s, func() *plan.Expr {
		e.wait(ops...)
		return result
	})
}

// fetchGroup lowers adjacent declarations whose fetches are sent together.
func (e *emitter) fetchGroup(group []*tree.Declare) {
	var ops []*plan.Expr
	for _, declare := range group {
		e.line = declare.Where().Position().Line
		ops = append(ops, e.pin(e.start(e.awaitedSite(declare))))
	}
	e.wait(ops...)
	for index, declare := range group {
		e.line = declare.Where().Position().Line
		e.bind(declare.Target, ready(runtime("web.Result", ops[index])), true)
	}
}

// guardedOperation lowers a call whose receiver decides, at run time, what it is.
func (e *emitter) guardedOperation(s *site) *plan.Expr {
	if inner := s.fetch; inner != nil {
		return e.dispatch(inner, func(op *operation, operands []*plan.Expr) *plan.Expr {
			return e.settled(s, e.chainReader(s, ready(e.build(inner, op, operands))))
		}, func(operands []*plan.Expr) *plan.Expr {
			return e.notOperation(s, e.pinArguments(s, e.notOperation(inner, operands)))
		})
	}
	return e.dispatch(s, func(op *operation, operands []*plan.Expr) *plan.Expr {
		switch {
		case op == parallel:
			return e.parallel(s)
		case !op.suspends():
			return e.build(s, op, operands)
		}
		return e.settled(s, e.build(s, op, operands))
	}, func(operands []*plan.Expr) *plan.Expr { return e.notOperation(s, operands) })
}

// notOperation makes an ordinary call of a receiver and arguments that have been evaluated.
func (e *emitter) notOperation(s *site, operands []*plan.Expr) *plan.Expr {
	receiver, name := operands[0], s.operations[0].name
	switch {
	case s.certain || s.is(parallel):
		return notAnEffect
	case name == "":
		return e.finishCall(s, "", slices.Insert(slices.Clone(operands), 1, undefined))
	}
	callee := methodOf(receiver, name)
	if callee.Op != plan.Lookup {
		name = ""
	}
	return e.finishCall(s, name, slices.Concat([]*plan.Expr{callee}, operands))
}

// pinArguments evaluates a receiver and a call's arguments. Those of ctx.parallel are effects, and must wait.
func (e *emitter) pinArguments(s *site, receiver *plan.Expr) []*plan.Expr {
	operands := []*plan.Expr{e.pin(receiver)}
	if !s.is(parallel) {
		for _, arg := range s.call.Args {
			operands = append(operands, e.pin(e.expression(arg)))
		}
	}
	return operands
}

// dispatch tests a call's receiver for each of its operations in turn.
func (e *emitter) dispatch(s *site, matched func(*operation, []*plan.Expr) *plan.Expr, otherwise func([]*plan.Expr) *plan.Expr) *plan.Expr {
	operands := e.pinArguments(s, e.receiverOf(s, s.operations[0]))
	var try func(ops []*operation) *plan.Expr
	try = func(ops []*operation) *plan.Expr {
		if len(ops) == 0 {
			return otherwise(operands)
		}
		return e.choose(isCapability(operands[0], ops[0].role),
			func() *plan.Expr { return matched(ops[0], operands) }, func() *plan.Expr { return try(ops[1:]) })
	}
	return try(s.operations)
}
