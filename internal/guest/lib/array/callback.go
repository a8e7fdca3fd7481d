package array

import "pulse/internal/guest/js"

// visit calls back with an item, its index and the array.
//
//pulse:inline
func visit(f *js.Function, this js.Value, a *js.Array, item js.Value, index int) js.Value {
	return f.Invoke(this, item, js.Int(index), a.Value(), 3)
}

//pulse:inline
func isTruthy(v js.Value) bool { return v == js.True || v != js.False && js.ToBoolean(v) }

// ForEach is Array.prototype.forEach.
//
//pulse:method Array.forEach
func ForEach(a *js.Array, callback, this js.Value) {
	f, n := js.Callback(callback), len(a.Items)
	js.Charge(n)
	for i := range n {
		if item := a.At(i); item != js.Hole {
			visit(f, this, a, item, i)
		}
	}
}

// Map is Array.prototype.map.
//
//pulse:method Array.map
func Map(a *js.Array, callback, this js.Value) js.Value {
	f, out := js.Callback(callback), js.NewArray(len(a.Items))
	results := out.Items
	js.Charge(len(results))
	for i := range results {
		item := a.At(i)
		if item != js.Hole {
			item = visit(f, this, a, item, i)
		}
		results[i] = item
	}
	return out.Value()
}

// Filter is Array.prototype.filter.
//
//pulse:method Array.filter
func Filter(a *js.Array, callback, this js.Value) js.Value {
	f, n, out := js.Callback(callback), len(a.Items), js.NewArray(0)
	js.Charge(n)
	for i := range n {
		if item := a.At(i); item != js.Hole && isTruthy(visit(f, this, a, item, i)) {
			out.Push(item)
		}
	}
	return out.Value()
}

// FlatMap is Array.prototype.flatMap.
//
//pulse:method Array.flatMap
func FlatMap(a *js.Array, callback, this js.Value) js.Value {
	f, n, out := js.Callback(callback), len(a.Items), js.NewArray(0)
	js.Charge(n)
	for i := range n {
		item := a.At(i)
		if item == js.Hole {
			continue
		}
		if item = visit(f, this, a, item, i); item.IsArray() {
			flatten(out, item.AsArray(), len(item.AsArray().Items), 0)
		} else {
			out.Push(item)
		}
	}
	return out.Value()
}

// Some is Array.prototype.some.
//
//pulse:method Array.some
func Some(a *js.Array, callback, this js.Value) bool { return anyGives(a, callback, this, true) }

// Every is Array.prototype.every.
//
//pulse:method Array.every
func Every(a *js.Array, callback, this js.Value) bool { return !anyGives(a, callback, this, false) }

func anyGives(a *js.Array, callback, this js.Value, answer bool) bool {
	f := js.Callback(callback)
	for i := range len(a.Items) {
		js.Charge(1)
		if item := a.At(i); item != js.Hole && isTruthy(visit(f, this, a, item, i)) == answer {
			return true
		}
	}
	return false
}

// Find is Array.prototype.find.
//
//pulse:method Array.find
func Find(a *js.Array, callback, this js.Value) js.Value {
	item, _ := find(a, callback, this, 1)
	return item
}

// FindIndex is Array.prototype.findIndex.
//
//pulse:method Array.findIndex
func FindIndex(a *js.Array, callback, this js.Value) int {
	_, index := find(a, callback, this, 1)
	return index
}

// FindLast is Array.prototype.findLast.
//
//pulse:method Array.findLast
func FindLast(a *js.Array, callback, this js.Value) js.Value {
	item, _ := find(a, callback, this, -1)
	return item
}

// FindLastIndex is Array.prototype.findLastIndex.
//
//pulse:method Array.findLastIndex
func FindLastIndex(a *js.Array, callback, this js.Value) int {
	_, index := find(a, callback, this, -1)
	return index
}

// span gives the first index of a walk by step, which is 1 or -1, and the index at which it has ended.
//
//pulse:inline
func span(a *js.Array, step int) (first, end int) {
	if step > 0 {
		return 0, len(a.Items)
	}
	return len(a.Items) - 1, -1
}

func find(a *js.Array, callback, this js.Value, step int) (js.Value, int) {
	f := js.Callback(callback)
	for i, end := span(a, step); i != end; i += step {
		js.Charge(1)
		if item := a.At(i).Or(js.Undefined); isTruthy(visit(f, this, a, item, i)) {
			return item, i
		}
	}
	return js.Undefined, -1
}

// Reduce is Array.prototype.reduce.
//
//pulse:method Array.reduce
func Reduce(a *js.Array, callback js.Value, initial js.Optional) js.Value {
	return reduce(a, callback, initial, 1)
}

// ReduceRight is Array.prototype.reduceRight.
//
//pulse:method Array.reduceRight
func ReduceRight(a *js.Array, callback js.Value, initial js.Optional) js.Value {
	return reduce(a, callback, initial, -1)
}

// fourth passes the array to a reducer, which reads it on entry.
var fourth js.Value

func reduce(a *js.Array, callback, result js.Value, step int) js.Value {
	f := js.Callback(callback)
	js.Charge(len(a.Items))
	for i, end := span(a, step); i != end; i += step {
		switch item := a.At(i); {
		case item == js.Hole:
		case result == js.Hole:
			result = item
		default:
			fourth, js.MoreArguments = a.Value(), &fourth
			result = f.Invoke(js.Undefined, result, item, js.Int(i), 4)
		}
	}
	if result == js.Hole {
		js.ThrowTypeError("Reduce of an empty array with no initial value")
	}
	return result
}
