// Package array is JavaScript's Array.
//
// A callback or a conversion may change the array under a method, so after either one items are read through At.
package array

import "pulse/internal/guest/js"

// New is `Array(...)`, with or without `new`.
//
//pulse:construct Array
//pulse:function Array
func New(args []js.Value) js.Value {
	if len(args) == 1 && args[0].IsNumber() {
		return holes(js.ArrayLength(args[0].Float())).Value()
	}
	return Of(args)
}

func holes(n int) *js.Array {
	out := js.NewArray(0)
	out.Resize(n)
	return out
}

// Of is Array.of.
//
//pulse:function Array.of
func Of(items []js.Value) js.Value { return js.CopyOf(items).Value() }

// IsArray is Array.isArray.
//
//pulse:function Array.isArray
func IsArray(v js.Value) bool { return v.IsArray() }

// From is Array.from.
//
//pulse:function Array.from
func From(source, mapper, this js.Value) js.Value {
	var f *js.Function
	if mapper != js.Undefined {
		f = js.Callback(mapper)
	}
	out := js.NewArray(0)
	// An iterable has no length to end at.
	length := -1
	if js.IsIterable(source) {
		source = js.Iterate(source)
	} else {
		length = js.LengthOfArrayLike(source)
		out.Reserve(length)
	}
	for i := 0; i != length; i++ {
		js.Charge(1)
		var item js.Value
		if length >= 0 {
			item = js.GetIndex(source, float64(i))
		} else if item = js.Next(source, i); item == js.Hole {
			break
		}
		if f != nil {
			item = f.Invoke(this, item, js.Int(i), js.Undefined, 2)
		}
		out.Push(item)
	}
	return out.Value()
}
