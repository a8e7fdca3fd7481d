package lower

import (
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/tree"
)

// objectMethods are the members of Object.prototype that an empty object gives as well.
var objectMethods = []string{"hasOwnProperty", "propertyIsEnumerable", "toString", "valueOf"}

// rewriteIdioms puts some common code in an equal form that the later passes know.
func (l *lowering) rewriteIdioms() {
	l.reclassing = map[*tree.Call]bool{}
	l.walkCode(func(n tree.Node, in *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Member:
			if slices.Contains(objectMethods, n.Name) {
				n.Object = withoutObjectPrototype(n.Object)
			}
			n.Object = unaliasedGlobal(n.Object, n.Name)
		case *tree.Declare:
			if takesObjectMethods(n.Target) {
				n.Value = withoutObjectPrototype(n.Value)
			}
		case *tree.Call:
			keepChainedReceiver(n)
			if class := ownPrototypeSet(n, in); class != nil {
				n.Args[1], l.reclassing[n] = class, true
			}
		}
		return true
	})
}

// unaliasedGlobal turns the N of `N.isInteger`, after `const N = Number`, into the global, which alone has statics.
func unaliasedGlobal(object tree.Expr, member string) tree.Expr {
	if name, ok := object.(*tree.Name); ok {
		if global, ok := resolveConstant(name).(*tree.Global); ok && builtin.Lookup(global.Name+"."+member) != nil {
			return &tree.Global{Expression: name.Expression, Name: global.Name}
		}
	}
	return object
}

func withoutObjectPrototype(e tree.Expr) tree.Expr {
	if globalPath(e) == "Object.prototype" {
		return &tree.Object{Expression: e.(*tree.Member).Expression}
	}
	return e
}

func takesObjectMethods(target tree.Pattern) bool {
	pattern, ok := target.(*tree.ObjectPattern)
	return ok && pattern.Rest == nil && !slices.ContainsFunc(pattern.Elements, func(element tree.Element) bool {
		key, named := element.Key.(*tree.String)
		return !named || !slices.Contains(objectMethods, key.Value)
	})
}

// keepChainedReceiver makes `(a?.b)()` a call of a member, so that `this` is a. Where the chain would
// end early, a call that is not optional fails either way.
func keepChainedReceiver(call *tree.Call) {
	chain, ok := call.Callee.(*tree.Chain)
	if !ok || holder(chain.Value) == nil {
		return
	}
	call.Callee = chain.Value
	for link := chain.Value; link != nil && !call.Optional; {
		switch n := link.(type) {
		case *tree.Member:
			n.Optional, link = false, n.Object
		case *tree.Index:
			n.Optional, link = false, n.Object
		case *tree.Call:
			n.Optional, link = false, n.Callee
		default:
			link = nil
		}
	}
}

// ownPrototypeSet gives the class in a constructor's `Object.setPrototypeOf(this, Class.prototype)`,
// if that is its own class or `new.target`. Subclasses of Error often have this line.
func ownPrototypeSet(call *tree.Call, in *tree.Function) tree.Expr {
	if globalPath(call.Callee) != "Object.setPrototypeOf" || len(call.Args) != 2 || in == nil || !isConstructor(in) {
		return nil
	}
	_, onThis := call.Args[0].(*tree.This)
	prototype, ok := call.Args[1].(*tree.Member)
	if !onThis || !ok || prototype.Name != "prototype" {
		return nil
	}
	switch class := prototype.Object.(type) {
	case *tree.NewTarget:
		return class
	case *tree.Name:
		if class.Binding == in.Class.Self || resolveConstant(class) == in.Class {
			return class
		}
	}
	return nil
}
