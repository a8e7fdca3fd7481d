package js

import "pulse/internal/guest/mem"

// MoreArguments points to the fourth argument of the call being made. The callee reads it before any other call.
var MoreArguments *Value

// NewArguments makes room for the n arguments past the third, and points MoreArguments to it.
func NewArguments(n int) *Value {
	MoreArguments = &mem.SliceAt[Value](mem.Address(mem.AllocQuick(8*n)), n)[0]
	return MoreArguments
}

// Argument is the argument at an index from 3 on.
func Argument(index, argc int) Value {
	if index >= argc {
		return Undefined
	}
	return mem.SliceAt[Value](mem.AddressOf(MoreArguments), argc-3)[index-3]
}

// RestArguments is a new array of the arguments from an index on.
func RestArguments(from int, a, b, c Value, argc int) *Array {
	rest := NewArray(max(argc, 3))
	all := rest.Items
	all[0], all[1], all[2] = a, b, c
	for i := 3; i < argc; i++ {
		all[i] = mem.SliceAt[Value](mem.AddressOf(MoreArguments), argc-3)[i-3]
	}
	rest.Items = all[min(from, argc):argc]
	rest.back = int32(len(rest.Items))
	return rest
}

// Unpack turns an array without holes into the last four parameters of a call, which must follow at once.
func Unpack(args *Array) (a, b, c Value, argc int) {
	if len(args.Items) > 3 {
		MoreArguments = &args.Items[3]
	}
	return args.At(0).Or(Undefined), args.At(1).Or(Undefined), args.At(2).Or(Undefined), len(args.Items)
}

// Callable is the function that v is, or throws.
//
//pulse:inline
func Callable(v Value) *Function {
	if !v.IsFunction() {
		throwNotFunction()
	}
	return v.AsFunction()
}

//pulse:noinline
func throwNotFunction() { ThrowTypeError("Not a function") }

// Callback is the function v, checked once for a built-in that calls it with Invoke.
func Callback(v Value) *Function {
	f := Callable(v)
	if f.Kind&(Async|ClassConstructor) != 0 {
		throwNotCallable(f)
	}
	if mem.Linked(TakeAwaited) {
		if f.Kind&Forwarding != 0 {
			plain := NewFunction(callUnawaited, 1, 0)
			plain.Captures(1)[0] = v
			return plain
		}
	}
	return f
}

// unawaited is set from the plain call of a Forwarding function until that has read it.
var unawaited bool

func callUnawaited(plain *Function, this, a, b, c Value, argc int) Value {
	unawaited = true
	return plain.Captures(1)[0].AsFunction().Invoke(this, a, b, c, argc)
}

// TakeAwaited tells a Forwarding function, as it starts, whether it may suspend.
//
//pulse:noinline
func TakeAwaited() bool {
	awaited := !unawaited
	unawaited = false
	return awaited
}

// Invoke calls a function that Callback gave.
//
//pulse:inline
func (f *Function) Invoke(this, a, b, c Value, argc int) Value { return f.Code(f, this, a, b, c, argc) }

//pulse:noinline
func throwNotCallable(f *Function) {
	if f.Kind&Async != 0 {
		ThrowTypeError("An async call must be awaited")
	}
	ThrowTypeError("A class needs new")
}

// Call calls a function that is not async.
func Call(callee, this, a, b, c Value, argc int) Value {
	if !callee.IsFunction() || callee.AsFunction().Kind&(Async|ClassConstructor|Forwarding) != 0 {
		callee = Callback(callee).Value()
	}
	return callee.AsFunction().Invoke(this, a, b, c, argc)
}

// callImplicitly calls an accessor or a conversion method. It counts the depth, as a function that makes no
// call of its own does not.
func callImplicitly(callee, this, argument Value, argc int) Value {
	Enter()
	result := Call(callee, this, argument, Undefined, Undefined, argc)
	Leave()
	return result
}

// CallAwaited is Call for a call that is awaited, and so may suspend.
func CallAwaited(callee, this, a, b, c Value, argc int) Value {
	f := Callable(callee)
	if f.Kind&ClassConstructor != 0 {
		throwNotCallable(f)
	}
	return f.Invoke(this, a, b, c, argc)
}

// DetachedMethod is a method of ctx as a value. As in JavaScript, it fails without its receiver.
func DetachedMethod() Value { return NewFunction(callDetached, 0, 0).Value() }

func callDetached(_ *Function, _, _, _, _ Value, _ int) Value {
	ThrowTypeError("Call this method on ctx itself")
	return Undefined
}

var promises int32

// NotePromise counts an async call or an effect.
func NotePromise() { promises++ }

// Promises changes with each NotePromise.
func Promises() float64 { return float64(promises) }

// Construct is `new callee(...)`. It makes the instance, and passes it to the constructor as `this`.
func Construct(callee, a, b, c Value, argc int) Value {
	f := Callable(callee)
	class := f.Makes
	switch {
	case class == nil:
		if f.Kind&Constructible == 0 {
			ThrowTypeError("Not a constructor")
		}
		class = newClass(f)
		if !mem.Permanent(f) {
			f.Makes = class
		}
	case class.Prototype == nil:
		return f.Invoke(Hole, a, b, c, argc)
	}
	room := 4
	if class.Shape != nil {
		room = len(class.Shape.Keys)
	}
	o := NewInstance(class, room)
	o.Shape = class.Shape
	return f.initialize(o.Value(), a, b, c, argc)
}

// CallSuper is `super(...)` in the constructor of class. It gives the value of `this` from then on.
func CallSuper(class *Function, this, a, b, c Value, argc int) Value {
	parent := class.Makes.Parent
	if parent.Prototype != nil {
		return parent.Constructor.initialize(this, a, b, c, argc)
	}
	if parent != &ObjectClass {
		initError(this.AsObject(), a, b, c)
	}
	return this
}

func (f *Function) initialize(this, a, b, c Value, argc int) Value {
	if result := f.Invoke(this, a, b, c, argc); result.IsObject() {
		return result
	}
	return this
}
