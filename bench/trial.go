package main

import "time"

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
