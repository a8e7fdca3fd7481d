package array

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

const (
	// shortSort is the length below which V8 only inserts. Doing the same there gives Node's order even for a
	// comparator that contradicts itself.
	shortSort = 64
	// shortRun is the length up to which the parts of a longer array are sorted by insertion.
	shortRun = 8
)

// Sort is Array.prototype.sort.
//
//pulse:method Array.sort
func Sort(a *js.Array, comparator js.Value) js.Value {
	f, n := comparatorOf(comparator), len(a.Items)
	if n < 2 {
		return a.Value()
	}
	// A comparator may throw or change the array, so a copy is sorted.
	items, present := sorted(a, f)
	for i := 0; isRestricted(a) && i < n; i++ {
		item := js.Hole
		if i < present {
			item = items[i]
		}
		place(a, i, item)
	}
	a.CheckChange()
	a.Resize(max(present, len(a.Items)))
	for i := copy(a.Items, items[:present]); i < min(n, len(a.Items)); i++ {
		a.Items[i] = js.Hole
	}
	return a.Value()
}

// ToSorted is Array.prototype.toSorted.
//
//pulse:method Array.toSorted
func ToSorted(a *js.Array, comparator js.Value) js.Value {
	items, _ := sorted(a, comparatorOf(comparator))
	return js.ArrayOf(items).Value()
}

func comparatorOf(v js.Value) *js.Function {
	if v == js.Undefined {
		return nil
	}
	return js.Callback(v)
}

// sorted gives the items in order, then undefined for each that is undefined or a hole. present leaves out the holes.
func sorted(a *js.Array, f *js.Function) (items []js.Value, present int) {
	items = mem.Make[js.Value](len(a.Items))
	n, allStrings := 0, true
	for _, item := range a.Items {
		if item == js.Hole {
			continue
		}
		if present++; item != js.Undefined {
			items[n] = item
			n++
			allStrings = allStrings && item.IsString()
		}
	}
	js.Charge(len(items))
	if f != nil || allStrings {
		sort(items[:n], f)
	} else if n > 1 {
		sortByText(items[:n])
	}
	return items, present
}

// sortByText converts each item once, and sorts the strings with the items' indexes in their unused high halves.
func sortByText(items []js.Value) {
	keys := mem.MakeRaw[js.Value](len(items))
	for i, item := range items {
		keys[i] = js.ToString(item).Value() | js.Value(i)<<32
	}
	sort(keys, nil)
	for i, key := range keys {
		keys[i] = items[key>>32]
	}
	copy(items, keys)
}

// precedes reports whether an item belongs before one that stood earlier. Like V8, the sort asks in no other way.
//
//pulse:inline
func precedes(f *js.Function, later, earlier js.Value) bool {
	if f == nil {
		return js.Compare(later.AsString(), earlier.AsString()) < 0
	}
	order := f.Invoke(js.Undefined, later, earlier, js.Undefined, 2)
	if order.IsNumber() {
		return order.Float() < 0
	}
	return js.ToNumber(order) < 0
}

// precedesOnce is precedes where a call is better than the bytes of a copy.
//
//pulse:noinline
func precedesOnce(f *js.Function, later, earlier js.Value) bool { return precedes(f, later, earlier) }

func sort(items []js.Value, f *js.Function) {
	if len(items) < shortSort {
		insertionSort(items, f)
	} else {
		mergeSort(items, mem.MakeRaw[js.Value](len(items)/2), f)
	}
}

func insertionSort(items []js.Value, f *js.Function) {
	if len(items) < 2 {
		return
	}
	descending := precedesOnce(f, items[1], items[0])
	run := 2
	for run < len(items) && precedesOnce(f, items[run], items[run-1]) == descending {
		run++
	}
	if descending {
		reverse(items[:run])
	}
	for ; run < len(items); run++ {
		item, low := items[run], 0
		for high := run; low < high; {
			if middle := (low + high) >> 1; precedesOnce(f, item, items[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		for i := run; i > low; i-- {
			items[i] = items[i-1]
		}
		items[low] = item
	}
}

func mergeSort(items, spare []js.Value, f *js.Function) {
	if len(items) <= shortRun {
		insertionSort(items, f)
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, f)
	mergeSort(items[half:], spare, f)
	if !precedesOnce(f, items[half], items[half-1]) {
		return
	}
	js.Charge(len(items))
	left := spare[:copy(spare, items[:half])]
	i, j := 0, half
	for i < half && j < len(items) {
		if earlier, later := left[i], items[j]; precedes(f, later, earlier) {
			items[i+j-half] = later
			j++
		} else {
			items[i+j-half] = earlier
			i++
		}
	}
	copy(items[i+j-half:], left[i:])
}
