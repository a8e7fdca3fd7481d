// Package schema holds the routines that generated codecs are built from. Their rules are those of the schema model.
//
// The decoder's cursor is an address. Malformed text moves it to where there are only zeros, which no token starts
// with, so no routine checks for that: each fails in turn, and Decode sees that the text was not read to its end.
package schema

import "pulse/internal/guest/js"

// Member is a place for a value: a declared member, an array's item, an undeclared member, or the root.
type Member struct {
	// Prefix is the text before the value, such as `,"key":`. A container's opening bracket replaces its first comma.
	Prefix   string
	Expected string
	// Key is nil but for a declared member.
	Key      *js.String
	Optional bool
}

// Layout describes an object type. Its Shape has a key for each of Members.
type Layout struct {
	Shape   js.Shape
	Members []Member
	// Lengths has the bit of each key's length, modulo 32.
	Lengths uint32
	// Rest is nil when undeclared members are dropped.
	Rest *Member
}

// List describes an array type. The last of Items stands for all that follow it.
type List struct {
	Min, Max uint32
	Expected string
	Items    []Member
}

// Tag describes the member that tells the objects of a union apart, and the values that it may have.
type Tag struct {
	Key      *js.String
	Expected string
	Values   []js.Value
}

// Reader decodes the value at or after the cursor. It gives the value or a failure, and the cursor after it.
//
//pulse:nounwind
type Reader func(at int) (js.Value, int)

// Writer encodes a value with the prefix of its place, and reports whether it failed.
type Writer func(out *Output, place *Member, value js.Value) bool
