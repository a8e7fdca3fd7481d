// Package compute is the built-in host of Fastly's ABI. It runs a main.wasm on wazero, in a fresh instance for each
// request, and has the host calls that Pulse's adapter makes.
package compute

import (
	"context"
	"errors"
	"math"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"pulse/internal/diag"
	abi "pulse/internal/guest/fastly"
	"pulse/internal/guest/web"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/wasm"
)

// memoryPages is Fastly's 128 MB.
const memoryPages = 2048

// Service is what exists on Fastly's side. The contents of its stores are those of each request's environment.
type Service struct {
	project.FastlyBindings
	// Uploads holds further values, by KV store and key.
	Uploads map[string]map[string][]byte
}

// App is a compiled module. It implements host.App.
type App struct {
	service  Service
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

// Start compiles a module, and runs its module code once to see that it can.
func Start(ctx context.Context, module []byte, service Service) (*App, error) {
	app := &App{service: service, runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryPages))}
	err := defineCalls(ctx, app.runtime)
	if err == nil {
		app.compiled, err = app.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), module)
	}
	if err == nil {
		err = app.tryModuleCode()
	}
	if err != nil {
		return nil, errors.Join(err, app.Close())
	}
	return app, nil
}

// errNoRequest ends a run that has come through the module code, and has no request to go on with.
var errNoRequest = errors.New("there is no request")

func (a *App) tryModuleCode() error {
	s := &sandbox{service: &a.service}
	switch err := a.run(s, host.Limits{}); {
	case errors.Is(err, errNoRequest):
		return nil
	case s.failure != nil:
		return diag.Errorf(diag.ModuleCodeFailed, "The module code failed with %s.", s.failure.Describe())
	default:
		return diag.Errorf(diag.BuildInvalid, "The module does not run: %w.", err)
	}
}

// Serve implements host.App.
func (a *App) Serve(exchange *host.Exchange) {
	s := &sandbox{service: &a.service, exchange: exchange}
	defer s.release()
	// A module that passes a limit answers, and then traps.
	switch err := a.run(s, exchange.Env.Limits); {
	case s.answer != nil:
		s.deliver()
	case errors.Is(err, errOverdue):
		exchange.Refuse(diag.ContinuationExpired, errOverdue)
	default:
		exchange.Refuse(diag.Internal, errors.Join(errors.New("the module sent no response"), err))
	}
}

// run gives the module a fresh instance, and then reads its report.
func (a *App) run(s *sandbox, limits host.Limits) error {
	ctx := context.WithValue(context.Background(), sandboxKey{}, s)
	instance, err := a.runtime.InstantiateModule(ctx, a.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		return err
	}
	defer instance.Close(ctx)
	s.memory = instance.Memory()
	observe, start := instance.ExportedFunction("pulse_observe"), instance.ExportedFunction("_start")
	if observe == nil || start == nil {
		return errors.New("it lacks an export of Pulse's adapter")
	}
	report, err := observe.Call(ctx, uint64(min(limits.Duration.Milliseconds(), math.MaxInt32)), uint64(min(limits.BodyBytes, 1<<30)))
	if err != nil {
		return err
	}
	_, err = start.Call(ctx)
	s.opaque = s.word(field[abi.Report](uint32(report[0]), "Body")) != 0
	if at := s.word(field[abi.Report](uint32(report[0]), "Failure")); at != 0 {
		text := func(name string) string { return s.textAt(field[web.Failure](at, name)) }
		s.failure = &host.Failure{Name: text("Name"), Code: text("Code"), Message: text("Message"), Position: text("Position")}
	}
	return err
}

// field gives the address of a field of the guest's T.
func field[T any](record uint32, name string) uint32 { return record + uint32(wasm.OffsetOf[T](name)) }

// Close implements host.App.
func (a *App) Close() error { return a.runtime.Close(context.Background()) }
