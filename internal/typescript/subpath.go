package typescript

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"strings"
)

// subpathFile gives the file that the `imports` of the nearest package.json name for a `#specifier`, or "".
func (w *workspace) subpathFile(folder, specifier string) string {
	for ; !w.disk.FileExists(path.Join(folder, "package.json")); folder = path.Dir(folder) {
		if parent := path.Dir(folder); parent == folder || parent == "." {
			return ""
		}
	}
	target, star := bestMatch(maps.All(w.subpathsOf(folder)), specifier)
	if file := plainTarget(target); strings.HasPrefix(file, "./") {
		return path.Join(folder, strings.ReplaceAll(file, "*", star))
	}
	return ""
}

func (w *workspace) subpathsOf(folder string) map[string]any {
	subpaths, known := w.subpaths[folder]
	if !known {
		var manifest struct{ Imports map[string]any }
		if source, ok := w.readSource(path.Join(folder, "package.json")); ok && json.Unmarshal([]byte(source.Text), &manifest) == nil {
			subpaths = manifest.Imports
		}
		w.subpaths[folder] = subpaths
	}
	return subpaths
}

// plainTarget gives the target of a subpath, unless that depends on the host.
func plainTarget(target any) string {
	switch target := target.(type) {
	case string:
		return target
	case map[string]any:
		for condition := range target {
			if condition != "types" && condition != "import" && condition != "require" && condition != "default" {
				return ""
			}
		}
		return cmp.Or(plainTarget(target["import"]), plainTarget(target["default"]))
	}
	return ""
}
