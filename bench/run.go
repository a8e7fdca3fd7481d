package main

import (
	"bytes"
	"context"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// placeholderOrigin stands in the sources for the address of a run's origin.
const placeholderOrigin = "127.0.0.1:9000"

// run is the state of one invocation.
type run struct {
	options
	ctx context.Context
	tools
	// folder lies under the installed npm packages, so that the apps in it can import them.
	folder string
	origin *process
	report
}

func newRun(ctx context.Context, o options) (*run, error) {
	r := &run{options: o, ctx: ctx}
	err := r.install()
	if err != nil {
		return nil, err
	}
	if r.folder, err = os.MkdirTemp(r.packages, "run-"); err != nil {
		return nil, err
	}
	r.pulse = filepath.Join(r.folder, "pulse")
	log.Print("building pulse")
	if _, err = r.output(".", "go", "build", "-o", r.pulse, "./cmd/pulse"); err == nil {
		r.origin, err = r.serve(launch{cpu: r.loadCPU, command: []string{r.self, "-role", "origin"}})
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *run) close() {
	if r.origin != nil {
		r.origin.stop()
	}
	if r.keep {
		log.Print("kept ", r.folder)
	} else if err := os.RemoveAll(r.folder); err != nil {
		log.Print(err)
	}
}

// copySources copies a folder of the repository, with the origin's address filled in and each line that
// holds _N_ repeated with the numbers from 0 to repeats-1.
func (r *run) copySources(from, to string, repeats int) error {
	return fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		text = bytes.ReplaceAll(text, []byte(placeholderOrigin), []byte(r.origin.address))
		return writeFile(filepath.Join(to, path), repeatLines(text, repeats))
	})
}

func repeatLines(text []byte, repeats int) (repeated []byte) {
	placeholder := []byte("_N_")
	for line := range bytes.Lines(text) {
		if !bytes.Contains(line, placeholder) {
			repeated = append(repeated, line...)
			continue
		}
		for n := range repeats {
			repeated = append(repeated, bytes.ReplaceAll(line, placeholder, []byte(strconv.Itoa(n)))...)
		}
	}
	return repeated
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// chosen gives the names that -only matches, with the prefix before them.
func (r *run) chosen(prefix string, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !r.only.MatchString(prefix + name) })
}
