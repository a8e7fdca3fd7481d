package js

import "pulse/internal/guest/mem"

// The functions here serve only compiled code.

// EnterCall counts a call of a compiled function, and gives the Depth to restore when it returns.
func EnterCall() int32 {
	depth := Depth
	Enter()
	Charge(1)
	return depth
}

// CatchAt stops the unwinding in the function to which EnterCall gave depth, and gives what was thrown.
func CatchAt(depth int32) Value {
	mem.Pending, Depth = 0, depth+1
	return Catch()
}

// IsOfClass reports whether the methods of a built-in class apply to v.
func IsOfClass(v Value, class *Class) bool {
	return v&kindMask == TagObject && (v.AsObject().Class == class || v.AsObject().Class.Root() == class)
}

// HasObjectMethods reports whether v inherits from Object.
func HasObjectMethods(v Value) bool { return !v.IsObject() || v.AsObject().Class != &BareClass }

// NewList makes room for the n values of a built-in's rest parameter.
func NewList(n int) *Value { return (*Value)(mem.Alloc(8 * n)) }

// ItemsFrom is the items of an array from an index on.
func ItemsFrom(a *Array, index int) []Value { return a.Items[min(index, len(a.Items)):] }

// Get reads the variable.
//
//pulse:inline
func (c *Cell) Get() Value { return c.Value }

// CheckModuleWrite throws unless it is module code that assigns to a module's variable.
func CheckModuleWrite() {
	if mem.Permanent(&ObjectClass) {
		throwReadOnly()
	}
}

// CheckFirstSuper throws when a constructor calls `super(...)` and has its `this` already.
func CheckFirstSuper(this Value) {
	if this != Hole {
		ThrowError(&ReferenceErrorClass, Lit("super() was called twice"))
	}
}

// ConstructorResult is what the constructor of a derived class gives when it returns a value.
func ConstructorResult(returned, this Value) Value {
	if returned == Undefined {
		return Initialized(this)
	}
	RequireObject(returned)
	return returned
}
