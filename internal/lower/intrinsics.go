package lower

import (
	"slices"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// intrinsics is packages/runtime/intrinsics.ts on the native target. Only an embedded package can import it.
var intrinsics = map[string]*operation{
	"asset":         {build: withoutContext("web.Asset", integer(noEffect))},
	"secret":        {build: withoutContext("web.SecretGet", integer(noEffect))},
	"post":          {build: withoutContext("web.Post")},
	"requestBytes":  {build: withoutContext("web.RequestBytes")},
	"received":      {build: withoutContext("web.Received"), flow: flow.Intrinsic{Gives: flow.Opaque}},
	"setting":       {build: buildSetting},
	"wait":          {build: func(c *operationCall) *plan.Expr { return c.arg(0) }, readsBody: true},
	"finish":        {runtime: "web.Finish", flow: flow.Intrinsic{Calls: true}},
	"defer":         {runtime: "web.Defer", flow: flow.Intrinsic{Calls: true, With: flow.Context}},
	"amend":         {runtime: "web.Amend"},
	"handOff":       {runtime: "web.HandOff"},
	"bytes":         {runtime: "web.Bytes"},
	"bytesResponse": {runtime: "web.BytesResponse"},
}

// intrinsicName gives the name of the intrinsic that is called, or nothing.
func intrinsicName(call *tree.Call) string {
	if imported, ok := call.Callee.(*tree.Imported); ok && imported.From.Intrinsics {
		return imported.Name
	}
	return ""
}

func intrinsicFlow(call *tree.Call) *flow.Intrinsic {
	if op := intrinsics[intrinsicName(call)]; op != nil {
		return &op.flow
	}
	return nil
}

// withoutContext leaves out the first argument, since the guest knows the current request.
func withoutContext(function string, leading ...*plan.Expr) func(*operationCall) *plan.Expr {
	return func(c *operationCall) *plan.Expr { return runtime(function, slices.Concat(leading, c.args[1:])...) }
}

func buildSetting(c *operationCall) *plan.Expr {
	name, _ := constantText(c.written(1))
	return text(c.Plan.Settings.Packages[name])
}
