// Package regexp is the RegExp class, and the forms of the String methods that take one.
package regexp

import (
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/regex"
)

// RegExp is a regular expression.
type RegExp struct {
	js.Object
	lastIndex js.Value
	program   string
	source    *js.String
}

// Class is linked exactly when a RegExp can exist.
//
//pulse:class RegExp
var Class = js.Class{Name: js.Lit("RegExp"), ToString: describe, Clone: clone}

// Literal makes a RegExp of a program and the text between its slashes.
func Literal(program string, source *js.String) *RegExp { return instance(&Class, program, source) }

func instance(class *js.Class, program string, source *js.String) *RegExp {
	r := (*RegExp)(mem.AllocQuick(mem.SizeOf[RegExp]()))
	r.source, r.program, r.lastIndex = source, program, js.Int(0)
	r.Init(class)
	return r
}

// From gives the RegExp that v is, or nil.
//
//pulse:inline
func From(v js.Value) *RegExp {
	if mem.Linked(&Class) {
		if v.IsObject() && v.AsObject().Class == &Class {
			return js.As[RegExp](v)
		}
	}
	return nil
}

// Construct compiles a pattern at run time.
//
//pulse:construct RegExp
func Construct(pattern, flags js.Value) *RegExp {
	source, letters := js.Lit(""), js.Lit("")
	if r := From(pattern); r != nil {
		if flags == js.Undefined {
			return Literal(r.program, r.source)
		}
		source = r.source
	} else if pattern != js.Undefined {
		source = js.ToString(pattern)
	}
	if flags != js.Undefined {
		letters = js.ToString(flags)
	}
	compiler := mem.New[regex.Compiler]()
	compiler.Allocate, compiler.Properties = allocate, regex.Properties
	program, problem := compiler.Compile(source.Text, letters.Text)
	js.Charge(compiler.Work)
	if len(problem) != 0 {
		js.ThrowError(&js.SyntaxErrorClass, js.Concat(js.Lit("Invalid regular expression: "), js.ASCII(problem)))
	}
	return Literal(program, escapeSource(source))
}

func allocate(size int) unsafe.Pointer { return mem.AllocZeroed(size) }

// Call is RegExp without new, which gives a RegExp back as it is.
//
//pulse:function RegExp
func Call(pattern, flags js.Value) *RegExp {
	if r := From(pattern); r != nil && flags == js.Undefined {
		return r
	}
	return Construct(pattern, flags)
}

// Coerce gives the RegExp for the argument of match, matchAll or search. Where
// the compiler sees that it always is one, it links Require in its place.
//
//pulse:noinline
func Coerce(pattern, flags js.Value) *RegExp {
	if r := From(pattern); r != nil {
		return r
	}
	return Construct(pattern, flags)
}

// Require is Coerce without the code that compiles patterns.
func Require(pattern, _ js.Value) *RegExp {
	r := From(pattern)
	if r == nil {
		js.ThrowTypeError("The argument must be a RegExp")
	}
	return r
}

// escapeSource spells a pattern so that it could stand between slashes.
func escapeSource(source *js.String) *js.String {
	text, out := source.Text, mem.NewBuffer()
	if len(text) == 0 {
		return js.Lit("(?:)")
	}
	inClass, escaped := false, false
	for at := 0; at < len(text); {
		unit, size := js.DecodeUnit(text, at)
		spelling := text[at : at+size]
		at += size
		needsEscape := true
		switch unit {
		case '\n':
			spelling = "n"
		case '\r':
			spelling = "r"
		case 0x2028:
			spelling = "u2028"
		case 0x2029:
			spelling = "u2029"
		default:
			needsEscape = unit == '/' && !inClass
		}
		if !escaped && needsEscape {
			out.AppendByte('\\')
		}
		if !escaped && (unit == '[' || unit == ']') {
			inClass = unit == '['
		}
		escaped = !escaped && unit == '\\'
		out.Append(spelling)
	}
	return js.FromCESU8(out.Finish())
}

func describe(v js.Value) *js.String {
	r := js.As[RegExp](v)
	return js.Join(js.Lit("/"), r.source, js.Lit("/"), FlagLetters(r))
}

func clone(v js.Value) js.Value {
	r := js.As[RegExp](v)
	return instance(r.Class, r.program, r.source).Value()
}

func (r *RegExp) has(flags int) bool { return regex.Flags(r.program)&flags != 0 }

// Source is the pattern.
//
//pulse:getter RegExp.source
func Source(r *RegExp) *js.String { return r.source }

// FlagLetters spells the flags.
//
//pulse:getter RegExp.flags
func FlagLetters(r *RegExp) *js.String {
	out := mem.NewBuffer()
	for i := range len(regex.FlagLetters) {
		if r.has(1 << i) {
			out.AppendByte(regex.FlagLetters[i])
		}
	}
	return js.ASCII(out.Finish())
}

// Global reports the flag g.
//
//pulse:getter RegExp.global
func Global(r *RegExp) bool { return r.has(regex.Global) }

// IgnoreCase reports the flag i.
//
//pulse:getter RegExp.ignoreCase
func IgnoreCase(r *RegExp) bool { return r.has(regex.IgnoreCase) }

// Multiline reports the flag m.
//
//pulse:getter RegExp.multiline
func Multiline(r *RegExp) bool { return r.has(regex.Multiline) }

// DotAll reports the flag s.
//
//pulse:getter RegExp.dotAll
func DotAll(r *RegExp) bool { return r.has(regex.DotAll) }

// Unicode reports the flag u.
//
//pulse:getter RegExp.unicode
func Unicode(r *RegExp) bool { return r.has(regex.Unicode) }

// Sticky reports the flag y.
//
//pulse:getter RegExp.sticky
func Sticky(r *RegExp) bool { return r.has(regex.Sticky) }

// HasIndices reports the flag d, which no pattern can have.
//
//pulse:getter RegExp.hasIndices
func HasIndices(_ *RegExp) bool { return false }
