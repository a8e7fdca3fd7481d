package codegen

import (
	"slices"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

var (
	arithmetic = map[string]wasm.Op{"+": wasm.F64Add, "-": wasm.F64Sub, "*": wasm.F64Mul, "/": wasm.F64Div}
	bitwise    = map[string]wasm.Op{
		"&": wasm.I32And, "|": wasm.I32Or, "^": wasm.I32Xor, "<<": wasm.I32Shl, ">>": wasm.I32ShrS, ">>>": wasm.I32ShrU,
	}
	orderings = map[string]struct {
		numbers wasm.Op
		general string
	}{
		"<": {wasm.F64Lt, "js.Less"}, "<=": {wasm.F64Le, "js.LessOrEqual"},
		">": {wasm.F64Gt, "js.Greater"}, ">=": {wasm.F64Ge, "js.GreaterOrEqual"},
	}
	typeTests = map[string]string{
		"string": "js.Value.IsString", "number": "js.Value.IsNumber", "boolean": "js.Value.IsBool", "function": "js.Value.IsFunction",
	}
)

func (c *compiler) unary(e *plan.Expr) {
	arg := e.Args[0]
	switch e.Text {
	case "!":
		if arg.Op == plan.Unary && arg.Text == "!" {
			c.value(arg.Args[0], boolean)
			return
		}
		c.value(arg, boolean)
		c.f.Op(wasm.I32Eqz)
	case "nullish":
		c.callGuest("js.Value.IsNullish", c.operand(arg))
	case "typeof":
		c.callGuest("js.TypeOf", c.operand(arg))
	case "-":
		c.value(arg, number)
		c.f.Op(wasm.F64Neg)
	case "~":
		c.value(arg, integer)
		c.f.I32(-1).Op(wasm.I32Xor)
	default:
		c.value(arg, c.kinds[e])
	}
}

// pair pushes two operands as one kind.
func (c *compiler) pair(left, right operand, to kind) {
	for _, o := range c.inOrder([]operand{left, right}, func(int) bool { return to != boxed }) {
		c.as(o, to)
	}
}

func (c *compiler) binary(e *plan.Expr) {
	op, left, right := e.Text, c.operand(e.Args[0]), c.operand(e.Args[1])
	switch op {
	case "+":
		c.add(c.kinds[e], left, right)
	case "-", "*", "/":
		c.pair(left, right, number)
		c.f.Op(arithmetic[op])
	case "%":
		c.callGuest(c.quick("js.QuickMod", "number.Mod"), left, right)
	case "**":
		c.callGuest("number.Pow", left, right)
	case "&", "|", "^", "<<", ">>", ">>>":
		c.pair(c.wrapping(left), c.wrapping(right), integer)
		if c.f.Op(bitwise[op]); op == ">>>" {
			c.f.Op(wasm.F64ConvertI32U)
		}
	case "<", "<=", ">", ">=":
		if left.kind.numeric() || right.kind.numeric() {
			c.pair(left, right, number)
			c.f.Op(orderings[op].numbers)
		} else {
			c.callGuest(c.quick(orderings[op].general, orderings[op].general), left, right)
		}
	case "is":
		c.pair(left, right, boxed)
		c.f.Op(wasm.I64Eq)
	case "in":
		c.callGuest("js.In", left, right)
	case "instanceof":
		if right.expr.Op == plan.Builtin && builtin.Lookup(right.expr.Text).Class != "" {
			c.callGuest("js.IsInstance", left, c.symbol(builtin.Lookup(right.expr.Text).Class))
		} else {
			c.callGuest("js.InstanceOf", left, right)
		}
	default:
		if c.equal(left, right, len(op) == len("===")); strings.HasPrefix(op, "!") {
			c.f.Op(wasm.I32Eqz)
		}
	}
}

// wrapping computes a sum or difference of integers without doubles, for an operator that keeps only 32 bits.
func (c *compiler) wrapping(o operand) operand {
	e := o.expr
	if e.Op != plan.Binary || e.Text != "+" && e.Text != "-" {
		return o
	}
	left, right := c.wrapping(c.operand(e.Args[0])), c.operand(e.Args[1])
	if left.kind != integer || right.kind != integer {
		return o
	}
	return operand{kind: integer, push: func() {
		c.pair(left, right, integer)
		c.f.Op(map[string]wasm.Op{"+": wasm.I32Add, "-": wasm.I32Sub}[e.Text])
	}}
}

func (c *compiler) add(result kind, left, right operand) {
	switch result {
	case number:
		c.pair(left, right, number)
		c.f.Op(wasm.F64Add)
	case text:
		if parts := c.textParts(left, right); len(parts) > 2 {
			c.join(parts)
			return
		}
		for _, o := range c.inOrder([]operand{left, right}, always) {
			c.addedText(o).push()
		}
		c.call("js.Concat")
	default:
		if inner := left.expr; !c.cold() && isSum(inner) && left.kind == boxed && !right.kind.numeric() {
			c.pair(c.operand(inner.Args[0]), c.operand(inner.Args[1]), boxed)
			c.call(c.inlined("js.StartSum"))
			c.as(right, boxed)
			c.call(c.inlined("js.FinishSum"))
			return
		}
		c.callGuest(c.quick("js.QuickAdd", "js.Add"), left, right)
	}
}

func isSum(e *plan.Expr) bool { return e.Op == plan.Binary && e.Text == "+" }

// addedText is an operand of `+` whose other operand is a string.
func (c *compiler) addedText(o operand) operand {
	return operand{kind: text, push: func() {
		if o.kind.primitive() || c.isOptionalText(o) {
			c.as(o, text)
		} else {
			c.callGuest(c.quick("js.QuickText", "js.AddText"), o)
		}
	}}
}

// textParts takes apart a run of sums that starts with a string, each of whose operands is converted as soon as it
// has been evaluated.
func (c *compiler) textParts(left, right operand) []operand {
	var parts []operand
	for ; !c.runsOnce && left.kind == text; left, right = c.operand(left.expr.Args[0]), c.operand(left.expr.Args[1]) {
		parts = append(parts, c.addedText(right))
		if !isSum(left.expr) || c.kinds[left.expr.Args[0]] != text {
			parts = append(parts, left)
			break
		}
	}
	slices.Reverse(parts)
	return parts
}

func isOp(o operand, ops ...plan.Op) bool {
	for _, op := range ops {
		if o.expr.Op == op {
			return true
		}
	}
	return false
}

func (c *compiler) equal(left, right operand, strict bool) {
	if left.expr.IsConstant() {
		left, right = right, left
	}
	isTypeTest := left.expr.Op == plan.Unary && left.expr.Text == "typeof" && right.expr.Op == plan.String
	switch {
	case isTypeTest && typeTests[right.expr.Text] != "":
		c.callGuest(typeTests[right.expr.Text], c.operand(left.expr.Args[0]))
	case left.kind == right.kind && (left.kind == integer || left.kind == boolean):
		c.pair(left, right, left.kind)
		c.f.Op(wasm.I32Eq)
	case left.kind.numeric() && right.kind.numeric():
		c.pair(left, right, number)
		c.f.Op(wasm.F64Eq)
	case !strict && isOp(right, plan.Undefined, plan.Null):
		c.callGuest("js.Value.IsNullish", left)
	case !strict:
		c.callGuest("js.LooseEqual", left, right)
	case left.kind.numeric() || right.kind.numeric():
		for _, o := range []operand{left, right} {
			if o.kind.numeric() {
				c.as(o, number)
			} else {
				c.as(o, boxed)
				c.unbox(number)
			}
		}
		c.f.Op(wasm.F64Eq)
	case isOp(right, plan.Undefined, plan.Null) || left.kind == boolean || right.kind == boolean || left.kind.isObject() || right.kind.isObject():
		c.pair(left, right, boxed)
		c.f.Op(wasm.I64Eq)
	case isOp(right, plan.String) && len(right.expr.Text) == 1 && !c.cold():
		c.callGuest(c.inlined("js.IsCharacter"), left, c.integer(int(right.expr.Text[0])))
	case right.kind == text && !c.cold():
		c.callGuest(c.inlined("js.QuickEqualText"), left, right)
	default:
		c.callGuest("js.StrictEqual", left, right)
	}
}
