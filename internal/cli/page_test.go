//go:build conformance

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/project/projecttest"
)

func TestChromiumShowsThePageWithSourceTextAsText(t *testing.T) {
	dir := projecttest.Write(t, projecttest.Archive(t, "testdata/script/inspect.txtar"))
	mustPass(t, "inspect", dir, "--html")
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + t.TempDir(),
		"--dump-dom", "file://" + filepath.Join(dir, "dist/pulse-inspect.html"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root with it
	}
	output, err := exec.Command("chromium", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	dom := string(output)
	for _, want := range []string{"/&lt;script&gt;alert(1)</h3>", `<div class="group"><small>in parallel</small>`, `class="bar"`} {
		if !strings.Contains(dom, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(dom, "<script") || strings.Contains(dom, "ZgotmplZ") {
		t.Errorf("the page holds a script or a rejected value:\n%s", dom)
	}
}
