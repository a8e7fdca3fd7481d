package typescript

import (
	"context"
	"path"
	"slices"
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
)

// typesFolder is where a project has the API's declarations. The checker sees fresh ones there, whatever is on disk.
const typesFolder = ".pulse/types"

// checkerFiles is the file system of the type checker: the disk, with the API's declarations laid over it.
type checkerFiles struct {
	*disk
	workspace *workspace
	declared  map[string]string
}

func (f checkerFiles) FileExists(name string) bool {
	_, declared := f.declared[name]
	return declared || f.workspace.fileExists(name)
}

func (f checkerFiles) DirectoryExists(name string) bool {
	return strings.HasPrefix(name+"/", embeddedRoot) || f.disk.DirectoryExists(name)
}

func (f checkerFiles) ReadFile(name string) (string, bool) {
	if text, declared := f.declared[name]; declared {
		return text, true
	}
	if !f.FileExists(name) {
		return "", false
	}
	source, ok := f.workspace.readSource(name)
	return source.Text, ok
}

// coreLib ends the ES5 library before its binary data and Intl, which are two thirds of it.
type coreLib struct{ ts.FS }

func (f coreLib) ReadFile(name string) (string, bool) {
	text, ok := f.FS.ReadFile(name)
	if name == ts.LibPath()+"/"+coreLibName {
		text, _, _ = strings.Cut(text, "interface ArrayBuffer {")
	}
	return text, ok
}

const coreLibName = "lib.es5.d.ts"

// checked is a program of the type checker.
type checked struct {
	*workspace
	program *ts.Program
	sources map[*ts.SourceFile]*diag.Source
}

// newChecked makes a program of the roots, and of declarations given by their file names. With core, it
// sees the ES5 library as coreLib cuts it.
func (w *workspace) newChecked(roots []string, declarations map[string]string, options *ts.CompilerOptions, core bool) *checked {
	files := checkerFiles{disk: w.disk, workspace: w, declared: map[string]string{}}
	for _, name := range sortedKeys(declarations) {
		at := path.Join(w.root, typesFolder, name)
		files.declared[at] = declarations[name]
		roots = append(roots, at)
	}
	withLibs := ts.WithLibs(files)
	if core {
		withLibs = coreLib{withLibs}
	}
	compare := ts.ComparePathsOptions{UseCaseSensitiveFileNames: w.disk.UseCaseSensitiveFileNames(), CurrentDirectory: w.root}
	program := ts.NewProgram(ts.ProgramOptions{
		Host:           ts.NewCompilerHost(w.root, withLibs, ts.LibPath(), nil, nil),
		Config:         ts.NewParsedCommandLine(options, roots, compare),
		SingleThreaded: ts.TSTrue,
	})
	return &checked{workspace: w, program: program, sources: map[*ts.SourceFile]*diag.Source{}}
}

func (c *checked) sourceOf(file *ts.SourceFile) *diag.Source {
	if file == nil {
		return nil
	}
	if c.sources[file] == nil {
		c.sources[file] = &diag.Source{Path: c.displayPath(file.FileName()), Text: file.Text()}
	}
	return c.sources[file]
}

func isLibFile(file *ts.SourceFile) bool { return strings.HasPrefix(file.FileName(), ts.LibPath()) }

func (c *checked) isAPIFile(file *ts.SourceFile) bool {
	return strings.HasPrefix(file.FileName(), embeddedRoot) || path.Dir(file.FileName()) == path.Join(c.root, typesFolder)
}

func (c *checked) isProjectFile(file *ts.SourceFile) bool {
	return !isLibFile(file) && !c.isAPIFile(file)
}

// resolveAsLoadDoes makes the checker find the modules that Load finds.
func resolveAsLoadDoes(options *ts.CompilerOptions, config *tsconfig) {
	options.Module, options.ModuleResolution = ts.ModuleKindPreserve, ts.ModuleResolutionKindBundler
	options.ModuleDetection = ts.ModuleDetectionKindForce
	options.AllowJs, options.ResolveJsonModule = ts.TSTrue, ts.TSTrue
	options.AllowImportingTsExtensions, options.NoEmit = ts.TSTrue, ts.TSTrue
	options.Paths, options.PathsBasePath = config.Paths, config.PathsBasePath
	if config.BaseUrl != "" { // The compiler no longer has this option, but `paths` can say the same.
		options.Paths, options.PathsBasePath = &ts.Paths{}, config.BaseUrl
		options.Paths.Set("*", []string{"./*"})
		if config.Paths != nil {
			for pattern, targets := range config.Paths.Entries() {
				options.Paths.Set(pattern, targets)
			}
		}
	}
}

// Check type-checks the entry, the other files named and all that they import, with the options of the project's
// tsconfig.json, or strictly if it has none. declarations are the API's, by file name.
func Check(options Options, others []string, declarations map[string]string) Report {
	w := newWorkspace(options)
	entry, found := w.findEntry()
	if !found {
		return w.report()
	}
	roots := []string{entry}
	for _, other := range others {
		if name, found := w.findModule(w.absolute(w.root, other)); found {
			roots = append(roots, name)
		}
	}
	config := w.configFor(path.Dir(entry))
	settings := config.Clone()
	if settings.ConfigFilePath == "" {
		settings.Strict, settings.Target = ts.TSTrue, ts.ScriptTargetES2023
	}
	resolveAsLoadDoes(settings, config)
	settings.SkipLibCheck = ts.TSTrue
	c := w.newChecked(roots, declarations, settings, false)
	files := slices.DeleteFunc(slices.Clone(c.program.GetSourceFiles()), func(file *ts.SourceFile) bool {
		return !c.isProjectFile(file) || strings.Contains(file.FileName(), "/node_modules/")
	})
	for _, file := range files {
		if c.reportSyntax(c.sourceOf(file), file) {
			continue
		}
		for _, found := range c.program.GetSemanticDiagnostics(context.Background(), file) {
			c.addCompilerDiagnostic(diag.TypeError, c.sourceOf(found.File()), found)
		}
	}
	return w.report()
}
