package collection

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// next finds the entry that follows the one with a serial, and the position after it; or nil.
// position is what the last call gave. A walk starts with both at 0.
func (t *Table) next(position int, serial uint32) (*entry, int) {
	entries := t.entries
	if position != 0 && (position > len(entries) || entries[position-1].serial != serial) {
		position = 0
		for high := len(entries); position < high; {
			if middle := (position + high) >> 1; entries[middle].serial <= serial {
				position = middle + 1
			} else {
				high = middle
			}
		}
	}
	for position = max(position, t.first); position < len(entries); position++ {
		js.Charge(1)
		if e := &entries[position]; e.key != js.Hole {
			return e, position + 1
		}
	}
	return nil, 0
}

// ForEach is the forEach of a Map or a Set.
//
//pulse:method Map.forEach
//pulse:method Set.forEach
func ForEach(t *Table, callback, this js.Value) {
	f := js.Callback(callback)
	for e, position := t.next(0, 0); e != nil; {
		serial := e.serial
		f.Invoke(this, e.value, e.key, t.Value(), 3)
		e, position = t.next(position, serial)
	}
}

// part says what an iterator gives of each entry.
type part uint8

const (
	keys part = iota
	values
	pairs
)

type tableIterator struct {
	js.Iterator
	serial uint32
	part   part
}

func iterate(t *Table, part part) js.Value {
	it := mem.New[tableIterator]()
	it.Class, it.Step, it.Source, it.part = &js.IteratorClass, step, t.Value(), part
	it.Kind = t.Class.Name
	return it.Value()
}

func step(base *js.Iterator) js.Value {
	it := mem.Cast[tableIterator](base)
	e, position := js.As[Table](it.Source).next(it.Position, it.serial)
	if e == nil {
		return js.Hole
	}
	it.Position, it.serial = position, e.serial
	switch it.part {
	case keys:
		return e.key
	case values:
		return e.value
	}
	return js.Pair(e.key, e.value).Value()
}

// Keys is the `keys` of a Map or a Set.
//
//pulse:method Map.keys
//pulse:method Set.keys
func Keys(t *Table) js.Value { return iterate(t, keys) }

// Values is the `values` of a Map or a Set.
//
//pulse:method Map.values
//pulse:method Set.values
func Values(t *Table) js.Value { return iterate(t, values) }

// Entries is the `entries` of a Map or a Set.
//
//pulse:method Map.entries
//pulse:method Set.entries
func Entries(t *Table) js.Value { return iterate(t, pairs) }
