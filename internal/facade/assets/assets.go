// Package assets is the manifest and the lowerer of @pulse-compute/assets, whose source is in packages/assets.
package assets

import (
	"pulse/internal/diag"
	"pulse/internal/facade"
	"pulse/internal/lower"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/version"
)

// Manifest declares the package.
func Manifest() facade.Manifest {
	return facade.Manifest{
		Import: "@pulse-compute/assets", Contract: "pulse.assets", Version: version.Number,
		Compiler: facade.Compiler{Trust: facade.FirstParty, Lowerer: lowerer},
	}
}

func lowerer(*project.Profile) lower.Package {
	lookup := &plan.EffectType{Kind: "assets", Operation: "lookup", Capability: "assets.lookup", Prefix: "assets-lookup"}
	return lower.Package{Functions: []lower.PackageFunction{
		{Name: "lookup", Effect: lookup, Lower: lowerLookup},
		{Name: "respond", Lower: lowerRespond},
	}}
}

func lowerLookup(call *lower.Call) {
	if !call.Takes(3, 4, "assets.lookup(ctx, 'store', key, options?)") {
		return
	}
	call.Argument(0).RequireContext()
	store, _ := call.Argument(1).Text()
	if store == "" {
		call.Argument(1).Refuse(diag.BindingNameStaticRequired, "The name of the store must be a constant string that is not empty.")
	}
	call.Effect.Resource = plan.Resource{Kind: plan.Literal, Value: store}

	options := call.Argument(3)
	options.RequireObject()
	if method, constant := options.Member("method").Text(); constant && method != "GET" && method != "HEAD" {
		options.Member("method").Refuse(diag.PackageCallUnsupported, "An asset is looked up with 'GET' or 'HEAD'.")
	}
}

func lowerRespond(call *lower.Call) {
	if call.Takes(1, 2, "assets.respond(found, options?)") {
		call.Argument(1).RequireObject()
	}
}
