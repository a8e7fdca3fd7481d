package lower

import (
	"slices"

	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// apiValues are the values that Pulse's API exports, under each of its specifiers.
var apiValues = []string{"Pulse", "Router", "defineConfig", "defineSchemaRegistry", "schema", "response"}

func isAPI(from *tree.Import) bool { return from.Own && !from.Intrinsics }

// apiName gives the export of the API that an expression stands for, or nothing.
func apiName(e tree.Expr) string {
	if imported, ok := resolveConstant(e).(*tree.Imported); ok && isAPI(imported.From) {
		return imported.Name
	}
	return ""
}

func makesRouter(e *tree.New) bool {
	name := apiName(e.Callee)
	return name == "Pulse" || name == "Router"
}

func (l *lowering) checkImported(e *tree.Imported) {
	switch {
	case !isAPI(e.From):
	case e.Name == "*":
		l.refuseNative(diag.NativeImportUnsupported, e, "The namespace of %s cannot be used as a value.", e.From.Specifier).Hint = "Name one of its members."
	case !slices.Contains(apiValues, e.Name):
		l.refuse(diag.ImportUnresolved, e, "%s has no value named %s.", e.From.Specifier, e.Name).Hint = diag.DidYouMean(e.Name, apiValues)
	}
}

// declaration lowers a call that declares a config or a registry, and gives nil for any other. Both are read at
// build time, but their code runs too when the app imports a value from the same file.
func (e *emitter) declaration(call *tree.Call) *plan.Expr {
	name := apiName(call.Callee)
	if name == "" || name == "Pulse" || name == "Router" || hasSpread(call.Args) {
		return nil
	}
	args := append(e.pinAll(call.Args), undefined, undefined)
	switch name {
	case "schema":
		return node(plan.Object, "")
	case "response":
		return &plan.Expr{Op: plan.Object, Keys: []string{"status", "schema"}, Args: args[:2]}
	}
	return args[0]
}
