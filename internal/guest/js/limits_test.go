package js_test

import (
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/array"
	"pulse/internal/guest/lib/clone"
	"pulse/internal/guest/lib/collection"
	"pulse/internal/guest/mem"
)

// Each workload runs within steps and memory that are linear in its turns.
func TestGrowthIsLinear(t *testing.T) {
	const turns, stepsPerTurn, bytesPerTurn = 50_000, 30, 300
	var (
		s, prefix *js.String
		a         *js.Array
		o         js.Value
		table     *collection.Table
	)
	for name, turn := range map[string]func(i int){
		"append and index": func(i int) { s = js.Concat(s, js.Lit("é")); s.UnitAt(i / 2) },
		"wrap":             func(int) { s = js.Join(js.Lit("("), s, js.Lit(")"), js.Lit("")) },
		"append parts":     func(int) { s = js.Join(s, js.Lit("<"), js.Lit("é"), js.Lit(">")) },
		"prepend a sum":    func(int) { s = js.Join(prefix, s, js.Lit(""), js.Lit("")) },
		"try, then append": func(int) { js.Concat(s, js.Lit("x")); s = js.Join(s, js.Lit("x"), js.Lit(" "), js.Lit("")) },
		"queue":            func(int) { a.Push(js.Null); a.Push(js.Null); array.Shift(a) },
		"both ends":        func(int) { a.Push(js.Null); array.Unshift(a, a.Items[:1]) },
		"splice the front": func(int) { a.Push(js.Null); a.Push(js.Null); array.Splice(a, js.Int(1), js.Int(1), nil) },
		"write at the end": func(i int) { js.SetIndex(a.Value(), float64(i), js.Null) },
		"grow an object":   func(i int) { js.SetIndex(o, float64(i), js.Null) },
		"add a key again":  func(i int) { js.SetIndex(o, float64(i%99), js.Null); js.Delete(o, js.Int((i+50)%99)) },
		"evict the oldest": func(i int) {
			if table.Put(js.Int(i), js.Null); i%2 == 1 {
				collection.Delete(table, js.Next(collection.Keys(table), 0))
			}
		},
	} {
		mem.Fresh().Release()
		mem.Open(turns * bytesPerTurn)
		js.Resume(turns * stepsPerTurn)
		s, a, o, table = js.Lit(""), js.NewArray(0), record(), collection.EmptyMap()
		prefix = js.Concat(js.Lit("a string that is long enough to be "), js.Lit("given a buffer of its very own"))
		if mem.Traps(func() {
			for i := range turns {
				turn(i)
			}
		}) {
			t.Errorf("%s passed limit %d", name, mem.Aborted)
		}
	}
}

func TestLimitsAbort(t *testing.T) {
	nested := func() js.Value {
		v := list()
		for range js.MaxDepth {
			v = list(v)
		}
		return v
	}
	for name, test := range map[string]struct {
		reason mem.Reason
		body   func()
	}{
		"steps":        {mem.OutOfSteps, func() { js.Resume(250_000); js.Charge(250_000); js.Charge(1) }},
		"sparse index": {mem.OutOfMemory, func() { js.SetIndex(list(), 4e9, js.Null) }},
		"huge length":  {mem.OutOfMemory, func() { js.SetLength(list(), js.Number(4e9)) }},
		"deep text":    {mem.TooDeep, func() { js.ToString(nested()) }},
		"deep clone":   {mem.TooDeep, func() { clone.StructuredClone(nested()) }},
	} {
		if start(); !mem.Traps(test.body) || mem.Aborted != test.reason {
			t.Errorf("%s ended for reason %d, want %d", name, mem.Aborted, test.reason)
		}
	}
}
