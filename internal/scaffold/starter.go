// Package scaffold writes the files that Pulse puts into a project: the starter, and the API's types.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/terminal"
)

//go:embed all:starter
var starter embed.FS

// namePlaceholder stands in the starter where the project's name goes.
const namePlaceholder = "starter-name"

// Options are those of `pulse init`.
type Options struct {
	Dir string
	// Name is the project's name; "" means that of the folder.
	Name   string
	Force  bool
	DryRun bool
}

// Report is the result of `pulse init`.
type Report struct {
	Status    string   `json:"status"`
	Directory string   `json:"directory"`
	Name      string   `json:"name"`
	DryRun    bool     `json:"dryRun"`
	Files     []string `json:"files"`
	// Extended lists the files that were there, and only gained lines.
	Extended []string `json:"extended,omitempty"`
}

// Init writes a new project. Without Force, it writes nothing if a file would be overwritten.
func Init(options Options) (*Report, error) {
	root, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	report := &Report{Status: "ok", Directory: options.Dir, Name: slug(cmp.Or(options.Name, filepath.Base(root))), DryRun: options.DryRun}
	contents := map[string][]byte{}
	var clashes []string
	_ = fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, _ error) error { // embedded files cannot fail to read
		if entry.IsDir() {
			return nil
		}
		name := strings.TrimPrefix(path, "starter/")
		text, _ := starter.ReadFile(path)
		text = bytes.ReplaceAll(text, []byte(namePlaceholder), []byte(report.Name))
		if existing, err := os.ReadFile(filepath.Join(root, name)); err == nil && name == ".gitignore" {
			text = withMissingLines(existing, text)
			report.Extended = append(report.Extended, name)
		} else if _, err := os.Lstat(filepath.Join(root, name)); err == nil {
			clashes = append(clashes, name)
		}
		contents[name], report.Files = text, append(report.Files, name)
		return nil
	})
	if len(clashes) > 0 && !options.Force {
		return nil, diag.Errorf(diag.FileExists, "%s already has %s.", root, strings.Join(clashes, ", "))
	}
	if options.DryRun {
		return report, nil
	}
	for name, text := range contents {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			return nil, err
		}
	}
	return report, WriteTypes(&project.Config{Root: root})
}

func withMissingLines(existing, wanted []byte) []byte {
	present := map[string]bool{}
	for line := range bytes.Lines(existing) {
		present[string(bytes.TrimSpace(line))] = true
	}
	for line := range bytes.Lines(wanted) {
		if !present[string(bytes.TrimSpace(line))] {
			if len(existing) > 0 && !bytes.HasSuffix(existing, []byte("\n")) {
				existing = append(existing, '\n')
			}
			existing = append(existing, line...)
		}
	}
	return existing
}

// slug keeps what is safe in a package name, and so in the TypeScript string that it is written into.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_", r)
	})
	return cmp.Or(strings.Join(words, "-"), "app")
}

// Print lists the files and the commands to try next.
func (r *Report) Print(out *terminal.Printer) {
	verb := "Created"
	if r.DryRun {
		verb = "Would create"
	}
	out.Line(verb, " ", terminal.Bold.Of(r.Name), " in ", r.Directory)
	for _, name := range r.Files {
		out.Line("  ", terminal.Dim.Of(name))
	}
	for _, name := range r.Extended {
		out.Line("Your ", name, " keeps its lines.")
	}
	if r.DryRun {
		return
	}
	out.Line()
	out.Line("In that folder, run:")
	out.Table("  ", [][]any{
		{terminal.Cyan.Of("pulse dev"), "to serve it, and reload on each save"},
		{terminal.Cyan.Of("pulse test"), "to run its harness"},
		{terminal.Cyan.Of("pulse build"), "to compile it; add --profile node or --profile fastly for those hosts"},
	})
}
