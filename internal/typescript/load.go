// Package typescript reads a project's source with the TypeScript compiler, and is that compiler's only importer.
// Load uses the parser alone and resolves names itself, which keeps a build fast; ReadSchemas and Check use the
// type checker.
package typescript

import (
	"io/fs"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/tree"
)

// Options says what to read.
type Options struct {
	// Root is the project's folder.
	Root string
	// Entry is the first module, absolute or relative to Root.
	Entry string
	// Packages holds the sources of the embedded packages, and PackageEntry gives the path in it of the module
	// that a specifier names. Both may be nil.
	Packages     fs.FS
	PackageEntry func(specifier string) (path string, ok bool)
	// Intrinsics is the path in Packages of a module that is not loaded, because the compiler implements it.
	Intrinsics string
}

// Report is what every way of reading a project gives.
type Report struct {
	Diagnostics diag.List
	// Files are the absolute paths of the files read from disk, sorted.
	Files []string
}

// Result is the outcome of Load. Program is nil when there are errors.
type Result struct {
	Report
	Program *tree.Program
}

// Load reads the entry and every module that it reaches.
func Load(options Options) Result {
	l := &loader{workspace: newWorkspace(options), modules: map[string]*module{}}
	if path, found := l.findEntry(); found {
		entry := l.open(path, "")
		l.evaluate(entry)
		l.program.Default = l.defaultExport(entry)
		l.declareNamespaceObjects()
	}
	result := Result{Report: l.report()}
	if !result.Diagnostics.HasErrors() {
		result.Program = &l.program
	}
	return result
}

type loader struct {
	*workspace
	program tree.Program
	modules map[string]*module
	// namespaces are the modules whose namespace object is used as a value.
	namespaces []*module
	classes    int
}

// evaluate converts a module, which shows the imports that it really uses, and lists it after those.
func (l *loader) evaluate(m *module) {
	if m.visited {
		return
	}
	m.visited = true
	m.convert()
	for _, r := range m.requests {
		if !r.used {
			continue
		}
		switch l.follow(r); {
		case r.target != nil:
			l.evaluate(r.target)
		case r.external != nil:
			l.program.Imports = append(l.program.Imports, r.external)
		}
	}
	m.order = len(l.program.Modules)
	l.program.Modules = append(l.program.Modules, m.tree)
}

func (l *loader) defaultExport(entry *module) tree.Expr {
	exported, found := entry.exports["default"]
	if !found {
		return nil
	}
	if target := l.link(exported.symbol); target != nil {
		return l.read(target, exported.at)
	}
	return nil
}

func (w *workspace) report() Report {
	slices.Sort(w.disk.read)
	return Report{Diagnostics: w.diagnostics.Sorted(), Files: slices.Compact(w.disk.read)}
}
