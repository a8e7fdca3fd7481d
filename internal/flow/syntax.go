package flow

import (
	"slices"

	"pulse/internal/tree"
)

func (a *analysis) node(n tree.Node) {
	if e, ok := n.(tree.Expr); ok {
		a.expression(e)
	} else {
		a.statement(n)
	}
}

func (a *analysis) statement(n tree.Node) {
	switch s := n.(type) {
	case *tree.Block:
		a.scope(s.Scope)
	case *tree.Switch:
		a.scope(s.Scope)
	case *tree.Declare:
		a.assign(s.Target, a.optional(s.Value))
		return
	case *tree.DefineField:
		a.write(a.current.this, s.Key, a.optional(s.Value))
		return
	case *tree.ForEach:
		a.assign(s.Target, a.pool.out)
	case *tree.Return:
		a.connect(a.optional(s.Value), a.current.result)
	case *tree.Throw:
		a.lose(a.expression(s.Value))
	case *tree.Try:
		if s.Caught != nil {
			a.assign(s.Caught, a.pool.out)
		}
	}
	tree.Children(n, a.node)
}

func (a *analysis) scope(scope tree.Scope) {
	for _, binding := range scope.Bindings {
		if binding.Kind == tree.Hoisted {
			a.connect(a.expression(binding.Init), a.binding(binding))
		}
	}
}

func (a *analysis) binding(binding *tree.Binding) *Set {
	set := setOf(a.bindings, binding)
	if binding.Kind == tree.Var {
		a.add(set, a.plain[Nullish])
	}
	return set
}

func (a *analysis) optional(e tree.Expr) *Set {
	if e == nil {
		return a.known[Nullish]
	}
	return a.expression(e)
}

// expression reads an expression the first time that it is asked for.
func (a *analysis) expression(e tree.Expr) *Set {
	switch e.(type) {
	case *tree.String, *tree.Number, *tree.Bool:
		return a.known[Unknown]
	}
	set := a.expressions[e]
	if set == nil {
		set = a.evaluate(e)
		a.expressions[e] = set
	}
	return set
}

func (a *analysis) evaluate(e tree.Expr) *Set {
	switch e := e.(type) {
	case *tree.Undefined, *tree.Null:
		return a.known[Nullish]
	case *tree.Name:
		return a.binding(e.Binding)
	case *tree.This:
		return a.frameOf(e.Owner).this
	case *tree.NewTarget:
		return a.read(a.frameOf(e.Owner).this, "constructor")
	case *tree.Super:
		return a.super(e.Owner)
	case *tree.Array:
		for _, item := range e.Items {
			a.lose(a.optional(item))
		}
		return a.known[Unknown]
	case *tree.Spread:
		a.expression(e.Value)
		return a.pool.out
	case *tree.Object:
		v := &value{role: Object, object: &object{}}
		v.object.spreads = slices.ContainsFunc(e.Properties, func(p *tree.Property) bool { return p.Kind == tree.SpreadProperty })
		for _, property := range e.Properties {
			a.property(v, only(v), property)
		}
		return only(v)
	case *tree.Function:
		return only(a.function(e))
	case *tree.Class:
		return a.class(e)
	case *tree.Member:
		return a.read(a.expression(e.Object), e.Name)
	case *tree.Index:
		a.expression(e.Key)
		return a.readAny(a.expression(e.Object))
	case *tree.Call:
		return a.callExpression(e)
	case *tree.New:
		return a.construct(e)
	case *tree.Template:
		if e.Tag != nil {
			return a.callExpression(&tree.Call{Callee: e.Tag, Args: append([]tree.Expr{&tree.String{}}, e.Values...)})
		}
	case *tree.Chain:
		return a.union(a.expression(e.Value), a.known[Nullish])
	case *tree.Await:
		return a.expression(e.Value)
	case *tree.Conditional:
		a.expression(e.Test)
		return a.union(a.expression(e.Then), a.expression(e.Else))
	case *tree.Binary:
		return a.operator(e.Op, a.expression(e.Left), a.expression(e.Right))
	case *tree.Update:
		a.assign(e.Target, a.known[Unknown])
	case *tree.Assign:
		result := a.expression(e.Value)
		if e.Op != "" {
			result = a.operator(e.Op, a.expression(e.Target), result)
		}
		a.assign(e.Target, result)
		return result
	}
	tree.Children(e, a.node)
	return a.known[Unknown]
}

func (a *analysis) operator(op string, left, right *Set) *Set {
	switch op {
	case "&&", "||", "??":
		return a.union(left, right)
	case ",":
		return right
	}
	return a.known[Unknown]
}

func (a *analysis) assign(target tree.Pattern, what *Set) {
	switch target := target.(type) {
	case *tree.Name:
		a.connect(what, a.binding(target.Binding))
	case *tree.Member:
		a.write(a.receiver(target.Object), target.Name, what)
	case *tree.Index:
		a.expression(target.Key)
		a.writeAny(a.receiver(target.Object), what)
	case *tree.ArrayPattern:
		a.expressions[target] = what
		for _, element := range target.Elements {
			a.element(element, a.pool.out)
		}
		a.assign(target.Rest, a.known[Unknown])
	case *tree.ObjectPattern:
		a.expressions[target] = what
		for _, element := range target.Elements {
			if key, ok := element.Key.(*tree.String); ok {
				a.element(element, a.read(what, key.Value))
			} else {
				a.expression(element.Key)
				a.element(element, a.readAny(what))
			}
		}
		if target.Rest != nil {
			rest := &value{role: Object, object: &object{}}
			a.connect(what, &rest.object.sources)
			a.assign(target.Rest, only(rest))
		}
	}
}

func (a *analysis) element(element tree.Element, what *Set) {
	if element.Default != nil {
		what = a.union(what, a.expression(element.Default))
	}
	a.assign(element.Target, what)
}
