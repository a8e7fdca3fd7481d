package codegen

import (
	"fmt"
	"strings"

	"pulse/internal/cesu8"
	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// shape gives the symbol of the static shape with these keys.
func (g *generator) shape(keys []string) string {
	return g.once(fmt.Sprintf("app.shape%q", keys), func(symbol string) {
		shape := js.Shape{Keys: make([]*js.String, len(keys))}
		for index, key := range keys {
			shape.Keys[index] = wasm.Ref[js.String](g.module, wasm.String(key))
		}
		g.module.Static(symbol, shape)
	})
}

// staticFunction gives the symbol of a function value that captures nothing. name may be empty.
func (g *generator) staticFunction(code, name string, kind js.FunctionKind) string {
	return g.once(code+"#value", func(symbol string) {
		value := js.Function{Object: js.Object{Class: wasm.Ref[js.Class](g.module, "js.FunctionClass")}, Kind: kind}
		if name != "" {
			value.Name = wasm.Ref[js.String](g.module, wasm.String(name))
		}
		g.module.Static(symbol, value).PutAddress(wasm.OffsetOf[js.Function]("Code"), code, 0)
	})
}

func functionKind(function *plan.Function) js.FunctionKind {
	kind := js.FunctionKind(function.Arity) << js.ArityShift
	switch function.Calling {
	case plan.Async:
		kind |= js.Async
	case plan.Forwarding:
		kind |= js.Forwarding
	case plan.Constructible:
		kind |= js.Constructible
	}
	if isUnary(function) {
		kind |= js.Unary
	}
	return kind
}

func isUnary(function *plan.Function) bool {
	if function.Arity != 1 || function.Calling == plan.Async {
		return false
	}
	unary := true
	plan.WalkExpressions(function.Body, func(e *plan.Expr) {
		unary = unary && e.Op != plan.Rest && (e.Op != plan.Argument || e.Index == 0)
	})
	return unary
}

// readableName is the function's name if the program can read it, and otherwise empty.
func readableName(function *plan.Function) string {
	if !function.Named {
		return ""
	}
	return cesu8.Encode(function.Name)
}

func isPrivate(key string) bool { return strings.HasPrefix(key, "\xFF") }
