// Package host holds what the Go hosts share: the HTTP server, outbound HTTP,
// fixtures, and the Environment that a running app draws on.
package host

import (
	"errors"
	"time"

	"pulse/internal/host/kv"
	"pulse/internal/project"
)

// Environment is everything outside the app that a request can reach. It is not
// changed once in use: `pulse test` makes one for each case, `pulse dev` one for each reload.
type Environment struct {
	Fetcher Fetcher
	Config  map[string]string
	Secrets map[string]string
	// KV holds all named stores. It is nil when there are none.
	KV kv.Store
	// Now is the clock behind ctx.time.now().
	Now    func() time.Time
	Limits Limits
	Events Events
}

// ErrNoKV is the failure of a KV operation in an Environment without KV.
var ErrNoKV = errors.New("no KV storage is open")

// Limits are the bounds on one request that the host enforces. Steps, memory and
// call depth are the module's to count.
type Limits struct {
	// BodyBytes bounds any body that is read as text or JSON, after gzip decoding.
	BodyBytes int
	// Duration bounds the time until the app has chosen its response.
	Duration time.Duration
}

// LimitsOf gives a profile's limits.
func LimitsOf(limits project.Limits) Limits {
	return Limits{BodyBytes: limits.BodyBytes, Duration: time.Duration(limits.DurationMs) * time.Millisecond}
}

// LocalEnvironment makes the environment of `pulse dev` or of one test case, with KV in memory.
// A fetch that has no fixture goes to network, or fails when that is nil.
func LocalEnvironment(data project.LocalData, limits project.Limits, network Fetcher) *Environment {
	env := &Environment{
		Config:  data.Config,
		Secrets: data.Secrets,
		KV:      kv.NewMemory(data.KV),
		Now:     time.Now,
		Limits:  LimitsOf(limits),
	}
	env.Fetcher = NewFixtureFetcher(data.Fetches, network, env.Redact)
	return env
}
