// Package function has the methods of JavaScript's functions.
package function

import "pulse/internal/guest/js"

// Call is Function.prototype.call.
//
//pulse:method Function.call
func Call(f *js.Function, this js.Value, args []js.Value) js.Value {
	a, b, c, argc := js.Unpack(js.ArrayOf(args))
	return js.Call(f.Value(), this, a, b, c, argc)
}

// Apply is Function.prototype.apply.
//
//pulse:method Function.apply
func Apply(f *js.Function, this, list js.Value) js.Value {
	if list.IsNullish() {
		return Call(f, this, nil)
	}
	js.RequireObject(list)
	args := js.NewArray(js.LengthOfArrayLike(list)).Items
	js.Charge(len(args))
	for i := range args {
		args[i] = js.GetIndex(list, float64(i))
	}
	return Call(f, this, args)
}

// What a bound function captures.
const (
	boundTarget = iota
	boundThis
	boundArguments
	boundCaptures
)

// Bind is Function.prototype.bind.
//
//pulse:method Function.bind
func Bind(f *js.Function, this js.Value, args []js.Value) js.Value {
	arity := max(int(f.Kind>>js.ArityShift)-len(args), 0)
	bound := js.NewFunction(callBound, boundCaptures, f.Kind&(js.Async|js.Forwarding)|js.FunctionKind(arity)<<js.ArityShift)
	bound.Name = js.Lit("bound ")
	if f.Name != nil {
		bound.Name = js.Concat(bound.Name, f.Name)
	}
	captures := bound.Captures(boundCaptures)
	captures[boundTarget], captures[boundThis], captures[boundArguments] = f.Value(), this, js.CopyOf(args).Value()
	return bound.Value()
}

func callBound(bound *js.Function, _, a, b, c js.Value, argc int) js.Value {
	captures := bound.Captures(boundCaptures)
	if leading := captures[boundArguments].AsArray().Items; len(leading) != 0 {
		passed := js.RestArguments(0, a, b, c, argc)
		passed.GrowFront(len(leading))
		copy(passed.Items, leading)
		a, b, c, argc = js.Unpack(passed)
	}
	js.Enter()
	// The bound function is async when its target is, so its own caller has been checked.
	result := js.CallAwaited(captures[boundTarget], captures[boundThis], a, b, c, argc)
	js.Leave()
	return result
}
