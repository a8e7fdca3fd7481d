package lower

import (
	"slices"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/pattern"
	"pulse/internal/tree"
)

var ambientGlobals = []string{
	"process", "globalThis", "global", "self", "window", "console", "Buffer", "crypto", "require", "module", "exports",
	"__dirname", "__filename", "setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval",
	"clearImmediate", "queueMicrotask", "eval", "Function", "performance", "navigator", "fastly", "Deno", "Bun",
	"WebSocket", "XMLHttpRequest", "EventSource",
}

const noPrototypes = "Use a class; `value.constructor === Object` tests for a plain object, and Object.create(null) makes a bare object."

// checkEligibility refuses the syntax, the globals and the imports that a target cannot have.
func (l *lowering) checkEligibility() {
	for _, imported := range l.program.Imports {
		if !imported.Own {
			l.refuseNative(diag.NativeImportUnsupported, imported, "The native target cannot import %q.", imported.Specifier)
		}
	}
	allowed := map[tree.Expr]bool{}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Global:
			if !allowed[n] {
				l.checkGlobal(n, "")
			}
		case *tree.Member:
			if global, ok := n.Object.(*tree.Global); ok {
				l.checkGlobal(global, n.Name)
				return false
			}
			l.checkMemberName(n, n.Name)
		case *tree.Declare:
			return !l.checkGlobalPattern(n)
		case *tree.Assign, *tree.Update, *tree.ForEach:
			l.checkGlobalWrite(changedBy(n))
		case *tree.Unary:
			if n.Op == "delete" {
				l.checkDelete(n.Value)
			}
		case *tree.Call:
			if l.reclassing[n] {
				return false
			}
			l.checkCall(n)
		case *tree.New:
			allowed[n.Callee] = l.packaged.responses[n]
			l.checkNew(n)
		case *tree.Imported:
			l.checkImported(n)
		case *tree.Object:
			l.checkProperties(n.Properties)
		case *tree.Class:
			l.checkClass(n)
		case *tree.Super:
			if n.Owner == nil || n.Owner.Class == nil {
				l.refuseNative(diag.NativeSyntaxUnsupported, n, "The native target has `super` only in classes.")
			}
		case *tree.NewTarget:
			if n.Owner == nil || n.Owner.Class == nil {
				l.refuseNative(diag.NativeSyntaxUnsupported, n, "The native target has `new.target` only in classes.")
			}
		case *tree.RegExp:
			if _, err := pattern.Compile(n.Pattern, n.Flags); err != nil {
				l.refuseNative(diag.NativeSyntaxUnsupported, n, "This regular expression cannot be compiled: %v.", err)
			}
		case *tree.DynamicImport:
			l.refuseNative(diag.CanonicalDynamicImportUnsupported, n, "The native target has no import().")
		case *tree.Unsupported:
			l.refuseNative(diag.NativeSyntaxUnsupported, n, "The native target does not compile %s.", n.What).Hint = n.WayOut
		}
		return true
	})
}

// checkGlobal checks a global, or with a member's name that member of it.
func (l *lowering) checkGlobal(at *tree.Global, member string) {
	name := at.Name
	path, global := name+"."+member, builtin.Lookup(name)
	wayOut, leftOut := builtin.LeftOutGlobal(name)
	switch {
	case name == "fetch":
		l.refuse(diag.CanonicalAmbientFetchUnsupported, at, "The global fetch is not available.")
	case slices.Contains(ambientGlobals, name):
		l.refuse(diag.CanonicalAmbientAuthorityUnsupported, at, "The global %s is not available.", name)
	case path == "Math.random" || path == "Date.now":
		l.refuse(diag.CanonicalNondeterminismUnsupported, at, "%s is not available.", path)
	case name == "Promise":
		l.refuseNative(diag.CanonicalPromiseUnsupported, at, "The native target has no Promise values.")
	case leftOut:
		l.refuseNative(diag.NativeBuiltinUnsupported, at, "The native target has no %s.", name).Hint = wayOut
	case !global.Visible():
		l.refuseNative(diag.NameUnknown, at, "Nothing named %s is declared.", name).Hint = diag.DidYouMean(name, builtin.GlobalNames())
	case member == "" && !global.IsValue():
		l.refuseNative(diag.NativeBuiltinUnsupported, at, "%s cannot be used as a value.", name).Hint = "Name one of its members."
	case member == "prototype" || strings.Contains(member, "Prototype"):
		l.refuseNative(diag.NativeBuiltinUnsupported, at, "The native target has no prototypes as values.").Hint = noPrototypes
	case member != "" && builtin.Lookup(path) == nil && (member != "name" || !global.IsValue()):
		l.refuseNative(diag.NativeBuiltinUnsupported, at, "The native target has no %s.", path).Hint = diag.DidYouMean(member, global.Members)
	}
}

// checkGlobalPattern checks `const { floor } = Math`, and reports whether the declaration is one.
func (l *lowering) checkGlobalPattern(declare *tree.Declare) bool {
	global, elements := globalPattern(declare)
	for _, element := range elements {
		l.checkGlobal(global, element.Key.(*tree.String).Value)
	}
	return global != nil
}

func globalPattern(declare *tree.Declare) (*tree.Global, []tree.Element) {
	global, isGlobal := declare.Value.(*tree.Global)
	target, isPattern := declare.Target.(*tree.ObjectPattern)
	if !isGlobal || !isPattern || target.Rest != nil || len(target.Elements) == 0 {
		return nil, nil
	}
	for _, element := range target.Elements {
		_, named := element.Key.(*tree.String)
		if _, plain := element.Target.(*tree.Name); !named || !plain || element.Default != nil {
			return nil, nil
		}
	}
	return global, target.Elements
}

func (l *lowering) checkGlobalWrite(target tree.Expr) {
	eachTarget(target, func(target tree.Expr) {
		if path := globalPath(target); path != "" {
			l.refuseNative(diag.NativeBuiltinUnsupported, target, "%s cannot be changed.", path).Hint = "Declare a variable or a function of your own."
		}
	})
}

func (l *lowering) checkDelete(target tree.Expr) {
	if chain, ok := target.(*tree.Chain); ok {
		target = chain.Value
	}
	if isSuper(holder(target)) {
		l.refuseNative(diag.NativeSyntaxUnsupported, target, "A member of `super` cannot be deleted.").Hint = "Delete it from `this`."
	}
	l.checkGlobalWrite(target)
}

func (l *lowering) checkMemberName(at *tree.Member, name string) {
	if name == "__proto__" || name == "prototype" && (!l.survey.defined[name] || l.flow.Of(at.Object).May(flow.Function)) {
		l.refuseNative(diag.NativeBuiltinUnsupported, at, "The native target has no prototypes as values.").Hint = noPrototypes
	}
}

func (l *lowering) checkCall(call *tree.Call) {
	switch path := globalPath(call.Callee); {
	case path == "Date":
		l.refuse(diag.CanonicalNondeterminismUnsupported, call, "Date() reads the clock.")
	case path == "Object.create":
		if _, bare := argument(call, 0).(*tree.Null); !bare || len(call.Args) > 1 {
			l.refuseNative(diag.NativeBuiltinUnsupported, call, "The native target has only Object.create(null).").Hint = noPrototypes
		}
	case path != "":
		if global := builtin.Lookup(path); global.IsValue() && global.Call == nil {
			l.refuseNative(diag.NativeBuiltinUnsupported, call, "The native target cannot call %s as a function.", path)
		}
	default:
		member, ok := call.Callee.(*tree.Member)
		if !ok || l.survey.defined[member.Name] {
			return
		}
		if wayOut, leftOut := builtin.LeftOutMethod(member.Name); leftOut {
			l.refuseNative(diag.NativeBuiltinUnsupported, call.Callee, "The native target has no .%s().", member.Name).Hint = wayOut
		} else if isPromiseMethod(member.Name) {
			l.refusePromiseMethod(call.Callee, member.Name)
		}
	}
}

func isPromiseMethod(name string) bool { return name == "then" || name == "catch" || name == "finally" }

func (l *lowering) refusePromiseMethod(at tree.Node, name string) {
	l.refuseNative(diag.CanonicalPromiseUnsupported, at, "The native target has no .%s().", name).Hint = "Use `await`, inside `try` to handle a failure."
}

func (l *lowering) checkNew(e *tree.New) {
	path := globalPath(e.Callee)
	switch global := builtin.Lookup(path); {
	case makesRouter(e):
		l.checkRegistration(e)
	case path == "Date" && len(e.Args) == 0:
		l.refuse(diag.CanonicalNondeterminismUnsupported, e, "new Date() reads the clock.")
	case global.IsValue() && global.Construct == nil:
		l.refuseNative(diag.NativeBuiltinUnsupported, e, "The native target has no new %s().", path).Hint = "Use a literal."
	}
}

func (l *lowering) checkProperties(properties []*tree.Property) {
	for _, property := range properties {
		key, named := property.Key.(*tree.String)
		switch {
		case !named:
		case key.Value == "__proto__" && property.Kind == tree.Field && !property.Computed:
			l.refuseNative(diag.NativeBuiltinUnsupported, property, "The native target has no prototypes as values.").Hint = noPrototypes
		case key.Value == "then" && l.flow.Of(property.Value).May(flow.Function):
			l.refuseNative(diag.CanonicalPromiseUnsupported, property, "An object with a `then` method would act as a promise.").Hint = "Rename the method."
		}
	}
}

func (l *lowering) checkClass(class *tree.Class) {
	l.checkProperties(class.Members)
	switch parent := resolveConstant(class.Extends).(type) {
	case *tree.Global:
		if strings.HasSuffix(parent.Name, "Error") || parent.Name == "Object" {
			return
		}
	case *tree.Null, *tree.Imported, *tree.Function:
	default:
		return
	}
	l.refuseNative(diag.NativeBuiltinUnsupported, class.Extends, "On the native target a class extends only a project class or an Error class.").Hint =
		"Keep the value in a field."
}
