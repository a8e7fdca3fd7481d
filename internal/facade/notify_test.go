package facade_test

import (
	"pulse/internal/facade"
	"pulse/internal/lower"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/version"
)

// Manifest declares the package of docs/adding-a-package.md.
func Manifest() facade.Manifest {
	return facade.Manifest{
		Import: "@pulse-compute/notify", Contract: "pulse.notify", Version: version.Number,
		Compiler: facade.Compiler{Trust: facade.FirstParty, Lowerer: lowerer},
	}
}

func lowerer(*project.Profile) lower.Package {
	const origin = "https://notify.example.com"
	send := &plan.EffectType{Kind: "notify", Operation: "send", Capability: "notify.send", Prefix: "notify-send"}
	return lower.Package{
		Settings: map[string]string{"notify.url": origin + "/"},
		Functions: []lower.PackageFunction{{Name: "send", Effect: send, Lower: func(call *lower.Call) {
			if call.Takes(2, 2, "send(ctx, text)") {
				call.Argument(0).RequireContext()
			}
			call.Effect.Resource = plan.Resource{Kind: plan.Literal, Origin: origin}
		}}},
	}
}
