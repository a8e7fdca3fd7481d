package wasm_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"

	"pulse/internal/wasm"
)

// tunable adds up two fields of each record in a list, with each form that Tune rewrites.
func tunable(t *testing.T) *wasm.Program {
	m := newModule()
	m.Data("records", 32, 8).PutAddress(0, "records", 16).Put(4, 4, 5).Put(12, 4, 60).Put(20, 4, 700).Put(28, 4, 8000)
	f := m.Func("main", giveWord)
	record, sum := f.Local(wasm.I32), f.Local(wasm.I32)
	f.Address("records", 0).Set(record)
	result, done := f.Block(wasm.I32), f.Block()
	again := f.Loop()
	f.Get(record).Op(wasm.I32Eqz).BrIf(done)
	f.Get(record).Memory(wasm.I32Load, 4).Get(record).Memory(wasm.I32Load, 12).Op(wasm.I32Add).Get(sum).Op(wasm.I32Add).Set(sum)
	f.Get(record).Memory(wasm.I32Load, 0).Set(record).Br(again).End().End()
	f.Get(sum).I32(-3).Op(wasm.I8x16Splat, wasm.I8x16Bitmask, wasm.I32Add).F64(-2).Op(wasm.I32TruncSatF64S, wasm.I32Add)
	f.Get(sum).BrIf(result).Op(wasm.Drop).I32(0).End().GetGlobal(wasm.Pending).SetGlobal(wasm.Pending)
	program, _ := start(t, m)
	return program
}

func TestTunedCodeGivesTheSameResult(t *testing.T) {
	plain := tunable(t).Binary
	tuned, globals := wasm.ExportGlobals(wasm.Tune(plain))
	instance, err := wazero.NewRuntime(t.Context()).Instantiate(t.Context(), tuned)
	if err != nil {
		t.Fatal(err)
	}
	if got := call(t, instance); got != 8765+0xFFFF-2 {
		t.Errorf("got %d", got)
	}
	if !bytes.Contains(tuned, bytes.Repeat([]byte{0xFD}, 16)) {
		t.Error("the vector is not a constant")
	}
	if len(globals) != 1 || instance.ExportedGlobal(globals[0]) == nil {
		t.Errorf("the globals are %q", globals)
	}
}

func TestTuningNeitherBreaksNorMendsAModule(t *testing.T) {
	plain, random := tunable(t).Binary, rand.New(rand.NewPCG(1, 2))
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	isValid := func(module []byte) bool {
		_, err := runtime.CompileModule(t.Context(), module)
		return err == nil
	}
	for range 5000 {
		damaged := slices.Clone(plain)
		damaged[random.IntN(len(damaged))] = byte(random.IntN(128))
		if tuned := wasm.Tune(damaged); isValid(tuned) != isValid(damaged) {
			t.Fatalf("%x became %x", damaged, tuned)
		}
		cut := damaged[:random.IntN(len(damaged))]
		if tuned, _ := wasm.ExportGlobals(wasm.Tune(cut)); isValid(tuned) && !isValid(cut) {
			t.Fatalf("%x became %x", cut, tuned)
		}
	}
}
