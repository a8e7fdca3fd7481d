package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

func sampleProject(t *testing.T) *project.Project {
	t.Helper()
	outer := projecttest.Write(t, map[string]string{
		"app/.pulse/config.ts": "", "app/src/index.ts": "", "app/lib/data.json": "", "app/scripts/seed.ts": "",
		"app/site/public/index.html": "", "app/notes.txt": "", "app/dist/.gitkeep": "", "elsewhere/file": "",
	})
	root := filepath.Join(outer, "app")
	for link, target := range map[string]string{"away": "../elsewhere", "alias": "src"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
	}
	profile := project.DefaultProfile()
	profile.Assets = map[string]project.AssetStore{"site": {Dir: "site/public"}}
	return &project.Project{Profile: &profile, Config: &project.Config{Root: root, Settings: project.DefaultSettings(), Profiles: []*project.Profile{&profile}}}
}

func TestOnlyAChildWithoutSourcesIsChosen(t *testing.T) {
	p := sampleProject(t)
	read := []string{p.Path("lib/data.json")}
	for _, out := range []string{
		"", ".", "..", "dist/..", "../elsewhere", "/", "away", "away/new", "alias", "src", ".pulse", ".pulse/out", ".git",
		"node_modules/x", "lib", "scripts", "site", "site/public/out", "notes.txt",
	} {
		if _, err := Choose(p, out, read); err == nil || diag.From(err).Code != diag.BuildOutUnsafe {
			t.Errorf("%q: got %v", out, err)
		}
	}
	for _, out := range []string{"dist", "dist/node", "..out", "build/a/b", p.Path("dist")} {
		if _, err := Choose(p, out, read); err != nil {
			t.Errorf("%q: %v", out, err)
		}
	}
}

func TestAWriteReplacesTheLastOutputAndNothingElse(t *testing.T) {
	p := sampleProject(t)
	write := func(out, manifest string, files Files) {
		t.Helper()
		folder, err := Choose(p, out, nil)
		if err == nil {
			_ = files.AddManifest(manifest, Manifest{})
			err = folder.Write(files)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	write("dist/node", BuildManifest, Files{"server.cjs": nil, "assets/video.ts": nil})
	write("dist", BuildManifest, Files{"old/deep/file": nil, "kept": []byte("old")})
	abandoned := p.Path("dist/" + stagingPrefix + "X")
	if err := errors.Join(os.Mkdir(abandoned, 0o700), os.Chtimes(abandoned, time.Time{}, time.Unix(1, 0))); err != nil {
		t.Fatal(err)
	}
	write("dist", CompileManifest, Files{"kept": []byte("new")})

	var got []string
	_ = fs.WalkDir(os.DirFS(p.Path("dist")), ".", func(path string, _ fs.DirEntry, _ error) error {
		got = append(got, path)
		return nil
	})
	want := []string{".", ".gitkeep", "kept", "node", "node/assets", "node/assets/video.ts", "node/pulse-build.json", "node/server.cjs", "pulse-compile.json"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	manifest, _ := ReadManifest(p.Path("dist"), CompileManifest)
	if diff := cmp.Diff([]File{{"kept", 3, "11507a0e2f5e69d5dfa40a62a1bd7b6ee57e6bcd85c67c9b8431b36fff21c437"}}, manifest.Files); diff != "" {
		t.Error(diff)
	}
}
