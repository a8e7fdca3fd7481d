package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"
)

// The servers' names.
const (
	pulseServe     = "pulse-serve"
	nodeNative     = "node-native"
	nodeJavaScript = "node-javascript"
	fastlyNative   = "fastly-native"
	honoNode       = "hono-node"
	honoBun        = "hono-bun"
	honoFastly     = "hono-fastly"
	bareFasthttp   = "bare-fasthttp"
	bareNode       = "bare-node"
	bareFastly     = "bare-fastly"
)

// What the builds write.
const (
	portableModule  = "canonical-native.wasm"
	fastlyModule    = "bin/main.wasm"
	jsComputeModule = "hono-fastly.wasm"
)

// server is one way to run an app.
type server struct {
	// jit says that it gets faster as it runs, and so needs a long warm-up.
	jit bool
	// build prepares the app in a project folder, and gives the command that serves it from there.
	build func(r *run, folder string, a *app) ([]string, error)
}

var servers = map[string]server{
	pulseServe: {false, func(r *run, folder string, _ *app) ([]string, error) {
		return []string{r.pulse, "serve", "dist"}, r.buildProfile(folder, "standalone")
	}},
	nodeNative:     {true, onNode(nodeNative)},
	nodeJavaScript: {true, onNode(nodeJavaScript)},
	honoNode: {true, func(r *run, folder string, a *app) ([]string, error) {
		return []string{r.node, "hono-node.js"}, bundle(folder, honoNode, a)
	}},
	honoBun: {true, func(r *run, folder string, a *app) ([]string, error) {
		return []string{r.bun, "hono-bun.js"}, bundle(folder, honoBun, a)
	}},
	fastlyNative: {false, func(r *run, folder string, _ *app) ([]string, error) {
		return r.onViceroy("dist-fastly-native/" + fastlyModule), r.buildProfile(folder, fastlyNative)
	}},
	honoFastly: {false, func(r *run, folder string, a *app) ([]string, error) {
		return r.onViceroy(jsComputeModule), r.buildWithJSCompute(folder, a)
	}},
	bareFasthttp: {false, func(r *run, _ string, _ *app) ([]string, error) {
		return []string{r.self, "-role", "fasthttp"}, nil
	}},
	bareNode: {true, func(r *run, _ string, _ *app) ([]string, error) {
		return []string{r.node, "peers/bare-node.ts"}, nil
	}},
	bareFastly: {false, func(r *run, folder string, _ *app) ([]string, error) {
		_, err := r.output(folder, "wat2wasm", "peers/constant.wat", "-o", "constant.wasm")
		return r.onViceroy("constant.wasm"), err
	}},
}

func onNode(profile string) func(*run, string, *app) ([]string, error) {
	return func(r *run, folder string, _ *app) ([]string, error) {
		return []string{r.node, "dist-" + profile + "/server.cjs"}, r.buildProfile(folder, profile)
	}
}

func (r *run) onViceroy(module string) []string {
	return []string{r.viceroy, "serve", "--addr", "$ADDRESS", "--config", "peers/fastly.toml", module}
}

func (r *run) buildProfile(folder, profile string) error {
	_, err := r.output(folder, r.pulse, "build", "--profile", profile)
	return err
}

func (r *run) buildWithJSCompute(folder string, a *app) error {
	if err := bundle(folder, honoFastly, a); err != nil {
		return err
	}
	_, err := r.output(folder, r.packageProgram("js-compute-runtime"), "hono-fastly.js", jsComputeModule)
	return err
}

// bundle writes a script of bench/peers, with the app that it runs, as one file.
func bundle(folder, peer string, a *app) error {
	options := api.BuildOptions{
		AbsWorkingDir: folder,
		EntryPoints:   []string{"peers/" + peer + ".ts"},
		Outfile:       peer + ".js",
		Bundle:        true,
		Write:         true,
		Format:        api.FormatESModule,
		Platform:      api.PlatformNode,
		External:      []string{"fastly:*", "std"},
		Alias: map[string]string{
			"#app":          "./" + a.name + "/hono.ts",
			"#work":         "./compute/work.ts",
			"#platform":     "./peers/platform-process.ts",
			"#serve-static": "@hono/node-server/serve-static",
		},
	}
	switch peer {
	case honoBun:
		options.Alias["#serve-static"] = "./peers/serve-static-bun.ts"
	case honoFastly:
		options.Platform, options.Alias["#platform"] = api.PlatformBrowser, "./peers/platform-fastly.ts"
	}
	if failures := api.Build(options).Errors; len(failures) > 0 {
		return fmt.Errorf("bundling %s for %s: %s", a.name, peer, failures[0].Text)
	}
	return nil
}

// project writes a copy of bench/apps that is set to build one app, and gives its folder.
func (r *run) project(a *app) (string, error) {
	folder, err := os.MkdirTemp(r.folder, a.name+"-")
	if err != nil {
		return "", err
	}
	pulse := object{"entry": a.name + "/pulse.ts"}
	if a.schemas {
		pulse["schema"] = a.name + "/schemas.ts"
	}
	if a.harness {
		pulse["tests"] = a.name + "/harness.ts"
	}
	profile := object{}
	maps.Copy(profile, a.profile)
	chosen, err := json.Marshal(object{"pulse": pulse, "profile": profile})
	err = errors.Join(err,
		r.copySources("bench/apps", folder, a.repeats),
		r.copySources("bench/peers", filepath.Join(folder, "peers"), 0),
		writeFile(filepath.Join(folder, "chosen.json"), chosen))
	for path, data := range a.files {
		err = errors.Join(err, writeFile(filepath.Join(folder, path), data))
	}
	return folder, err
}

// launchOf builds the app for a server, and says how to start it on the server's core.
func (r *run) launchOf(server, folder string, a *app) (launch, error) {
	command, err := servers[server].build(r, folder, a)
	env := append([]string{"NODE_ENV=production", "TOKIO_WORKER_THREADS=1", "PULSE_KV_URL=memory:", "SIGNING_KEY=" + signingKey}, a.env...)
	return launch{folder: folder, command: command, env: env, cpu: r.serverCPU}, err
}

func (r *run) serveApp(server, folder string, a *app) (*process, error) {
	l, err := r.launchOf(server, folder, a)
	if err != nil {
		return nil, err
	}
	if l.command[0] != r.viceroy {
		return r.serve(l)
	}
	// Viceroy compiles its module first, which for js-compute's is worth all the cores.
	l.cpu = ""
	p, err := r.serve(l)
	if err != nil {
		return nil, err
	}
	if _, err := r.output(".", "taskset", "--all-tasks", "--pid", "--cpu-list", r.serverCPU, strconv.Itoa(p.Process.Pid)); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}
