package output

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"time"
)

const stagingPrefix = ".staging-"

// Write replaces the folder's last output with files, and leaves whatever else the folder holds. All
// files are staged before any is moved into place, so a failure, a full disk included, changes nothing.
func (f *Folder) Write(files Files) error {
	if err := os.MkdirAll(f.Path, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.Path) // keeps a symbolic link or a path in an old manifest from leading outside
	if err != nil {
		return err
	}
	defer root.Close()
	last := written(f.Path)
	// People write files of these names too.
	for _, name := range []string{"package.json", "fastly.toml"} {
		if there, err := root.ReadFile(name); err == nil && files[name] != nil && !bytes.Equal(there, files[name]) && !slices.Contains(last, name) {
			return f.unsafe("holds a " + name + " that no build wrote")
		}
	}
	removeAbandonedStaging(root)
	staging := stagingPrefix + rand.Text()
	if err := root.Mkdir(staging, 0o777); err != nil {
		return err
	}
	defer func() { _ = root.RemoveAll(staging) }()

	names := slices.Sorted(maps.Keys(files))
	staged := func(i int) string { return path.Join(staging, strconv.Itoa(i)) }
	for i, name := range names {
		if err := root.WriteFile(staged(i), files[name], 0o666); err != nil {
			return err
		}
	}
	for _, name := range last {
		if _, kept := files[name]; !kept {
			removeWithEmptyParents(root, name)
		}
	}
	for i, name := range names {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.Rename(staged(i), name)); err != nil {
			return &fs.PathError{Op: "write", Path: path.Join(f.name, name), Err: err}
		}
	}
	return nil
}

// written lists the files that the manifests in dir say Pulse wrote, the manifests included.
func written(dir string) []string {
	var names []string
	for _, name := range []string{CompileManifest, BuildManifest} {
		if manifest, err := ReadManifest(dir, name); err == nil {
			names = append(names, name)
			for _, file := range manifest.Files {
				names = append(names, file.Path)
			}
		}
	}
	return names
}

func removeWithEmptyParents(root *os.Root, name string) {
	for name != "." && root.Remove(name) == nil {
		name = path.Dir(name)
	}
}

// removeAbandonedStaging clears what an interrupted build left. A recent folder may belong to one that is running.
func removeAbandonedStaging(root *os.Root) {
	names, _ := fs.Glob(root.FS(), stagingPrefix+"*") // the pattern is valid
	for _, name := range names {
		if info, err := root.Lstat(name); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = root.RemoveAll(name)
		}
	}
}
