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
		if target := changedBy(n); target != nil {
			l.checkChange(target)
		} else if n, ok := n.(*tree.Call); ok {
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
	serving, spent := map[*tree.Function]bool{}, l.spentCallbacks()
	for ; len(queue) > 0; queue = queue[1:] {
		if function := queue[0]; !serving[function] && !spent[function] {
			serving[function] = true
			queue = append(queue, l.flow.Callees(function)...)
		}
	}
	return serving
}

// spentCallbacks finds the functions that module code hands to a helper which only calls them. Handlers may
// share the helper, but cannot reach these.
func (l *lowering) spentCallbacks() map[*tree.Function]bool {
	spent, kept := map[*tree.Function]bool{}, map[*tree.Binding]bool{}
	called := map[tree.Expr]bool{}
	l.walkCode(func(n tree.Node, in *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Function:
			for _, param := range n.Params {
				called[param.Target] = true
			}
		case *tree.Call:
			called[n.Callee] = true
		case *tree.Name:
			if n.Binding.Kind == tree.Parameter && (!called[n] || in != n.Binding.Owner) {
				kept[n.Binding] = true
			}
		}
		return true
	})
	for _, s := range l.survey.sites {
		if s.in != nil || hasSpread(s.call.Args) {
			continue
		}
		helper, known := resolveConstant(s.call.Callee).(*tree.Function)
		for index := 0; known && index < min(len(s.call.Args), len(helper.Params)); index++ {
			callback, written := s.call.Args[index].(*tree.Function)
			if param, plain := helper.Params[index].Target.(*tree.Name); written && plain && !kept[param.Binding] {
				spent[callback] = true
			}
		}
	}
	return spent
}

func (l *lowering) checkChange(pattern tree.Pattern) {
	eachTarget(pattern, func(target tree.Expr) {
		if member, ok := target.(*tree.Member); !ok || member.Name != "lastIndex" {
			l.checkChanged(target, target)
		}
	})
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
