package script

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"pulse/internal/diag"
)

func (m *Module) bundle() (string, bool) {
	entry := filepath.Join(m.options.Root, m.options.Path)
	m.result.Files = []string{entry}
	built := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir:  m.options.Root,
		EntryPoints:    []string{entry},
		Outfile:        bundleName,
		Bundle:         true,
		Plugins:        []esbuild.Plugin{{Name: embeddedNamespace, Setup: servePackages}},
		Format:         esbuild.FormatCommonJS,
		Platform:       esbuild.PlatformNeutral,
		MainFields:     []string{"module", "main"},
		Target:         esbuild.ES2020,
		Sourcemap:      esbuild.SourceMapInline,
		SourcesContent: esbuild.SourcesContentExclude,
		Metafile:       true,
	})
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

func (m *Module) reportBundleError(message esbuild.Message) {
	span := BundlerSpan(m.options.Root, message.Location)
	if span.Source != nil {
		m.result.Files = append(m.result.Files, filepath.Join(m.options.Root, span.Source.Path))
		if span.Source.IsUTF16() {
			m.result.Diagnostics.Add(span.Source.UTF16Error(m.options.Code))
			return
		}
	}
	m.result.Diagnostics.Errorf(m.options.Code, span, "%s.", strings.TrimSuffix(message.Text, "."))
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
