package array

import "pulse/internal/guest/js"

// Keys is Array.prototype.keys.
//
//pulse:method Array.keys
func Keys(a *js.Array) js.Value { return js.NewIterator(nextKey, a.Value()).Value() }

// Values is Array.prototype.values.
//
//pulse:method Array.values
func Values(a *js.Array) js.Value { return js.NewIterator(nextValue, a.Value()).Value() }

// Entries is Array.prototype.entries.
//
//pulse:method Array.entries
func Entries(a *js.Array) js.Value { return js.NewIterator(nextEntry, a.Value()).Value() }

func nextValue(it *js.Iterator) js.Value {
	it.Position++
	return js.Next(it.Source, it.Position-1)
}

func nextKey(it *js.Iterator) js.Value {
	if nextValue(it) == js.Hole {
		return js.Hole
	}
	return js.Int(it.Position - 1)
}

func nextEntry(it *js.Iterator) js.Value {
	item := nextValue(it)
	if item == js.Hole {
		return js.Hole
	}
	return js.Pair(js.Int(it.Position-1), item).Value()
}
