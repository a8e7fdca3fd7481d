package codegen

import (
	"pulse/internal/pattern"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

const (
	optionalType = "js.Optional"
	borrowedType = "js.Borrowed"
	restType     = "[]js.Value"
)

// call calls a function whose arguments are on the stack.
func (c *compiler) call(symbol string) { c.f.CallChecked(symbol, c.onThrow) }

// callGuest calls a function of the guest with any operands, as JavaScript would: each is converted to its
// parameter's type, missing ones are undefined, and extra ones are only evaluated.
func (c *compiler) callGuest(symbol string, args ...operand) kind {
	params := signature(symbol).Params
	hasRest := len(params) > 0 && params[len(params)-1] == restType
	if hasRest {
		params = params[:len(params)-1]
	}
	for _, extra := range args[min(len(params), len(args)):] {
		if !extra.settled {
			args = c.holdAll(args)
			break
		}
	}
	args = c.inOrder(args, func(index int) bool {
		return index < len(params) && (params[index] == "float64" || params[index] == "*js.String")
	})
	for index, param := range params {
		switch {
		case index < len(args) && param == "string":
			c.f.Text(constantBytes(args[index].expr))
		case index < len(args):
			c.as(args[index], kindOfType(param))
		case param == optionalType:
			c.f.I64(holeBits)
		default:
			c.convert(nothing, kindOfType(param))
		}
	}
	if hasRest {
		rest := args[min(len(params), len(args)):]
		c.fillList("js.NewList", rest)
		c.f.I32(int32(len(rest)))
	}
	c.call(symbol)
	return resultKind(symbol)
}

func constantBytes(e *plan.Expr) string {
	if e.Op != plan.Pattern {
		return e.Text
	}
	program, err := pattern.Compile(e.Text, e.Keys[0])
	if err != nil {
		panic(err) // lowering has refused it
	}
	return program
}

// fillList allocates room for some values, stores them, and leaves its address on the stack.
func (c *compiler) fillList(allocate string, values []operand) {
	list := c.scratch(wasm.I32)
	c.f.I32(int32(len(values))).Call(allocate).Set(list)
	c.storeValues(list, 0, values)
	c.f.Get(list)
}

func (c *compiler) storeValues(base wasm.Local, offset int, values []operand) {
	for index, value := range values {
		c.f.Get(base)
		c.as(value, boxed)
		c.f.Memory(wasm.I64Store, offset+8*index)
	}
}

// directArguments is how many arguments a call passes as Wasm parameters.
const directArguments = 3

// pushCall pushes some leading operands, each as a kind, and then the arguments and their count.
func (c *compiler) pushCall(operands []operand, leading ...kind) {
	spread := isSpread(operands)
	if spread {
		operands[len(leading)] = c.operand(operands[len(leading)].expr.Args[0])
	} else if len(operands) > len(leading)+directArguments {
		// The further arguments go through a global, so nothing may run between storing them and the call.
		operands = c.holdAll(operands)
		c.fillList("js.NewArguments", operands[len(leading)+directArguments:])
		c.f.Op(wasm.Drop)
	}
	for index, k := range leading {
		c.as(operands[index], k)
	}
	args := operands[len(leading):]
	if spread {
		c.callGuest("js.Unpack", args[0])
		return
	}
	for index := range directArguments {
		if index < len(args) {
			c.as(args[index], boxed)
		} else {
			c.box(nothing)
		}
	}
	c.f.I32(int32(len(args)))
}

func isSpread(operands []operand) bool {
	if len(operands) == 0 {
		return false
	}
	last := operands[len(operands)-1].expr
	return last != nil && last.Op == plan.Spread
}

// pushCallOf pushes the operands of a call expression, and gives the function that then makes the call.
func (c *compiler) pushCallOf(e *plan.Expr) string {
	operands := c.operands(e.Args)
	switch e.Op {
	case plan.CallKnown:
		if e.Args[0].Op == plan.Static && !c.readsClosure(e.Index) {
			operands[0] = operand{kind: function, push: func() { c.f.I32(0) }, settled: true}
		}
		c.pushCall(operands, function, boxed)
		return c.functionSymbol(e.Index)
	case plan.CallAwaited:
		c.pushCall(operands, boxed, boxed)
		return "js.CallAwaited"
	case plan.CallRuntime:
		params := signature(e.Text).Params
		var leading []kind
		for _, param := range params[:len(params)-directArguments-1] {
			leading = append(leading, kindOfType(param))
		}
		c.pushCall(operands, leading...)
		return e.Text
	}
	c.pushCall(operands, boxed, boxed)
	return "js.Call"
}

// readsClosure reports whether a function that captures nothing still needs its own value.
func (g *generator) readsClosure(index int) bool {
	reads, known := g.closureReaders[index]
	if !known {
		function := g.plan.Code.Functions[index]
		// A suspended call is resumed through its function's value.
		reads = function.Calling == plan.Async || function.Calling == plan.Forwarding
		plan.WalkExpressions(function.Body, func(e *plan.Expr) { reads = reads || e.Op == plan.Self })
		g.closureReaders[index] = reads
	}
	return reads
}
