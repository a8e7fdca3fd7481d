package host

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/host/kv"
)

func TestAssets(t *testing.T) {
	root := t.TempDir()
	large := strings.Repeat("0123456789", 300_000)
	write := func(name, content string) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for name, content := range map[string]string{"site/a/b.txt": "small", "site/large": large, "site/.env": "x", "site/.well-known/c": "known", "private": "x"} {
		write(name, content)
	}
	if err := os.Symlink("../private", filepath.Join(root, "site/link")); err != nil {
		t.Fatal(err)
	}
	assets, err := OpenAssets(map[string]string{"site": filepath.Join(root, "site")})
	if err != nil {
		t.Fatal(err)
	}
	defer assets.Close()
	stores := kv.NewMemory(kv.Seed{"pages": {"text": json.RawMessage(`"small"`), "data": json.RawMessage(`[1]`)}})
	read := func(store, key string, from, to float64) (content, tag string) {
		asset, err := assets.Lookup(t.Context(), stores, store, key, from, to)
		if err != nil {
			t.Fatal(err)
		} else if asset == nil {
			return "missing", ""
		}
		_, address, drain := startServer(t, newApp(func(x *Exchange) { x.SendStream(200, asset.Body, asset.Length) }))
		defer drain()
		_, content, _ = strings.Cut(converse(t, address, plainGet), "\r\n\r\n")
		return content, asset.Tag
	}
	end := math.Inf(1)
	for _, c := range []struct {
		store, key string
		from, to   float64
		want       string
	}{
		{"site", "a/b.txt", 0, end, "small"},
		{"site", "a/b.txt", -2, end, "ll"},
		{"site", "a/b.txt", 9, 3, ""},
		{"site", "large", 3, 2_999_999, large[3:2_999_999]},
		{"site", ".well-known/c", 0, end, "known"},
		{"site", "a", 0, end, "missing"},
		{"site", ".env", 0, end, "missing"},
		{"site", "link", 0, end, "missing"},
		{"site", "../private", 0, end, "missing"},
		{"pages", "data", 0, end, "[1]"},
		{"pages", "other", 0, end, "missing"},
	} {
		if got, _ := read(c.store, c.key, c.from, c.to); got != c.want {
			t.Errorf("%s from %v to %v is %.20q (%d bytes), want %.20q", c.key, c.from, c.to, got, len(got), c.want)
		}
	}
	_, fileTag := read("site", "a/b.txt", 0, end)
	_, storedTag := read("pages", "text", 0, end)
	write("site/a/b.txt", "changed")
	if content, changedTag := read("site", "a/b.txt", 0, end); fileTag != storedTag || changedTag == fileTag || content != "changed" {
		t.Errorf("the tags are %s and %s, then %s for %q", fileTag, storedTag, changedTag, content)
	}
}
