package collection

import "pulse/internal/guest/js"

// SetClass is the class of Sets. The value of each entry is its key.
//
//pulse:class Set
var SetClass = js.Class{Name: js.Lit("Set"), Iterate: iterateSet}

func iterateSet(v js.Value) js.Value { return Keys(js.As[Table](v)) }

// EmptySet is `new Set()`.
//
//pulse:construct Set/0
func EmptySet() *Table { return NewTable(&SetClass) }

// NewSet is `new Set(items)`.
//
//pulse:construct Set
func NewSet(items js.Value) *Table {
	t := EmptySet()
	if items.IsNullish() {
		return t
	}
	iterator := js.Iterate(items)
	for i := 0; ; i++ {
		item := js.Next(iterator, i)
		if item == js.Hole {
			return t
		}
		js.Charge(1)
		Add(t, item)
	}
}

// Add is Set.prototype.add.
//
//pulse:method Set.add
func Add(t *Table, item js.Value) *Table {
	if item.Float() == 0 {
		item = js.Number(0)
	}
	t.Put(item, item)
	return t
}
