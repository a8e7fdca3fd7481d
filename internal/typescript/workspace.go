package typescript

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
)

// embeddedRoot is the folder in which the compiler sees the files that are inside the binary.
const embeddedRoot = "/@pulse/"

// maxSourceBytes bounds a source file, and with findExcessiveNesting the parser's stack.
const maxSourceBytes = 16 << 20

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
	switch {
	case !ok:
		w.diagnostics.Errorf(diag.FileAccess, diag.Span{Source: source}, "%s cannot be read.", source.Path)
	case len(text) > maxSourceBytes:
		source.Text = ""
		w.diagnostics.Errorf(diag.SyntaxError, diag.Span{Source: source}, "The file is larger than %d MiB.", maxSourceBytes>>20).
			Hint = "Split it, or serve the data as an asset."
	case !utf8.ValidString(text):
		at := firstInvalidByte(text)
		w.diagnostics.Errorf(diag.SyntaxError, diag.Span{Source: source, Start: at, End: at + 1}, "The file is not valid UTF-8.").
			Hint = "Save it as UTF-8."
	default:
		at := findExcessiveNesting(text)
		if at < 0 {
			return source, true
		}
		w.tooDeep(diag.Span{Source: source, Start: at, End: at + 1})
	}
	return source, false
}

func (w *workspace) tooDeep(span diag.Span) {
	w.diagnostics.Errorf(diag.SyntaxError, span, "The code nests too deeply.").Hint = "Move the inner parts into variables or functions."
}

func firstInvalidByte(text string) int {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return at
		}
	}
	return 0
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
