// Package js holds JavaScript's values and the operations on them that compiled code and the built-ins share.
//
// An operation that JavaScript would fail throws, by unwinding (see Throw): no caller checks a result.
package js

import (
	"math"

	"pulse/internal/guest/mem"
)

// Value is any JavaScript value. A number is the complement of its bits. Anything else has a zero high half:
// an immediate, or an 8-aligned address with a tag in its low bits.
type Value uint64

// Optional is a built-in's parameter that is Hole when the caller did not pass it.
type Optional = Value

// Borrowed is a built-in's parameter that it neither keeps nor shows to the program, so that one static value can stand
// for a literal there.
type Borrowed = Value

// The immediates. Hole marks an absent item or member; it and accessors never reach a program.
const (
	Undefined Value = 0
	Null      Value = 8
	False     Value = 16
	True      Value = 24
	Hole      Value = 32
)

// The tags of the values that have an address.
const (
	TagString   = 1
	TagObject   = 2
	TagArray    = 3
	TagFunction = 4
	TagAccessor = 5
	TagMask     = 7
)

const kindMask Value = 0xFFFFFFFF00000000 | TagMask

// Number boxes f.
//
//pulse:inline
func Number(f float64) Value { return Value(^math.Float64bits(f)) }

// Int boxes n as a number.
//
//pulse:inline
func Int(n int) Value { return Number(float64(n)) }

// Bool boxes b.
//
//pulse:inline
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// NaN is the number NaN.
//
//pulse:inline
func NaN() float64 { return math.Float64frombits(0x7FF8000000000000) }

// IsNumber reports whether v is a number.
//
//pulse:inline
func (v Value) IsNumber() bool { return v > 0xFFFFFFFF }

// IsString reports whether v is a string.
//
//pulse:inline
func (v Value) IsString() bool { return v&kindMask == TagString }

// IsBool reports whether v is true or false.
//
//pulse:inline
func (v Value) IsBool() bool { return v|8 == True }

// IsNullish reports whether v is undefined or null.
//
//pulse:inline
func (v Value) IsNullish() bool { return v <= Null }

// IsObject reports whether v is an object of any kind, arrays and functions included.
//
//pulse:inline
func (v Value) IsObject() bool { return v&kindMask-TagObject <= TagFunction-TagObject }

// IsArray reports whether v is an array.
//
//pulse:inline
func (v Value) IsArray() bool { return v&kindMask == TagArray }

// IsFunction reports whether v is a function.
//
//pulse:inline
func (v Value) IsFunction() bool { return v&kindMask == TagFunction }

// IsAccessor reports whether a slot holds a getter and a setter in place of a value.
//
//pulse:inline
func (v Value) IsAccessor() bool { return v&kindMask == TagAccessor }

// Float unboxes a number.
//
//pulse:inline
func (v Value) Float() float64 { return math.Float64frombits(uint64(^v)) }

// AsString unboxes a string.
//
//pulse:inline
func (v Value) AsString() *String { return mem.At[String](uint32(v) - TagString) }

// AsObject unboxes an object, array or function.
//
//pulse:inline
func (v Value) AsObject() *Object { return As[Object](v) }

// AsArray unboxes an array.
//
//pulse:inline
func (v Value) AsArray() *Array { return mem.At[Array](uint32(v) - TagArray) }

// AsFunction unboxes a function.
//
//pulse:inline
func (v Value) AsFunction() *Function { return mem.At[Function](uint32(v) - TagFunction) }

// As unboxes an object as the struct T, which embeds Object first.
//
//pulse:inline
func As[T any](v Value) *T { return mem.At[T](uint32(v) &^ TagMask) }

// Or is v, or fallback when v is Hole.
//
//pulse:inline
func (v Value) Or(fallback Value) Value {
	if v == Hole {
		return fallback
	}
	return v
}

// Value boxes s.
//
//pulse:inline
func (s *String) Value() Value { return Value(mem.AddressOf(s) + TagString) }

// Value boxes an object that is neither an array nor a function.
//
//pulse:inline
func (o *Object) Value() Value { return Value(mem.AddressOf(o) + TagObject) }

// Value boxes a.
//
//pulse:inline
func (a *Array) Value() Value { return Value(mem.AddressOf(a) + TagArray) }

// Value boxes f.
//
//pulse:inline
func (f *Function) Value() Value { return Value(mem.AddressOf(f) + TagFunction) }
