package array

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

func byWholePart(_ *js.Function, _, a, b, _ js.Value, _ int) js.Value {
	return js.Int(int(a.Float()) - int(b.Float()))
}

func TestSortIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	text := func(v js.Value) string { return strconv.FormatFloat(v.Float(), 'f', -1, 64) }
	for n := range 300 {
		mem.Fresh()
		a := js.NewArray(n)
		for i := range a.Items {
			a.Items[i] = js.Number(float64(random.IntN(30)) + float64(i)/512)
		}
		want := slices.Clone(a.Items)
		slices.SortStableFunc(want, func(x, y js.Value) int { return int(x.Float()) - int(y.Float()) })
		if Sort(a, js.NewFunction(byWholePart, 0, 0).Value()); !slices.Equal(a.Items, want) {
			t.Fatalf("%d items are out of order", n)
		}
		slices.SortFunc(want, func(x, y js.Value) int { return cmp.Compare(text(x), text(y)) })
		if Sort(a, js.Undefined); !slices.Equal(a.Items, want) {
			t.Fatalf("%d items are not in the order of their texts", n)
		}
	}
}

func TestSpliceAgreesWithSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	mem.Fresh()
	a := js.NewArray(0)
	var model []js.Value
	for turn := range 20000 {
		from := random.IntN(len(model) + 1)
		to := min(from+random.IntN(6), len(model))
		items := slices.Repeat([]js.Value{js.Int(turn)}, random.IntN(5))
		removed := Splice(a, js.Int(from), js.Int(to-from), items).AsArray().Items
		if !slices.Equal(removed, model[from:to]) {
			t.Fatalf("turn %d removed other items", turn)
		}
		if model = slices.Replace(model, from, to, items...); !slices.Equal(a.Items, model) {
			t.Fatalf("turn %d left other items", turn)
		}
	}
}
