package translate

import (
	"embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"strings"
)

const modulePrefix = "pulse/"

//go:embed _std/math/math.go _std/math/bits/bits.go
var standardLibrary embed.FS

// loader parses and checks guest packages, with the sizes of Wasm.
type loader struct {
	module   fs.FS
	fset     *token.FileSet
	info     *types.Info
	packages map[string]*types.Package
	// files has every file, those of imported packages first.
	files  []*ast.File
	faults []error
}

func newLoader(module fs.FS) *loader {
	return &loader{
		module:   module,
		fset:     token.NewFileSet(),
		packages: map[string]*types.Package{"unsafe": types.Unsafe},
		info: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances:  map[*ast.Ident]types.Instance{},
		},
	}
}

// guestDirectories lists the packages below internal/guest, but for the tools among them.
func guestDirectories(module fs.FS) ([]string, error) {
	const root = "internal/guest"
	var directories []string
	err := fs.WalkDir(module, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || name == root {
			return err
		}
		if base := entry.Name(); base == "translate" || base == "testdata" || strings.HasSuffix(base, "test") {
			return fs.SkipDir
		}
		directories = append(directories, name)
		return nil
	})
	return directories, err
}

// Import implements types.Importer. A package outside the subset comes out
// empty, since the native bodies that are dropped may have used it.
func (l *loader) Import(importPath string) (*types.Package, error) {
	if pkg := l.packages[importPath]; pkg != nil {
		return pkg, nil
	}
	// This stands in while the package is checked, which ends an import cycle.
	l.packages[importPath] = types.NewPackage(importPath, path.Base(importPath))
	l.packages[importPath].MarkComplete()
	source, directory := fs.FS(standardLibrary), "_std/"+importPath
	if inModule, ok := strings.CutPrefix(importPath, modulePrefix); ok {
		source, directory = l.module, inModule
	}
	files, err := l.parse(source, directory)
	if err != nil || len(files) == 0 {
		return l.packages[importPath], err
	}
	config := types.Config{Importer: l, Sizes: sizes{}, Error: l.typeError}
	// Every error has gone to typeError.
	l.packages[importPath], _ = config.Check(importPath, l.fset, files, l.info)
	l.files = append(l.files, files...)
	return l.packages[importPath], nil
}

func (l *loader) typeError(err error) {
	// Dropped bodies cause soft errors, such as unused imports. The Go compiler finds the real ones.
	if typeError, ok := errors.AsType[types.Error](err); !ok || !typeError.Soft {
		l.faults = append(l.faults, fmt.Errorf("%w (as guest code, where int has 32 bits and native files are left out)", err))
	}
}

func (l *loader) parse(source fs.FS, directory string) ([]*ast.File, error) {
	names, err := fs.Glob(source, directory+"/*.go")
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_native.go") || path.Base(name) == "native.go" {
			continue
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(l.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if !buildIgnored(file) {
			dropNativeBodies(file)
			files = append(files, file)
		}
	}
	return files, nil
}

func buildIgnored(file *ast.File) bool {
	return len(file.Comments) > 0 && file.Comments[0].List[0].Text == "//go:build ignore"
}

func dropNativeBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok {
			if d := readDirectives(f.Doc); d.has("intrinsic") || d.has("extern") || d.has("import") {
				f.Body = nil
			}
		}
	}
}

// directives are the //pulse: comments on a declaration.
type directives []directive

type directive struct {
	pos       token.Pos
	kind      string
	arguments []string
}

// directiveArguments has the number of arguments of each kind.
var directiveArguments = map[string]int{
	"intrinsic": 0, "inline": 0, "noinline": 0, "nounwind": 0, "extern": 1, "import": 2,
	"export": 1, "function": 1, "construct": 1, "method": 1, "getter": 1, "setter": 1, "const": 1, "class": 1,
}

func readDirectives(groups ...*ast.CommentGroup) directives {
	var found directives
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			if text, ok := strings.CutPrefix(comment.Text, "//pulse:"); ok {
				kind, arguments, _ := strings.Cut(text, " ")
				found = append(found, directive{comment.Pos(), kind, strings.Fields(arguments)})
			}
		}
	}
	return found
}

func (ds directives) find(kind string) *directive {
	for i, d := range ds {
		if d.kind == kind && len(d.arguments) == directiveArguments[kind] {
			return &ds[i]
		}
	}
	return nil
}

func (ds directives) has(kind string) bool { return ds.find(kind) != nil }
