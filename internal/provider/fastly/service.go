package fastly

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/fastly/assetstore"
)

// service is a program with the Fastly resources that it is bound to.
type service struct {
	// program has a profile of its own, in which bindings has all that the written one implies.
	program  *compiler.Program
	profile  *project.Profile
	bindings *project.FastlyBindings
	needs    provider.Needs
}

func serviceOf(written *compiler.Program) *service {
	program, p, profile := *written, *written.Project, *written.Project.Profile
	program.Project, p.Profile = &p, &profile
	s := &service{&program, &profile, &profile.Fastly.Bindings, provider.NeedsOf(written)}

	backends, stores := project.Backends{}, map[string]string{}
	maps.Copy(backends, s.bindings.Backends)
	if grip := s.bindings.Grip; grip != nil && grip.PublishBackend != "" {
		if _, origin := grip.PublishTarget(); origin != "" {
			backends[origin] = grip.PublishBackend
		}
	}
	maps.DeleteFunc(backends, func(_, name string) bool { return name == "" })
	for i, name := range s.needs.KV {
		if s.bindings.AnyStore {
			stores[name] = fmt.Sprint("store_", i+1)
		}
	}
	maps.Copy(stores, s.bindings.KV)
	s.bindings.Backends, s.bindings.KV = backends, stores
	return s
}

func (s *service) name() string { return cmp.Or(s.profile.Fastly.Build.Name, "pulse-app") }

// fanoutBackend is empty unless holds are handed to Fanout.
func (s *service) fanoutBackend() string {
	if grip := s.bindings.Grip; grip != nil && !grip.DirectHold {
		return grip.FanoutBackend
	}
	return ""
}

// folders reads the asset folders, if the app looks up any asset.
func (s *service) folders() ([]assetstore.Store, error) {
	if !slices.ContainsFunc(s.program.Plan.Effects, func(e plan.Effect) bool { return e.Kind == provider.AssetsKind }) {
		return nil, nil
	}
	return assetstore.Read(s.program.Project)
}

// bindingOf names the resource of the service that an effect reaches.
func (s *service) bindingOf(effect *plan.Effect) string {
	switch effect.Kind {
	case plan.ConfigGet.Kind:
		return s.bindings.ConfigStore
	case plan.SecretGet.Kind:
		return s.bindings.SecretStore
	case plan.KVGet.Kind, provider.AssetsKind:
		return s.bindings.KV[effect.Resource.Value]
	}
	return s.bindings.Backends[effect.Resource.Origin]
}

func (s *service) check() (list diag.List) {
	for i := range s.program.Plan.Effects {
		effect := &s.program.Plan.Effects[i]
		span, name, bound := effect.Position.Span, effect.Resource.Value, s.bindingOf(effect)
		_, isFolder := s.profile.Assets[name]
		switch {
		case effect.Kind == plan.ConfigGet.Kind && bound == "":
			list.Errorf(diag.FastlyStoreRequired, span, "The config value %q has no Fastly store.", name).Hint = add("configStore: 'pulse_config'")
		case effect.Kind == plan.SecretGet.Kind && bound == "":
			list.Errorf(diag.FastlyStoreRequired, span, "The secret %q has no Fastly store.", name).Hint = add("secretStore: 'pulse_secrets'")
		case bound == "" && (effect.Kind == plan.KVGet.Kind || effect.Kind == provider.AssetsKind && !isFolder):
			list.Errorf(diag.FastlyStoreRequired, span, "The store %q has no Fastly KV store.", name).Hint =
				add(fmt.Sprintf("kv: { %q: %q }", name, plainName(name, '_')))
		case s.bindings.DynamicBackends:
		case effect.Resource.Origin != "":
			// A fetch of an origin that the profile rules out is never sent.
			if effect.Kind != plan.Fetch.Kind || s.profile.Origins == nil || slices.Contains(s.profile.Origins, effect.Resource.Origin) {
				s.checkOrigin(&list, effect.Resource.Origin, span)
			}
		case effect.Kind == plan.Fetch.Kind && effect.Resource.Kind == plan.Dynamic:
			s.checkAnyOrigin(&list, span)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.bindings.KV)) {
		if store := s.bindings.KV[name]; !isStoreName(store) {
			list.Errorf(diag.FastlyStoreRequired, diag.Span{}, "fastly.bindings.kv gives the store %q the name %q, which Fastly does not take.", name, store).Hint =
				"Use letters, digits, dashes, underscores and dots."
		}
	}
	if name := strings.ToLower(s.bindings.LogEndpoint); name == "stdout" || name == "stderr" || strings.HasPrefix(name, "fst_managed_") {
		list.Errorf(diag.ProviderCapabilityUnsupported, diag.Span{}, "Fastly reserves the log endpoint %q.", s.bindings.LogEndpoint).Hint =
			"Leave out fastly.bindings.logEndpoint to log to stdout."
	}
	return list
}

func (s *service) checkOrigin(list *diag.List, origin string, span diag.Span) {
	if s.bindings.Backends[origin] == "" {
		_, authority, _ := strings.Cut(origin, "://")
		list.Errorf(diag.FastlyBackendRequired, span, "The origin %s has no Fastly backend.", origin).Hint =
			add(fmt.Sprintf("backends: { '%s': '%s' }", origin, plainName(authority, '_')))
	}
}

// checkAnyOrigin is for a fetch whose origin only run time shows.
func (s *service) checkAnyOrigin(list *diag.List, span diag.Span) {
	for _, origin := range s.profile.Origins {
		s.checkOrigin(list, origin, span)
	}
	if s.profile.Origins == nil && len(s.bindings.Backends) == 0 {
		list.Errorf(diag.FastlyBackendRequired, span, "This fetch has its origin only at run time, and the service has no backend.").Hint =
			add("backends: { 'https://api.example.com': 'api' } or dynamicBackends: true")
	}
}

func add(line string) string { return "Add " + line + " to the profile's fastly.bindings." }

// plainName puts other in place of all but ASCII letters and digits.
func plainName(text string, other rune) string {
	return strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			return c
		}
		return other
	}, text)
}

func isStoreName(name string) bool {
	return strings.Trim(name, ".") != "" && plainName(name, '_') == strings.NewReplacer("-", "_", ".", "_").Replace(name)
}
