package codegen

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// operand is a value that code can be emitted for, once.
type operand struct {
	kind kind
	push func()
	// settled means that pushing it has no effect, and that nothing that runs in between could change it.
	settled bool
	// expr is the plan's expression, if the operand is one.
	expr *plan.Expr
}

func (c *compiler) operand(e *plan.Expr) operand {
	settled := e.IsConstant() || e.Op == plan.Local || e.Op == plan.Capture
	return operand{kind: c.kinds[e], push: func() { c.expression(e) }, settled: settled, expr: e}
}

func (c *compiler) operands(list []*plan.Expr) []operand {
	operands := make([]operand, len(list))
	for index, e := range list {
		operands[index] = c.operand(e)
	}
	return operands
}

func (c *compiler) constant(k kind, e *plan.Expr) operand {
	return operand{kind: k, push: func() { c.expression(e) }, settled: true, expr: e}
}

func (c *compiler) key(name string) operand {
	return c.constant(text, &plan.Expr{Op: plan.String, Text: name})
}

func (c *compiler) integer(n int) operand {
	return c.constant(integer, &plan.Expr{Op: plan.Number, Number: float64(n)})
}

func (c *compiler) symbol(name string) operand {
	return c.constant(object, &plan.Expr{Op: plan.Symbol, Text: name})
}

func (c *compiler) variable(k kind, local wasm.Local) operand {
	return operand{kind: k, push: func() { c.f.Get(local) }, settled: true}
}

// hold evaluates an operand now. The result is valid until the current statement ends.
func (c *compiler) hold(o operand) operand {
	if o.settled && (o.expr == nil || o.expr.Op != plan.Local) {
		return o
	}
	if o.push(); o.kind == nothing {
		return operand{kind: nothing, push: func() {}, settled: true}
	}
	local := c.scratch(o.kind.wasmTypes()[0])
	c.f.Set(local)
	return c.variable(o.kind, local)
}

func (c *compiler) holdAll(operands []operand) []operand {
	held := make([]operand, len(operands))
	for index, o := range operands {
		held[index] = c.hold(o)
	}
	return held
}

// inOrder makes sure that all operands are evaluated before one is converted, which could run the program's code.
// converts says whether an operand will be.
func (c *compiler) inOrder(operands []operand, converts func(index int) bool) []operand {
	pending := false
	for index, o := range operands {
		if pending && !o.settled {
			return c.holdAll(operands)
		}
		pending = pending || !o.kind.primitive() && converts(index)
	}
	return operands
}

func always(int) bool { return true }

// as pushes an operand, converted as JavaScript converts to a number, a string or a boolean.
// An address is only unboxed: the plan vouches for its type.
func (c *compiler) as(o operand, to kind) {
	if o.expr != nil && o.kind != to && c.foldConversion(o.expr, to) {
		return
	}
	if o.push(); to == text && c.isOptionalText(o) {
		c.call("js.OptionalText")
		return
	}
	c.convert(o.kind, to)
}

func (c *compiler) value(e *plan.Expr, to kind) { c.as(c.operand(e), to) }

func (c *compiler) foldConversion(e *plan.Expr, to kind) bool {
	switch {
	case e.Op == plan.Number && to == boxed && !(isInteger(e.Number) && c.cold()):
		c.f.I64(int64(^math.Float64bits(e.Number)))
	case e.Op == plan.Number && to == number && !isInteger(e.Number):
		c.f.F64(e.Number)
	case e.Op == plan.String && to == boxed:
		c.f.Address64(wasm.String(e.Text), js.TagString)
	case e.Op == plan.Symbol && to == boxed:
		c.f.Address64(e.Text, js.TagObject)
	case e.Op == plan.Static && to == boxed:
		c.f.Address64(c.static(e.Index), js.TagFunction)
	case e.Op == plan.True && to == boxed:
		c.f.I64(int64(js.True))
	case e.Op == plan.False && to == boxed:
		c.f.I64(int64(js.False))
	default:
		return false
	}
	return true
}

func (c *compiler) convert(from, to kind) {
	f := c.f
	switch {
	case from == to:
	case to == nothing:
		f.Op(wasm.Drop)
	case to == boxed:
		c.box(from)
	case to.isObject() && from.isObject():
	case from == boolean && to == integer:
	case (from == integer || from == boolean) && to == number:
		f.Op(wasm.F64ConvertI32S)
	case from == number && to == integer:
		c.call(c.quick("js.QuickInt32", "js.ToInt32"))
	case to == integer:
		c.convert(from, number)
		c.convert(number, integer)
	case from == integer && to == boolean:
		f.Op(wasm.I32Eqz, wasm.I32Eqz)
	case from == number && to == boolean:
		f.Op(wasm.F64Abs).F64(0).Op(wasm.F64Gt)
	case from == text && to == boolean:
		c.call("js.String.Len")
		c.convert(integer, boolean)
	case from.numeric() && to == text:
		c.convert(from, number)
		c.call("js.NumberToString")
	default:
		c.box(from)
		c.convertBoxed(to)
	}
}

func (c *compiler) convertBoxed(to kind) {
	switch to {
	case number:
		c.call(c.quick("js.QuickNumber", "js.ToNumber"))
	case boolean:
		c.call(c.quick("js.QuickBoolean", "js.ToBoolean"))
	case text:
		c.call(c.quick("js.QuickString", "js.ToString"))
	default:
		c.unbox(to)
	}
}

func (c *compiler) box(from kind) {
	switch from {
	case boxed:
	case nothing:
		c.f.I64(int64(js.Undefined))
	case number, integer:
		c.convert(from, number)
		c.f.Op(wasm.I64ReinterpretF64).I64(-1).Op(wasm.I64Xor)
	case boolean:
		c.f.I32(3).Op(wasm.I32Shl).I32(int32(js.False)).Op(wasm.I32Add, wasm.I64ExtendI32U)
	default:
		c.f.I32(int32(from.tag())).Op(wasm.I32Add, wasm.I64ExtendI32U)
	}
}

// unbox takes a boxed value that is known to be of a kind. As a number, any other value gives NaN.
func (c *compiler) unbox(to kind) {
	switch to {
	case boxed:
	case number:
		c.f.I64(-1).Op(wasm.I64Xor, wasm.F64ReinterpretI64)
	case boolean:
		c.f.I64(int64(js.True)).Op(wasm.I64Eq)
	default:
		c.f.Op(wasm.I32WrapI64).I32(^js.TagMask).Op(wasm.I32And)
	}
}
