package array

import "pulse/internal/guest/js"

// appendRange pushes the items of a from one index up to another, with holes for those past its end.
func appendRange(out, a *js.Array, from, to int) {
	n := len(out.Items)
	if to > from {
		out.Resize(n + to - from)
		copy(out.Items[n:], a.Items[min(from, len(a.Items)):])
	}
}

// dense is a copy of the first n items of a, with undefined for the holes.
func dense(a *js.Array, n int) *js.Array {
	out := js.NewArray(n)
	js.Charge(n)
	for i := range n {
		out.Items[i] = a.At(i).Or(js.Undefined)
	}
	return out
}

// Slice is Array.prototype.slice.
//
//pulse:method Array.slice
func Slice(a *js.Array, start, end js.Value) js.Value {
	n := len(a.Items)
	from := js.RelativeIndex(start, n, 0)
	to := js.RelativeIndex(end, n, n)
	out := js.NewArray(0)
	appendRange(out, a, from, to)
	return out.Value()
}

// Concat is Array.prototype.concat.
//
//pulse:method Array.concat
func Concat(a *js.Array, parts []js.Value) js.Value {
	total := int64(len(a.Items))
	for _, part := range parts {
		if total++; part.IsArray() {
			total += int64(len(part.AsArray().Items) - 1)
		}
	}
	out := js.NewArray(0)
	out.Reserve(js.ArrayLength(float64(total)))
	appendRange(out, a, 0, len(a.Items))
	for _, part := range parts {
		if part.IsArray() {
			appendRange(out, part.AsArray(), 0, len(part.AsArray().Items))
		} else {
			out.Push(part)
		}
	}
	return out.Value()
}

// ToReversed is Array.prototype.toReversed.
//
//pulse:method Array.toReversed
func ToReversed(a *js.Array) js.Value { return Reverse(dense(a, len(a.Items))) }

// ToSpliced is Array.prototype.toSpliced.
//
//pulse:method Array.toSpliced
func ToSpliced(a *js.Array, start, count js.Optional, items []js.Value) js.Value {
	n := len(a.Items)
	from, to := spliceRange(n, start, count)
	out := dense(a, n)
	replace(out, from, to, items)
	return out.Value()
}

// With is Array.prototype.with.
//
//pulse:method Array.with
func With(a *js.Array, index, item js.Value) js.Value {
	n := len(a.Items)
	at := position(index, n)
	if at < 0 {
		js.ThrowRangeError("Invalid index")
	}
	out := dense(a, n)
	out.Items[at] = item
	return out.Value()
}

// Flat is Array.prototype.flat.
//
//pulse:method Array.flat
func Flat(a *js.Array, depth js.Value) js.Value {
	n, levels := len(a.Items), 1
	if depth != js.Undefined {
		levels = js.Clamp(js.ToNumber(depth), js.MaxItems)
	}
	out := js.NewArray(0)
	flatten(out, a, n, levels)
	return out.Value()
}

func flatten(out, a *js.Array, n, levels int) {
	js.Enter()
	js.Charge(n)
	for i := range n {
		if item := a.At(i); levels > 0 && item.IsArray() {
			flatten(out, item.AsArray(), len(item.AsArray().Items), levels-1)
		} else if item != js.Hole {
			out.Push(item)
		}
	}
	js.Leave()
}

// Join is Array.prototype.join.
//
//pulse:method Array.join
func Join(a *js.Array, separator js.Value) *js.String {
	if separator == js.Undefined {
		return ToString(a)
	}
	return a.Join(js.ToString(separator))
}

// ToString is Array.prototype.toString.
//
//pulse:method Array.toString
func ToString(a *js.Array) *js.String { return a.Join(js.Lit(",")) }
