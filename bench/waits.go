package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// measureWaits times what a developer waits for, beside the usual tool for the job.
func (r *run) measureWaits() error {
	t := r.table("Waiting, in ms", "Workload", "Pulse", "Peer", "Peer's time", "Peer / Pulse")
	for _, wait := range []struct {
		name, peer string
		measure    func() ([]float64, error)
	}{
		{"wait-build", "js-compute", r.timeBuilds},
		{"wait-start-hello", honoNode, r.timeStarts(&app{name: "hello"}, get("/"))},
		{"wait-start-crud", honoNode, r.timeStarts(&app{name: "crud", schemas: true}, send("PUT", "/articles/a", encode(article())))},
		{"wait-save", "tsx watch", r.timeSaves},
		{"wait-test", "Vitest", r.timeTests},
	} {
		if !r.only.MatchString(wait.name) {
			continue
		}
		log.Print(wait.name)
		took, err := wait.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", wait.name, err)
		}
		t.add(wait.name, figure(took[0]), wait.peer, figure(took[1]), r.compare("Time of Pulse", wait.peer, wait.name, took[0], took[1]))
	}
	return nil
}

func (r *run) timeBuilds() ([]float64, error) {
	a, example := &app{name: "fetches"}, filepath.Join(r.folder, "example")
	folder, err := r.project(a)
	if err := errors.Join(err, r.copySources("examples/03-fetch-composition", example, 0)); err != nil {
		return nil, err
	}
	took, err := r.inTurns(r.timed(example, r.pulse, "build", "--profile", "fastly"), stopwatch(func() error { return r.buildWithJSCompute(folder, a) }))
	if err := errors.Join(err, r.buildProfile(example, "local")); err != nil {
		return nil, err
	}
	r.noteSizes("examples/03-fetch-composition", filepath.Join(example, "dist", portableModule), filepath.Join(example, "dist-fastly", fastlyModule), filepath.Join(folder, jsComputeModule))
	return took, nil
}

func (r *run) timeStarts(a *app, q request) func() ([]float64, error) {
	return func() ([]float64, error) {
		folder, err := r.project(a)
		if err != nil {
			return nil, err
		}
		pulse, pulseErr := r.launchOf(pulseServe, folder, a)
		hono, honoErr := r.launchOf(honoNode, folder, a)
		if err := errors.Join(pulseErr, honoErr); err != nil {
			return nil, err
		}
		return r.inTurns(r.firstReply(pulse, q), r.firstReply(hono, q))
	}
}

func (r *run) timeSaves() ([]float64, error) {
	folder, err := r.project(&app{name: "hello", files: map[string][]byte{
		"package.json": encode(object{"type": "module", "imports": object{"#app": "./hello/hono.ts"}}),
	}})
	if err != nil {
		return nil, err
	}
	var trials []trial
	for _, watcher := range [][]string{
		{"hello/pulse.ts", r.pulse, "dev", "--port", "$PORT"},
		{"hello/hono.ts", r.packageProgram("tsx"), "watch", "peers/hono-node.ts"},
	} {
		p, err := r.serve(launch{folder: folder, command: watcher[1:]})
		if err != nil {
			return nil, err
		}
		defer p.stop()
		trials = append(trials, saveToReply(p, filepath.Join(folder, watcher[0])))
	}
	return r.inTurns(trials...)
}

// saveToReply measures from changing the greeting in a file to the first reply that has it.
func saveToReply(p *process, file string) trial {
	source, readErr := os.ReadFile(file)
	return func() (float64, error) {
		time.Sleep(500 * time.Millisecond) // The watcher must be done with the last change.
		began := time.Now()
		mark := began.Format(time.StampMilli)
		if err := errors.Join(readErr, writeFile(file, bytes.ReplaceAll(source, []byte("World"), []byte(mark)))); err != nil {
			return 0, err
		}
		err := p.await(func() error {
			got, err := p.ask(get("/"))
			if err == nil && !strings.Contains(got.body, mark) {
				return errors.New("the reply is the old one")
			}
			return err
		})
		return millisecondsSince(began), err
	}
}

func (r *run) timeTests() ([]float64, error) {
	pulse, hono := filepath.Join(r.folder, "starter"), filepath.Join(r.folder, "starter-hono")
	_, err := r.output(r.folder, r.pulse, "init", pulse)
	if err := errors.Join(err, r.copySources("bench/peers/starter", hono, 0)); err != nil {
		return nil, err
	}
	return r.inTurns(r.timed(pulse, r.pulse, "test"), r.timed(hono, r.packageProgram("vitest"), "run"))
}
