package lower

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

// destination is where a jump goes: past a statement, to a loop's next turn, or with no statement out of the function.
type destination struct {
	statement tree.Stmt
	turn      bool
}

// exit is a block that a jump can leave. The first of a function is left by failures that no `try` may catch.
type exit struct {
	destination
	label int
	// finally is set for the guarded part of a `try` with a `finally`. The local `reason` then says why it was left:
	// 0 at its end, 1 by a throw, and otherwise by one of `jumps`. value holds what was thrown or is returned.
	finally       bool
	reason, value int
	jumps         []destination
}

const (
	leftAtEnd = iota
	leftByThrow
	leftByJump
)

func (e *emitter) leavable(statement tree.Stmt, turn bool, write func()) {
	e.within(&exit{destination: destination{statement, turn}}, write)
}

func (e *emitter) within(x *exit, write func()) {
	x.label = e.newLabel()
	e.exits = append(e.exits, x)
	e.block(x.label, write)
	e.exits = e.exits[:len(e.exits)-1]
}

// jump goes to a destination, by way of each `finally` in between.
func (e *emitter) jump(to destination) {
	for _, x := range slices.Backward(e.exits) {
		if x.finally {
			if !slices.Contains(x.jumps, to) {
				x.jumps = append(x.jumps, to)
			}
			e.do(setLocal(x.reason, integer(leftByJump+slices.Index(x.jumps, to))))
		} else if x.destination != to {
			continue
		}
		e.leave(x.label)
		return
	}
}

func (e *emitter) returns(value *plan.Expr) {
	for _, x := range slices.Backward(e.exits) {
		if x.finally {
			e.do(setLocal(x.value, value))
			e.jump(destination{})
			return
		}
	}
	e.finish(value)
}

func (e *emitter) try(s *tree.Try) {
	guarded := func() {
		if s.Catch == nil {
			e.statement(s.Body)
			return
		}
		thrown := e.newLocal()
		e.emit(&plan.Stmt{Op: plan.Try, Index: thrown, Body: e.branch(s.Body), Else: e.nested(func() {
			e.enter(s.Bindings)
			if s.Caught != nil {
				e.bind(s.Caught, ready(local(thrown)), true)
			}
			e.statement(s.Catch)
		})})
	}
	if s.Finally == nil {
		guarded()
		return
	}
	x := &exit{finally: true, reason: e.newLocal(), value: e.newLocal()}
	e.do(setLocal(x.reason, integer(leftAtEnd)))
	e.do(setLocal(x.value, undefined))
	e.within(x, func() {
		e.emit(&plan.Stmt{Op: plan.Try, Index: x.value, Body: e.nested(guarded), Else: e.nested(func() {
			e.do(setLocal(x.reason, integer(leftByThrow)))
		})})
	})
	e.statement(s.Finally)
	leftBy := func(reason int) *plan.Expr { return node(plan.Binary, "===", local(x.reason), integer(reason)) }
	e.when(leftBy(leftByThrow), func() { e.do(runtime("js.Throw", local(x.value))) })
	for index, to := range x.jumps {
		e.when(leftBy(leftByJump+index), func() {
			if to.statement == nil {
				e.returns(local(x.value))
			} else {
				e.jump(to)
			}
		})
	}
}
