// Package standalone is the provider whose builds `pulse serve` runs.
package standalone

import (
	"context"
	"encoding/json"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/provider"
	"pulse/internal/provider/standalone/engine"
)

// Provider implements provider.Provider.
type Provider struct{}

// Lower refuses nothing: this host has every capability, and needs no bindings.
func (Provider) Lower(program *compiler.Program) (*provider.Lowering, diag.List) {
	return provider.MapOperations(program, provider.DirectBinding), nil
}

// Build gives the portable module, the asset stores, and the manifest by which Load finds them.
func (Provider) Build(program *compiler.Program) ([]provider.File, error) {
	module, err := program.Portable()
	if err != nil {
		return nil, err
	}
	files, folders, err := provider.AssetFiles(program.Project)
	if err != nil {
		return nil, err
	}
	described, err := json.MarshalIndent(manifest{
		Version: manifestVersion, Needs: provider.NeedsOf(program), Limits: program.Project.Profile.Limits, Assets: folders,
	}, "", "  ")
	return append(files,
		provider.File{Path: provider.PortableModuleFile, Data: module.Binary},
		provider.File{Path: manifestFile, Data: append(described, '\n')},
	), err
}

// Start runs the portable module in this process, with the asset folders of the project itself.
func (Provider) Start(ctx context.Context, program *compiler.Program) (host.App, error) {
	module, err := program.Portable()
	if err != nil {
		return nil, err
	}
	app, err := engine.Start(ctx, module.Binary, engine.Options{
		Assets: provider.AssetFolders(program.Project), RequestMemory: program.Project.Profile.Limits.MemoryBytes,
	})
	if err != nil {
		return nil, err
	}
	return app, nil
}
