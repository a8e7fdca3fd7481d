// Package javascript holds what the providers that run JavaScript share: bundling the TypeScript in
// pulse/packages with an app, the generated schema codecs, and the report of target support.
package javascript

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/provider"
	"pulse/internal/script"
	"pulse/internal/sourcetext"
	"pulse/packages"
)

const (
	namespace = "pulse"
	// embeddedPrefix starts the import of a file in packages.Sources, or of one of a bundle's Modules.
	embeddedPrefix = namespace + ":"
	// sourceRoot marks, in a stack trace, the frames that a source map has placed.
	sourceRoot = "app:///"
)

// Platform is the engine that a bundle is for.
type Platform int

// The platforms. Node gets CommonJS, and Fastly an ES module.
const (
	Node Platform = iota
	Fastly
)

// Modules holds the JavaScript of the modules that a build supplies, by the name after `pulse:`.
type Modules map[string]string

// Data is a module whose default export is a value.
func Data(value any) string { return "export default " + literal(value) }

// Pairs stands in for an object, in which a name such as __proto__ would mean something.
func Pairs(names map[string]string) [][2]string {
	list := make([][2]string, 0, len(names))
	for name, bound := range names {
		list = append(list, [2]string{name, bound})
	}
	slices.SortFunc(list, func(a, b [2]string) int { return cmp.Compare(a[0], b[0]) })
	return list
}

// Bundle is one output file.
type Bundle struct {
	// Entry is a path in packages.Sources, and Output one in the build.
	Entry, Output string
	Platform      Platform
	Modules       Modules
	// SourceMap adds a file named as Output with .map after it.
	SourceMap bool
}

// Settings gives the module `pulse:settings` of a program.
func Settings(program *compiler.Program) Modules {
	compiled := program.Plan.Settings
	return Modules{"settings": Data(struct {
		Reporting   int               `json:"reporting"`
		Strict      bool              `json:"strict"`
		RequireJSON bool              `json:"requireJson"`
		SchemaBytes int               `json:"schemaBytes"`
		BodyBytes   int               `json:"bodyBytes"`
		DurationMs  int               `json:"durationMs"`
		Origins     []string          `json:"origins"`
		Packages    map[string]string `json:"packages"`
		provider.Needs
	}{
		compiled.Reporting, compiled.Strict, compiled.RequireJSON, compiled.SchemaBytes, compiled.BodyBytes,
		program.Project.Profile.Limits.DurationMs, compiled.Origins, compiled.Packages, provider.NeedsOf(program),
	})}
}

// App gives Settings, and the modules `pulse:entry` and `pulse:schemas`. The app is bundled in a pass of its
// own, because its functions and classes must keep their names, and that would slow the runtime's closures.
func App(program *compiler.Program, platform Platform) (Modules, error) {
	root := program.Project.Root
	options := platform.options(root)
	options.EntryPoints = []string{script.EntryPoint(program.Project.Settings.Entry)}
	options.Outfile = "app.js"
	options.Format = esbuild.FormatESModule
	options.Plugins = []esbuild.Plugin{{Name: namespace, Setup: leavePackages}, respell(program)}
	options.KeepNames = true
	// With `"sideEffects": false` in package.json, the bundler would drop a file that only registers routes.
	options.IgnoreAnnotations = true
	options.Sourcemap = esbuild.SourceMapInline
	built := esbuild.Build(options)
	if len(built.Errors) > 0 {
		return nil, appErrors(root, built.Errors).Err()
	}
	modules := Modules{"entry": string(built.OutputFiles[0].Contents), "schemas": codecs(program.Plan.Schemas)}
	maps.Copy(modules, Settings(program))
	return modules, nil
}

// leavePackages leaves the imports of Pulse's own packages for the pass that bundles the runtime.
func leavePackages(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: "^@pulse-compute/"}, func(imported esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		_, isOwn := packages.Entry(imported.Path)
		return esbuild.OnResolveResult{External: isOwn}, nil
	})
}

func appErrors(root string, messages []esbuild.Message) (list diag.List) {
	for _, message := range messages {
		code, hint := diag.SyntaxError, ""
		if strings.HasPrefix(message.Text, "Could not resolve") {
			code, hint = diag.ImportUnresolved, "Install the package with npm. On Fastly, it cannot import Node's own modules."
		}
		if span := script.BundlerSpan(root, message.Location); span.Source == nil || sourcetext.Check(span.Source, code, &list) {
			list.Errorf(code, span, "%s.", strings.TrimSuffix(message.Text, ".")).Hint = hint
		}
	}
	return list
}

func (p Platform) options(root string) esbuild.BuildOptions {
	options := esbuild.BuildOptions{
		AbsWorkingDir:  root,
		Bundle:         true,
		Target:         esbuild.ES2023,
		Charset:        esbuild.CharsetUTF8,
		SourcesContent: esbuild.SourcesContentExclude,
		Platform:       esbuild.PlatformNode,
		Format:         esbuild.FormatCommonJS,
	}
	if p == Fastly {
		options.Platform, options.Format = esbuild.PlatformBrowser, esbuild.FormatESModule
		options.Conditions = []string{"fastly", "worker", "module"}
		options.External = []string{"fastly:*"}
		options.Define = map[string]string{"process.env.NODE_ENV": `"production"`}
	}
	return options
}

// Build bundles. The result depends on nothing outside the Bundle.
func (b Bundle) Build() ([]provider.File, error) {
	options := b.Platform.options(os.TempDir())
	options.EntryPoints = []string{embeddedPrefix + b.Entry}
	options.Outfile = path.Base(b.Output)
	options.TsconfigRaw = "{}"
	options.Plugins = []esbuild.Plugin{{Name: namespace, Setup: b.serveModules}}
	if b.Platform == Node {
		options.Banner = map[string]string{"js": `"use strict";`} // as the modules were
	}
	if b.SourceMap {
		options.Sourcemap, options.SourceRoot = esbuild.SourceMapLinked, sourceRoot
	}
	built := esbuild.Build(options)
	if len(built.Errors) > 0 {
		return nil, diag.Errorf(diag.SyntaxError, "%s cannot be bundled: %s.", b.Output, built.Errors[0].Text)
	}
	files := make([]provider.File, len(built.OutputFiles))
	for i, file := range built.OutputFiles {
		files[i] = provider.File{Path: b.Output, Data: file.Contents}
		if path.Ext(file.Path) == ".map" {
			files[i].Path += ".map"
		}
	}
	return files, nil
}

// serveModules resolves every import, so that this pass never looks at the disk. The app's pass has left
// only those that are for the engine to load.
func (b Bundle) serveModules(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(imported esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		name, embedded := strings.CutPrefix(imported.Path, embeddedPrefix)
		if entry, isPackage := packages.Entry(imported.Path); isPackage {
			name, embedded = entry, true
		} else if strings.HasPrefix(name, ".") && path.Ext(name) == ".ts" {
			name, embedded = path.Join(path.Dir(imported.Importer), name), true
		}
		if !embedded {
			return esbuild.OnResolveResult{External: true}, nil
		}
		return esbuild.OnResolveResult{Path: name, Namespace: namespace}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: namespace}, func(file esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		if text, supplied := b.Modules[file.Path]; supplied {
			return esbuild.OnLoadResult{Contents: &text, Loader: esbuild.LoaderJS}, nil
		}
		source, err := packages.Sources.ReadFile(file.Path)
		return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderTS}, err
	})
}
