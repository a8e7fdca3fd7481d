package collection

import "pulse/internal/guest/js"

// MapClass is the class of Maps.
//
//pulse:class Map
var MapClass = js.Class{Name: js.Lit("Map"), Iterate: iterateMap}

func iterateMap(v js.Value) js.Value { return Entries(js.As[Table](v)) }

// EmptyMap is `new Map()`.
//
//pulse:construct Map/0
func EmptyMap() *Table { return NewTable(&MapClass) }

// NewMap is `new Map(entries)`.
//
//pulse:construct Map
func NewMap(entries js.Value) *Table {
	t := EmptyMap()
	if entries.IsNullish() {
		return t
	}
	iterator := js.Iterate(entries)
	for i := 0; ; i++ {
		key, value := js.NextEntry(iterator, i)
		if key == js.Hole {
			return t
		}
		t.Put(key, value)
	}
}

// Get is Map.prototype.get.
//
//pulse:method Map.get
func Get(t *Table, key js.Value) js.Value {
	if e, _, _ := t.find(key); e != nil {
		return e.value
	}
	return js.Undefined
}

// Set is Map.prototype.set.
//
//pulse:method Map.set
func Set(t *Table, key, value js.Value) *Table {
	t.Put(key, value)
	return t
}
