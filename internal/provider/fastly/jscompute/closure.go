// Package jscompute is the JavaScript target on Fastly: a closure for Fastly's js-compute, a local run of it in
// Node, and the gate that compiles it for release.
package jscompute

import (
	_ "embed"
	"maps"
	"slices"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/javascript"
)

// The files of a closure, beside its fastly.toml.
const (
	SourceFile  = "src/index.js"
	PackageFile = "package.json"
	LockFile    = "package-lock.json"
)

// BuildScript is the command that compiles a closure to ArtifactFile, for `scripts.build` in fastly.toml.
const BuildScript = "npm ci && npm run build"

var (
	//go:embed toolchain/package.json
	packageJSON []byte
	//go:embed toolchain/package-lock.json
	lockJSON []byte
)

// refused are the capabilities that need a key's generation, which js-compute does not show.
var refused = []string{plan.KVGetVersioned.Capability, plan.KVCompareAndSwap.Capability}

// Check refuses the capabilities and the imports that js-compute lacks. The bindings are the caller's to check.
func Check(program *compiler.Program) (list diag.List) {
	for _, effect := range program.Plan.Effects {
		if slices.Contains(refused, effect.Capability) {
			list.Errorf(diag.ProviderCapabilityUnsupported, effect.Position.Span,
				"Fastly's JavaScript SDK shows no generations, so it cannot run %s.", effect.Operation).Hint =
				"Use insertIfAbsent, or the target 'native', which has generations on Fastly."
		}
	}
	for _, imported := range program.Imports {
		if javascript.IsNodeModule(imported.Specifier) {
			list.Errorf(diag.ProviderCapabilityUnsupported, imported.Position.Span, "Fastly has no module %q.", imported.Specifier).Hint =
				"Use a package that needs only web APIs, or the host 'node'."
		}
	}
	return list
}

// Build gives the closure but for fastly.toml: one ES module, the assets that it includes, and the pinned tools that compile it.
func Build(program *compiler.Program, service Service) ([]provider.File, error) {
	source, err := bundle(program, service)
	source = append(source, service.assetFiles(embeddedFolder, false)...)
	return append(source, provider.File{Path: PackageFile, Data: packageJSON}, provider.File{Path: LockFile, Data: lockJSON}), err
}

func bundle(program *compiler.Program, service Service) ([]provider.File, error) {
	modules, err := javascript.App(program, javascript.Fastly)
	if err != nil {
		return nil, err
	}
	maps.Copy(modules, service.module())
	return javascript.Bundle{Entry: "fastly/main.ts", Output: SourceFile, Platform: javascript.Fastly, Modules: modules, SourceMap: true}.Build()
}

// Support reports on this target for a program.
func Support(program *compiler.Program) *javascript.Support {
	pins, err := readPins(packageJSON, lockJSON)
	return javascript.Assess(program, javascript.Target{
		Host: project.HostFastly, Engine: "js-compute", Output: "esm-closure", Pins: pins, Refused: refused,
		Sources: []string{"fastly/main.ts", "bridge/main-fastly.ts"},
	}, javascript.Gate{ID: "toolchain-pinned", Scope: javascript.FullScope, Satisfied: err == nil})
}
