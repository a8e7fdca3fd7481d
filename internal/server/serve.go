package server

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/output"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/provider/standalone"
)

// Build returns dir if that is a standalone build. Otherwise it builds the project there, and returns the output.
func Build(dir, profile string, events *Events) (string, error) {
	if standalone.IsBuild(dir) {
		return dir, nil
	}
	if manifest, err := output.ReadManifest(dir, output.BuildManifest); err == nil {
		return "", diag.Errorf(diag.BuildInvalid, "%s is not a whole standalone build; its manifest names the host %s.", dir, manifest.Provider)
	}
	began := time.Now()
	p, err := project.Load(dir, profile)
	if err != nil {
		return "", err
	}
	if p.Profile.Host != project.HostStandalone {
		return "", diag.Errorf(diag.ModeUnsupported, "pulse serve runs standalone builds, and the profile %q has the host %s.", p.Profile.Name, p.Profile.Host).
			WithHint("Choose a standalone profile with --profile, or run this one locally with `pulse dev`.")
	}
	built, err := pipeline.WriteBuild(p, pipeline.BuildOptions{})
	if err != nil {
		return "", err
	}
	events.compiled(p.Profile, built.Warnings, time.Since(began))
	return built.OutDir, nil
}

// Serve runs a standalone build in production until ctx ends, and then drains it.
func Serve(ctx context.Context, dir string, address Address, events *Events) error {
	defaults := project.DefaultProfile().Dev
	port, err := strconv.Atoi(cmp.Or(os.Getenv("PORT"), strconv.Itoa(defaults.Port)))
	if err != nil && address.Port == nil {
		return diag.Errorf(diag.Usage, "PORT must be a number, not %q.", os.Getenv("PORT")).WithHint("Set it to a port, or pass --port.")
	}
	// Collecting while the module compiles would take a third of the start.
	const percentFor64MB = 1600
	usual := debug.SetGCPercent(percentFor64MB)
	deployment, err := standalone.Load(ctx, dir, os.LookupEnv)
	debug.SetGCPercent(usual)
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	defer deployment.Close()
	listener, err := address.listen(cmp.Or(os.Getenv("HOST"), defaults.Host), port)
	if err != nil {
		_ = deployment.App.Close()
		return err
	}
	deployment.Env.Events = host.Events{Log: events.log, Failure: func(failure host.Failure) {
		if failure.Status >= 500 {
			events.requestError(failure)
		}
	}}
	server := host.NewServer(deployment.App, deployment.Env)
	events.ready(listener.Addr())
	return server.Run(ctx, listener)
}
