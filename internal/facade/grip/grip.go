// Package grip is the manifest and the lowerer of @pulse-compute/grip, whose source is in packages/grip.
package grip

import (
	"cmp"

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
		Import: "@pulse-compute/grip", Contract: "pulse.grip", Version: version.Number,
		Compiler: facade.Compiler{Trust: facade.FirstParty, Lowerer: lowerer},
	}
}

// publisher is where a profile's broadcasts go.
type publisher struct {
	url, origin, secret string
	// key is the place in the profile that says so.
	key string
}

func lowerer(profile *project.Profile) lower.Package {
	settings := cmp.Or(profile.ActiveGrip(), &project.Grip{})
	to := publisher{key: "grip"}
	if profile.Host == project.HostFastly {
		to.key = "fastly.bindings.grip"
	}
	to.url, to.origin = settings.PublishTarget()
	if settings.Authentication != nil {
		to.secret = string(settings.Authentication.SecretRef)
	}
	broadcast := &plan.EffectType{Kind: "grip", Operation: "broadcast", Capability: "grip.broadcast", Prefix: "grip-broadcast"}
	return lower.Package{
		Settings: map[string]string{"grip.publishUrl": to.url, "grip.secret": to.secret},
		Functions: []lower.PackageFunction{
			{Name: "broadcast", Effect: broadcast, Lower: to.lowerBroadcast},
			{Name: "subscribe", TakesResponse: true, Lower: lowerSubscribe},
			{Name: "handoff", Lower: lowerHandoff},
			{Name: "isWebSocket", Lower: lowerIsWebSocket},
		},
	}
}

func (to publisher) lowerBroadcast(call *lower.Call) {
	call.Effect.Resource, call.Effect.Secret = plan.Resource{Kind: plan.Literal, Value: to.url, Origin: to.origin}, to.secret
	if to.url == "" {
		call.Unbound(diag.GripPublishRequired, "The profile does not say where to send a broadcast.", "Set "+to.key+".publishEndpoint.")
	}
	if !call.Takes(2, 2, "grip.broadcast(ctx, { channel, data })") {
		return
	}
	call.Argument(0).RequireContext()
	message := call.Argument(1)
	if message.RequireObject(); message.Member("channel").Missing() || message.Member("data").Missing() {
		message.Refuse(diag.PackageCallUnsupported, "A broadcast needs a `channel` and `data`.")
	}
}

func lowerSubscribe(call *lower.Call) {
	if !call.Takes(2, 2, "grip.subscribe(response, { channel, mode })") {
		return
	}
	requireChannels(call.Argument(1))
	mode := call.Argument(1).Member("mode")
	if text, constant := mode.Text(); constant && text != "stream" && text != "response" {
		mode.Refuse(diag.PackageCallUnsupported, "The mode is 'stream' or 'response'.")
	}
}

func lowerHandoff(call *lower.Call) {
	if call.Takes(1, 1, "grip.handoff({ channel })") {
		requireChannels(call.Argument(0))
	}
}

func lowerIsWebSocket(call *lower.Call) {
	if call.Takes(1, 1, "grip.isWebSocket(ctx.req)") {
		call.Argument(0).RequireRequest()
	}
}

func requireChannels(options lower.Argument) {
	if options.RequireObject(); options.Member("channel").Missing() && options.Member("channels").Missing() {
		options.Refuse(diag.PackageCallUnsupported, "A subscription needs a `channel` or `channels`.")
	}
}
