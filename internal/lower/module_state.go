package lower

import (
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/tree"
)

var mutators = []string{
	"add", "append", "clear", "copyWithin", "delete", "fill", "pop", "push", "reverse", "set", "shift", "sort", "splice", "unshift",
}

// checkModuleState refuses the changes that a request is seen to make to what module code made.
// The runtime catches the others.
func (l *lowering) checkModuleState() {
	serving := l.servingFunctions()
	l.walkCode(func(n tree.Node, in *tree.Function) bool {
		if !serving[in] {
			return true
		}
		switch n := n.(type) {
		case *tree.Assign:
			l.checkChange(n.Target)
		case *tree.Update:
			l.checkChange(n.Target)
		case *tree.ForEach:
			l.checkChange(n.Target)
		case *tree.Unary:
			if n.Op == "delete" {
				l.checkChange(n.Value)
			}
		case *tree.Call:
			member, ok := n.Callee.(*tree.Member)
			if globalPath(n.Callee) == "Object.assign" && len(n.Args) > 0 {
				l.checkChanged(n, n.Args[0])
			} else if ok && isMutator(member.Name) && !l.flow.Of(member).May(flow.Function) && callsBuiltin(n) {
				l.checkChanged(n, member.Object)
			}
		}
		return true
	})
}

func isMutator(name string) bool {
	return slices.Contains(mutators, name) || strings.HasPrefix(name, "set")
}

// servingFunctions finds the functions that a handler is seen to run.
func (l *lowering) servingFunctions() map[*tree.Function]bool {
	var queue []*tree.Function
	for _, h := range l.topology.handlers {
		queue = append(queue, l.flow.Of(h.value).Functions()...)
	}
	serving := map[*tree.Function]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if function := queue[0]; !serving[function] {
			serving[function] = true
			queue = append(queue, l.flow.Callees(function)...)
		}
	}
	return serving
}

func (l *lowering) checkChange(target tree.Pattern) {
	switch target := target.(type) {
	case *tree.Name:
		l.checkChanged(target, target)
	case *tree.Member:
		if target.Name != "lastIndex" {
			l.checkChanged(target, target.Object)
		}
	case *tree.Index:
		l.checkChanged(target, target.Object)
	case *tree.ArrayPattern:
		l.checkElements(target.Elements, target.Rest)
	case *tree.ObjectPattern:
		l.checkElements(target.Elements, target.Rest)
	}
}

func (l *lowering) checkElements(elements []tree.Element, rest tree.Pattern) {
	for _, element := range elements {
		l.checkChange(element.Target)
	}
	l.checkChange(rest)
}

func (l *lowering) checkChanged(at tree.Node, value tree.Expr) {
	switch value := value.(type) {
	case *tree.Member:
		l.checkChanged(at, value.Object)
	case *tree.Index:
		l.checkChanged(at, value.Object)
	case *tree.Name:
		if value.Binding.Owner == nil {
			l.refuseNative(diag.ModuleStateUnsupported, at, "A handler cannot change %s, which belongs to the module.", value.Binding.Name)
		}
	}
}
