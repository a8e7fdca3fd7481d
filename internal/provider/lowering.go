package provider

import (
	"cmp"
	"strings"

	"pulse/internal/compiler"
	"pulse/internal/plan"
)

// Lowering says how a provider performs each effect of a plan. It is `providerLowering` in `pulse inspect`.
type Lowering struct {
	Version         string `json:"version"`
	ContractVersion string `json:"contractVersion"`
	Provider        string `json:"provider"`
	// Requirements are the plan's capabilities.
	Requirements []string    `json:"requirements"`
	Operations   []Operation `json:"operations"`
	Isolation
}

// Isolation says in which ways the app's own code depends on a provider. A portable app has none.
type Isolation struct {
	ProviderSpecificUserland        bool `json:"providerSpecificUserland"`
	ProviderSDKUserland             bool `json:"providerSdkUserland"`
	CapabilityDiscoveryFromUserland bool `json:"capabilityDiscoveryFromUserland"`
}

// Operation is one effect as a provider performs it.
type Operation struct {
	ID       string `json:"id"`
	Lowering string `json:"lowering"`
	// Binding is what it reaches: an origin, a backend, a store or a name. It is empty where only run time shows that.
	Binding string `json:"binding,omitempty"`
}

// MapOperations lowers each effect of the program, to the binding that bind gives it.
func MapOperations(program *compiler.Program, bind func(*plan.Effect) string) *Lowering {
	name := string(program.Project.Profile.Host)
	lowering := &Lowering{
		Version:         "pulse.canonical-provider-plan.v1",
		ContractVersion: "pulse.canonical-provider-contract.v1",
		Provider:        name,
		Requirements:    append([]string{}, program.Plan.Capabilities...),
		Operations:      make([]Operation, len(program.Plan.Effects)),
		Isolation:       isolationOf(program.Imports),
	}
	for i := range program.Plan.Effects {
		effect := &program.Plan.Effects[i]
		lowering.Operations[i] = Operation{ID: effect.ID, Lowering: name + "." + effect.Kind + "." + effect.Operation, Binding: bind(effect)}
	}
	return lowering
}

// DirectBinding binds a fetch to its origin, and any other effect to the name in the source.
func DirectBinding(effect *plan.Effect) string {
	if effect.Kind == plan.Fetch.Kind {
		return effect.Resource.Origin
	}
	return cmp.Or(effect.Resource.Origin, effect.Resource.Value)
}

// isolationOf looks at imports only: the globals through which code could discover its host are refused on every target.
func isolationOf(imports []compiler.Import) (isolation Isolation) {
	for _, imported := range imports {
		switch name := imported.Specifier; {
		case strings.HasPrefix(name, "fastly:"), strings.HasPrefix(name, "@fastly/"):
			isolation.ProviderSDKUserland, isolation.ProviderSpecificUserland = true, true
		case name == "node:process", name == "node:os":
			isolation.CapabilityDiscoveryFromUserland, isolation.ProviderSpecificUserland = true, true
		case strings.HasPrefix(name, "node:"):
			isolation.ProviderSpecificUserland = true
		}
	}
	return isolation
}
