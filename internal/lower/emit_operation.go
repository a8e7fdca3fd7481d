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
	return e.dispatch(e.guardedCall(s, nil), func(op *operation, operands []*plan.Expr) *plan.Expr {
		if !op.suspends() {
			return notAnEffect
		}
		return e.build(s, op, operands)
	}, func(guardedCall) *plan.Expr { return notAnEffect })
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
	return e.unlessWanted(s, op, func() *plan.Expr {
		return e.detach(s, func() *plan.Expr {
			e.wait(op)
			return runtime("web.Result", op)
		})
	})
}

func (e *emitter) wait(ops ...*plan.Expr) {
	e.notePromise()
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
		e.line = declare.Where().Line()
		ops = append(ops, e.pin(e.start(e.awaitedSite(declare))))
	}
	e.wait(ops...)
	for index, declare := range group {
		e.line = declare.Where().Line()
		e.bind(declare.Target, ready(runtime("web.Result", ops[index])), true)
	}
}

// startPackaged runs a package's function up to the operation that it ends with. A failure on the way is kept in
// the operation, as a promise would keep it.
func (e *emitter) startPackaged(s *site) *plan.Expr {
	callee, this, _ := e.callee(s.call)
	call := node(plan.CallAwaited, "", e.withArguments(s.call.Args, callee, this)...)
	for index, operand := range call.Args {
		call.Args[index] = e.pin(operand)
	}
	op, thrown := e.newLocal(), e.newLocal()
	e.emit(&plan.Stmt{
		Op: plan.Try, Index: thrown,
		Body: e.nested(func() { e.do(setLocal(op, runtime("web.Started", integer(s.effects[0]), e.await(call)))) }),
		Else: e.nested(func() { e.do(setLocal(op, runtime("web.Refused", local(thrown)))) }),
	})
	return local(op)
}
