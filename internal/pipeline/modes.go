package pipeline

import (
	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/provider"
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
	}
	return Mode{}, diag.Errorf(diag.ModeUnsupported, "The profile %q has the host %s, so there is nothing to build or run.", profile.Name, profile.Host)
}
