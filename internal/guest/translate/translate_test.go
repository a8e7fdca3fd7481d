package translate_test

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"pulse/internal/guest/guesttest"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/translate"
	"pulse/internal/guest/translate/corpus"
	"pulse/internal/wasm"
)

const moduleRoot = "../../.."

func corpusModule(t *testing.T) *wasm.Module {
	library, err := translate.Packages(os.DirFS(moduleRoot), "internal/guest/translate/corpus")
	if err != nil {
		t.Fatal(err)
	}
	return wasm.NewModule(library)
}

// operand favours the numbers at which widths, signs and shifts change.
func operand(random *rand.Rand) uint64 {
	switch random.IntN(5) {
	case 0:
		return random.Uint64N(130)
	case 1:
		return 1<<random.IntN(64) - random.Uint64N(2)
	case 2:
		return -random.Uint64N(130)
	case 3:
		return math.Float64bits(float64(random.IntN(1e6)) / 100)
	}
	return random.Uint64()
}

func TestWasmAgreesWithGo(t *testing.T) {
	instance := guesttest.Start(t, corpusModule(t), "corpus.Run")
	random := rand.New(rand.NewPCG(1, 1))
	for index, c := range corpus.Cases {
		for range 2000 {
			mem.Fresh()
			instance.Fresh()
			a, b := operand(random), operand(random)
			if got, want := instance.Call("corpus.Run", uint64(index), a, b)[0], corpus.Run(index, a, b); got != want {
				t.Errorf("%s differs for %#x, %#x", c.Name, a, b)
				break
			}
		}
	}
}

func TestReflectionAgreesOnLayout(t *testing.T) {
	m := corpusModule(t)
	m.Static("reflected", corpus.Square)
	m.Func("describe", wasm.Sig(nil, wasm.I64)).Address("reflected", 0).Call("corpus.Describe")
	if got, want := wasm.SizeOf[corpus.Shape](), m.Lookup("corpus.Square").(*wasm.Data).Size; got != want {
		t.Errorf("reflection gives %d bytes, the translator %d", got, want)
	}
	if guesttest.Start(t, m, "describe").Call("describe")[0] != corpus.Describe(&corpus.Square) {
		t.Error("guest code reads something else than was laid out")
	}
}

func TestRefusalsNameThePlace(t *testing.T) {
	for source, want := range map[string]string{
		"func f(s []int) []int { return append(s, 1) }":            "2:32: append is outside",
		"func f(a, b string) string { return a + b }":              "+ on strings",
		"func f() *int { x := 1; return &x }":                      "2:33: a local int has no address",
		"func f() { defer f() }":                                   "2:12: this statement",
		"func f(m map[int]int) {}":                                 "the type map[int]int",
		"func f(s string) { for range s {} }":                      "range over a string",
		"func f(b []byte) string { return string(b) }":             "would copy",
		"func f() func() { return func() {} }":                     "function literal",
		"func f() { a: goto a }":                                   "goto",
		"func f(n ...int) {}":                                      "variadic",
		"func init() {}":                                           "init functions",
		"var v = f()\n//pulse:noinline\nfunc f() int { return 1 }": "2:9: the initial value",
		"const c int = 1 << 40":                                    "int has 32 bits",
		"//pulse:metod A.b\nfunc f() {}":                           "not a directive",
	} {
		module := fstest.MapFS{"bad/bad.go": {Data: []byte("package bad\n" + source)}}
		_, err := translate.Packages(module, "bad")
		if err == nil || !strings.HasPrefix(err.Error(), "bad/bad.go:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", source, err, want)
		}
	}
}
