// Command dist builds the release archives and npm packages for the GOOS/GOARCH pairs that it is given.
// It runs in the repository's root, and publishes nothing.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pulse/internal/version"
)

const noticesFile = "THIRD_PARTY_NOTICES.txt"

type platform struct{ os, arch string }

func (p platform) executable() string {
	if p.os == "windows" {
		return "pulse.exe"
	}
	return "pulse"
}

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	npmName := flag.String("npm-name", "pulse-cli", "the name of the launcher's npm package")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*out, *npmName, flag.Args()); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(out, npmName string, pairs []string) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	archives := map[string][]byte{}
	var platforms []platform
	for _, pair := range pairs {
		goos, goarch, _ := strings.Cut(pair, "/")
		p := platform{goos, goarch}
		platforms = append(platforms, p)
		binary, notices, err := build(p)
		if err != nil {
			return err
		}
		files := []file{{p.executable(), binary, true}, {noticesFile, notices, false}, {"README.md", readme, false}}
		folder := fmt.Sprintf("pulse-%s-%s-%s", version.Number, p.os, p.arch)
		if p.os == "windows" {
			archives[folder+".zip"] = zipOf(folder, files)
		} else {
			archives[folder+".tar.gz"] = tarballOf(folder, files)
		}
		manifest := platformManifest(npmName, p)
		archives[manifest.tarballName()] = manifest.pack(files)
	}
	launcher, err := launcherScript()
	if err != nil {
		return err
	}
	manifest := launcherManifest(npmName, platforms)
	archives[manifest.tarballName()] = manifest.pack([]file{{launcherFile, launcher, true}, {"README.md", readme, false}})
	return write(out, archives)
}

func build(p platform) (binary, notices []byte, err error) {
	dir, err := os.MkdirTemp("", "pulse-dist")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, p.executable())
	if _, err := goCommand(p, "build", "-trimpath", "-ldflags=-s -w", "-o", path, "./cmd/pulse"); err != nil {
		return nil, nil, err
	}
	if binary, err = os.ReadFile(path); err != nil {
		return nil, nil, err
	}
	notices, err = thirdPartyNotices(p)
	return binary, notices, err
}

func goCommand(p platform, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], p.os, p.arch, err)
	}
	return strings.TrimSpace(string(output)), nil
}

func write(out string, archives map[string][]byte) error {
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archives[name]), name)
	}
	archives["SHA256SUMS"] = sums
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	for name, data := range archives {
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
	}
	_, err := os.Stdout.Write(sums)
	return err
}
