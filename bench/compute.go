package main

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"time"
)

// turnsPerTask makes the work outweigh the asking, whose cost is measured apart and taken off.
const turnsPerTask = 20

// engine runs the tasks of apps/compute/work.ts.
type engine struct {
	*process
	work func(task string) (string, error)
}

// measureCompute times plain computation in pulse serve, Node and QuickJS.
func (r *run) measureCompute() error {
	names := r.chosen("compute-", "group-object", "group-map", "long-string", "sort-numbers", "sort-text", "regex-replace", "pipeline", "hash", "classes", "recursion")
	if len(names) == 0 {
		return nil
	}
	log.Print("compute")
	a := &app{name: "compute"}
	folder, err := r.project(a)
	if err != nil {
		return err
	}
	p, err := r.serveApp(pulseServe, folder, a)
	if err != nil {
		return err
	}
	defer p.stop()
	engines := []engine{{p, func(task string) (string, error) {
		got, err := p.ask(get("/" + task))
		return got.body, err
	}}}
	for _, peer := range [][]string{{r.node, "compute-node"}, {r.quickJS, "compute-quickjs"}} {
		e, err := r.startScript(folder, peer[0], peer[1], a)
		if err != nil {
			return err
		}
		defer e.stop()
		engines = append(engines, e)
	}
	t := r.table("Computation, in µs of CPU per call", "Workload", pulseServe, "Node", "QuickJS", "Node / Pulse", "QuickJS / Pulse")
	toNode, toQuickJS := 1.0, 1.0
	for _, name := range names {
		costs, err := r.timeWork(engines, name)
		if err != nil {
			return fmt.Errorf("compute-%s: %w", name, err)
		}
		pulse, node, quickJS := costs[0], costs[1], costs[2]
		t.add("compute-"+name, figure(pulse), figure(node), figure(quickJS),
			r.compare("CPU of "+pulseServe, "Node", "compute-"+name, pulse, node), r.compare("CPU of "+pulseServe, "QuickJS", "compute-"+name, pulse, quickJS))
		toNode, toQuickJS = toNode*node/pulse, toQuickJS*quickJS/pulse
	}
	root := 1 / float64(len(names))
	t.add("geometric mean", absent, absent, absent, figure(math.Pow(toNode, root))+"x", figure(math.Pow(toQuickJS, root))+"x")
	return nil
}

// startScript starts a peer that answers each line of its input with one of output.
func (r *run) startScript(folder, program, script string, a *app) (engine, error) {
	p, err := r.prepare(launch{folder: folder, command: []string{program, script + ".js"}, cpu: r.serverCPU})
	if err != nil {
		return engine{}, err
	}
	p.Stdout = nil
	input, inputErr := p.StdinPipe()
	output, outputErr := p.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, bundle(folder, script, a)); err != nil {
		return engine{}, err
	}
	lines := bufio.NewReader(output)
	return engine{p, func(task string) (string, error) {
		_, writeErr := fmt.Fprintln(input, task)
		line, readErr := lines.ReadString('\n')
		return strings.TrimSpace(line), errors.Join(writeErr, readErr)
	}}, p.start()
}

// timeWork gives each engine's µs of CPU for one turn. The first round is the warm-up.
func (r *run) timeWork(engines []engine, name string) ([]float64, error) {
	want, err := engines[0].work(fmt.Sprint(name, "/", turnsPerTask))
	if err != nil {
		return nil, err
	}
	costs := make([][]float64, len(engines))
	for range 1 + r.rounds {
		for i, e := range engines {
			full, fullErr := e.cost(fmt.Sprint(name, "/", turnsPerTask), want, r.round/5)
			empty, emptyErr := e.cost(name+"/0", "0", r.round/50)
			if err := errors.Join(fullErr, emptyErr); err != nil {
				return nil, e.explain(err)
			}
			costs[i] = append(costs[i], (full-empty)/turnsPerTask)
		}
	}
	return times(len(engines), func(i int) float64 { return median(costs[i][1:]) }), nil
}

// cost repeats a task for a while, and gives the µs of CPU for one.
func (e engine) cost(task, want string, length time.Duration) (float64, error) {
	before, count := e.cpu(), 0.0
	for began := time.Now(); count == 0 || time.Since(began) < length; count++ {
		if got, err := e.work(task); err != nil || got != want {
			return 0, errors.Join(err, fmt.Errorf("%s gives %q, not %q", task, got, want))
		}
	}
	return microseconds(e.cpu()-before) / count, nil
}
