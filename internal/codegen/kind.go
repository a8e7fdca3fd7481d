package codegen

import (
	"fmt"
	"math"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/guest"
	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// kind is what is proved of a value, and so how it is held. Only boxed values can be of any type.
type kind uint8

const (
	// unset is the kind of a local before an assignment to it has been seen.
	unset kind = iota
	// nothing leaves the stack as it is, and stands for undefined.
	nothing
	boxed
	number
	// integer is a number that an int32 holds, and that is not -0.
	integer
	boolean
	text
	// object is the address of an object that is neither an array nor a function, or of one of the guest's structs.
	object
	array
	function
)

const holeBits = int64(js.Hole)

func (k kind) wasmTypes() []wasm.Type {
	switch k {
	case nothing:
		return nil
	case boxed:
		return []wasm.Type{wasm.I64}
	case number:
		return []wasm.Type{wasm.F64}
	}
	return []wasm.Type{wasm.I32}
}

func (k kind) numeric() bool { return k == number || k == integer }

func (k kind) isObject() bool { return k >= object }

// primitive reports whether converting such a value can run none of the program's code.
func (k kind) primitive() bool { return k != boxed && !k.isObject() }

func (k kind) tag() int {
	return map[kind]int{text: js.TagString, object: js.TagObject, array: js.TagArray, function: js.TagFunction}[k]
}

func join(a, b kind) kind {
	switch {
	case a == b || a == unset:
		return b
	case a.numeric() && b.numeric():
		return number
	}
	return boxed
}

// kindOfType gives the kind that holds a parameter or a result of the guest.
func kindOfType(goType string) kind {
	switch goType {
	case "js.Value", optionalType, borrowedType:
		return boxed
	case "float64":
		return number
	case "int", "int32":
		return integer
	case "bool":
		return boolean
	case "*js.String":
		return text
	case "*js.Array":
		return array
	case "*js.Function":
		return function
	}
	return object
}

func signature(symbol string) guest.Signature {
	found, ok := guest.Function(strings.TrimSuffix(symbol, "#inline"))
	if !ok {
		panic("the guest has no function " + symbol)
	}
	return found
}

func resultKind(symbol string) kind {
	if results := signature(symbol).Results; len(results) > 0 {
		return kindOfType(results[0])
	}
	return nothing
}

func isInteger(f float64) bool { return f == float64(int32(f)) && !(f == 0 && math.Signbit(f)) }

// inferKinds gives each local the narrowest kind that holds all that is assigned to it.
func (c *compiler) inferKinds(body []*plan.Stmt) {
	for c.widened = true; c.widened; {
		c.widened = false
		plan.WalkStatements(body, func(s *plan.Stmt) {
			if s.Value != nil {
				s.Value.Walk(func(e *plan.Expr) { c.kinds[e] = c.infer(e) })
			}
			if s.Op == plan.Try || s.Op == plan.Await {
				c.widen(s.Index, boxed)
			}
		})
	}
}

func (c *compiler) widen(local int, assigned kind) kind {
	if assigned == nothing {
		assigned = boxed
	}
	if wider := join(c.localKinds[local], assigned); wider != c.localKinds[local] {
		c.localKinds[local], c.widened = wider, true
	}
	return c.localKinds[local]
}

// infer gives the kind of an expression from those of its arguments.
func (c *compiler) infer(e *plan.Expr) kind {
	switch e.Op {
	case plan.Number:
		if isInteger(e.Number) {
			return integer
		}
		return number
	case plan.True, plan.False, plan.Has, plan.Awaited:
		return boolean
	case plan.String, plan.Join:
		return text
	case plan.Symbol, plan.Decoder, plan.Encoder, plan.Shape, plan.Pattern, plan.Object:
		return object
	case plan.Array, plan.Rest:
		return array
	case plan.Static, plan.Closure, plan.Self:
		return function
	case plan.SetGlobal, plan.Set, plan.SetKeyed:
		return nothing
	case plan.Local:
		if c.localKinds[e.Index] == unset {
			return c.widen(e.Index, boxed)
		}
		return c.localKinds[e.Index]
	case plan.SetLocal:
		return c.widen(e.Index, c.kinds[e.Args[0]])
	case plan.Sequence:
		return c.kinds[e.Args[len(e.Args)-1]]
	case plan.Choose:
		return join(c.kinds[e.Args[1]], c.kinds[e.Args[2]])
	case plan.Unary:
		return unaryKind(e.Text)
	case plan.Binary:
		return binaryKind(e.Text, c.kinds[e.Args[0]], c.kinds[e.Args[1]])
	case plan.Get:
		if receiver := c.kinds[e.Args[0]]; e.Text == "length" && (receiver == text || receiver == array) {
			return integer
		}
	case plan.Runtime:
		return resultKind(e.Text)
	case plan.Builtin:
		if constant := builtin.Lookup(e.Text).Constant; constant != "" {
			return resultKind(constant)
		}
	case plan.CallBuiltin, plan.NewBuiltin, plan.Invoke:
		if symbol := c.directBuiltin(e); symbol != "" {
			return resultKind(symbol)
		}
	}
	return boxed
}

func unaryKind(op string) kind {
	switch op {
	case "!", "nullish":
		return boolean
	case "+", "-":
		return number
	case "~":
		return integer
	case "typeof", "string":
		return text
	}
	panic(fmt.Sprintf("unknown operator %q", op))
}

func binaryKind(op string, left, right kind) kind {
	switch op {
	case "+":
		if left == text || right == text {
			return text
		}
		if !left.primitive() || !right.primitive() {
			return boxed
		}
		return number
	case "-", "*", "/", "%", "**", ">>>":
		return number
	case "&", "|", "^", "<<", ">>":
		return integer
	}
	return boolean
}
