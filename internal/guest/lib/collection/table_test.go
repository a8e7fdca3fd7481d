package collection

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// The model is the specification's: a list that only grows, in which an iterator is an index.
func TestTableAndLiveIteratorsAgreeWithAList(t *testing.T) {
	const deleted = -1
	random := rand.New(rand.NewPCG(1, 1))
	key := func(n int) js.Value {
		if n%2 == 0 {
			return js.Int(n)
		}
		return js.ASCII(mem.Clone(strconv.Itoa(n))).Value()
	}
	for range 60 {
		mem.Fresh()
		table, distinct := EmptyMap(), 1+random.IntN(200)
		var model []int
		size, iterator, cursor := 0, Keys(table), 0
		for turn := range 3000 {
			n := random.IntN(distinct)
			at := slices.Index(model, n)
			if Has(table, key(n)) != (at >= 0) || Size(table) != size || at >= 0 && Get(table, key(n)) != js.Int(at) {
				t.Fatalf("key %d or size %d is wrong", n, Size(table))
			}
			// Stretches of growth and of decay take turns.
			switch choice := random.IntN(1000); {
			case choice == 0:
				Clear(table)
				model, size = slices.Repeat([]int{deleted}, len(model)), 0
			case choice < 100:
				for cursor < len(model) && model[cursor] == deleted {
					cursor++
				}
				want := js.Hole
				if cursor < len(model) {
					want = key(model[cursor])
				}
				if got := js.Next(iterator, 0); !js.StrictEqual(got, want) {
					t.Fatalf("the iterator gave %x, want %x", got, want)
				}
				if cursor++; want == js.Hole {
					iterator, cursor = Keys(table), 0
				}
			case choice < 200+turn/500%2*750:
				if Delete(table, key(n)) {
					model[at] = deleted
					size--
				}
			case at < 0:
				Set(table, key(n), js.Int(len(model)))
				model = append(model, n)
				size++
			}
		}
	}
}
