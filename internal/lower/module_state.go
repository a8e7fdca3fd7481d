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

// change is a place that changes a variable, or something reached through the members of a variable or of `this`.
type change struct {
	at   tree.Node
	root tree.Expr
	in   *tree.Function
}

// checkModuleState refuses the changes that a request is seen to make to a module's variables. It warns of those to
// what module code left in a closure or an instance, as the analysis can be wrong there. The runtime catches the rest.
func (l *lowering) checkModuleState() {
	var handlers []*tree.Function
	for _, h := range l.topology.handlers {
		handlers = append(handlers, l.flow.Of(h.value).Functions()...)
	}
	spent := l.spentCallbacks()
	serving, seen := l.reached(handlers, spent), l.reached(l.flow.Callees(nil), nil)
	unseen := l.flow.Pooled().Functions()
	for _, s := range l.survey.sites {
		if s.in != nil && !seen[s.in] {
			unseen = append(unseen, s.in)
		}
	}
	mayServe := l.reached(unseen, spent)
	runsOnce := func(f *tree.Function) bool { return f == nil || seen[f] && !serving[f] && !mayServe[f] }
	direct := l.directChanges()
	for index, c := range slices.Concat(direct, l.changingCalls(direct)) {
		name, owner, known := rootOwner(c.root)
		switch {
		case !known || !serving[c.in] || !runsOnce(owner):
		case owner == nil && index < len(direct):
			l.refuseNative(diag.ModuleStateUnsupported, c.at, "A handler cannot change %s, which belongs to the module.", name)
		default:
			l.NativeWarnings.Warnf(diag.ModuleStateUnsupported, c.at.Where(), "Module code made `%s`, so a handler that changes it gets a TypeError.", name)
		}
	}
}

// rootOwner gives the function that a variable or `this` belongs to.
func rootOwner(root tree.Expr) (name string, owner *tree.Function, known bool) {
	switch root := root.(type) {
	case *tree.Name:
		return root.Binding.Name, root.Binding.Owner, true
	case *tree.This:
		return "this", root.Owner, root.Owner != nil
	}
	return "", nil, false
}

func rootOf(e tree.Expr) tree.Expr {
	for holder(e) != nil {
		e = holder(e)
	}
	return e
}

// directChanges lists the assignments, and the calls of built-ins that change a value.
func (l *lowering) directChanges() (changes []change) {
	l.walkCode(func(n tree.Node, in *tree.Function) bool {
		eachTarget(changedBy(n), func(target tree.Expr) {
			if member, ok := target.(*tree.Member); !ok || member.Name != "lastIndex" {
				changes = append(changes, change{target, rootOf(target), in})
			}
		})
		if n, ok := n.(*tree.Call); ok {
			member, ok := n.Callee.(*tree.Member)
			if globalPath(n.Callee) == "Object.assign" && len(n.Args) > 0 {
				changes = append(changes, change{n, rootOf(n.Args[0]), in})
			} else if ok && isMutator(member.Name) && !l.flow.Of(member).May(flow.Function) && callsBuiltin(n) {
				changes = append(changes, change{n, rootOf(member.Object), in})
			}
		}
		return true
	})
	return changes
}

// changingCalls lists the calls of methods that change their `this`, themselves or through other methods.
func (l *lowering) changingCalls(direct []change) (changes []change) {
	callers := map[*tree.Function][]*site{}
	for _, s := range l.survey.sites {
		if _, isMethod := s.call.Callee.(*tree.Member); isMethod {
			for _, method := range l.flow.Of(s.call.Callee).Functions() {
				callers[method] = append(callers[method], s)
			}
		}
	}
	for queue := slices.Clone(direct); len(queue) > 0; queue = queue[1:] {
		if this, ok := queue[0].root.(*tree.This); ok {
			for _, s := range callers[this.Owner] {
				c := change{s.call, rootOf(s.call.Callee), s.in}
				changes, queue = append(changes, c), append(queue, c)
			}
			delete(callers, this.Owner)
		}
	}
	return changes
}

func isMutator(name string) bool {
	return slices.Contains(mutators, name) || strings.HasPrefix(name, "set")
}

// reached finds the functions that some others are seen to run, and those themselves.
func (l *lowering) reached(from []*tree.Function, except map[*tree.Function]bool) map[*tree.Function]bool {
	found := map[*tree.Function]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if function := queue[0]; !found[function] && !except[function] {
			found[function] = true
			queue = append(queue, l.flow.Callees(function)...)
		}
	}
	return found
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
