package standalone

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/host/kv"
	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/standalone/engine"
)

const (
	manifestFile    = "pulse-serve.json"
	manifestVersion = "pulse.standalone.v1"
	kvVariable      = "PULSE_KV_URL"
)

// manifest is all that serving needs to know beside the module.
type manifest struct {
	Version string `json:"version"`
	provider.Needs
	Limits project.Limits `json:"limits"`
	// Assets gives the folder of each store, within the build.
	Assets map[string]string `json:"assets"`
}

// Deployment is a build that is ready to serve.
type Deployment struct {
	// App is closed by the host.Server that it is given to.
	App host.App
	// Env has no Events yet.
	Env *host.Environment

	client *host.Client
}

// IsBuild reports whether a folder holds a standalone build.
func IsBuild(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, manifestFile))
	return err == nil
}

// Load starts the build in a folder for production, with config, secrets and the KV
// URL from the variables that lookup gives, as os.LookupEnv does.
func Load(ctx context.Context, folder string, lookup func(name string) (string, bool)) (*Deployment, error) {
	described, module, err := readBuild(folder)
	if err != nil {
		return nil, err
	}
	d := &Deployment{client: host.NewClient(nil)}
	d.Env = &host.Environment{Fetcher: d.client, Now: time.Now, Limits: host.LimitsOf(described.Limits)}
	if d.Env.Config, d.Env.Secrets, err = variables(lookup).readAll(described.Needs); err != nil {
		return nil, err
	}
	if len(described.KV) > 0 {
		if d.Env.KV, err = openKV(ctx, folder, lookup); err != nil {
			return nil, err
		}
	}
	app, err := engine.Start(ctx, module, engine.Options{Assets: described.Assets, RequestMemory: described.Limits.MemoryBytes})
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	d.App = app
	return d, nil
}

// Close closes the KV storage and the connections to origins, once the server has shut down.
func (d *Deployment) Close() error {
	err := d.client.Close()
	if d.Env.KV != nil {
		err = errors.Join(err, d.Env.KV.Close())
	}
	return err
}

func readBuild(folder string) (described manifest, module []byte, err error) {
	text, err := os.ReadFile(filepath.Join(folder, manifestFile))
	if err == nil {
		err = json.Unmarshal(text, &described)
	}
	if err == nil {
		module, err = os.ReadFile(filepath.Join(folder, provider.PortableModuleFile))
	}
	switch {
	case err != nil:
		return described, nil, diag.Errorf(diag.BuildInvalid, "The build in %q cannot be read: %w.", folder, err)
	case described.Version != manifestVersion:
		return described, nil, diag.Errorf(diag.BuildInvalid, "The build in %q has the version %q, and this pulse serves %q.", folder, described.Version, manifestVersion)
	case described.Limits.BodyBytes < 1 || described.Limits.DurationMs < 1:
		return described, nil, diag.Errorf(diag.BuildInvalid, "The %s in %q has no limits.", manifestFile, folder)
	}
	for store, path := range described.Assets {
		if !filepath.IsLocal(path) {
			return described, nil, diag.Errorf(diag.BuildInvalid, "The asset store %q is outside the build in %q.", store, folder)
		}
		described.Assets[store] = filepath.Join(folder, path)
	}
	return described, module, nil
}

// openKV keeps the default file beside the build, since each new build replaces the whole folder.
func openKV(ctx context.Context, folder string, lookup variables) (kv.Store, error) {
	values, err := lookup.read([]string{kvVariable})
	if err != nil {
		return nil, err
	}
	url := values[kvVariable]
	if url == "" {
		absolute, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		url = "file:" + filepath.Join(filepath.Dir(absolute), ".pulse-data", "kv.db")
	}
	store, err := kv.Open(ctx, url)
	if err != nil {
		return nil, diag.Errorf(diag.StoreUnavailable, "KV storage cannot be opened: %w.", err).
			WithHint("Set " + kvVariable + " to file:PATH with a path that only this process uses, to a redis:// URL, or to memory:.")
	}
	return store, nil
}
