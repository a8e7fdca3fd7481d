// Package fastly is the provider for Fastly Compute, on both targets.
package fastly

import (
	"context"
	"maps"
	"path"
	"slices"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/fastly/assetstore"
	"pulse/internal/provider/fastly/compute"
	"pulse/internal/provider/fastly/jscompute"
	"pulse/internal/provider/javascript"
)

// The files of a build.
const (
	ManifestFile = "fastly.toml"
	ModuleFile   = "bin/main.wasm"
	textFile     = "bin/main.wat"
)

// Provider implements provider.Provider.
type Provider struct{}

func isJavaScript(program *compiler.Program) bool {
	return program.Project.Profile.Target == project.TargetJavaScript
}

// Lower refuses each origin, store and capability that the service would lack.
func (Provider) Lower(program *compiler.Program) (*provider.Lowering, diag.List) {
	s := serviceOf(program)
	findings := s.check()
	if isJavaScript(program) {
		findings.Add(jscompute.Check(program)...)
	}
	return provider.MapOperations(program, s.bindingOf), findings
}

// Build gives fastly.toml and the assets to upload, with the module and its archive or else the JavaScript closure.
func (Provider) Build(program *compiler.Program) ([]provider.File, error) {
	s := serviceOf(program)
	folders, err := s.folders()
	if err != nil {
		return nil, err
	}
	uploads := assetstore.Uploads(folders)
	described, err := s.manifest(uploads)
	if err != nil {
		return nil, err
	}
	manifest := provider.File{Path: ManifestFile, Data: described}
	files := []provider.File{manifest}
	for _, store := range slices.Sorted(maps.Keys(uploads)) {
		for _, key := range slices.Sorted(maps.Keys(uploads[store])) {
			files = append(files, provider.File{Path: uploadPath(store, key), Data: uploads[store][key]})
		}
	}
	if isJavaScript(program) {
		closure, err := jscompute.Build(s.program, s.forJavaScript(folders))
		return append(files, closure...), err
	}
	linked, err := s.link(folders)
	if err != nil {
		return nil, err
	}
	module := provider.File{Path: ModuleFile, Data: linked.Binary}
	packed, err := archive(s.name(), manifest, module)
	return append(files, module, packed, provider.File{Path: textFile, Data: []byte(linked.WAT())}), err
}

func (s *service) forJavaScript(folders []assetstore.Store) jscompute.Service {
	return jscompute.Service{FastlyBindings: *s.bindings, FanoutBackend: s.fanoutBackend(), Folders: folders}
}

func uploadPath(store, key string) string { return path.Join("kv", store, key) }

// Start runs the module that Build gives on the built-in host, or else the closure in Node.
func (Provider) Start(ctx context.Context, program *compiler.Program) (host.App, error) {
	s := serviceOf(program)
	folders, err := s.folders()
	if err != nil {
		return nil, err
	}
	if isJavaScript(program) {
		return jscompute.Start(ctx, s.program, s.forJavaScript(folders))
	}
	linked, err := s.link(folders)
	if err != nil {
		return nil, err
	}
	app, err := compute.Start(ctx, linked.Binary, compute.Service{FastlyBindings: *s.bindings, Uploads: assetstore.Uploads(folders)})
	if err != nil {
		return nil, err
	}
	return app, nil
}

// Support reports on the JavaScript target.
func (Provider) Support(program *compiler.Program) *javascript.Support {
	return jscompute.Support(program)
}
