package js

import (
	"unsafe"

	"pulse/internal/guest/mem"
)

// Code is the one signature of compiled functions. Arguments that were not passed are Undefined, and those
// past the third are in MoreArguments.
type Code func(fn *Function, this, a, b, c Value, argc int) Value

// Function is a function or a class. The values that it captures follow it in memory.
// A static one sets Class to FunctionClass.
type Function struct {
	Object
	Code Code
	// Name may be nil for an empty name.
	Name *String
	// Makes is the class of which this is the constructor, or nil.
	Makes *Class
	Kind  FunctionKind
}

// FunctionKind says how a function may be called. The bits from ArityShift up hold its `length`.
type FunctionKind uint32

// The kinds of function.
const (
	// Async functions can be called only by CallAwaited.
	Async FunctionKind = 1 << iota
	// ClassConstructor functions can be called only by Construct and CallSuper.
	ClassConstructor
	// Constructible marks a plain `function`, which `new` accepts.
	Constructible
	// Forwarding functions end in a call that may be async, and await it only if they are awaited themselves.
	Forwarding
	// Unary functions read no argument but the first.
	Unary

	ArityShift = 8
)

// NewFunction makes a closure, whose captures the caller fills.
func NewFunction(code Code, captures int, kind FunctionKind) *Function {
	f := (*Function)(mem.AllocQuick(mem.SizeOf[Function]() + 8*captures))
	f.Init(&FunctionClass)
	f.Code, f.Name, f.Makes, f.Kind = code, nil, nil, kind
	return f
}

// Captures is the first n values that f captured.
//
//pulse:inline
func (f *Function) Captures(n int) []Value {
	return mem.SliceAt[Value](mem.AddressOf(f)+uint32(unsafe.Sizeof(Function{})), n)
}

func functionMember(v Value, key *String) Value {
	f := v.AsFunction()
	switch key.Text {
	case "name":
		if f.Name == nil {
			return Lit("").Value()
		}
		return f.Name.Value()
	case "length":
		return Int(int(f.Kind >> ArityShift))
	}
	if mem.Linked(DefineClass) && f.Makes != nil && !key.IsPrivate() {
		return inheritedStatic(f.Makes, key)
	}
	return Hole
}

// isFunctionTrait reports whether v is a function and key its name or length, which are read-only.
//
//pulse:inline
func isFunctionTrait(v Value, key *String) bool {
	return v.IsFunction() && (key.Text == "name" || key.Text == "length")
}

// Cell holds a captured variable that is assigned after its capture.
type Cell struct{ Value Value }

// NewCell makes a cell.
func NewCell(value Value) *Cell {
	cell := mem.New[Cell]()
	cell.Value = value
	return cell
}

// Set assigns the variable, unless it belongs to module code.
func (c *Cell) Set(value Value) {
	if mem.Permanent(c) {
		throwReadOnly()
	}
	c.Value = value
}

// Initialized is v, the value of a variable that holds Hole until its declaration has run.
func Initialized(v Value) Value {
	if v == Hole {
		throwUninitialized()
	}
	return v
}

//pulse:noinline
func throwUninitialized() {
	ThrowError(&ReferenceErrorClass, Lit("Variable used before its declaration"))
}

// ThrowConstAssignment throws for an assignment to a constant.
func ThrowConstAssignment() { ThrowTypeError("Assignment to a constant") }
