package lower

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

// place is something that can be assigned to, with its object and key evaluated at most once.
type place struct {
	load func() *plan.Expr
	// store gives an expression without a value.
	store func(value func() *plan.Expr) *plan.Expr
}

// placeOf lowers a target. With reused, its object and key are evaluated now.
func (e *emitter) placeOf(target tree.Pattern, reused bool) place {
	parts := func(list ...tree.Expr) []func() *plan.Expr {
		makers := e.later(list...)
		if reused {
			for index, lower := range makers {
				makers[index] = ready(e.pin(lower()))
			}
		}
		return makers
	}
	access := func(get, set plan.Op, name string, makers []func() *plan.Expr) place {
		return place{
			func() *plan.Expr { return node(get, name, e.operands(makers...)...) },
			func(value func() *plan.Expr) *plan.Expr {
				return node(set, name, e.operands(append(makers, value)...)...)
			},
		}
	}
	switch n := target.(type) {
	case *tree.Member:
		if super, ok := n.Object.(*tree.Super); ok {
			return e.superPlace(super, ready(text(n.Name)))
		}
		return access(plan.Get, plan.Set, n.Name, parts(n.Object))
	case *tree.Index:
		if super, ok := n.Object.(*tree.Super); ok {
			return e.superPlace(super, parts(n.Key)[0])
		}
		return access(plan.GetKeyed, plan.SetKeyed, "", parts(n.Object, n.Key))
	}
	name := target.(*tree.Name)
	return place{
		func() *plan.Expr { return e.load(name.Binding, name) },
		func(value func() *plan.Expr) *plan.Expr { return e.store(name.Binding, name, value()) },
	}
}

func (e *emitter) superPlace(super *tree.Super, key func() *plan.Expr) place {
	return place{
		func() *plan.Expr { return orUndefined(e.superMember(super, key)) },
		func(value func() *plan.Expr) *plan.Expr {
			return runtime("js.SetSuper", e.operands(append(e.superOperands(super), key, value)...)...)
		},
	}
}

// storeAndGive stores a value and, if it is used, gives it too.
func (e *emitter) storeAndGive(to place, used bool, value func() *plan.Expr) *plan.Expr {
	if !used {
		return to.store(value)
	}
	var again *plan.Expr
	stored := to.store(func() (first *plan.Expr) {
		first, again = e.keep(value())
		return first
	})
	return sequence(stored, again)
}

func (e *emitter) assign(n *tree.Assign, used bool) *plan.Expr {
	switch target := n.Target.(type) {
	case *tree.ArrayPattern, *tree.ObjectPattern:
		if !used && e.swap(target, n.Value, false) {
			return undefined
		}
		value := e.pin(e.expression(n.Value))
		e.bind(target, ready(value), false)
		return value
	}
	to, value := e.placeOf(n.Target, n.Op != ""), e.later(n.Value)[0]
	switch {
	case n.Op == "":
		return e.storeAndGive(to, used, value)
	case isLogical(n.Op):
		return e.logical(n.Op, to.load(), func() *plan.Expr { return e.storeAndGive(to, true, value) })
	}
	return e.storeAndGive(to, used, func() *plan.Expr { return node(plan.Binary, n.Op, e.operands(to.load, value)...) })
}

func (e *emitter) update(n *tree.Update, used bool) *plan.Expr {
	to := e.placeOf(n.Target, true)
	old := node(plan.Unary, "+", to.load())
	if n.Prefix || !used {
		return e.storeAndGive(to, used, ready(node(plan.Binary, n.Op[:1], old, integer(1))))
	}
	first, again := e.keep(old)
	return sequence(to.store(ready(node(plan.Binary, n.Op[:1], first, integer(1)))), again)
}

// bind gives a value to a pattern: to the names that it declares, or else to those that it assigns to.
func (e *emitter) bind(target tree.Pattern, value func() *plan.Expr, declares bool) {
	switch n := target.(type) {
	case *tree.ArrayPattern:
		e.bindArray(n, value(), declares)
	case *tree.ObjectPattern:
		e.bindObject(n, e.pin(value()), declares)
	default:
		if name, ok := target.(*tree.Name); ok && declares && name.Binding.Kind != tree.Var {
			e.initialize(name.Binding, value())
		} else {
			e.do(e.placeOf(target, false).store(value))
		}
	}
}

func (e *emitter) bindElement(element tree.Element, value func() *plan.Expr, declares bool) {
	if element.Target == nil {
		e.do(value())
		return
	}
	e.bind(element.Target, func() *plan.Expr {
		if element.Default == nil {
			return value()
		}
		first, again := e.keep(value())
		return e.choose(same(first, undefined), e.later(element.Default)[0], ready(again))
	}, declares)
}

func (e *emitter) bindArray(pattern *tree.ArrayPattern, value *plan.Expr, declares bool) {
	iterator := local(e.newLocal())
	e.mutable[iterator.Index] = true
	e.do(setLocal(iterator.Index, runtime("js.Iterate", value)))
	// An array that has run out must stay so, even if a target or a default then lengthens it.
	mayGrow := slices.ContainsFunc(pattern.Elements, func(element tree.Element) bool {
		_, named := element.Target.(*tree.Name)
		return element.Target != nil && !named || element.Default != nil
	})
	for index, element := range pattern.Elements {
		e.bindElement(element, func() *plan.Expr {
			item := runtime("js.Next", iterator, integer(index))
			if !mayGrow {
				return orUndefined(item)
			}
			first, again := e.keep(item)
			ended := sequence(setLocal(iterator.Index, node(plan.Array, "")), undefined)
			return e.choose(same(first, hole), ready(ended), ready(again))
		}, declares)
	}
	if pattern.Rest != nil {
		e.bind(pattern.Rest, ready(runtime("js.Remaining", iterator, integer(len(pattern.Elements)))), declares)
	}
}

func (e *emitter) bindObject(pattern *tree.ObjectPattern, value *plan.Expr, declares bool) {
	if !readsAtOnce(pattern) {
		e.do(runtime("js.RequireValue", value))
	}
	taken := node(plan.Array, "")
	for _, element := range pattern.Elements {
		key := e.expression(element.Key)
		read := func() *plan.Expr { return e.read(e.flow.Of(pattern), value, key.Text) }
		if _, named := element.Key.(*tree.String); !named {
			key = e.pin(node(plan.Unary, "string", key))
			read = ready(node(plan.GetKeyed, "", value, key))
		}
		taken.Args = append(taken.Args, key)
		e.bindElement(element, read, declares)
	}
	if pattern.Rest != nil {
		e.bind(pattern.Rest, ready(runtime("js.Rest", value, taken)), declares)
	}
}

// readsAtOnce reports whether the first thing that a pattern does is to read a member, which fails on null.
func readsAtOnce(pattern *tree.ObjectPattern) bool {
	if len(pattern.Elements) == 0 {
		return false
	}
	_, named := pattern.Elements[0].Key.(*tree.String)
	_, plain := pattern.Elements[0].Target.(*tree.Name)
	return named && plain
}

// swap lowers `[a, b] = [b, a]` without making the array, and reports whether the code has that form.
func (e *emitter) swap(target tree.Pattern, value tree.Expr, declares bool) bool {
	pattern, isPattern := target.(*tree.ArrayPattern)
	array, isArray := value.(*tree.Array)
	if !isPattern || !isArray || pattern.Rest != nil || len(array.Items) != len(pattern.Elements) || hasSpread(array.Items) {
		return false
	}
	items := make([]*plan.Expr, len(array.Items))
	for index, item := range array.Items {
		items[index] = e.pin(e.expression(item))
	}
	for index, element := range pattern.Elements {
		e.bindElement(element, ready(items[index]), declares)
	}
	return true
}
