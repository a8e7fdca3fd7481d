package output

import (
	"os"
	"path/filepath"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/terminal"
)

// Saved is the result of a command that writes one document.
type Saved struct {
	Status string `json:"status"`
	// File is absolute.
	File  string `json:"file"`
	Bytes int    `json:"bytes"`
}

// Save writes a document to a path that is relative to the project. The path must end in extension and
// be none of the files in read, so that a slip cannot overwrite a source.
func Save(p *project.Project, path, extension string, data []byte, read []string) (*Saved, error) {
	target := p.Path(path)
	if filepath.Ext(target) != extension {
		return nil, diag.Errorf(diag.Usage, "--out must name a file that ends in %s.", extension)
	}
	if slices.Contains(read, realPath(target)) || slices.Contains([]string{"package.json", "tsconfig.json"}, filepath.Base(target)) {
		return nil, diag.Errorf(diag.BuildOutUnsafe, "%q is one of the project's sources.", path).WithHint("Choose another name.")
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return nil, err
	}
	return &Saved{Status: "ok", File: target, Bytes: len(data)}, os.WriteFile(target, data, 0o666)
}

// Print names the file.
func (s *Saved) Print(out *terminal.Printer) {
	out.Line(terminal.Green.Of("Wrote "), s.File, " ", terminal.Cyan.Of(terminal.Size(s.Bytes)))
}
