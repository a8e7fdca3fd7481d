package lower

import (
	"maps"
	"path"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/tree"
)

// packaged is where the packages are in the program.
type packaged struct {
	sources   map[*diag.Source]bool
	functions map[*tree.Function]*packageFunction
	// responses holds each `new Response` that goes to a package and nowhere else.
	responses map[*tree.New]bool
}

type packageFunction struct {
	PackageFunction
	owner *Package
}

func (f *packageFunction) title() string { return path.Base(f.owner.Import) + "." + f.Name }

func (l *lowering) inPackage(n tree.Node) bool { return l.packaged.sources[n.Where().Source] }

// findPackages finds the functions that the packages declare.
func (l *lowering) findPackages() {
	l.packaged = packaged{map[*diag.Source]bool{}, map[*tree.Function]*packageFunction{}, map[*tree.New]bool{}}
	for index := range l.Packages {
		owner := &l.Packages[index]
		l.Plan.Packages = append(l.Plan.Packages, owner.Import)
		if l.Plan.Settings.Packages == nil {
			l.Plan.Settings.Packages = map[string]string{}
		}
		maps.Copy(l.Plan.Settings.Packages, owner.Settings)
		for _, module := range l.program.Modules {
			if module.Package == owner.Import {
				l.adoptModule(module, owner)
			}
		}
	}
}

func (l *lowering) adoptModule(module *tree.Module, owner *Package) {
	l.packaged.sources[module.Source] = true
	for _, b := range module.Body.Bindings {
		function, isFunction := b.Init.(*tree.Function)
		if at := slices.IndexFunc(owner.Functions, func(f PackageFunction) bool { return f.Name == b.Name }); isFunction && at >= 0 {
			l.packaged.functions[function] = &packageFunction{owner.Functions[at], owner}
		}
	}
	// `effect` guards a JavaScript promise. Here the app's call does the waiting, so only its argument is left.
	tree.Walk(module.Body, func(n tree.Node) bool {
		if returned, ok := n.(*tree.Return); ok {
			if call, ok := returned.Value.(*tree.Call); ok && intrinsicName(call) == "effect" {
				returned.Value = call.Args[0]
			}
		}
		return true
	})
}

// declaredAmong gives the first of a set's functions that a package declares, and that passes a test.
func (l *lowering) declaredAmong(set *flow.Set, test func(*packageFunction) bool) *packageFunction {
	for _, function := range set.Functions() {
		if declared := l.packaged.functions[function]; declared != nil && test(declared) {
			return declared
		}
	}
	return nil
}

func isEffect(f *packageFunction) bool { return f.Effect != nil }

// lowerPackageCalls hands each call of a package's function to its lowerer.
func (l *lowering) lowerPackageCalls() {
	if len(l.packaged.functions) == 0 {
		return
	}
	handed := map[tree.Expr]bool{}
	for _, s := range l.survey.sites {
		callee := l.flow.Of(s.call.Callee)
		if !callee.Certain(flow.Function) || len(callee.Functions()) > 1 || hasSpread(s.call.Args) {
			if declared := l.declaredAmong(callee, isEffect); declared != nil {
				l.refuseIndirect(s.call, declared)
			}
		} else if declared := l.packaged.functions[callee.Functions()[0]]; declared != nil && !l.inPackage(s.call) {
			l.lowerPackageCall(s, declared)
			handed[argument(s.call, 0)] = declared.TakesResponse
		}
	}
	l.findResponses(handed)
	l.checkEffectValues()
}

func (l *lowering) lowerPackageCall(s *site, declared *packageFunction) {
	call := &Call{lowering: l, call: s.call, name: declared.title()}
	if declared.Lower != nil {
		declared.Lower(call)
	}
	if declared.Effect != nil {
		call.Effect.EffectType, call.Effect.Package, call.Effect.Contract = *declared.Effect, declared.owner.Import, declared.owner.Contract
		s.operations, s.certain = []*operation{{label: declared.title(), effect: declared.Effect, described: &call.Effect}}, true
	}
}

func (l *lowering) refuseIndirect(at tree.Node, declared *packageFunction) {
	l.refuse(diag.PackageCallUnsupported, at, "%s is an effect, so the compiler must see each call of it and its arguments.", declared.title()).Hint =
		"Call it directly, without a spread. To pass it around, wrap the call in an arrow function."
}

// checkEffectValues refuses the uses through which an effect could be called unseen.
func (l *lowering) checkEffectValues() {
	lost := l.declaredAmong(l.flow.Pooled(), isEffect)
	called := map[tree.Expr]bool{}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Call:
			called[n.Callee] = true
		case *tree.Member:
			if declared := l.declaredAmong(l.flow.Of(n.Object), isEffect); declared != nil {
				l.refuseIndirect(n, declared)
			}
		case *tree.Name:
			if lost != nil && !called[n] && l.inPackage(n.Binding) && !l.inPackage(n) {
				l.refuseIndirect(n, lost)
			}
		}
		return !l.inPackage(n)
	})
}

// findResponses finds the `new Response` that is handed to a package, at once or through a local constant
// that has no other use.
func (l *lowering) findResponses(handed map[tree.Expr]bool) {
	otherUses := map[*tree.Binding]int{}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		if name, ok := n.(*tree.Name); ok && !handed[name] {
			otherUses[name.Binding]++
		}
		return true
	})
	for value, takesResponse := range handed {
		// The declaration counts as a use.
		if name, ok := value.(*tree.Name); ok && name.Binding.Owner != nil && name.Binding.Kind == tree.Const && otherUses[name.Binding] == 1 {
			value = name.Binding.Init
		}
		if made, ok := value.(*tree.New); ok && takesResponse && globalPath(made.Callee) == "Response" && !hasSpread(made.Args) {
			l.packaged.responses[made] = true
		}
	}
}
