// Package compiler takes a project to a plan, and the plan to a module.
package compiler

import (
	"slices"
	"sync"

	"pulse/internal/codegen"
	"pulse/internal/diag"
	"pulse/internal/facade"
	"pulse/internal/facade/release"
	"pulse/internal/guest"
	"pulse/internal/lower"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/schema"
	"pulse/internal/typescript"
	"pulse/internal/wasm"
	"pulse/packages"
)

// Program is a compiled project.
type Program struct {
	Project *project.Project
	Plan    *plan.Plan
	// Files lists the absolute path of each file that was read.
	Files    []string
	Warnings diag.List
	// NativeRefusals says, on a JavaScript target, why the native one cannot take the app.
	NativeRefusals diag.List
	// Unbound says what the profile lacks for the calls of packages. It stops a build, as a provider's refusal does.
	Unbound diag.List
	Imports []Import
	// Respellings must be made in the source before it is bundled as JavaScript.
	Respellings []lower.Respelling

	portable func() (*wasm.Program, error)
}

// Import is an import of an npm package or a node: module.
type Import struct {
	Specifier string
	Found     bool
	Position  plan.Position
}

// Compile takes a project to its plan. With an error, only the program's Files is of use.
func Compile(p *project.Project) (*Program, error) { return CompileWith(p, release.Set()) }

// CompileWith is Compile with a set of packages in place of this release's.
func CompileWith(p *project.Project, set facade.Set) (*Program, error) {
	program := &Program{Project: p}
	program.portable = sync.OnceValues(func() (*wasm.Program, error) { return program.Link(AddPortableABI) })

	var schemas typescript.Schemas
	var reading sync.WaitGroup
	if p.Settings.Schema != "" {
		reading.Go(func() {
			schemas = typescript.ReadSchemas(typescript.Options{Root: p.Root, Entry: p.Settings.Schema}, packages.Types(""))
		})
	}
	source := typescript.Load(typescript.Options{
		Root: p.Root, Entry: p.Settings.Entry,
		Packages: set.Sources, PackageEntry: set.Entry, Intrinsics: packages.Intrinsics,
	})
	reading.Wait()
	program.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(source.Files, schemas.Files))))
	found := slices.Concat(source.Diagnostics, schemas.Diagnostics)
	if err := found.Err(); err != nil {
		return program, err
	}

	lowerers, untrusted := set.Load(source.Program, p.Profile)
	if err := untrusted.Err(); err != nil {
		return program, err
	}
	lowered := lower.Lower(source.Program, lower.Options{Settings: settings(p, schemas.Registry), Schemas: schemas.Registry, Packages: lowerers})
	found.Add(lowered.Refusals...)
	if p.Profile.Target == project.TargetNative {
		found.Add(lowered.NativeRefusals...)
		found.Add(lowered.NativeWarnings...)
	}
	if err := found.Err(); err != nil {
		return program, err
	}
	program.Plan, program.Warnings, program.NativeRefusals = lowered.Plan, found, lowered.NativeRefusals
	program.Unbound, program.Respellings = lowered.Unbound, lowered.Respellings
	for _, imported := range source.Program.Imports {
		if !imported.Own {
			program.Imports = append(program.Imports, Import{imported.Specifier, imported.Found, plan.At(imported.Span)})
		}
	}
	return program, nil
}

func settings(p *project.Project, schemas *schema.Registry) plan.Settings {
	profile := p.Profile
	return plan.Settings{
		Reporting:   int(profile.Reporting),
		Strict:      p.Settings.Strict && len(schemas.SchemaIDs()) > 0,
		RequireJSON: profile.Schemas.ContentTypePolicy == project.RequireJSON,
		SchemaBytes: profile.Schemas.MaxBytes,
		BodyBytes:   profile.Limits.BodyBytes,
		MemoryBytes: profile.Limits.MemoryBytes,
		Steps:       profile.Limits.Steps,
		Origins:     profile.Origins,
	}
}

// Link makes a module of the app and an adapter, which adds a provider's exports and imports.
// It fails when the native target refuses the app.
func (p *Program) Link(adapt func(*wasm.Module)) (*wasm.Program, error) {
	if err := p.NativeRefusals.Err(); err != nil {
		return nil, err
	}
	if err := p.Plan.Code.Validate(); err != nil {
		return nil, diag.Errorf(diag.Internal, "The plan is not valid: %w.", err)
	}
	module := codegen.Generate(p.Plan)
	adapt(module)
	return module.Link()
}

// Portable returns the module for the portable ABI.
func (p *Program) Portable() (*wasm.Program, error) { return p.portable() }

// AddPortableABI is the adapter that Portable links with.
func AddPortableABI(module *wasm.Module) {
	module.Alias("web.log", "portable.Log")
	module.Alias("js.hostTick", "portable.Tick")
	module.Set("sha256.OnHost", true)
	for _, export := range guest.Exports("portable") {
		module.Export(export.Name, export.Symbol)
	}
}
