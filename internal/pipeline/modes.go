package pipeline

import (
	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/fastly"
	"pulse/internal/provider/javascript"
	"pulse/internal/provider/node"
	"pulse/internal/provider/standalone"
)

// Mode is a host and target that can be built and run.
type Mode struct {
	Provider provider.Provider
	// Engine names what runs the app under `pulse test` and `pulse dev`.
	Engine string
}

// The engines.
const (
	EngineWazero    = "wazero"
	EngineNode      = "node"
	EngineFastlyABI = "fastly-abi"
)

// ModeOf returns the mode of a profile, or an error for a profile that can only be compiled.
func ModeOf(profile *project.Profile) (Mode, error) {
	switch profile.Mode() {
	case "standalone-native":
		return Mode{standalone.Provider{}, EngineWazero}, nil
	case "node-native", "node-javascript":
		return Mode{node.Provider{}, EngineNode}, nil
	case "fastly-native":
		return Mode{fastly.Provider{}, EngineFastlyABI}, nil
	case "fastly-javascript":
		return Mode{fastly.Provider{}, EngineNode}, nil
	}
	return Mode{}, diag.Errorf(diag.ModeUnsupported, "The profile %q has the host %s, so there is nothing to build or run.", profile.Name, profile.Host)
}

// javaScriptProvider is a provider that has a JavaScript target.
type javaScriptProvider interface {
	Support(*compiler.Program) *javascript.Support
}

// Support reports on the profile's JavaScript target. It is nil on the native one.
func (c *Compiled) Support() *javascript.Support {
	if c.Project.Profile.Target != project.TargetJavaScript {
		return nil
	}
	return c.Mode.Provider.(javaScriptProvider).Support(c.Program)
}
