package javascript

import (
	"path/filepath"
	"regexp"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/compiler"
	"pulse/internal/lower"
)

// respell gives the bundler the files that have respellings, with those made. Every line keeps its number.
func respell(program *compiler.Program) esbuild.Plugin {
	return esbuild.Plugin{Name: "respell", Setup: func(build esbuild.PluginBuild) {
		texts := map[string]string{}
		lastFirst := func(a, b lower.Respelling) int { return b.Span.Start - a.Span.Start }
		for _, respelling := range slices.SortedFunc(slices.Values(program.Respellings), lastFirst) {
			span := respelling.Span
			// The bundler knows a file by its real path. If there is none, it reports the file as missing.
			file, _ := filepath.EvalSymlinks(program.Project.Path(span.Source.Path))
			text, begun := texts[file]
			if !begun {
				text = span.Source.Text
				build.OnLoad(esbuild.OnLoadOptions{Filter: "^" + regexp.QuoteMeta(file) + "$"}, func(esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
					return esbuild.OnLoadResult{Contents: new(texts[file]), Loader: esbuild.LoaderDefault}, nil
				})
			}
			texts[file] = text[:span.Start] + respelling.Text + text[span.End:]
		}
	}}
}
