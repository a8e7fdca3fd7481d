package script

import (
	"path"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/packages"
)

const embeddedNamespace = "pulse"

// servePackages resolves the imports of Pulse's own packages to the sources in this binary, so that a
// harness may import a file that also builds a router or a registry.
func servePackages(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: "^@pulse-compute/"}, func(imported esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		if entry, ok := packages.Entry(imported.Path); ok {
			return esbuild.OnResolveResult{Path: entry, Namespace: embeddedNamespace}, nil
		}
		return esbuild.OnResolveResult{Errors: []esbuild.Message{{Text: "Pulse has no package " + imported.Path}}}, nil
	})
	build.OnResolve(esbuild.OnResolveOptions{Filter: `^\.`, Namespace: embeddedNamespace}, func(imported esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		return esbuild.OnResolveResult{Path: path.Join(path.Dir(imported.Importer), imported.Path), Namespace: embeddedNamespace}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Namespace: embeddedNamespace, Filter: "."}, func(file esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		source, err := packages.Sources.ReadFile(file.Path)
		return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderTS}, err
	})
}
