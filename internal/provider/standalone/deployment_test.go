package standalone

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/host/kv"
	"pulse/internal/provider"
)

// build writes the test app's build to a new folder.
func build(t *testing.T) string {
	files, err := Provider{}.Build(compile(t, "app"))
	folder := filepath.Join(t.TempDir(), "dist")
	for _, file := range files {
		path := filepath.Join(folder, file.Path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Data, 0o600))
		if bytes.Contains(file.Data, []byte("s3cret")) || bytes.Contains(file.Data, []byte("north")) {
			t.Errorf("%s holds a value from dev", file.Path)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func load(t *testing.T, folder string, values map[string]string) (*Deployment, error) {
	return Load(t.Context(), folder, func(name string) (string, bool) {
		value, set := values[name]
		return value, set
	})
}

func TestABuildServesWithItsEnvironment(t *testing.T) {
	folder, tokenFile := build(t), filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(tokenFile, []byte("\uFEFFabc\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := load(t, folder, map[string]string{"REGION": "south", "TOKEN_FILE": tokenFile, "UNUSED": "x"})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	defer d.App.Close()
	if got := ask(t, d.App, d.Env, "/bindings", ""); !strings.HasPrefix(got, `200 ["south",null,3,`) || len(d.Env.Config) != 1 {
		t.Errorf("got %q from the config %v", got, d.Env.Config)
	}
	if _, err := os.Stat(filepath.Join(folder, "..", ".pulse-data", "kv.db")); err != nil {
		t.Error(err)
	}
	if _, err := load(t, folder, map[string]string{"TOKEN": "abc"}); !errors.Is(err, kv.ErrLocked) {
		t.Errorf("a second server on the same file got %v", err)
	}
}

func TestABuildThatCannotStart(t *testing.T) {
	folder := build(t)
	expect := func(want diag.Code, values map[string]string) {
		t.Helper()
		if _, err := load(t, folder, values); err == nil || diag.From(err).Code != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	expect(diag.SecretMissing, nil)
	expect(diag.SecretMissing, map[string]string{"TOKEN": ""})
	expect(diag.FileAccess, map[string]string{"TOKEN_FILE": filepath.Join(folder, "none")})
	expect(diag.FileAccess, map[string]string{"TOKEN_FILE": filepath.Join(folder, provider.PortableModuleFile)})
	expect(diag.StoreUnavailable, map[string]string{"TOKEN": "abc", kvVariable: "sqlite:x"})
	for _, damage := range [][2]string{
		{provider.PortableModuleFile, "text"}, {provider.PortableModuleFile, "\x00asm\x01\x00\x00\x00"},
		{manifestFile, `{"version": "pulse.standalone.v2"}`}, {manifestFile, "{"},
	} {
		if err := os.WriteFile(filepath.Join(folder, damage[0]), []byte(damage[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(diag.BuildInvalid, map[string]string{"TOKEN": "abc", kvVariable: "memory:"})
	}
}
