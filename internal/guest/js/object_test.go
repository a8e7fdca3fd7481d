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

func TestAGuessedSlotIsOnlyAGuess(t *testing.T) {
	start()
	o := record("a", 1, "b", 2)
	for slot := range 4 {
		js.SetAt(o, js.Lit("b"), js.Int(slot), slot)
		if got := js.GetAt(o, js.Lit("b"), slot); got != js.Int(slot) || js.GetAt(o, js.Lit("c"), slot) != undefined {
			t.Errorf("slot %d gives %s in %s", slot, show(got, 0), show(o, 1))
		}
	}
}
