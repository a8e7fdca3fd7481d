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

// trial takes one measurement.
type trial func() (float64, error)

// inTurns gives the median of each trial.
func (r *run) inTurns(trials ...trial) ([]float64, error) {
	values := make([][]float64, len(trials))
	for range r.rounds {
		for i, t := range trials {
			value, err := t()
			if err != nil {
				return nil, err
			}
			values[i] = append(values[i], value)
		}
	}
	return times(len(trials), func(i int) float64 { return median(values[i]) }), nil
}

func millisecondsSince(began time.Time) float64 { return microseconds(time.Since(began)) / 1e3 }

func stopwatch(action func() error) trial {
	return func() (float64, error) {
		began := time.Now()
		err := action()
		return millisecondsSince(began), err
	}
}

// timed measures a whole process.
func (r *run) timed(folder string, command ...string) trial {
	return stopwatch(func() error {
		_, err := r.output(folder, command...)
		return err
	})
}

// firstReply measures from a server's start, on all cores, to its reply.
func (r *run) firstReply(l launch, q request) trial {
	l.cpu = ""
	return func() (float64, error) {
		p, err := r.serve(l)
		if err != nil {
			return 0, err
		}
		defer p.stop()
		_, err = p.ask(q)
		return millisecondsSince(p.started), err
	}
}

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

// measureCommands times each command that reads a project, on one of the usual size and one ten times as large.
func (r *run) measureCommands() error {
	commands := r.chosen("command-", "build", "compile", "inspect", "openapi", "test", "doctor", "verify", "dev", "serve")
	if len(commands) == 0 {
		return nil
	}
	log.Print("commands")
	small, smallErr := r.project(&app{name: "scaled", schemas: true, harness: true, repeats: 10})
	large, largeErr := r.project(&app{name: "scaled", schemas: true, harness: true, repeats: 100})
	if err := errors.Join(smallErr, largeErr); err != nil {
		return err
	}
	t := r.table("Commands, in ms", "Workload", "20 routes, 10 schemas, 20 cases", "Ten times that", "Growth")
	for _, command := range commands {
		in := func(folder string) trial {
			if command == "dev" || command == "serve" {
				return r.firstReply(launch{folder: folder, command: []string{r.pulse, command, "--port", "$PORT"}}, get("/"))
			}
			return r.timed(folder, r.pulse, command)
		}
		took, err := r.inTurns(in(small), in(large))
		if err != nil {
			return err
		}
		t.add("command-"+command, figure(took[0]), figure(took[1]), figure(took[1]/took[0])+"x")
	}
	return nil
}
