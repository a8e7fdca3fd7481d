package engine

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"pulse/internal/abi"
	"pulse/internal/diag"
	"pulse/internal/host"
)

// instance is one copy of the module's memory. It holds many requests but runs one call at a time.
type instance struct {
	// requests counts those that it holds, and is negative once it is closed.
	requests atomic.Int32
	// retired means that it takes no new request, and is closed after its last.
	retired atomic.Bool
	// computing is set while a call has run for long enough to reach a tick.
	computing atomic.Bool
	// waiting counts the requests that are blocked on mu.
	waiting atomic.Int32

	mu             sync.Mutex // held for a call, and for any use of the memory
	running        *request
	computingSince time.Time
	// successor has taken over all requests but one, which has this instance to itself and takes no lock.
	// An instance counts as a request of its successor.
	successor *instance

	ctx      context.Context
	module   api.Module
	memory   linearMemory
	features uint32
	stack    [8]uint64

	initialize, open, start, alloc, resume, abort, close api.Function
}

type instanceKey struct{}

// errOverdue ends a call that is still computing well after its request's deadline.
var errOverdue = errors.New("the request took too long")

// newInstance gives an instance whose module code has not run.
func (a *App) newInstance() (_ *instance, err error) {
	in := &instance{}
	in.memory.budget = &a.budget
	in.ctx = context.WithValue(context.Background(), instanceKey{}, in)
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return &in.memory })
	defer func() {
		// wazero panics when it gets no memory to begin with.
		if in.memory.starved {
			_, err = recover(), errOverloaded
		}
		if err != nil && in.module != nil {
			in.free()
		}
	}()
	in.module, err = a.runtime.InstantiateModule(experimental.WithMemoryAllocator(in.ctx, allocator), a.compiled,
		wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		return nil, diag.Errorf(diag.BuildInvalid, "The module is not a portable Pulse module: %w.", err)
	}
	var version api.Function
	for name, function := range map[string]*api.Function{
		abi.ExportABI: &version, abi.ExportInit: &in.initialize, abi.ExportOpen: &in.open, abi.ExportStart: &in.start,
		abi.ExportAlloc: &in.alloc, abi.ExportResume: &in.resume, abi.ExportAbort: &in.abort, abi.ExportClose: &in.close,
	} {
		if *function = in.module.ExportedFunction(name); *function == nil {
			return nil, diag.Errorf(diag.BuildInvalid, "The module is not a portable Pulse module: it does not export %s.", name)
		}
	}
	if in.features, err = in.call(version); err != nil || in.features&abi.VersionMask != abi.Version {
		return nil, diag.Errorf(diag.BuildInvalid, "The module has ABI version %d, and this pulse runs version %d.", in.features&abi.VersionMask, abi.Version)
	}
	return in, nil
}

func (a *App) instantiate() (*instance, error) {
	in, err := a.newInstance()
	if err != nil {
		return nil, err
	}
	if err := in.runModuleCode(); err != nil {
		in.free()
		if in.memory.starved {
			err = errOverloaded
		}
		return nil, err
	}
	return in, nil
}

func (in *instance) runModuleCode() error {
	step, err := in.call(in.initialize, rand.Uint32())
	if err != nil {
		return diag.Errorf(diag.ModuleCodeFailed, "The module code passed the limit of steps, memory or call depth.")
	}
	if step == 0 {
		return nil
	}
	failure := in.failure(in.word(step, abi.StepFailure))
	thrown := failure.Message
	if failure.Name != "" {
		thrown = failure.Name + ": " + thrown
	}
	if failure.Position != "" {
		thrown += " (" + failure.Position + ")"
	}
	return diag.Errorf(diag.ModuleCodeFailed, "The module code threw %s.", thrown)
}

func (in *instance) free() { _ = in.module.Close(context.Background()) }

func (in *instance) call(function api.Function, arguments ...uint32) (uint32, error) {
	for i, argument := range arguments {
		in.stack[i] = uint64(argument)
	}
	err := function.CallWithStack(in.ctx, in.stack[:])
	if in.computing.Load() {
		in.computing.Store(false)
	}
	return uint32(in.stack[0]), err
}

// The views of memory below are valid until the next call, while mu is held.

func (in *instance) bytes(address, length uint32) []byte { return in.memory.bytes[address:][:length] }

func (in *instance) word(record, index uint32) uint32 {
	return binary.LittleEndian.Uint32(in.memory.bytes[record+4*index:])
}

func (in *instance) setWord(record, index, value uint32) {
	binary.LittleEndian.PutUint32(in.memory.bytes[record+4*index:], value)
}

func (in *instance) number(record, index uint32) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(in.memory.bytes[record+4*index:]))
}

func (in *instance) setNumber(record, index uint32, value float64) {
	binary.LittleEndian.PutUint64(in.memory.bytes[record+4*index:], math.Float64bits(value))
}

func (in *instance) text(record, index uint32) []byte {
	return in.bytes(in.word(record, index), in.word(record, index+1))
}

func (in *instance) textView(record, index uint32) string {
	text := in.text(record, index)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

func (in *instance) failure(record uint32) host.Failure {
	return host.Failure{
		Name:     string(in.text(record, abi.FailureName)),
		Code:     string(in.text(record, abi.FailureCode)),
		Message:  string(in.text(record, abi.FailureMessage)),
		Position: string(in.text(record, abi.FailurePosition)),
	}
}
