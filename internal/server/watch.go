package server

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"pulse/internal/diag"
	"pulse/internal/project"
)

const (
	// quietTime joins the several events of one save into one change.
	quietTime = 3 * time.Millisecond
	// foldersSearched bounds the folders watched for a file that is still missing.
	foldersSearched = 2000
)

// watcher tells when a build is out of date. It watches folders and not files, since many editors
// save by putting a new file in the old one's place.
type watcher struct {
	changed  chan struct{}
	notifier *fsnotify.Watcher
	interest atomic.Pointer[interest]
}

// interest is what a build depends on.
type interest struct {
	files map[string]bool
	// trees are folders of assets, in which every file counts.
	trees []string
	// searching is set after a failed build, which any new source or folder may mend.
	searching bool
}

func newWatcher() (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, diag.Errorf(diag.FileAccess, "Files cannot be watched: %w.", err).WithHint("Close other watchers, or pass --no-watch.")
	}
	w := &watcher{changed: make(chan struct{}, 1), notifier: notifier}
	w.interest.Store(&interest{})
	go w.listen()
	return w, nil
}

func (w *watcher) close() { _ = w.notifier.Close() }

func (w *watcher) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

func (w *watcher) listen() {
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.notifier.Events:
			if !open {
				return
			}
			if w.interest.Load().concerns(event) {
				quiet = time.After(quietTime)
			}
		case <-w.notifier.Errors: //nolint:errcheck // Events were lost, so anything may have changed.
			quiet = time.After(quietTime)
		case <-quiet:
			w.signal()
		}
	}
}

func (i *interest) concerns(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod {
		return false
	}
	if i.files[event.Name] || slices.ContainsFunc(i.trees, func(tree string) bool { return strings.HasPrefix(event.Name, tree+string(filepath.Separator)) }) {
		return true
	}
	if !i.searching || strings.HasPrefix(filepath.Base(event.Name), ".") {
		return false
	}
	info, err := os.Stat(event.Name)
	return err == nil && (info.IsDir() || slices.Contains([]string{".ts", ".mts", ".js", ".mjs", ".json"}, filepath.Ext(event.Name)))
}

// follow watches what the build that began at the given time read.
func (w *watcher) follow(p *project.Project, read []string, failed bool, began time.Time) {
	next := &interest{files: map[string]bool{}, searching: failed}
	folders := map[string]bool{}
	files := slices.Concat(read, []string{p.Path(project.EnvFile), p.Path("tsconfig.json"), p.Path("package.json")})
	for _, store := range p.Profile.Assets {
		tree := p.Path(store.Dir)
		files, next.trees = append(files, tree), append(next.trees, tree)
		addFolders(folders, tree)
	}
	for _, file := range files {
		target, _ := filepath.EvalSymlinks(file)
		for _, path := range []string{file, target} {
			// A folder counts too, so that one which is moved or replaced as a whole is noticed.
			for ; path != "" && !next.files[path] && path != p.Root; path = filepath.Dir(path) {
				next.files[path], folders[filepath.Dir(path)] = true, true
				if !strings.HasPrefix(path, p.Root) {
					break
				}
			}
		}
	}
	if failed {
		addFolders(folders, p.Root)
	}
	w.interest.Store(next)
	for folder := range folders {
		_ = w.notifier.Add(folder) // one that is missing is noticed through its parent
	}
	// What was saved or created during the build may not have been watched yet.
	if failed {
		files = slices.AppendSeq(files, maps.Keys(folders))
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.ModTime().After(began) && info.ModTime().Before(time.Now()) {
			w.signal()
		}
	}
}

func addFolders(folders map[string]bool, root string) {
	budget := foldersSearched
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil
		case budget == 0:
			return fs.SkipAll
		case path != root && (entry.Name() == "node_modules" || entry.Name()[0] == '.' && entry.Name() != ".well-known"):
			return fs.SkipDir
		}
		folders[path] = true
		budget--
		return nil
	})
}
