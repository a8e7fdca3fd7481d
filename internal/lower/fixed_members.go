package lower

import (
	"slices"

	"pulse/internal/tree"
)

// findChangeable marks the names that hold an object which is written to, or which goes where it could be.
func (l *lowering) findChangeable() {
	// onlyRead holds the expressions whose value is looked into and not kept.
	onlyRead := map[tree.Expr]bool{}
	var changed []tree.Expr
	written := func(target tree.Pattern) {
		tree.Walk(target, func(n tree.Node) bool {
			if e, ok := n.(tree.Expr); ok && holder(e) != nil {
				changed = append(changed, holder(e))
				return false
			}
			return true
		})
	}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		if target := changedBy(n); target != nil {
			written(target)
		}
		switch n := n.(type) {
		case *tree.Declare:
			onlyRead[n.Target] = true
		case *tree.Call:
			if member, ok := n.Callee.(*tree.Member); ok && slices.Contains(readingMethods, member.Name) {
				for _, arg := range n.Args {
					onlyRead[arg] = true
				}
			}
		case *tree.Name, *tree.Member, *tree.Index:
			e := n.(tree.Expr)
			if _, isObject := resolveConstant(e).(*tree.Object); isObject && !onlyRead[e] {
				changed = append(changed, e)
			}
			onlyRead[holder(e)] = true
		}
		return true
	})
	for _, e := range changed {
		for holder(e) != nil {
			e = holder(e)
		}
		if name, ok := e.(*tree.Name); ok {
			name.Binding.Changeable = true
		}
	}
}

// readingMethods are those of ctx, Object and JSON that are given objects and do not change them.
var readingMethods = []string{"fetch", "json", "text", "response", "keys", "values", "entries", "hasOwn", "stringify"}
