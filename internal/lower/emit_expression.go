package lower

import (
	"fmt"
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

func (e *emitter) expression(value tree.Expr) *plan.Expr {
	switch n := value.(type) {
	case nil, *tree.Undefined:
		return undefined
	case *tree.Null:
		return node(plan.Null, "")
	case *tree.Bool:
		return boolean(n.Value)
	case *tree.Number:
		return &plan.Expr{Op: plan.Number, Number: n.Value}
	case *tree.String:
		return text(n.Value)
	case *tree.RegExp:
		return regExp(n.Pattern, n.Flags)
	case *tree.Template:
		return e.template(n)
	case *tree.Name:
		return e.load(n.Binding, n)
	case *tree.Global:
		return node(plan.Builtin, n.Name)
	case *tree.Imported:
		// The API's own classes have done their work at compile time.
		return node(plan.Object, "")
	case *tree.This:
		return e.this(n.Owner, n)
	case *tree.NewTarget:
		if !isConstructor(n.Owner) {
			return undefined
		}
		return e.load(e.storage.target[n.Owner], nil)
	case *tree.Array:
		return e.array(n.Items)
	case *tree.Object:
		return e.object(n.Properties)
	case *tree.Function:
		return e.closure(n)
	case *tree.Class:
		return e.class(n)
	case *tree.Member:
		return e.member(n)
	case *tree.Index:
		if super, ok := n.Object.(*tree.Super); ok {
			return orUndefined(e.superMember(super, e.later(n.Key)[0]))
		}
		return node(plan.GetKeyed, "", e.operands(e.link(n.Object, n.Optional), e.later(n.Key)[0])...)
	case *tree.Call:
		return e.call(n)
	case *tree.New:
		return e.construct(n)
	case *tree.Chain:
		return e.chain(undefined, func() *plan.Expr { return e.expression(n.Value) })
	case *tree.Unary:
		return e.unary(n)
	case *tree.Binary:
		return e.binary(n)
	case *tree.Update:
		return e.update(n, true)
	case *tree.Assign:
		return e.assign(n, true)
	case *tree.Conditional:
		return e.choose(e.condition(n.Test), e.later(n.Then)[0], e.later(n.Else)[0])
	case *tree.Await:
		// The calls inside know that they are awaited.
		return e.expression(n.Value)
	}
	panic(fmt.Sprintf("%s: cannot lower %T", value.Where(), value))
}

// discard evaluates an expression whose value is not used.
func (e *emitter) discard(value tree.Expr) {
	switch n := value.(type) {
	case *tree.Assign:
		e.do(e.assign(n, false))
	case *tree.Update:
		e.do(e.update(n, false))
	default:
		if e.topology.routers[value] != nil {
			e.registrations(value)
		} else {
			e.do(e.expression(value))
		}
	}
}

// condition lowers an expression of which only the truth matters.
func (e *emitter) condition(test tree.Expr) *plan.Expr {
	if n, ok := test.(*tree.Binary); ok && (n.Op == "&&" || n.Op == "||") {
		right := func() *plan.Expr { return not(not(e.condition(n.Right))) }
		if n.Op == "&&" {
			return e.choose(e.condition(n.Left), right, ready(falseValue))
		}
		return e.choose(e.condition(n.Left), ready(trueValue), right)
	}
	return e.expression(test)
}

func orUndefined(value *plan.Expr) *plan.Expr { return runtime("js.Value.Or", value, undefined) }

// chain lowers an optional chain, whose value is skipped when a link is null or undefined.
func (e *emitter) chain(skipped *plan.Expr, value func() *plan.Expr) *plan.Expr {
	result, outer := e.newLocal(), e.chainEnd
	e.chainEnd = e.newLabel()
	e.do(setLocal(result, skipped))
	e.block(e.chainEnd, func() { e.do(setLocal(result, value())) })
	e.chainEnd = outer
	return local(result)
}

// link lowers the object of a member access, or a callee.
func (e *emitter) link(object tree.Expr, optional bool) func() *plan.Expr {
	return func() *plan.Expr { return e.skipIfNullish(e.expression(object), optional) }
}

func (e *emitter) skipIfNullish(value *plan.Expr, optional bool) *plan.Expr {
	if !optional {
		return value
	}
	first, again := e.keep(value)
	e.when(nullish(first), func() { e.leave(e.chainEnd) })
	return again
}

func (e *emitter) member(member *tree.Member) *plan.Expr {
	if path := globalPath(member); builtin.Lookup(path) != nil {
		return node(plan.Builtin, path)
	}
	if super, ok := member.Object.(*tree.Super); ok {
		return orUndefined(e.superMember(super, ready(text(member.Name))))
	}
	return e.read(e.flow.Of(member.Object), e.link(member.Object, member.Optional)(), member.Name)
}

// read gets a member of a value that may be a capability.
func (e *emitter) read(set *flow.Set, object *plan.Expr, name string) *plan.Expr {
	var role flow.Role
	var value *plan.Expr
	if part, ok := flow.Part(name); ok {
		role, value = flow.Context, node(plan.Symbol, capabilities[part].object)
	} else if op := findOperation(flow.Request, name); op != nil && op.property {
		role, value = flow.Request, runtime(op.runtime)
	}
	switch {
	case value == nil || !set.May(role):
		hasMethod := func(role flow.Role) bool { return name != "" && findOperation(role, name) != nil }
		return e.unlessCapability(set, object, hasMethod, detachedMethod, func(object *plan.Expr) *plan.Expr { return node(plan.Get, name, object) })
	case set.Certain(role):
		return e.after(e.requireValue(set, object), value)
	}
	first, again := e.keep(object)
	return node(plan.Choose, "", isCapability(first, role), value, node(plan.Get, name, again))
}

// after gives value once first has been evaluated.
func (e *emitter) after(first, value *plan.Expr) *plan.Expr {
	if e.stable(first) || first.Op == plan.Local {
		return value
	}
	return sequence(first, value)
}

// requireValue evaluates a capability that could still be null or undefined.
func (e *emitter) requireValue(set *flow.Set, value *plan.Expr) *plan.Expr {
	if !set.May(flow.Nullish) {
		return value
	}
	first, again := e.keep(value)
	return sequence(runtime("js.RequireValue", first), again)
}

func isCapability(value *plan.Expr, role flow.Role) *plan.Expr {
	if class := capabilities[role].class; class != "" {
		return runtime("js.IsInstance", value, node(plan.Symbol, class))
	}
	return same(value, node(plan.Symbol, capabilities[role].object))
}

func (e *emitter) unary(n *tree.Unary) *plan.Expr {
	switch n.Op {
	case "void":
		return sequence(e.expression(n.Value), undefined)
	case "delete":
		return e.remove(n.Value)
	case "!":
		return not(e.condition(n.Value))
	case "typeof":
		callable := func(role flow.Role) bool { return findOperation(role, "") != nil }
		itself := func(value *plan.Expr) *plan.Expr { return value }
		return node(plan.Unary, n.Op, e.unlessCapability(e.flow.Of(n.Value), e.expression(n.Value), callable, detachedMethod, itself))
	}
	value := e.expression(n.Value)
	if n.Op == "-" && value.Op == plan.Number {
		return &plan.Expr{Op: plan.Number, Number: -value.Number}
	}
	return node(plan.Unary, n.Op, value)
}

func (e *emitter) remove(target tree.Expr) *plan.Expr {
	switch n := target.(type) {
	case *tree.Chain:
		return e.chain(trueValue, func() *plan.Expr { return e.remove(n.Value) })
	case *tree.Member:
		return runtime("js.Delete", e.link(n.Object, n.Optional)(), text(n.Name))
	case *tree.Index:
		return runtime("js.Delete", e.operands(e.link(n.Object, n.Optional), e.later(n.Key)[0])...)
	}
	return sequence(e.expression(target), trueValue)
}

func (e *emitter) binary(n *tree.Binary) *plan.Expr {
	switch n.Op {
	case ",":
		return sequence(e.operands(e.later(n.Left, n.Right)...)...)
	case "&&", "||", "??":
		return e.logical(n.Op, e.expression(n.Left), e.later(n.Right)[0])
	case "in":
		if key, ok := n.Left.(*tree.String); ok {
			has := func(role flow.Role) bool { return slices.Contains(memberNames(role), key.Value) }
			test := func(object *plan.Expr) *plan.Expr { return node(plan.Has, key.Value, object) }
			return e.unlessCapability(e.flow.Of(n.Right), e.expression(n.Right), has, trueValue, test)
		}
	}
	return node(plan.Binary, n.Op, e.operands(e.later(n.Left, n.Right)...)...)
}

func (e *emitter) logical(op string, left *plan.Expr, right func() *plan.Expr) *plan.Expr {
	first, again := e.keep(left)
	switch op {
	case "&&":
		return e.choose(first, right, ready(again))
	case "||":
		return e.choose(first, ready(again), right)
	}
	return e.choose(nullish(first), right, ready(again))
}
