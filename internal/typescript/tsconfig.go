package typescript

import (
	"iter"
	"path"
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
)

// The compiler's codes for findings that change how a tsconfig is read. The rest concern options that only the
// checker uses.
const (
	lastSyntaxCode      = 1999
	cannotReadCode      = 5083
	notFoundCode        = 6053
	circularExtendsCode = 18000
)

// tsconfig is the options that apply to the files of a folder.
type tsconfig struct{ *ts.CompilerOptions }

// configFor finds the nearest tsconfig.json, as esbuild does for the JavaScript target.
func (w *workspace) configFor(folder string) *tsconfig {
	config, known := w.configs[folder]
	if known {
		return config
	}
	name, parent := path.Join(folder, "tsconfig.json"), path.Dir(folder)
	switch embedded := strings.HasPrefix(folder+"/", embeddedRoot); {
	case !embedded && w.disk.FileExists(name):
		config = w.readConfig(name)
	case embedded || parent == folder || parent == ".":
		config = &tsconfig{&ts.CompilerOptions{}}
	default:
		config = w.configFor(parent)
	}
	w.configs[folder] = config
	return config
}

func (w *workspace) readConfig(name string) *tsconfig {
	source, ok := w.readSource(name)
	if !ok {
		return &tsconfig{&ts.CompilerOptions{}}
	}
	parsed, _ := ts.GetParsedCommandLineOfConfigFile(name, nil, nil, w, nil)
	if parsed == nil {
		return &tsconfig{&ts.CompilerOptions{}}
	}
	for _, found := range parsed.GetConfigFileParsingDiagnostics() {
		in := source
		if file := found.File(); file != nil {
			in = &diag.Source{Path: w.displayPath(file.FileName()), Text: file.Text()}
		}
		switch code := found.Code(); {
		case code <= lastSyntaxCode:
			w.addCompilerDiagnostic(diag.SyntaxError, in, found)
		case code == cannotReadCode || code == notFoundCode || code == circularExtendsCode:
			w.addCompilerDiagnostic(diag.ImportUnresolved, in, found).Severity = diag.SeverityWarning
		}
	}
	return &tsconfig{parsed.CompilerOptions()}
}

// candidates lists the places at which `paths` and `baseUrl` say to look for a bare specifier.
func (w *workspace) candidates(config *tsconfig, specifier string) (places []string, mapped bool) {
	base := config.BaseUrl
	if base == "" {
		base = config.PathsBasePath
	}
	targets, star := bestMatch(config.Paths.Entries(), specifier)
	for _, target := range targets {
		places = append(places, w.absolute(base, strings.Replace(target, "*", star, 1)))
	}
	if config.BaseUrl != "" {
		places = append(places, path.Join(config.BaseUrl, specifier))
	}
	return places, len(targets) > 0 && star != specifier
}

// bestMatch picks the exact pattern, or else the one with the longest prefix, and then the longest suffix.
func bestMatch[T any](patterns iter.Seq2[string, T], specifier string) (target T, star string) {
	longest := -1
	for pattern, mapped := range patterns {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		if !hasStar && pattern == specifier {
			return mapped, ""
		}
		rest, starts := strings.CutPrefix(specifier, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if hasStar && starts && ends && (len(prefix) > longest || len(prefix) == longest && len(middle) < len(star)) {
			longest, target, star = len(prefix), mapped, middle
		}
	}
	return target, star
}

// assignsFields reports whether class fields are assigned in the constructor, as before ES2022, and not defined.
func (c *tsconfig) assignsFields() bool {
	if c.UseDefineForClassFields != ts.TSUnknown {
		return c.UseDefineForClassFields.IsFalse()
	}
	return c.Target != ts.ScriptTargetNone && c.Target < ts.ScriptTargetES2022
}
