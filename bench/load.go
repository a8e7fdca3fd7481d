package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

const connections = 32

// sample is the outcome of one round.
type sample struct {
	cpuMicroseconds, perSecond, p99Milliseconds float64
}

// writeRequests writes the file that load.lua reads.
func writeRequests(path string, requests []request) error {
	var text []byte
	for _, q := range requests {
		text = fmt.Appendf(text, "%d\n%s", len(q), q)
	}
	return writeFile(path, text)
}

// load has wrk send a file's requests for a while, and at least one on each connection. Every one must succeed.
func (r *run) load(p *process, requestFile string, length time.Duration) (sample, error) {
	const patience = time.Minute
	seconds, width := fmt.Sprint(length.Seconds()), strconv.Itoa(connections)
	limit := strconv.Itoa(int((length + patience).Seconds()))
	wrk := exec.CommandContext(r.ctx, "taskset", "-c", r.loadCPU, "wrk", "--threads", "1", "--connections", width,
		"--duration", limit, "--timeout", "30", "--script", "bench/load.lua", "http://"+p.address, "--", requestFile, seconds, width)
	wrk.Stderr = os.Stderr
	output, err := wrk.StdoutPipe()
	if err != nil {
		return sample{}, err
	}
	before := p.cpu()
	if err := wrk.Start(); err != nil {
		return sample{}, err
	}
	var answered, failed, elapsed, p99 float64
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if n, _ := fmt.Sscanf(lines.Text(), "finished %f", &elapsed); n == 1 {
			err = wrk.Process.Signal(os.Interrupt)
		}
		_, _ = fmt.Sscanf(lines.Text(), "result %f %f %f", &answered, &failed, &p99) // One line matches.
	}
	if err := errors.Join(err, wrk.Wait()); err != nil {
		return sample{}, fmt.Errorf("wrk: %w", err)
	}
	if failed > 0 || elapsed == 0 {
		return sample{}, p.explain(fmt.Errorf("of %.0f requests, some failed or were not answered", answered))
	}
	return sample{microseconds(p.settledCPU()-before) / answered, answered / elapsed, p99 / 1e3}, nil
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// median gives the middle value, or the lower of the middle two.
func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

func medianSample(samples []sample) sample {
	of := func(measure func(sample) float64) float64 {
		return median(times(len(samples), func(i int) float64 { return measure(samples[i]) }))
	}
	return sample{
		of(func(s sample) float64 { return s.cpuMicroseconds }),
		of(func(s sample) float64 { return s.perSecond }),
		of(func(s sample) float64 { return s.p99Milliseconds }),
	}
}
