// Package errors has the constructors of JavaScript's Error types, which work with and without `new`.
package errors

import "pulse/internal/guest/js"

// withMessage makes an error without the code that options need.
func withMessage(class *js.Class, message js.Value) js.Value {
	if message != js.Undefined {
		return js.NewError(class, js.ToString(message)).Value()
	}
	e := js.NewError(class, js.Lit(""))
	// The message is the last member, and is inherited when none was given.
	e.Slots = e.Slots[:len(e.Slots)-1]
	e.HideMembers()
	return e.Value()
}

// NewError is `new Error(message, options)`.
//
//pulse:construct Error
//pulse:function Error
func NewError(message, options js.Value) js.Value {
	return js.ConstructError(&js.ErrorClass, message, options, js.Undefined)
}

// PlainError is NewError without options.
//
//pulse:construct Error/1
func PlainError(message js.Value) js.Value { return withMessage(&js.ErrorClass, message) }

// NewTypeError is `new TypeError(message, options)`.
//
//pulse:construct TypeError
//pulse:function TypeError
func NewTypeError(message, options js.Value) js.Value {
	return js.ConstructError(&js.TypeErrorClass, message, options, js.Undefined)
}

// PlainTypeError is NewTypeError without options.
//
//pulse:construct TypeError/1
func PlainTypeError(message js.Value) js.Value { return withMessage(&js.TypeErrorClass, message) }

// NewRangeError is `new RangeError(message, options)`.
//
//pulse:construct RangeError
//pulse:function RangeError
func NewRangeError(message, options js.Value) js.Value {
	return js.ConstructError(&js.RangeErrorClass, message, options, js.Undefined)
}

// PlainRangeError is NewRangeError without options.
//
//pulse:construct RangeError/1
func PlainRangeError(message js.Value) js.Value { return withMessage(&js.RangeErrorClass, message) }

// NewSyntaxError is `new SyntaxError(message, options)`.
//
//pulse:construct SyntaxError
//pulse:function SyntaxError
func NewSyntaxError(message, options js.Value) js.Value {
	return js.ConstructError(&js.SyntaxErrorClass, message, options, js.Undefined)
}

// NewReferenceError is `new ReferenceError(message, options)`.
//
//pulse:construct ReferenceError
//pulse:function ReferenceError
func NewReferenceError(message, options js.Value) js.Value {
	return js.ConstructError(&js.ReferenceErrorClass, message, options, js.Undefined)
}

// NewURIError is `new URIError(message, options)`.
//
//pulse:construct URIError
//pulse:function URIError
func NewURIError(message, options js.Value) js.Value {
	return js.ConstructError(&js.URIErrorClass, message, options, js.Undefined)
}

// NewEvalError is `new EvalError(message, options)`.
//
//pulse:construct EvalError
//pulse:function EvalError
func NewEvalError(message, options js.Value) js.Value {
	return js.ConstructError(&js.EvalErrorClass, message, options, js.Undefined)
}

// NewAggregateError is `new AggregateError(errors, message, options)`.
//
//pulse:construct AggregateError
//pulse:function AggregateError
func NewAggregateError(errors, message, options js.Value) js.Value {
	return js.ConstructError(&js.AggregateErrorClass, errors, message, options)
}

// ToString is Error.prototype.toString.
//
//pulse:method Error.toString
func ToString(e js.Value) *js.String { return js.BuiltinText(e) }

// CaptureStackTrace is V8's Error.captureStackTrace, which error classes often call. A stack has no frames here,
// so it is the error's text.
//
//pulse:function Error.captureStackTrace
func CaptureStackTrace(target js.Value) {
	js.RequireObject(target)
	if target.AsObject().Own(js.Lit("stack")) != js.Hole {
		js.Set(target, js.Lit("stack"), js.ErrorText(target).Value())
	}
}
