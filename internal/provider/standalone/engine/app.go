// Package engine runs a portable module on wazero, as a host.App. It is the host side of docs/abi.md.
package engine

import (
	"context"
	"errors"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"pulse/internal/abi"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/wasm"
)

// Options is what an app needs beside its module.
type Options struct {
	// Assets gives the folder of each asset store.
	Assets map[string]string
	// RequestMemory is the module's limits.memoryBytes.
	RequestMemory int
}

// App is a compiled module with its instances.
type App struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	features uint32
	globals  []string
	assets   *host.Assets
	budget   budget
	pool     pool
}

// Start compiles a portable module and runs its module code.
func Start(ctx context.Context, module []byte, options Options) (*App, error) {
	assets, err := host.OpenAssets(options.Assets)
	if err != nil {
		return nil, err
	}
	app := &App{runtime: wazero.NewRuntime(ctx), assets: assets}
	app.budget.limit = max(minMemoryBudget, 4*int64(options.RequestMemory))
	if err := app.load(ctx, module); err != nil {
		return nil, errors.Join(err, app.Close())
	}
	return app, nil
}

func (a *App) load(ctx context.Context, module []byte) (err error) {
	word := api.ValueTypeI32
	_, err = a.runtime.NewHostModuleBuilder(abi.ImportModule).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(importLog), []api.ValueType{word, word, word}, nil).Export(abi.ImportLog).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(importTick), nil, nil).Export(abi.ImportTick).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(importSHA256), []api.ValueType{word, word, word, word, word}, nil).Export(abi.ImportSHA256).
		Instantiate(ctx)
	if err != nil {
		return err
	}
	// To copy an instance is to set its globals, and wazero can set only those that are exported.
	module, a.globals = wasm.ExportGlobals(wasm.Tune(module))
	a.compiled, err = a.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), module)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return diag.Errorf(diag.BuildInvalid, "The module is not valid Wasm: %w.", err)
	}
	first, err := a.instantiate()
	if err != nil {
		return err
	}
	a.features = first.features
	a.pool.start(a, first)
	return nil
}

// Close implements host.App. An instance that still has requests, after a shutdown that
// gave up on them, keeps its code and memory.
func (a *App) Close() error {
	err := a.assets.Close()
	if a.pool.retireAll() {
		err = errors.Join(err, a.runtime.Close(context.Background()))
	}
	return err
}
