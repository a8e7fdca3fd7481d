package engine

import (
	"testing"

	"pulse/internal/compiler"
	"pulse/internal/guest"
	"pulse/internal/project"
	"pulse/internal/wasm"
)

// link gives the test app's module. In a faulty one, logging an error traps, and from then on any logging does.
func link(t *testing.T, faulty bool) []byte {
	t.Helper()
	p, err := project.Load("testdata/app", "")
	if err != nil {
		t.Fatal(err)
	}
	program, err := compiler.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Portable()
	if faulty {
		module, err = program.Link(addFaultyLog)
	}
	if err != nil {
		t.Fatal(err)
	}
	return module.Binary
}

func addFaultyLog(module *wasm.Module) {
	module.Alias("js.hostTick", "portable.Tick")
	module.Global("spoilt", wasm.I32)
	log := module.Func("web.log", wasm.Sig([]wasm.Type{wasm.I32, wasm.I32, wasm.I32}))
	log.Get(0).I32(int32(project.LevelError)).Op(wasm.I32Eq).GetGlobal("spoilt").Op(wasm.I32Or).If()
	log.I32(1).SetGlobal("spoilt").Op(wasm.Unreachable).End()
	for _, export := range guest.Exports("portable") {
		module.Export(export.Name, export.Symbol)
	}
}
