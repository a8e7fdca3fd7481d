package array

import "pulse/internal/guest/js"

// position is the index that the argument of `at` or `with` stands for, or -1 when it is out of range.
func position(index js.Value, n int) int {
	f := js.ToInteger(js.ToNumber(index))
	if f < 0 {
		f += float64(n)
	}
	if f < 0 || f >= float64(n) {
		return -1
	}
	return int(f)
}

// At is Array.prototype.at.
//
//pulse:method Array.at
func At(a *js.Array, index js.Value) js.Value {
	return a.At(position(index, len(a.Items))).Or(js.Undefined)
}

// IndexOf is Array.prototype.indexOf.
//
//pulse:method Array.indexOf
func IndexOf(a *js.Array, wanted, start js.Value) int {
	n := len(a.Items)
	if n == 0 {
		return -1
	}
	from := js.RelativeIndex(start, n, 0)
	return scan(a.Items[:min(n, len(a.Items))], wanted, from, 1)
}

// IndexOfFromStart is IndexOf without a start.
//
//pulse:method Array.indexOf/1
func IndexOfFromStart(a *js.Array, wanted js.Value) int { return scan(a.Items, wanted, 0, 1) }

// LastIndexOf is Array.prototype.lastIndexOf.
//
//pulse:method Array.lastIndexOf
func LastIndexOf(a *js.Array, wanted js.Value, start js.Optional) int {
	n := len(a.Items)
	from := n - 1
	if n != 0 && start != js.Hole {
		f := js.ToInteger(js.ToNumber(start))
		if f < 0 {
			f += float64(n)
		}
		from = js.Clamp(f+1, n) - 1
	}
	return scan(a.Items, wanted, min(from, len(a.Items)-1), -1)
}

// scan is the index of the first item that is strictly equal to wanted, going from an index by step, or -1.
func scan(items []js.Value, wanted js.Value, from, step int) int {
	at := from
	isString := wanted.IsString()
	for ; uint(at) < uint(len(items)); at += step {
		// What is not a number reads as NaN, which equals nothing.
		item := items[at]
		if item.Float() == wanted.Float() || item == wanted && !item.IsNumber() ||
			isString && item.IsString() && item.AsString().Text == wanted.AsString().Text {
			js.Charge((at - from) * step)
			return at
		}
	}
	js.Charge((at - from) * step)
	return -1
}

// Includes is Array.prototype.includes.
//
//pulse:method Array.includes
func Includes(a *js.Array, wanted, start js.Value) bool {
	n := len(a.Items)
	return n != 0 && includes(a, wanted, js.RelativeIndex(start, n, 0), n)
}

// IncludesFromStart is Includes without a start.
//
//pulse:method Array.includes/1
func IncludesFromStart(a *js.Array, wanted js.Value) bool {
	return includes(a, wanted, 0, len(a.Items))
}

func includes(a *js.Array, wanted js.Value, from, to int) bool {
	// Only undefined and NaN are found where indexOf misses them.
	if wanted != js.Undefined && js.StrictEqual(wanted, wanted) {
		return scan(a.Items[:min(to, len(a.Items))], wanted, from, 1) >= 0
	}
	for i := from; i < to; i++ {
		js.Charge(1)
		if js.SameValueZero(wanted, a.At(i).Or(js.Undefined)) {
			return true
		}
	}
	return false
}
