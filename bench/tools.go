package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	nodeVersion    = "26.10.0"
	quickJSVersion = "2025.09.13"
)

// tools are the paths of the programs that a run starts, and the two cores that it pins them to.
type tools struct {
	self, pulse, node, quickJS, bun, viceroy string
	// packages is the folder that holds node_modules.
	packages           string
	serverCPU, loadCPU string
}

// install puts the peers in the user's cache, once.
func (r *run) install() error {
	for _, program := range []string{"wrk", "taskset", "wat2wasm"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%w; `make bench` installs it", err)
		}
	}
	home, homeErr := os.UserHomeDir()
	self, selfErr := os.Executable()
	lock, lockErr := os.ReadFile("bench/package-lock.json")
	if err := errors.Join(homeErr, selfErr, lockErr, r.chooseCores()); err != nil {
		return fmt.Errorf("run this on Linux, from the repository's root: %w", err)
	}
	cache := filepath.Join(home, ".cache", "pulse", "tools")
	peers := filepath.Join(cache, "peers")
	r.self, r.viceroy = self, filepath.Join(cache, "viceroy", "bin", "viceroy")
	r.node, r.quickJS = filepath.Join(peers, "bin", "node"), filepath.Join(peers, "bin", "qjs")
	r.packages = filepath.Join(cache, fmt.Sprintf("bench-%.6x", sha256.Sum256(lock)))
	r.bun = r.packageProgram("bun")
	if version, _ := r.output(".", r.node, "--version"); version != "v"+nodeVersion {
		log.Print("installing Node and QuickJS from conda-forge")
		if _, err := r.output(".", "micromamba", "create", "-y", "-p", peers, "-c", "conda-forge", "nodejs="+nodeVersion, "quickjs="+quickJSVersion); err != nil {
			return err
		}
	}
	// npm's programs, and pulse, run the first node on PATH.
	if err := os.Setenv("PATH", filepath.Dir(r.node)+":"+os.Getenv("PATH")); err != nil {
		return err
	}
	return r.installPackages(lock)
}

func (r *run) installPackages(lock []byte) error {
	if _, err := os.Stat(filepath.Join(r.packages, "node_modules", ".package-lock.json")); err == nil {
		return nil
	}
	log.Print("installing the npm packages")
	manifest, err := os.ReadFile("bench/package.json")
	err = errors.Join(err, writeFile(filepath.Join(r.packages, "package.json"), manifest), writeFile(filepath.Join(r.packages, "package-lock.json"), lock))
	if err == nil {
		_, err = r.output(r.packages, "npm", "ci", "--no-audit", "--no-fund")
	}
	return err
}

func (t *tools) packageProgram(name string) string {
	return filepath.Join(t.packages, "node_modules", ".bin", name)
}

// chooseCores takes the first and the last core that this process may use.
func (t *tools) chooseCores() error {
	allowed, err := procField("/proc/self/status", "Cpus_allowed_list")
	if err != nil {
		return err
	}
	cores := regexp.MustCompile(`\d+`).FindAllString(allowed, -1)
	if len(cores) < 2 {
		return errors.New("two cores are needed")
	}
	t.loadCPU, t.serverCPU = cores[0], cores[len(cores)-1]
	return nil
}

// output runs a command to its end.
func (r *run) output(folder string, command ...string) (string, error) {
	c := exec.CommandContext(r.ctx, command[0], command[1:]...)
	c.Dir = folder
	text, err := c.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, text)
	}
	return strings.TrimSpace(string(text)), err
}
