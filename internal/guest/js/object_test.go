package js_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pulse/internal/guest/js"
)

// members models an object: its keys in the order of insertion, and their values.
type members struct {
	keys   []string
	values map[string]js.Value
}

func (m *members) ordered() []string {
	rank := func(key string) uint64 { return uint64(js.ArrayIndex(key)) }
	return slices.SortedStableFunc(slices.Values(m.keys), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
}

func TestObjectsThatShareShapesAgreeWithAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 40 {
		start()
		js.HashSeed = random.Uint64()
		objects, models := make([]js.Value, 4), make([]members, 4)
		for i := range objects {
			objects[i], models[i] = record(), members{values: map[string]js.Value{}}
		}
		distinct, deletes := 2+random.IntN(80), random.IntN(3)*10
		for turn := range 1500 {
			i, n := random.IntN(len(objects)), random.IntN(distinct)
			o, model, key := objects[i], &models[i], "k"+strconv.Itoa(n)
			boxed := box(key)
			if n%7 == 6 {
				key, boxed = strconv.Itoa(n), box(n)
			}
			old, had := model.values[key]
			if js.GetKeyed(o, boxed) != old || js.HasOwn(o, boxed) != had {
				t.Fatalf("%s of %s, want %v", key, show(o, 1), had)
			}
			switch choice := random.IntN(50); {
			case choice == 49:
				j, spread := random.IntN(len(objects)), js.EmptyObject()
				spread.Spread(o)
				objects[j], models[j] = spread.Value(), members{model.ordered(), maps.Clone(model.values)}
			case choice < deletes:
				js.Delete(o, boxed)
				delete(model.values, key)
				model.keys = slices.DeleteFunc(model.keys, func(other string) bool { return other == key })
			default:
				js.SetKeyed(o, boxed, js.Int(turn))
				if model.values[key] = js.Int(turn); !had {
					model.keys = append(model.keys, key)
				}
			}
			var keys []string
			for _, key := range js.Keys(o).Items {
				keys = append(keys, key.AsString().Text)
			}
			if !slices.Equal(keys, model.ordered()) {
				t.Fatalf("keys %v, want %v", keys, model.ordered())
			}
		}
	}
}

func TestASiteServesObjectsOfAnyShape(t *testing.T) {
	start()
	var read, write js.Site
	key, frozen := js.Lit("b"), record("b", 0)
	frozen.AsObject().Flags = js.Frozen
	for turn, o := range slices.Repeat([]js.Value{record("a", 1, "b", 2), record("b", 2), record("a", 1), list()}, 3) {
		js.SetAt(o, key, js.Int(turn), &write)
		if js.GetAt(o, key, &read) != js.Int(turn) || js.GetAt(record("c", 1, "d", 2), key, &read) != undefined {
			t.Errorf("turn %d misreads %s", turn, show(o, 1))
		}
		expectThrow(t, "TypeError", func() { js.SetAt(frozen, key, js.Null, &write) })
	}
}
