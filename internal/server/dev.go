package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/host/kv"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/scaffold"
)

const (
	devPatience   = 2 * time.Second
	pushpinAdvice = "pulse dev sends GRIP instructions as they are. To have connections held, run Pushpin with the route " +
		"`* %s,over_http` and send requests to Pushpin's port."
)

// DevOptions are those of `pulse dev`.
type DevOptions struct {
	Address
	NoWatch bool
	// Once stops the server after its first request.
	Once bool
}

// session is one run of `pulse dev`. Its network client and its KV data outlast reloads.
type session struct {
	options DevOptions
	events  *Events
	stop    context.CancelFunc
	// profile names the profile that the user asked for, or is "" for the config's default.
	profile string
	network *host.Client
	store   kv.Store
	seeded  map[string]map[string]json.RawMessage

	// server is nil until the first good build.
	server  *host.Server
	address net.Addr
	// broken receives the error that ends serving before a shutdown.
	broken  chan error
	advised bool
}

// Dev serves the project until ctx ends. While it watches, a failed build is reported and the last good
// one goes on serving. profile is the name by which p was selected.
func Dev(ctx context.Context, p *project.Project, profile string, options DevOptions, events *Events) error {
	if _, err := pipeline.ModeOf(p.Profile); err != nil {
		return err
	}
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{options: options, events: events, stop: stop, profile: profile, network: host.NewClient(nil), store: kv.NewMemory(nil), broken: make(chan error, 1)}
	defer s.close()
	var changes *watcher
	if p.Profile.Dev.Watch && !options.NoWatch {
		var err error
		if changes, err = newWatcher(); err != nil {
			return err
		}
		defer changes.close()
	}
	// An app has to outlive the signal to stop, so that it can finish its requests.
	appContext := context.WithoutCancel(ctx)
	for reload := false; ; reload = true {
		began := time.Now()
		var files []string
		var err error
		if reload {
			p, files, err = s.reloadConfig(p)
		}
		configured := err == nil
		if configured {
			err = diag.Contain(func() (err error) {
				files, err = s.deploy(appContext, p, began)
				return err
			})
		}
		if ctx.Err() != nil {
			return nil // Ctrl-C also ends a Node that is starting, which is no fault of the build
		}
		if changes != nil {
			changes.follow(p, files, err != nil, began)
		} else if err != nil {
			return err
		}
		if err != nil {
			events.compileError(diag.From(err), s.server != nil)
		}
		// Without a config, the folder may be moved or removed, and is not to be made again.
		if configured {
			scaffold.RefreshTypes(p.Config)
		}
		if done, err := s.wait(stopping, changes); done {
			return err
		}
	}
}

func (s *session) wait(ctx context.Context, changes *watcher) (done bool, err error) {
	var changed <-chan struct{}
	if changes != nil {
		changed = changes.changed
	}
	select {
	case <-changed:
		return false, nil
	case err := <-s.broken:
		return true, err
	case <-ctx.Done():
		return true, nil
	}
}

// reloadConfig gives the project as it now stands or, with an error, as it was. It also gives the files read.
func (s *session) reloadConfig(last *project.Project) (*project.Project, []string, error) {
	config, err := project.LoadConfig(last.Root)
	if err != nil {
		return last, config.Files, err
	}
	p, err := config.Select(s.profile)
	return cmp.Or(p, last), config.Files, err
}

// deploy builds the project and puts it in service. It returns the files read, also with an error.
func (s *session) deploy(ctx context.Context, p *project.Project, began time.Time) ([]string, error) {
	p.Profile.Limits.BodyBytes = cmp.Or(p.Profile.Dev.MaxBodyBytes, p.Profile.Limits.BodyBytes)
	compiled, err := pipeline.Prepare(p)
	if err != nil {
		return compiled.Files, err
	}
	env, err := s.environment(ctx, p)
	if err != nil {
		return compiled.Files, err
	}
	app, err := compiled.Start(ctx)
	if err != nil {
		return compiled.Files, err
	}
	s.events.compiled(p.Profile, compiled.Warnings, time.Since(began))
	if s.server != nil {
		s.server.Swap(app, env)
		s.events.reloaded()
	} else {
		s.serve(&p.Profile.Dev, app, env)
	}
	if s.server != nil && !s.advised && slices.ContainsFunc(compiled.Program.Plan.Packages, func(name string) bool { return strings.HasSuffix(name, "grip") }) {
		s.advised = true
		s.events.log(project.LevelInfo, fmt.Sprintf(pushpinAdvice, s.address))
	}
	return compiled.Files, nil
}

func (s *session) serve(dev *project.Dev, app host.App, env *host.Environment) {
	listener, err := s.options.listen(dev.Host, dev.Port)
	if err != nil {
		_ = app.Close()
		s.broken <- err
		return
	}
	s.server, s.address = host.NewServer(app, env), listener.Addr()
	go func() { s.broken <- s.server.Serve(listener) }()
	s.events.ready(s.address)
}

func (s *session) environment(ctx context.Context, p *project.Project) (*host.Environment, error) {
	data, err := p.DevData()
	if err != nil {
		return nil, err
	}
	// Only seeds that are new or edited are written, so that a reload undoes nothing that requests stored.
	for store, values := range data.KV {
		for key, value := range values {
			if !bytes.Equal(value, s.seeded[store][key]) {
				if _, err := s.store.Put(ctx, store, key, kv.Write{Value: value}); err != nil {
					return nil, err
				}
			}
		}
	}
	s.seeded, data.KV = data.KV, nil

	var network host.Fetcher
	if p.Profile.NetworkFetch() {
		network = s.network
	}
	env := host.LocalEnvironment(data, p.Profile.Limits, network)
	env.KV = s.store
	env.Events = host.Events{Log: s.events.log, Failure: s.events.requestError, Request: func(trace host.Trace) {
		s.events.request(trace)
		if s.options.Once {
			s.stop()
		}
	}}
	return env, nil
}

func (s *session) close() {
	if s.server != nil {
		ctx, cancel := context.WithTimeout(context.Background(), devPatience)
		defer cancel()
		_ = s.server.Shutdown(ctx) // a request that outlasts the patience is cut off
	}
	_ = s.network.Close()
}
