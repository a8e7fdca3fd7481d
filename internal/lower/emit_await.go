package lower

import "pulse/internal/plan"

// awaitCall makes a call that may suspend.
func (e *emitter) awaitCall(s *site, call *plan.Expr) *plan.Expr {
	awaitedCall := node(plan.CallAwaited, "", call.Args...)
	if function := e.knownCallee(s); function != nil {
		awaitedCall.Op, awaitedCall.Index = plan.CallKnown, e.number(function)
	}
	if s.guard == unguarded && s.ends && e.awaited == nil {
		// Nothing is left to do here, so the callee's result goes straight to this function's caller.
		return awaitedCall
	}
	if s.use == awaited {
		return e.await(awaitedCall)
	}
	for index, operand := range call.Args {
		call.Args[index] = e.pinArgument(operand)
	}
	detached := func() *plan.Expr { return e.detach(s, func() *plan.Expr { return e.await(awaitedCall) }) }
	if s.use == continued {
		detached = func() *plan.Expr { return e.takeFetch(awaitedCall) }
	}
	switch {
	case e.awaited == nil:
		return detached()
	case s.guard == unguarded && s.use == returned:
		return node(plan.Choose, "", e.awaited, awaitedCall, call)
	}
	return e.choose(e.awaited, detached, ready(call))
}

func (e *emitter) await(call *plan.Expr) *plan.Expr {
	result := e.newLocal()
	e.emit(&plan.Stmt{Op: plan.Await, Index: result, Value: call})
	return local(result)
}

// detach waits for a promise that is returned without `await`. Its failure is not for the `try` around it to catch.
func (e *emitter) detach(s *site, wait func() *plan.Expr) *plan.Expr {
	if s.use != returned || s.guard == unguarded {
		return wait()
	}
	outside, result := e.exits[0], e.newLocal()
	if outside.value < 0 {
		outside.value = e.newLocal()
	}
	var before *plan.Expr
	if s.mayThrow {
		before = e.pin(runtime("js.Promises"))
	}
	e.emit(&plan.Stmt{
		Op: plan.Try, Index: outside.value,
		Body: e.nested(func() { e.do(setLocal(result, wait())) }),
		Else: e.nested(func() {
			if s.mayThrow {
				e.when(node(plan.Binary, "===", before, runtime("js.Promises")), func() { e.do(runtime("js.Throw", local(outside.value))) })
			}
			e.leave(outside.label)
		}),
	})
	return local(result)
}

// notePromise marks a place at which JavaScript makes a promise. A plain function can only return one, so
// whatever fails from there on is that promise, and no later fetch is what it returns.
func (e *emitter) notePromise() {
	if e.countsPromises {
		e.do(runtime("js.NotePromise"))
	}
	if e.wantsFetches {
		e.do(runtime("web.WantFetch", falseValue))
	}
}
