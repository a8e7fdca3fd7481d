package script

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/diag"
	"pulse/internal/sourcetext"
)

func (m *Module) bundle() (string, bool) {
	entry := filepath.Join(m.options.Root, m.options.Path)
	m.result.Files = []string{entry}
	built := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir:  m.options.Root,
		EntryPoints:    []string{EntryPoint(m.options.Path)},
		Outfile:        bundleName,
		Bundle:         true,
		Plugins:        []esbuild.Plugin{{Name: embeddedNamespace, Setup: servePackages}, {Name: "check", Setup: m.checkFiles}},
		Format:         esbuild.FormatCommonJS,
		Platform:       esbuild.PlatformNeutral,
		MainFields:     []string{"module", "main"},
		Target:         esbuild.ES2020,
		Sourcemap:      esbuild.SourceMapInline,
		SourcesContent: esbuild.SourcesContentExclude,
		Metafile:       true,
	})
	if len(m.result.Diagnostics) > 0 {
		return "", false
	}
	for _, message := range built.Errors {
		m.reportBundleError(message)
	}
	var metafile struct{ Inputs map[string]struct{} }
	if len(built.Errors) > 0 || json.Unmarshal([]byte(built.Metafile), &metafile) != nil {
		return "", false
	}
	for input := range metafile.Inputs {
		if path := filepath.Join(m.options.Root, input); path != entry && !strings.HasPrefix(input, embeddedNamespace+":") {
			m.result.Files = append(m.result.Files, path)
		}
	}
	return string(built.OutputFiles[0].Contents), true
}

// EntryPoint names a project's file to esbuild. The project's own path stays out of it, since esbuild takes
// a star there for a pattern, and lets other characters change the names in its output.
func EntryPoint(path string) string { return "./" + path }

// checkFiles keeps from esbuild the files that it would misread, or overflow its stack on.
func (m *Module) checkFiles(build esbuild.PluginBuild) {
	var mutex sync.Mutex
	build.OnLoad(esbuild.OnLoadOptions{Filter: `\.([cm]?[jt]sx?|json)$`, Namespace: "file"}, func(file esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		path, err := filepath.Rel(m.options.Root, file.Path)
		mutex.Lock()
		defer mutex.Unlock()
		if err != nil || sourcetext.Check(readSource(m.options.Root, path), m.options.Code, &m.result.Diagnostics) {
			return esbuild.OnLoadResult{}, nil
		}
		m.result.Files = append(m.result.Files, file.Path)
		return esbuild.OnLoadResult{Contents: new(""), Loader: esbuild.LoaderEmpty}, nil
	})
}

func (m *Module) reportBundleError(message esbuild.Message) {
	span := BundlerSpan(m.options.Root, message.Location)
	if span.Source != nil {
		m.result.Files = append(m.result.Files, filepath.Join(m.options.Root, span.Source.Path))
		if !sourcetext.Check(span.Source, m.options.Code, &m.result.Diagnostics) {
			return
		}
	}
	found := m.result.Diagnostics.Errorf(m.options.Code, span, "%s.", strings.TrimSuffix(message.Text, "."))
	if span.Source != nil && filepath.Ext(span.Source.Path) == ".json" {
		found.Hint = "Correct " + span.Source.Path + ", which is read along with " + m.options.Path + "."
	}
}

// BundlerSpan converts the location of one of esbuild's messages, which may be nil, in a build that ran in root.
func BundlerSpan(root string, at *esbuild.Location) diag.Span {
	if at == nil {
		return diag.Span{}
	}
	source := readSource(root, at.File)
	start := source.LineStart(at.Line) + at.Column
	if at.Line == 1 {
		start = at.Column // esbuild counts a byte order mark as part of the first line
	}
	return diag.Span{Source: source, Start: start, End: start + at.Length}
}

func readSource(root, path string) *diag.Source {
	text, _ := os.ReadFile(filepath.Join(root, path)) // the bundler reports a file that cannot be read
	return &diag.Source{Path: filepath.ToSlash(path), Text: string(text)}
}
