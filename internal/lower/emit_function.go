package lower

import (
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// closure makes the value of a function.
func (e *emitter) closure(function *tree.Function) *plan.Expr {
	captures := e.storage.captures[function]
	if e.storage.once[function] && len(captures) == 0 && !isConstructor(function) {
		return indexed(plan.Static, e.number(function))
	}
	closure := indexed(plan.Closure, e.number(function))
	for _, b := range captures {
		closure.Args = append(closure.Args, e.slot(b))
	}
	return closure
}

func (c *coder) function(function *tree.Function) {
	e := c.newEmitter(function, c.code.Functions[c.numbers[function]])
	e.line = e.target.Line
	e.parameters(function)
	detached := &exit{label: e.newLabel(), value: -1}
	e.exits = append(e.exits, detached)
	body := e.nested(func() {
		e.enter(function.Body.Bindings)
		e.statements(function.Body.Body)
		if len(e.out) == 0 || e.out[len(e.out)-1].Op != plan.Return {
			e.returns(undefined)
		}
	})
	if detached.value < 0 {
		e.out = append(e.out, body...)
	} else {
		e.emit(&plan.Stmt{Op: plan.Block, Index: detached.label, Body: body})
		e.do(runtime("js.Throw", local(detached.value)))
	}
	e.target.Body = e.out
}

func (e *emitter) parameters(function *tree.Function) {
	// Arguments are read before anything that could make another call.
	values := make([]*plan.Expr, len(function.Params))
	for index := range values {
		values[index] = e.pin(indexed(plan.Argument, index))
	}
	var rest *plan.Expr
	if function.Rest != nil {
		rest = e.pin(indexed(plan.Rest, len(values)))
	}
	if e.target.Calling == plan.Forwarding {
		e.awaited = e.pin(node(plan.Awaited, ""))
	}
	if handed := e.storage.handed[function]; handed != nil {
		e.create(handed, node(plan.This, ""))
		e.create(e.storage.this[function], hole)
	} else if this := e.storage.this[function]; this != nil {
		e.create(this, node(plan.This, ""))
	}
	if target := e.storage.target[function]; target != nil {
		e.create(target, node(plan.Get, "constructor", node(plan.This, "")))
	}
	if function.Async {
		e.notePromise()
	}
	if function.Self != nil {
		e.create(function.Self, node(plan.Self, ""))
	}
	e.enter(function.Locals)
	if isConstructor(function) && function.Class.Extends == nil {
		e.do(e.initializeFields(function.Class, node(plan.This, "")))
	}
	for index, param := range function.Params {
		e.bindElement(param, ready(values[index]), true)
	}
	if rest != nil {
		e.bind(function.Rest, ready(rest), true)
	}
}

// this reads the receiver of a function, for the use at.
func (e *emitter) this(owner *tree.Function, at tree.Node) *plan.Expr {
	if owner == nil {
		return undefined
	}
	return e.load(e.storage.this[owner], at)
}

// instance reads the receiver that a function was handed, which a constructor has even before `super(...)`.
func (e *emitter) instance(owner *tree.Function) *plan.Expr {
	if handed := e.storage.handed[owner]; handed != nil {
		return e.load(handed, nil)
	}
	return e.this(owner, nil)
}

// finish leaves the function with a value.
func (e *emitter) finish(value *plan.Expr) {
	if isDerivedConstructor(e.in) {
		value = runtime("js.ConstructorResult", value, e.this(e.in, nil))
	}
	e.emit(&plan.Stmt{Op: plan.Return, Value: value})
}
