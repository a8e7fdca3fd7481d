package provider

import (
	"maps"
	"slices"

	"pulse/internal/compiler"
	"pulse/internal/plan"
)

// Needs is what a program takes from its surroundings in production. It holds names, never values.
type Needs struct {
	Config []string `json:"config"`
	// Secrets must be set for the server to start; OptionalSecrets are only ever read with {optional: true}.
	Secrets         []string `json:"secrets"`
	OptionalSecrets []string `json:"optionalSecrets"`
	// KV names the stores, those that serve assets included.
	KV []string `json:"kv"`
}

// NeedsOf gives a program's needs, each list sorted.
func NeedsOf(program *compiler.Program) Needs {
	config, required, optional, stores := set{}, set{}, set{}, set{}
	for _, effect := range program.Plan.Effects {
		name := effect.Resource.Value
		if effect.Secret != "" {
			required[effect.Secret] = true
		}
		switch effect.Kind {
		case plan.ConfigGet.Kind:
			config[name] = true
		case plan.SecretGet.Kind:
			if effect.Optional {
				optional[name] = true
			} else {
				required[name] = true
			}
		case plan.KVGet.Kind:
			stores[name] = true
		case AssetsKind:
			if _, isFolder := program.Project.Profile.Assets[name]; !isFolder {
				stores[name] = true
			}
		}
	}
	maps.DeleteFunc(optional, func(name string, _ bool) bool { return required[name] })
	return Needs{Config: config.sorted(), Secrets: required.sorted(), OptionalSecrets: optional.sorted(), KV: stores.sorted()}
}

type set map[string]bool

func (s set) sorted() []string { return append([]string{}, slices.Sorted(maps.Keys(s))...) }
