//go:build conformance && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func run(t *testing.T, dir, path string, command ...string) string {
	t.Helper()
	process := exec.Command("/usr/bin/env", append([]string{"PATH=" + path}, command...)...)
	process.Dir = dir
	output, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

// firstMinutes runs the commands of a new user, with nothing else on the PATH.
func firstMinutes(t *testing.T, dir, path string) {
	t.Helper()
	run(t, dir, path, "pulse", "init")
	if report := run(t, dir, path, "pulse", "test"); !strings.Contains(report, "3 passed") {
		t.Errorf("pulse test printed:\n%s", report)
	}
	run(t, dir, path, "pulse", "build")
	if module, err := os.ReadFile(filepath.Join(dir, "dist/canonical-native.wasm")); !strings.HasPrefix(string(module), "\x00asm") {
		t.Errorf("pulse build wrote no module: %v", err)
	}
}

func TestTheNPMPackagesNeedNoGo(t *testing.T) {
	out, app, onlyNode := t.TempDir(), t.TempDir(), t.TempDir()
	t.Chdir("../..")
	if err := release(out, "pulse-cli", []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	tarballs, _ := filepath.Glob(filepath.Join(out, "*.tgz"))
	run(t, app, os.Getenv("PATH"), append([]string{"npm", "install", "--offline", "--no-audit", "--prefix", app}, tarballs...)...)
	node, err := exec.LookPath("node")
	if err == nil {
		err = os.Symlink(node, filepath.Join(onlyNode, "node"))
	}
	if err != nil {
		t.Fatal(err)
	}
	firstMinutes(t, app, filepath.Join(app, "node_modules/.bin")+":"+onlyNode)

	archives, _ := filepath.Glob(filepath.Join(out, "*.tar.gz"))
	run(t, out, os.Getenv("PATH"), "tar", "-xzf", archives[0], "--strip-components=1")
	notices, _ := os.ReadFile(filepath.Join(out, noticesFile))
	if !strings.Contains(string(notices), "github.com/evanw/esbuild") || !strings.Contains(run(t, out, out, "pulse", "version"), "pulse") {
		t.Error("the archive lacks its notices or its binary")
	}
}

func TestAnInstallFromAGitURLOutlivesItsClone(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	prefix, clone := t.TempDir(), filepath.Join(t.TempDir(), "pulse")
	run(t, prefix, os.Getenv("PATH"), "git", "clone", "--quiet", "--depth=1", "file://"+repository, clone)
	run(t, clone, os.Getenv("PATH"), "make", "install", "PREFIX="+prefix)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	firstMinutes(t, t.TempDir(), filepath.Join(prefix, "bin"))
}
