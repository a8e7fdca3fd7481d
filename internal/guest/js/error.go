package js

import "pulse/internal/guest/mem"

// ErrorClass is the root of the error classes. An error's `name` is that of its nearest built-in class.
//
//pulse:class Error
var ErrorClass = Class{Name: Lit("Error")}

// TypeErrorClass is the class of TypeError.
//
//pulse:class TypeError
var TypeErrorClass = Class{Name: Lit("TypeError"), Parent: &ErrorClass}

// RangeErrorClass is the class of RangeError.
//
//pulse:class RangeError
var RangeErrorClass = Class{Name: Lit("RangeError"), Parent: &ErrorClass}

// SyntaxErrorClass is the class of SyntaxError.
//
//pulse:class SyntaxError
var SyntaxErrorClass = Class{Name: Lit("SyntaxError"), Parent: &ErrorClass}

// ReferenceErrorClass is the class of ReferenceError.
//
//pulse:class ReferenceError
var ReferenceErrorClass = Class{Name: Lit("ReferenceError"), Parent: &ErrorClass}

// URIErrorClass is the class of URIError.
//
//pulse:class URIError
var URIErrorClass = Class{Name: Lit("URIError"), Parent: &ErrorClass}

// EvalErrorClass is the class of EvalError.
//
//pulse:class EvalError
var EvalErrorClass = Class{Name: Lit("EvalError"), Parent: &ErrorClass}

// AggregateErrorClass is the class of AggregateError.
//
//pulse:class AggregateError
var AggregateErrorClass = Class{Name: Lit("AggregateError"), Parent: &ErrorClass}

var (
	errorKeys  = [2]*String{Lit("stack"), Lit("message")}
	errorShape = Shape{Keys: errorKeys[:]}
)

// NewError makes an error of a built-in class.
func NewError(class *Class, message *String) *Object {
	e := NewObject(&errorShape)
	e.Class, e.Hidden = class, 2
	e.Slots[0], e.Slots[1] = stackText(class, message), message.Value()
	return e
}

// stackText is the first line of a stack. Calls leave no trace to add to it.
func stackText(class *Class, message *String) Value {
	if mem.Linked(Concat) {
		return errorLine(class.builtinName(), message).Value()
	}
	return message.Value()
}

func (c *Class) builtinName() *String {
	for mem.Linked(DefineClass) && c.Prototype != nil {
		c = c.Parent
	}
	return c.Name
}

// ConstructError is `new Error(a, b)` for any built-in error class. Only AggregateError takes three arguments.
func ConstructError(class *Class, a, b, c Value) Value {
	e := NewInstance(class, 2)
	e.Shape = &errorShape
	initError(e, a, b, c)
	return e.Value()
}

func initError(e *Object, message, options, third Value) {
	errors := Hole
	if mem.Linked(&AggregateErrorClass) && IsInstance(e.Value(), &AggregateErrorClass) {
		errors, message, options = message, options, third
	}
	text := Lit("")
	if message != Undefined {
		text = ToString(message)
	}
	e.Append(Lit("stack"), stackText(e.Class, text))
	if message != Undefined {
		e.Append(Lit("message"), text.Value())
	}
	if options.IsObject() {
		if cause := OwnMember(options, Lit("cause")); cause != Hole {
			e.Append(Lit("cause"), cause)
		}
	}
	if mem.Linked(&AggregateErrorClass) && errors != Hole {
		list := NewArray(0)
		list.PushAll(errors)
		e.Append(Lit("errors"), list.Value())
	}
	e.HideMembers()
}

// errorMember is what an error inherits from its built-in class.
func errorMember(v Value, key *String) Value {
	switch key.Text {
	case "name":
		return v.AsObject().Class.builtinName().Value()
	case "message":
		return Lit("").Value()
	}
	return Hole
}

// ErrorText is Error.prototype.toString.
func ErrorText(v Value) *String {
	name, message := Lit("Error"), Lit("")
	if own := Get(v, Lit("name")); own != Undefined {
		name = ToString(own)
	}
	if own := Get(v, Lit("message")); own != Undefined {
		message = ToString(own)
	}
	return errorLine(name, message)
}

func errorLine(name, message *String) *String {
	if name.Units != 0 && message.Units != 0 {
		name = Concat(name, Lit(": "))
	}
	return Concat(name, message)
}
