package main

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"time"
)

// The warm-up, in rounds.
const (
	plainWarmUp = 0.2
	jitWarmUp   = 3
)

// contender is a server that is running an app.
type contender struct {
	name string
	*process
}

// outcome is what one server made of one workload.
type outcome struct {
	sample
	peakMegabytes float64
}

// row holds one workload's outcomes by server.
type row struct {
	workload string
	outcomes map[string]outcome
}

// measureRequests puts each app under load on each server.
func (r *run) measureRequests() (failures error) {
	var rows []row
	for _, a := range slices.Concat(basicApps(), deployedApps()) {
		a.workloads = slices.DeleteFunc(a.workloads, func(w workload) bool { return !r.only.MatchString(w.name) })
		if len(a.workloads) == 0 {
			continue
		}
		measured, err := r.measureApp(a)
		if r.ctx.Err() != nil {
			return r.ctx.Err()
		}
		if err != nil {
			log.Print(a.name, " failed")
			failures = errors.Join(failures, fmt.Errorf("%s: %w", a.name, err))
		}
		rows = append(rows, measured...)
	}
	r.tabulateRequests(rows)
	return failures
}

func (r *run) measureApp(a *app) (rows []row, err error) {
	folder, err := r.project(a)
	if err != nil {
		return nil, err
	}
	var contenders []contender
	for _, name := range a.servers {
		if !r.servers.MatchString(name) {
			continue
		}
		p, err := r.serveApp(name, folder, a)
		if err != nil {
			return nil, err
		}
		defer p.stop()
		contenders = append(contenders, contender{name, p})
	}
	r.noteSizes(a.name, filepath.Join(folder, "dist", portableModule), filepath.Join(folder, "dist-"+fastlyNative, fastlyModule), filepath.Join(folder, jsComputeModule))
	for _, w := range a.workloads {
		log.Print(w.name)
		if err := checkReplies(w, contenders); err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
		outcomes, err := r.takeTurns(w, contenders)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
		rows = append(rows, row{w.name, outcomes})
	}
	return rows, nil
}

// checkReplies fails unless all servers answer each request as the first one does.
func checkReplies(w workload, contenders []contender) error {
	for _, q := range slices.Concat(w.setUp, w.requests) {
		var first reply
		for i, c := range contenders {
			got, err := c.ask(q)
			if err != nil {
				return c.explain(err)
			}
			if i == 0 {
				first = got
			} else if err := first.sameAs(got); err != nil {
				return fmt.Errorf("%s and %s: %w", contenders[0].name, c.name, err)
			}
		}
	}
	return nil
}

func (r *run) takeTurns(w workload, contenders []contender) (map[string]outcome, error) {
	file := filepath.Join(r.folder, w.name+".requests")
	if err := writeRequests(file, w.requests); err != nil {
		return nil, err
	}
	for _, c := range contenders {
		warmUp := plainWarmUp
		if servers[c.name].jit {
			warmUp = jitWarmUp
		}
		if _, err := r.load(c.process, file, time.Duration(warmUp*float64(r.round))); err != nil {
			return nil, err
		}
		if err := c.resetPeak(); err != nil {
			return nil, err
		}
	}
	samples := map[string][]sample{}
	for range r.rounds {
		for _, c := range contenders {
			s, err := r.load(c.process, file, r.round)
			if err != nil {
				return nil, err
			}
			samples[c.name] = append(samples[c.name], s)
		}
	}
	outcomes := map[string]outcome{}
	for _, c := range contenders {
		peak, err := c.peakMegabytes()
		if err != nil {
			return nil, err
		}
		outcomes[c.name] = outcome{medianSample(samples[c.name]), peak}
	}
	return outcomes, nil
}

// matches pairs each Pulse mode with the peers that a user would choose it over.
var matches = [][2]string{
	{pulseServe, honoNode}, {pulseServe, honoBun}, {nodeNative, honoNode}, {nodeJavaScript, honoNode}, {fastlyNative, honoFastly},
}

// floors pairs each native mode with the least that its HTTP stack can do.
var floors = [][2]string{{pulseServe, bareFasthttp}, {nodeNative, bareNode}, {fastlyNative, bareFastly}}

func (r *run) tabulateRequests(rows []row) {
	ratios := r.table("Hono's CPU per request, as a multiple of Pulse's", "Workload")
	for _, match := range matches {
		ratios.header = append(ratios.header, match[1]+" / "+match[0])
	}
	bare := r.table("Hello beside no framework at all, in µs of CPU per request", "Server", "CPU", "Bare server", "CPU", "Added")
	for _, row := range rows {
		cells := []string{row.workload}
		for _, match := range matches {
			pulse, peer := row.outcomes[match[0]], row.outcomes[match[1]]
			cells = append(cells, r.compare("CPU of "+match[0], match[1], row.workload, pulse.cpuMicroseconds, peer.cpuMicroseconds))
			r.compare("Memory of "+match[0], match[1], row.workload, pulse.peakMegabytes, peer.peakMegabytes)
		}
		ratios.add(cells...)
		for _, floor := range floors {
			if pulse, least := row.outcomes[floor[0]].cpuMicroseconds, row.outcomes[floor[1]].cpuMicroseconds; pulse > 0 && least > 0 {
				bare.add(floor[0], figure(pulse), floor[1], figure(least), fmt.Sprintf("%.0f%%", 100*(pulse/least-1)))
			}
		}
	}
	r.tabulateMeasure(rows, "CPU per request, in µs", func(o outcome) float64 { return o.cpuMicroseconds })
	r.tabulateMeasure(rows, "Requests per second", func(o outcome) float64 { return o.perSecond })
	r.tabulateMeasure(rows, "99th percentile of latency, in ms", func(o outcome) float64 { return o.p99Milliseconds })
	r.tabulateMeasure(rows, "Peak memory, in MB", func(o outcome) float64 { return o.peakMegabytes })
}

func (r *run) tabulateMeasure(rows []row, title string, measure func(outcome) float64) {
	t := r.table(title, append([]string{"Workload"}, frameworks...)...)
	for _, row := range rows {
		cells := []string{row.workload}
		for _, name := range frameworks {
			cells = append(cells, figure(measure(row.outcomes[name])))
		}
		t.add(cells...)
	}
}
