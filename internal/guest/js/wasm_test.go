package js_test

import (
	"math"
	"strings"
	"testing"

	"pulse/internal/guest"
	"pulse/internal/guest/guesttest"
	"pulse/internal/guest/js"
	"pulse/internal/wasm"
)

// Conversions between floats and integers, and the width of int, differ between Go and Wasm.
func TestNumbersAsIndexesInWasm(t *testing.T) {
	in := guesttest.Link(t, "js.ToInt32", "js.ToInteger", "js.RelativeIndex", "js.NumberToString",
		"js.EmptyObject", "js.NewArray", "js.GetIndex", "js.SetIndex", "js.Length")
	start()
	for _, f := range []float64{
		0, math.Copysign(0, -1), -0.5, 1, 1.5, -1, 9, math.MaxInt32, 1 << 31, 1<<32 - 2, 1<<32 - 1, 1 << 32, 1<<32 + 1,
		-(1 << 31), 1<<63 + 1<<20, -(1<<70 + 1<<25), 1e300, math.Inf(1), math.Inf(-1), math.NaN(),
	} {
		bits := math.Float64bits(f)
		if int32(in.Call("js.ToInt32", bits)[0]) != js.ToInt32(f) ||
			in.Call("js.ToInteger", bits)[0] != math.Float64bits(js.ToInteger(f)) ||
			int(int32(in.Call("js.RelativeIndex", ^bits, 5, 0)[0])) != js.RelativeIndex(js.Number(f), 5, 0) ||
			in.ReadString(in.Call("js.NumberToString", bits)[0]) != js.NumberToString(f).Text {
			t.Errorf("%v converts differently", f)
		}
		targets := []uint64{uint64(uint32(in.Call("js.EmptyObject")[0])) + js.TagObject}
		// A larger array index is over the memory limit.
		if f < 10 || f >= 1<<32-1 || f != f {
			targets = append(targets, uint64(uint32(in.Call("js.NewArray", 2)[0]))+js.TagArray)
		}
		for _, v := range targets {
			before := js.Value(in.Call("js.GetIndex", v, bits)[0])
			in.Call("js.SetIndex", v, bits, uint64(js.True))
			if after := js.Value(in.Call("js.GetIndex", v, bits)[0]); before != undefined || after != js.True || in.Unwound() {
				t.Errorf("index %v holds %x, then %x", f, before, after)
			}
		}
	}
}

func TestFeaturesAreLinkedOnlyWhenUsed(t *testing.T) {
	for used, unused := range map[string]string{
		"js.GetAt":                 "js.Shape.updateIndex js.callGetter js.functionMember js.Concat js.ToString",
		"js.Set js.Object.Spread":  "js.Object.compact js.Call js.String.extendMarks js.inheritedStatic",
		"js.Add":                   "number.FromString js.Iterator.text",
		"errors.PlainError js.Get": "js.Shape.Extend js.AggregateErrorClass",
		"clone.StructuredClone":    "collection.MapClass collection.step",
	} {
		m := wasm.NewModule(guest.Library)
		m.Func("js.hostTick", wasm.Sig(nil))
		for symbol := range strings.FieldsSeq(used) {
			m.Export(symbol, symbol)
		}
		program, err := m.Link()
		if err != nil {
			t.Fatal(err)
		}
		for symbol := range strings.FieldsSeq(unused) {
			if program.Reaches(symbol) {
				t.Errorf("%s links %s", used, symbol)
			}
		}
	}
}
