package main

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
)

// measureGrowth shows what ten times the input costs.
func (r *run) measureGrowth() error {
	names := r.chosen("growth-", "push", "shift", "append", "index-non-ascii", "object", "map", "sort")
	if len(names) == 0 {
		return nil
	}
	log.Print("growth")
	a := &app{name: "growth", profile: object{"limits": object{"memoryBytes": 240 << 20}}}
	folder, err := r.project(a)
	if err != nil {
		return err
	}
	t := r.table("Growth from 100,000 to 1,000,000 items in one request", "Workload", "ms before", "ms after", "Time", "MB before", "MB after", "Memory")
	for _, name := range names {
		smallTime, smallMemory, smallErr := r.growOnce(folder, a, name, 1e5)
		largeTime, largeMemory, largeErr := r.growOnce(folder, a, name, 1e6)
		if err := errors.Join(smallErr, largeErr); err != nil {
			return fmt.Errorf("growth-%s: %w", name, err)
		}
		t.add("growth-"+name, figure(smallTime), figure(largeTime), figure(largeTime/smallTime)+"x", figure(smallMemory), figure(largeMemory), figure(largeMemory/smallMemory)+"x")
	}
	return nil
}

// growOnce gives the CPU of a new server's first large request, and the memory that it adds.
func (r *run) growOnce(folder string, a *app, name string, size int) (milliseconds, megabytes float64, err error) {
	p, err := r.serveApp(pulseServe, folder, a)
	if err != nil {
		return 0, 0, err
	}
	defer p.stop()
	_, smallErr := p.ask(get("/" + name + "/10"))
	before := p.settledCPU()
	resetErr := p.resetPeak()
	idle, idleErr := p.peakMegabytes()
	_, largeErr := p.ask(get(fmt.Sprintf("/%s/%d", name, size)))
	spent := p.cpu() - before
	peak, peakErr := p.peakMegabytes()
	return microseconds(spent) / 1e3, peak - idle, errors.Join(smallErr, resetErr, idleErr, largeErr, peakErr)
}

// measureRouteCount compiles large routers, and compares their first route with their last.
func (r *run) measureRouteCount() error {
	if !r.only.MatchString("route-count") {
		return nil
	}
	log.Print("route-count")
	t := r.table("Large routers", "Routes", "pulse build, ms", "First route, µs of CPU", "Last route, µs of CPU")
	for _, count := range []int{1000, 10000} {
		figures, err := r.timeRouter(count)
		if err != nil {
			return fmt.Errorf("%d routes: %w", count, err)
		}
		t.add(figure(float64(count)), figure(figures[0]), figure(figures[1]), figure(figures[2]))
	}
	return nil
}

func (r *run) timeRouter(count int) ([]float64, error) {
	a := &app{name: "routes", repeats: count}
	folder, err := r.project(a)
	if err != nil {
		return nil, err
	}
	p, err := r.serveApp(pulseServe, folder, a)
	if err != nil {
		return nil, err
	}
	defer p.stop()
	costOfRoute := func(n int) trial {
		return func() (float64, error) {
			file := filepath.Join(folder, "route.requests")
			if err := writeRequests(file, []request{route(n)}); err != nil {
				return 0, err
			}
			s, err := r.load(p, file, r.round)
			return s.cpuMicroseconds, err
		}
	}
	return r.inTurns(r.timed(folder, r.pulse, "build", "--out", "dist-timed"), costOfRoute(0), costOfRoute(count-1))
}
