package array

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// An array that is sealed or not extensible can refuse a change part of the way through, at a hole or at its end.
// The methods that move items in blocks go item by item on such an array, as the standard does.

// Restrict seals an object or stops it from growing.
//
//pulse:noinline
func Restrict(o *js.Object, level js.Flags) { o.Flags |= level }

//pulse:inline
func isRestricted(a *js.Array) bool { return mem.Linked(Restrict) && a.Flags&js.NotExtensible != 0 }

// place writes an item, or for a Hole deletes one.
func place(a *js.Array, index int, item js.Value) {
	if item != js.Hole {
		a.Put(index, item)
	} else if a.At(index) != js.Hole {
		a.CheckShrink()
		a.Items[index] = js.Hole
	}
}

// replaceByItem is replace.
func replaceByItem(a *js.Array, from, to int, items []js.Value) {
	n, removed := len(a.Items), to-from-len(items)
	js.Charge(n)
	if removed < 0 {
		a.CheckGrow()
	}
	if removed > 0 {
		for i := to; i < n; i++ {
			place(a, i-removed, a.Items[i])
		}
		for i := n - 1; i >= n-removed; i-- {
			place(a, i, js.Hole)
		}
	}
	for i, item := range items {
		a.Put(from+i, item)
	}
	a.CheckChange()
	a.Resize(n - removed)
}

func reverseByItem(a *js.Array) {
	js.Charge(len(a.Items))
	for i, j := 0, len(a.Items)-1; i < j; i, j = i+1, j-1 {
		lower := a.Items[i]
		place(a, i, a.Items[j])
		place(a, j, lower)
	}
}
