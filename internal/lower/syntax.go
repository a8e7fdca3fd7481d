package lower

import (
	"slices"

	"pulse/internal/tree"
)

// globalPath names a global or a member of one, such as "Math.floor". It is empty for anything else.
func globalPath(e tree.Expr) string {
	switch e := e.(type) {
	case *tree.Global:
		return e.Name
	case *tree.Member:
		if global, ok := e.Object.(*tree.Global); ok {
			return global.Name + "." + e.Name
		}
	}
	return ""
}

// argument gives a call's argument, or nil when it is left out or written as `undefined`.
func argument(call *tree.Call, index int) tree.Expr {
	if index >= len(call.Args) {
		return nil
	}
	if _, ok := call.Args[index].(*tree.Undefined); ok {
		return nil
	}
	return call.Args[index]
}

func hasSpread(list []tree.Expr) bool {
	return slices.ContainsFunc(list, func(e tree.Expr) bool {
		_, ok := e.(*tree.Spread)
		return ok
	})
}

func isPlain(property *tree.Property) bool {
	_, named := property.Key.(*tree.String)
	return named && slices.Contains([]tree.PropertyKind{tree.Field, tree.Shorthand, tree.Method}, property.Kind)
}

// holder gives the object of a member access, or nil.
func holder(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Member:
		return e.Object
	case *tree.Index:
		return e.Object
	}
	return nil
}

// changedBy gives what a node assigns to or deletes, or nil.
func changedBy(n tree.Node) tree.Pattern {
	switch n := n.(type) {
	case *tree.Assign:
		return n.Target
	case *tree.Update:
		return n.Target
	case *tree.ForEach:
		return n.Target
	case *tree.Unary:
		if n.Op == "delete" {
			return n.Value
		}
	}
	return nil
}

// eachTarget calls visit for each name or member that a pattern assigns to.
func eachTarget(pattern tree.Pattern, visit func(tree.Expr)) {
	var elements []tree.Element
	switch pattern := pattern.(type) {
	case nil:
	case *tree.ArrayPattern:
		elements = append(slices.Clip(pattern.Elements), tree.Element{Target: pattern.Rest})
	case *tree.ObjectPattern:
		elements = append(slices.Clip(pattern.Elements), tree.Element{Target: pattern.Rest})
	default:
		visit(pattern)
	}
	for _, element := range elements {
		eachTarget(element.Target, visit)
	}
}

func isSuper(e tree.Expr) bool {
	_, ok := e.(*tree.Super)
	return ok
}

func isConstructor(function *tree.Function) bool {
	return function.Class != nil && function.Class.Constructor == function
}

func isDerivedConstructor(function *tree.Function) bool {
	return isConstructor(function) && function.Class.Extends != nil
}

func isLogical(op string) bool { return op == "&&" || op == "||" || op == "??" }

// literalMembers gives the members of an object literal, if e is one and all of them are data under constant keys.
func literalMembers(e tree.Expr) (map[string]tree.Expr, bool) {
	object, ok := e.(*tree.Object)
	if !ok {
		return nil, false
	}
	members := make(map[string]tree.Expr, len(object.Properties))
	for _, property := range object.Properties {
		if !isPlain(property) {
			return nil, false
		}
		members[property.Key.(*tree.String).Value] = property.Value
	}
	return members, true
}
