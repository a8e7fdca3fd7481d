package guest_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"pulse/internal/guest"
	"pulse/internal/guest/translate"
	"pulse/internal/wasm"
)

func TestLibraryIsFresh(t *testing.T) {
	library, err := translate.Guest(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	if library != guest.Library {
		t.Error("library.bin is stale: run go generate ./internal/guest")
	}
}

func TestEveryBuiltinLinksToValidWasm(t *testing.T) {
	m := wasm.NewModule(guest.Library)
	m.Func("js.hostTick", wasm.Sig(nil))
	for _, builtin := range guest.Builtins() {
		if _, isFunction := guest.Function(builtin.Symbol); isFunction && !strings.HasPrefix(builtin.Symbol, "web.") {
			m.Export(builtin.Kind+" "+builtin.Name, builtin.Symbol)
		}
	}
	program, err := m.Link()
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	if _, err := runtime.CompileModule(t.Context(), program.BinaryWithNames()); err != nil {
		t.Error(err)
	}
}

func TestFunctionGivesGoTypes(t *testing.T) {
	got, ok := guest.Function("mem.Buffer.Reserve")
	want := guest.Signature{Params: []string{"*mem.Buffer", "int"}, Results: []string{"[]byte"}}
	if !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if thrower, _ := guest.Function("js.ThrowTypeError"); !thrower.MayUnwind {
		t.Error("a function that throws is said not to unwind")
	}
	if _, ok := guest.Function("mem.Pending"); ok {
		t.Error("a variable is said to be a function")
	}
}
