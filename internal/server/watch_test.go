package server

import (
	"errors"
	"os"
	"testing"
	"time"

	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

// Site generators write to a new folder, and then put it in the old one's place.
func TestAnAssetFolderThatIsReplacedIsNoticed(t *testing.T) {
	p, err := project.Load(projecttest.Write(t, map[string]string{
		project.ConfigFile: `export default { local: { host: 'standalone', assets: { site: { dir: 'out/public' } } } }`,
		"src/index.ts":     "", "out/public/a.txt": "old", "out/next/a.txt": "new",
	}), "")
	if err != nil {
		t.Fatal(err)
	}
	w, err := newWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer w.close()
	w.follow(p, nil, false, time.Now())
	if err := errors.Join(os.Rename(p.Path("out/public"), p.Path("out/old")), os.Rename(p.Path("out/next"), p.Path("out/public"))); err != nil {
		t.Fatal(err)
	}
	select {
	case <-w.changed:
	case <-time.After(time.Minute):
		t.Error("no change was reported")
	}
}
