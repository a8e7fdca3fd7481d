package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/project"
)

// Folder is an output folder that has been found safe to write to.
type Folder struct {
	// Path is absolute, with symbolic links resolved.
	Path string
	name string
}

// Choose checks that out, which is relative to the project, is a real child of it and holds none of its
// sources. read lists the absolute paths of the files that the build read.
func Choose(p *project.Project, out string, read []string) (*Folder, error) {
	folder := &Folder{Path: realPath(p.Path(out)), name: out}
	within, inside := relativeTo(p.Root, folder.Path)
	if !inside || within == "." {
		return nil, folder.unsafe("is not a folder inside the project")
	}
	if info, err := os.Stat(folder.Path); err == nil && !info.IsDir() {
		return nil, folder.unsafe("is a file")
	}
	reserved := []string{".pulse", ".pulse-data", ".git", "node_modules"}
	for _, profile := range p.Profiles {
		for _, store := range profile.Assets {
			reserved = append(reserved, store.Dir)
		}
	}
	for _, dir := range reserved {
		if _, inside := relativeTo(realPath(p.Path(dir)), folder.Path); inside {
			return nil, folder.unsafe("lies in " + strconv.Quote(dir))
		}
	}
	for _, source := range slices.Concat(reserved, []string{p.Settings.Entry, p.Settings.Schema, p.Settings.Tests}, p.Files, read) {
		if name, inside := relativeTo(folder.Path, realPath(p.Path(source))); inside {
			return nil, folder.unsafe("holds " + filepath.ToSlash(filepath.Join(within, name)))
		}
	}
	if source := firstTypeScriptFile(folder.Path); source != "" {
		name, _ := relativeTo(p.Root, source)
		return nil, folder.unsafe("holds " + filepath.ToSlash(name))
	}
	return folder, nil
}

func (f *Folder) unsafe(reason string) error {
	return diag.Errorf(diag.BuildOutUnsafe, "The output folder %q %s.", f.name, reason)
}

// realPath resolves the symbolic links of a path whose end may not exist yet.
func realPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	} else if err != nil {
		return path
	}
	return resolved
}

func relativeTo(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// firstTypeScriptFile finds a source that this build did not read. Earlier builds are not searched,
// since they may hold TypeScript files as assets.
func firstTypeScriptFile(dir string) (found string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // what cannot be read is reported if it is written to
		case entry.IsDir() && (entry.Name() == "node_modules" || len(written(path)) > 0):
			return fs.SkipDir
		case strings.HasSuffix(path, ".mts"), strings.HasSuffix(path, ".ts") && !strings.HasSuffix(path, ".d.ts"):
			found = path
			return fs.SkipAll
		}
		return nil
	})
	return found
}
