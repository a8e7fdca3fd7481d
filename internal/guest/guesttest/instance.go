// Package guesttest runs guest functions as Wasm, on wazero.
package guesttest

import (
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"pulse/internal/guest"
	"pulse/internal/wasm"
)

// arenaLimit is the limit of the arena that an Instance starts with.
const arenaLimit = 64 << 20

// Instance is a module that exports chosen functions under their symbols. It
// has an open arena, and poisons what it frees.
type Instance struct {
	// Module is the running module.
	Module api.Module
	// Program is what was linked.
	Program *wasm.Program

	t         testing.TB
	functions map[string]api.Function
	arena     uint64
}

// Link starts an instance of these functions of the guest library.
func Link(t testing.TB, symbols ...string) *Instance {
	t.Helper()
	return Start(t, wasm.NewModule(guest.Library), symbols...)
}

// Start is Link for a module that the test has added to. An extern that is
// still undefined does nothing if it is named js.hostTick; define any other.
func Start(t testing.TB, m *wasm.Module, symbols ...string) *Instance {
	t.Helper()
	if m.Lookup("js.hostTick") == nil {
		m.Func("js.hostTick", wasm.Sig(nil))
	}
	m.Func("test.takePending", wasm.Sig(nil, wasm.I32)).GetGlobal(wasm.Pending).I32(0).SetGlobal(wasm.Pending)
	m.Keep("mem.Poison")
	exported := map[string]bool{}
	for _, symbol := range append([]string{"mem.Open", "mem.Arena.Release", "mem.Alloc", "test.takePending"}, symbols...) {
		if !exported[symbol] {
			exported[symbol] = true
			m.Export(symbol, symbol)
		}
	}
	program, err := m.Link()
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntime(t.Context())
	t.Cleanup(func() { _ = runtime.Close(t.Context()) })
	module, err := runtime.Instantiate(t.Context(), program.BinaryWithNames())
	if err != nil {
		t.Fatal(err)
	}
	in := &Instance{Module: module, Program: program, t: t, functions: map[string]api.Function{}}
	in.arena = in.Call("mem.Open", arenaLimit)[0]
	return in
}

// Fresh releases the arena and opens another.
func (in *Instance) Fresh() {
	in.Call("mem.Arena.Release", in.arena)
	in.arena = in.Call("mem.Open", arenaLimit)[0]
}

// Try calls a function with flattened arguments, and gives its trap as an error.
// Only the low half of an i32 result has a meaning.
func (in *Instance) Try(symbol string, args ...uint64) ([]uint64, error) {
	if in.functions[symbol] == nil {
		if in.functions[symbol] = in.Module.ExportedFunction(symbol); in.functions[symbol] == nil {
			in.t.Fatalf("%s was not linked", symbol)
		}
	}
	return in.functions[symbol].Call(in.t.Context(), args...)
}

// Call is Try for a call that must not trap.
func (in *Instance) Call(symbol string, args ...uint64) []uint64 {
	results, err := in.Try(symbol, args...)
	if err != nil {
		in.t.Helper()
		in.t.Fatalf("%s%v: %v", symbol, args, err)
	}
	return results
}

// Unwound reports whether the last call unwound, and clears that state.
func (in *Instance) Unwound() bool { return uint32(in.Call("test.takePending")[0]) != 0 }

// Text copies text into the arena, and gives the two arguments that pass it.
func (in *Instance) Text(text string) []uint64 {
	address := uint32(in.Call("mem.Alloc", uint64(len(text)))[0])
	in.Module.Memory().WriteString(address, text)
	return []uint64{uint64(address), uint64(len(text))}
}

// ReadText reads the string that two results give.
func (in *Instance) ReadText(address, length uint64) string {
	text, ok := in.Module.Memory().Read(uint32(address), uint32(length))
	if !ok {
		in.t.Fatalf("%d bytes at %d are outside memory", uint32(length), uint32(address))
	}
	return string(text)
}

// ReadString reads the string that is stored at an address, such as the text of a js.String or a mem.Buffer.
func (in *Instance) ReadString(address uint64) string {
	pair, _ := in.Module.Memory().ReadUint64Le(uint32(address))
	return in.ReadText(pair, pair>>32)
}
