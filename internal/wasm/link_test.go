package wasm_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"pulse/internal/wasm"
)

var (
	giveWord  = wasm.Sig(nil, wasm.I32)
	mapWord   = wasm.Sig([]wasm.Type{wasm.I32}, wasm.I32)
	doNothing = wasm.Sig(nil)
)

func newModule() *wasm.Module {
	m := wasm.NewModule("")
	m.Global(wasm.Pending, wasm.I32)
	m.Export("main", "main")
	return m
}

func start(t *testing.T, m *wasm.Module) (*wasm.Program, api.Module) {
	t.Helper()
	program, err := m.Link()
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	instance, err := runtime.Instantiate(t.Context(), program.BinaryWithNames())
	if err != nil {
		t.Fatalf("%v\n%s", err, program.WAT())
	}
	return program, instance
}

func call(t *testing.T, instance api.Module, args ...uint64) uint32 {
	t.Helper()
	results, err := instance.ExportedFunction("main").Call(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return uint32(results[0])
}

func TestGuardsFollowWhatIsReached(t *testing.T) {
	for _, kept := range []bool{false, true} {
		m := newModule()
		m.Func("feature", doNothing)
		m.Func("helper", doNothing)
		m.Func("fallback", giveWord).I32(1)
		// The first guard is decided by code that the second one guards.
		f := m.Func("main", giveWord)
		f.IfLinked("helper", wasm.I32)
		f.I32(2).Else().Call("fallback").End()
		f.IfLinked("feature")
		f.Call("feature").Call("helper").End()
		want := uint32(1)
		if kept {
			m.Keep("feature")
			want = 2
		}
		program, instance := start(t, m)
		text := program.WAT()
		if call(t, instance) != want || strings.Contains(text, "$helper") != kept || strings.Contains(text, "$fallback") == kept {
			t.Errorf("with the feature kept = %v:\n%s", kept, text)
		}
	}
}

func TestChecksStayOnlyWhereACallCanUnwind(t *testing.T) {
	for _, throws := range []bool{false, true} {
		m := newModule()
		leaf := m.Func("leaf", mapWord).Get(0)
		leaf.If()
		if throws {
			leaf.I32(1).SetGlobal(wasm.Pending).Unwind(wasm.Caller)
		}
		leaf.End().I32(5)
		m.Func("middle", wasm.Sig([]wasm.Type{wasm.I32}, wasm.I64)).
			Get(0).Address("leaf", 0).CallIndirectChecked(mapWord, wasm.Caller).Op(wasm.I64ExtendI32U)
		m.Func("handler", giveWord).I32(9)
		f := m.Func("main", mapWord)
		caught := f.Block()
		f.Get(0).CallChecked("middle", caught).Op(wasm.I32WrapI64, wasm.Return).End().Call("handler")

		program, instance := start(t, m)
		text := program.WAT()
		if strings.Contains(text, "Pending") != throws || strings.Contains(text, "$handler") != throws {
			t.Errorf("with throws = %v:\n%s", throws, text)
		}
		if call(t, instance, 0) != 5 || throws && call(t, instance, 1) != 9 {
			t.Errorf("wrong result:\n%s", text)
		}
	}
}

func TestASettingDecidesBranches(t *testing.T) {
	library := wasm.WriteArchive([]wasm.Definition{&wasm.Global{Name: "strict", Type: wasm.I32}}, nil)
	for strict, want := range map[bool]uint32{false: 3, true: 4} {
		m := wasm.NewModule(library)
		m.Export("main", "main")
		m.Set("strict", strict)
		f := m.Func("main", giveWord).GetGlobal("strict").Op(wasm.I32Eqz)
		f.If(wasm.I32)
		f.I32(3).Else().I32(4).End()
		if program, instance := start(t, m); call(t, instance) != want || strings.Contains(program.WAT(), "if") {
			t.Errorf("with strict = %v:\n%s", strict, program.WAT())
		}
	}
}

func TestDataIsSharedAndZerosAreFree(t *testing.T) {
	const text = "a text; (with) \"marks\""
	m := newModule()
	m.Data("zeros", 1<<20, 8)
	m.Data("holder", 16, 8).PutAddress(0, wasm.String(text), 1).PutAddress(4, "zeros", 0).PutText(8, text)
	m.Func("main", giveWord).Address("holder", 0)
	program, instance := start(t, m)
	tagged, _ := instance.Memory().ReadUint32Le(call(t, instance))
	address, _ := instance.Memory().ReadUint32Le(tagged - 1)
	stored, _ := instance.Memory().Read(address, uint32(len(text)))
	if string(stored) != text || bytes.Count(program.Binary, stored) != 1 || len(program.Binary) > 200 || instance.Memory().Size() <= 1<<20 {
		t.Errorf("%d bytes:\n%s", len(program.Binary), program.WAT())
	}
}

func TestMistakesAreErrors(t *testing.T) {
	for want, build := range map[string]func(*wasm.Module, *wasm.Func){
		"main refers to missing": func(_ *wasm.Module, f *wasm.Func) { f.Call("missing") },
		"not a function":         func(_ *wasm.Module, f *wasm.Func) { f.Call(wasm.Pending) },
		"leaves a block open":    func(_ *wasm.Module, f *wasm.Func) { f.Block() },
		"outside any block":      func(_ *wasm.Module, f *wasm.Func) { f.End() },
		"outside its block":      func(_ *wasm.Module, f *wasm.Func) { f.Br(f.NewLabel()) },
		"defined twice":          func(m *wasm.Module, _ *wasm.Func) { m.Func("main", doNothing) },
		"cannot hold a float64":  func(m *wasm.Module, _ *wasm.Func) { m.Set(wasm.Pending, 1.5) },
	} {
		m := newModule()
		build(m, m.Func("main", doNothing))
		if _, err := m.Link(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// chain gives a module in which each function calls the next, the last unwinds, and main calls them all.
func chain(length int) *wasm.Module {
	m := newModule()
	main := m.Func("main", mapWord).Get(0)
	for i := range length {
		name := fmt.Sprint("f", i)
		main.Op(wasm.Drop).I32(0).CallChecked(name, wasm.Caller)
		f := m.Func(name, mapWord).Get(0)
		f.If()
		f.Get(0).CallChecked(fmt.Sprint("f", i+1), wasm.Caller).Op(wasm.Return).End().Address(wasm.String(name), 0).Memory(wasm.I32Load, 4)
	}
	m.Func(fmt.Sprint("f", length), mapWord).I32(1).SetGlobal(wasm.Pending).Unwind(wasm.Caller)
	return m
}

func TestALargeModuleLinksToTheSameBytes(t *testing.T) {
	program, instance := start(t, chain(12_000))
	again, _ := chain(12_000).Link()
	if got := call(t, instance, 0); got != uint32(len("f11999")) || !bytes.Equal(program.Binary, again.Binary) {
		t.Errorf("got %d, or other bytes", got)
	}
}

func BenchmarkLink(b *testing.B) {
	for _, length := range []int{1000, 10_000} {
		m := chain(length)
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			for b.Loop() {
				if _, err := m.Link(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOnlyParametersThatVaryAndAreReadStay(t *testing.T) {
	m := newModule()
	// The first parameter is constant. The second and the last are not read, but the last is computed.
	m.Func("scale", wasm.Sig([]wasm.Type{wasm.I32, wasm.I64, wasm.I32, wasm.I32, wasm.I32}, wasm.I32)).Get(0).Get(2).Op(wasm.I32Mul).Get(3).Op(wasm.I32Add)
	m.Global("calls", wasm.I32)
	m.Func("count", giveWord).GetGlobal("calls").I32(1).Op(wasm.I32Add).SetGlobal("calls").I32(0)
	f := m.Func("main", mapWord)
	f.I32(10).I64(1).Get(0).I32(1).Call("count").Call("scale")
	f.I32(10).I64(2).Get(0)
	early := f.Block(wasm.I32)
	f.I32(200).Get(0).BrIf(early).Op(wasm.Drop).I32(300).End()
	f.I32(0).Call("scale").Op(wasm.I32Add).GetGlobal("calls").Op(wasm.I32Add)
	program, instance := start(t, m)
	if got := call(t, instance, 3); got != 31+230+1 {
		t.Errorf("got %d", got)
	}
	if !strings.Contains(program.WAT(), "$scale (param i32 i32 i32)") {
		t.Error(program.WAT())
	}
}
