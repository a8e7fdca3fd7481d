// Package inspect reports what the compiler and the provider make of a project: as data, as text and as a page.
package inspect

import (
	"slices"

	"pulse/internal/diag"
	"pulse/internal/pipeline"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/javascript"
	"pulse/internal/schema"
	"pulse/internal/script"
	"pulse/internal/wasm"
)

// Report is the result of `pulse inspect`.
type Report struct {
	Status   string    `json:"status"`
	Project  Project   `json:"project"`
	Provider Provider  `json:"provider"`
	Compiler Compiler  `json:"compiler"`
	Warnings diag.List `json:"warnings"`

	// Files lists the absolute path of each file that was read.
	Files []string `json:"-"`
	// module is nil when the native target refuses the project.
	module *wasm.Program
}

// Project is the part of the config that was used.
type Project struct {
	Profile    string                      `json:"profile"`
	Provider   project.Host                `json:"provider"`
	Target     project.Target              `json:"target"`
	Entry      string                      `json:"entry"`
	Schema     string                      `json:"schema,omitempty"`
	Tests      string                      `json:"tests,omitempty"`
	OutDir     string                      `json:"outDir"`
	Strict     bool                        `json:"strict"`
	Reporting  string                      `json:"reporting"`
	Limits     project.Limits              `json:"limits"`
	References map[string]script.Reference `json:"references"`
}

// Provider describes the selected mode.
type Provider struct {
	ID     project.Host   `json:"id"`
	Target project.Target `json:"target"`
	Engine string         `json:"engine,omitempty"`
	// TargetSupport is null on the native target.
	TargetSupport *javascript.Support `json:"targetSupport"`
	// Diagnostics says why a JavaScript profile is blocked.
	Diagnostics diag.List `json:"diagnostics,omitempty"`
}

// Compiler is the plan, less its code.
type Compiler struct {
	Version                  string              `json:"version"`
	Capabilities             []string            `json:"capabilities"`
	EffectCount              int                 `json:"effectCount"`
	ContinuationCount        int                 `json:"continuationCount"`
	GroupedContinuationCount int                 `json:"groupedContinuationCount"`
	OpaqueReturnCount        int                 `json:"opaqueReturnCount"`
	Effects                  []plan.Effect       `json:"effects"`
	Continuations            []plan.Continuation `json:"continuations"`
	Routing                  Routing             `json:"routing"`
	Schemas                  *schema.Registry    `json:"schemas"`
	// Packages names the packages whose own lowering ran.
	Packages         []string           `json:"packages"`
	ProviderLowering *provider.Lowering `json:"providerLowering"`
	Native           Native             `json:"native"`
}

// Routing lists the entries in the order in which a request meets them.
type Routing struct {
	Entries   []plan.Entry `json:"entries"`
	Routes    []Route      `json:"routes"`
	Semantics Semantics    `json:"semantics"`
}

// Route is a method and a pattern, which one or more entries handle.
type Route struct {
	Method string   `json:"method"`
	Path   string   `json:"path"`
	Params []string `json:"params"`
}

// Semantics states the rules by which every router runs.
type Semantics struct {
	NextIsTerminal         bool `json:"nextIsTerminal"`
	OnionResume            bool `json:"onionResume"`
	NormalExhaustionStatus int  `json:"normalExhaustionStatus"`
	ErrorExhaustionStatus  int  `json:"errorExhaustionStatus"`
}

// Native describes the portable module that `pulse compile` would write.
type Native struct {
	Status            string      `json:"status"`
	PlanHash          *string     `json:"planHash"`
	Bytes             int         `json:"bytes,omitempty"`
	Imports           []wasm.Port `json:"imports"`
	Exports           []wasm.Port `json:"exports"`
	AutomaticFallback bool        `json:"automaticFallback"`
	// Diagnostics says why the module is unavailable.
	Diagnostics diag.List `json:"diagnostics,omitempty"`
}

// Inspect compiles the project. A missing binding is an error, but a capability that a JavaScript
// target refuses is a finding of the report.
func Inspect(p *project.Project) (*Report, error) {
	c, err := pipeline.Compile(p)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(c.Unbound, func(d diag.Diagnostic) bool { return d.Code != diag.ProviderCapabilityUnsupported }) ||
		len(c.Unbound) > 0 && p.Profile.Target == project.TargetNative {
		return nil, c.Unbound.Err()
	}
	profile := p.Profile
	report := &Report{
		Status: "ok",
		Project: Project{
			Profile: profile.Name, Provider: profile.Host, Target: profile.Target, OutDir: profile.OutDir,
			Entry: p.Settings.Entry, Schema: p.Settings.Schema, Tests: p.Settings.Tests, Strict: p.Settings.Strict,
			Reporting: profile.Reporting.String(), Limits: profile.Limits, References: profile.References,
		},
		Provider: Provider{ID: profile.Host, Target: profile.Target, Engine: c.Mode.Engine, TargetSupport: c.Support(), Diagnostics: c.Unbound},
		Compiler: describePlan(c.Program.Plan),
		Warnings: c.Warnings, Files: c.Files,
	}
	report.Compiler.ProviderLowering = c.Lowering
	report.Compiler.Native = Native{Status: "unavailable-for-project", Imports: []wasm.Port{}, Exports: []wasm.Port{}}
	if report.module, err = c.Program.Portable(); err == nil {
		report.Compiler.Native = Native{
			Status: "available", PlanHash: new(c.PlanHash()), Bytes: len(report.module.Binary),
			Imports: report.module.Imports(), Exports: report.module.Exports(),
		}
	} else if profile.Target == project.TargetNative {
		return nil, err
	} else {
		report.Compiler.Native.Diagnostics = diag.From(err).Diagnostics
	}
	return report, nil
}

func describePlan(p *plan.Plan) Compiler {
	described := Compiler{
		Version: plan.CompilerVersion, Capabilities: orEmpty(p.Capabilities), Schemas: p.Schemas, Packages: orEmpty(p.Packages),
		EffectCount: len(p.Effects), Effects: orEmpty(p.Effects),
		ContinuationCount: len(p.Continuations), Continuations: orEmpty(p.Continuations),
		Routing: Routing{
			Entries: orEmpty(p.Entries), Routes: []Route{},
			Semantics: Semantics{NextIsTerminal: true, NormalExhaustionStatus: 404, ErrorExhaustionStatus: 500},
		},
	}
	for _, continuation := range p.Continuations {
		if continuation.Grouped() {
			described.GroupedContinuationCount++
		} else if continuation.Kind == plan.OpaqueFetchReturn {
			described.OpaqueReturnCount++
		}
	}
	listed := map[[2]string]bool{}
	for _, entry := range p.Entries {
		if key := [2]string{entry.Method, entry.Path}; entry.Kind == plan.Route && !listed[key] {
			listed[key] = true
			described.Routing.Routes = append(described.Routing.Routes, Route{entry.Method, entry.Path, orEmpty(entry.Params)})
		}
	}
	return described
}

// orEmpty keeps a list from being written as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
