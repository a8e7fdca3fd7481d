package array

import "pulse/internal/guest/js"

// Push is Array.prototype.push.
//
//pulse:method Array.push
func Push(a *js.Array, items []js.Value) int {
	a.CheckChange()
	js.Charge(len(items))
	for _, item := range items {
		PushOne(a, item)
	}
	return len(a.Items)
}

// PushOne is Push for one item.
//
//pulse:method Array.push/1
func PushOne(a *js.Array, item js.Value) int {
	a.CheckGrow()
	a.Push(item)
	return len(a.Items)
}

// Pop is Array.prototype.pop.
//
//pulse:method Array.pop
func Pop(a *js.Array) js.Value {
	items := a.Items
	if len(items) == 0 {
		a.CheckChange()
		return js.Undefined
	}
	a.CheckShrink()
	a.Items = items[:len(items)-1]
	return items[len(items)-1].Or(js.Undefined)
}

// Shift is Array.prototype.shift.
//
//pulse:method Array.shift
func Shift(a *js.Array) js.Value {
	if len(a.Items) == 0 {
		a.CheckChange()
		return js.Undefined
	}
	first := a.Items[0]
	if isRestricted(a) {
		replaceByItem(a, 0, 1, nil)
	} else {
		a.CheckShrink()
		a.DropFront(1)
	}
	return first.Or(js.Undefined)
}

// Unshift is Array.prototype.unshift.
//
//pulse:method Array.unshift
func Unshift(a *js.Array, items []js.Value) int {
	if a.CheckChange(); len(items) != 0 {
		a.CheckGrow()
	}
	a.GrowFront(len(items))
	js.Charge(copy(a.Items, items))
	return len(a.Items)
}

// Splice is Array.prototype.splice.
//
//pulse:method Array.splice
func Splice(a *js.Array, start, count js.Optional, items []js.Value) js.Value {
	n := len(a.Items)
	from, to := spliceRange(n, start, count)
	switch {
	case isRestricted(a):
	case len(items) > to-from:
		a.CheckGrow()
	case len(items) < to-from:
		a.CheckShrink()
	default:
		a.CheckChange()
	}
	a.Resize(n)
	removed := js.CopyOf(a.Items[from:to])
	if isRestricted(a) {
		replaceByItem(a, from, to, items)
	} else {
		replace(a, from, to, items)
	}
	return removed.Value()
}

func spliceRange(n int, start, count js.Optional) (from, to int) {
	from = js.RelativeIndex(start, n, 0)
	switch {
	case start == js.Hole:
		return 0, 0
	case count == js.Hole:
		return from, n
	}
	return from, from + js.Clamp(js.ToNumber(count), n-from)
}

// replace puts items in place of a range. It moves the shorter side, so work near either end is quick.
func replace(a *js.Array, from, to int, items []js.Value) {
	n, added := len(a.Items), len(items)-(to-from)
	moved := 0
	switch {
	case added == 0:
	case from >= n-to:
		a.Resize(max(n, n+added))
		moved = copy(a.Items[to+added:], a.Items[to:n])
		a.Items = a.Items[:n+added]
	case added > 0:
		a.GrowFront(added)
		moved = copy(a.Items[:from], a.Items[added:])
	default:
		moved = copy(a.Items[-added:], a.Items[:from])
		a.DropFront(-added)
	}
	js.Charge(copy(a.Items[from:], items) + moved/movesPerStep)
}

// movesPerStep is about how many items a block copy moves in the time of a loop turn.
const movesPerStep = 16

// Reverse is Array.prototype.reverse.
//
//pulse:method Array.reverse
func Reverse(a *js.Array) js.Value {
	if isRestricted(a) {
		reverseByItem(a)
	} else if len(a.Items) > 1 {
		a.CheckChange()
		reverse(a.Items)
	}
	return a.Value()
}

func reverse(items []js.Value) {
	js.Charge(len(items) / 2)
	for i, j := 0, len(items)-1; i < j; i, j = i+1, j-1 {
		items[i], items[j] = items[j], items[i]
	}
}

// Fill is Array.prototype.fill.
//
//pulse:method Array.fill
func Fill(a *js.Array, item, start, end js.Value) js.Value {
	n := len(a.Items)
	from := js.RelativeIndex(start, n, 0)
	if to := js.RelativeIndex(end, n, n); from < to {
		for i := from; isRestricted(a) && i < to; i++ {
			a.Put(i, item)
		}
		// Put checks that the array may change, and restores a length that a conversion cut.
		a.Put(to-1, item)
		js.Charge(to - from)
		items := a.Items[from:to]
		for i := range items {
			items[i] = item
		}
	}
	return a.Value()
}

// CopyWithin is Array.prototype.copyWithin.
//
//pulse:method Array.copyWithin
func CopyWithin(a *js.Array, target, start, end js.Value) js.Value {
	n := len(a.Items)
	to := js.RelativeIndex(target, n, 0)
	from := js.RelativeIndex(start, n, 0)
	count := min(js.RelativeIndex(end, n, n)-from, n-to)
	js.Charge(max(count, 0))
	for k := 0; k < count; k++ {
		i := k
		if from < to {
			i = count - 1 - k
		}
		place(a, to+i, a.At(from+i))
	}
	return a.Value()
}
