package typescript

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
	"pulse/internal/sourcetext"
)

// embeddedRoot is the folder in which the compiler sees the files that are inside the binary.
const embeddedRoot = "/@pulse/"

// maxTreeDepth bounds the recursion of every pass over the tree. A chain of calls takes two levels a call.
const maxTreeDepth = 50_000

// workspace is the project's files and what has been found wrong with them.
// Its paths are absolute, with forward slashes and no symbolic links.
type workspace struct {
	options Options
	root    string
	disk    *disk
	configs map[string]*tsconfig
	// subpaths holds the `imports` of each package.json, by its folder.
	subpaths    map[string]map[string]any
	diagnostics diag.List
}

// disk is the real file system. It notes what is read, and lists no folder, so that no tsconfig's `include` is walked.
type disk struct {
	ts.FS
	read []string
}

func (d *disk) ReadFile(name string) (string, bool) {
	text, ok := d.FS.ReadFile(name)
	if ok {
		d.read = append(d.read, filepath.FromSlash(name))
	}
	return text, ok
}

func (*disk) GetAccessibleEntries(string) ts.Entries { return ts.Entries{} }

func newWorkspace(options Options) *workspace {
	w := &workspace{options: options, disk: &disk{FS: ts.OSFS()}, configs: map[string]*tsconfig{}, subpaths: map[string]map[string]any{}}
	if absolute, err := filepath.Abs(options.Root); err == nil {
		options.Root = absolute
	}
	w.root = w.disk.Realpath(filepath.ToSlash(options.Root))
	return w
}

// FS and GetCurrentDirectory make a workspace the host for parsing a tsconfig.
func (w *workspace) FS() ts.FS                   { return w.disk }
func (w *workspace) GetCurrentDirectory() string { return w.root }

func (w *workspace) absolute(folder, name string) string {
	if filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(folder, filepath.ToSlash(name))
}

// displayPath is a file's path in diagnostics and plans, which must not depend on where the project is.
func (w *workspace) displayPath(name string) string {
	if inside, embedded := strings.CutPrefix(name, embeddedRoot); embedded {
		return "pulse:" + inside
	}
	if relative, err := filepath.Rel(w.root, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

func (w *workspace) fileExists(name string) bool {
	if inside, embedded := strings.CutPrefix(name, embeddedRoot); embedded {
		info, err := fs.Stat(w.options.Packages, inside)
		return err == nil && !info.IsDir()
	}
	return w.disk.FileExists(name)
}

func (w *workspace) readFile(name string) (string, bool) {
	if inside, embedded := strings.CutPrefix(name, embeddedRoot); embedded {
		text, err := fs.ReadFile(w.options.Packages, inside)
		return string(text), err == nil
	}
	return w.disk.ReadFile(name)
}

// readSource reads a file, and reports whether it is fit to parse.
func (w *workspace) readSource(name string) (*diag.Source, bool) {
	text, ok := w.readFile(name)
	source := &diag.Source{Path: w.displayPath(name), Text: text}
	if !ok {
		w.diagnostics.Errorf(diag.FileAccess, diag.Span{Source: source}, "%s cannot be read.", source.Path)
	}
	return source, ok && sourcetext.Check(source, diag.SyntaxError, &w.diagnostics)
}

func (w *workspace) tooDeep(span diag.Span) {
	sourcetext.TooDeep(span, diag.SyntaxError, &w.diagnostics)
}

// addCompilerDiagnostic reports one of the compiler's own findings.
func (w *workspace) addCompilerDiagnostic(code diag.Code, source *diag.Source, found *ts.Diagnostic) *diag.Diagnostic {
	var span diag.Span
	if source != nil {
		span = diag.Span{Source: source, Start: max(found.Pos(), 0), End: max(found.End(), 0)}
	}
	message := found.String()
	for chain := found.MessageChain(); len(chain) > 0; chain = chain[0].MessageChain() {
		message += " " + chain[0].String()
	}
	return w.diagnostics.Errorf(code, span, "%s", message)
}

// spanOf leaves out the space and comments that the parser counts as the start of a node.
func spanOf(source *diag.Source, node *ts.Node) diag.Span {
	start := ts.SkipTrivia(source.Text, node.Pos())
	return diag.Span{Source: source, Start: start, End: max(start, node.End())}
}
