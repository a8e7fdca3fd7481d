// Package node is the provider whose builds run on plain Node, on either target.
package node

import (
	"context"
	"slices"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/host/kv"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/javascript"
	"pulse/internal/provider/javascript/bridge"
)

// ServerFile is the file of a build that Node runs or requires.
const ServerFile = "server.cjs"

const packageJSON = `{
  "private": true,
  "type": "commonjs",
  "main": "server.cjs",
  "scripts": { "start": "node server.cjs" },
  "engines": { "node": ">=20" }
}
`

// Provider implements provider.Provider.
type Provider struct{}

// Lower refuses nothing: this host has every capability, and needs no bindings.
func (Provider) Lower(program *compiler.Program) (*provider.Lowering, diag.List) {
	return provider.MapOperations(program, provider.DirectBinding), nil
}

// Build gives server.cjs, and beside it the asset stores and the portable module or the bundled app.
func (Provider) Build(program *compiler.Program) ([]provider.File, error) {
	assets, folders, err := provider.AssetFiles(program.Project)
	if err != nil {
		return nil, err
	}
	files, err := serverFiles(program, folders)
	return append(files, assets...), err
}

// serverFiles gives a build's code, which finds each asset store in the given folder.
func serverFiles(program *compiler.Program, assetFolders map[string]string) ([]provider.File, error) {
	buildApp := portableModule
	target := program.Project.Profile.Target
	if target == project.TargetJavaScript {
		buildApp = bundledApp
	}
	app, err := buildApp(program)
	if err != nil {
		return nil, err
	}
	modules := javascript.Settings(program)
	modules["redis-script"] = javascript.Data(kv.RedisScript)
	modules["asset-folders"] = javascript.Data(javascript.Pairs(assetFolders))
	server, err := javascript.Bundle{Entry: "node/main-" + string(target) + ".ts", Output: ServerFile, Modules: modules}.Build()
	return slices.Concat(app, server, []provider.File{{Path: "package.json", Data: []byte(packageJSON)}}), err
}

func portableModule(program *compiler.Program) ([]provider.File, error) {
	module, err := program.Portable()
	if err != nil {
		return nil, err
	}
	return []provider.File{{Path: provider.PortableModuleFile, Data: module.Binary}}, nil
}

func bundledApp(program *compiler.Program) ([]provider.File, error) {
	modules, err := javascript.App(program, javascript.Node)
	if err != nil {
		return nil, err
	}
	return javascript.Bundle{Entry: "node/app.ts", Output: "app.cjs", Modules: modules, SourceMap: true}.Build()
}

// Start runs the build in the node on PATH, with the asset folders of the project itself.
func (Provider) Start(ctx context.Context, program *compiler.Program) (host.App, error) {
	files, err := serverFiles(program, provider.AssetFolders(program.Project))
	if err != nil {
		return nil, err
	}
	main, err := javascript.Bundle{Entry: "bridge/main-node.ts", Output: bridge.MainFile}.Build()
	if err != nil {
		return nil, err
	}
	return bridge.Start(ctx, program.Project.Root, append(files, main...))
}

// Support reports on the JavaScript target of this host for a program.
func (Provider) Support(program *compiler.Program) *javascript.Support {
	return javascript.Assess(program, javascript.Target{
		Host: project.HostNode, Engine: "node", Output: "commonjs-package",
		Sources: []string{"node/main-javascript.ts", "node/app.ts", "bridge/main-node.ts"}, NodeModules: true,
	})
}
