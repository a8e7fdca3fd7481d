package codegen

import (
	"slices"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

func argumentCount(args []*plan.Expr) int {
	if len(args) == 1 && args[0].Op == plan.Spread {
		return spreadCount
	}
	return len(args)
}

// directBuiltin gives the guest function that a call is sure to run, or "" when a dispatcher must decide.
func (c *compiler) directBuiltin(e *plan.Expr) string {
	switch e.Op {
	case plan.CallBuiltin:
		return builtin.Lookup(e.Text).Call.For(argumentCount(e.Args))
	case plan.NewBuiltin:
		return builtin.Lookup(e.Text).Construct.For(argumentCount(e.Args))
	}
	// A primitive has no members of its own.
	class := map[kind]string{text: "String", number: "Number", integer: "Number"}[c.kinds[e.Args[1]]]
	if c.statelessReceiver(e) != nil {
		class = "RegExp"
	}
	for _, member := range builtin.Members(e.Text) {
		if member.Class == class {
			return member.Method.For(argumentCount(e.Args[2:]))
		}
	}
	return ""
}

func (c *compiler) callBuiltin(e *plan.Expr) {
	symbol, args := c.directBuiltin(e), c.operands(e.Args)
	var receiver []operand
	switch {
	case symbol == "":
		c.pushDispatched(e)
		c.call(c.invoker(e.Text, argumentCount(e.Args[2:])))
		return
	case c.statelessReceiver(e) != nil:
		receiver, args = []operand{c.symbol(c.staticRegExp(c.statelessReceiver(e)))}, args[2:]
	case e.Op == plan.Invoke:
		// The lookup is not needed, but it may be what evaluates the receiver.
		if lookup := e.Args[0]; lookup.Op == plan.Lookup {
			c.discard(lookup.Args[0])
		}
		receiver, args = args[1:2], args[2:]
		c.lend(symbol, args)
	}
	if isSpread(args) {
		c.callSpread(symbol, receiver, c.operand(args[0].expr.Args[0]))
	} else {
		c.callGuest(symbol, slices.Concat(receiver, args)...)
	}
}

// callSpread calls a built-in with the items of an array as its arguments.
func (c *compiler) callSpread(symbol string, receiver []operand, list operand) kind {
	receiver, list = c.holdAll(receiver), c.hold(list)
	for index, param := range signature(symbol).Params {
		item := c.integer(index - len(receiver))
		switch {
		case index < len(receiver):
			c.as(receiver[index], kindOfType(param))
		case param == restType:
			c.callGuest("js.ItemsFrom", list, item)
		case param == optionalType:
			c.callGuest("js.Array.At", list, item)
		default:
			c.callGuest("js.Array.At", list, item)
			c.box(nothing)
			c.call("js.Value.Or")
			c.convert(boxed, kindOfType(param))
		}
	}
	c.call(symbol)
	return resultKind(symbol)
}

// forward calls a built-in with the arguments of the js.Code that is being written, and returns its result.
func (c *compiler) forward(symbol string, receiver ...operand) {
	params := signature(symbol).Params[len(receiver):]
	if len(params) > directArguments || slices.Contains(params, restType) || slices.Contains(params, optionalType) {
		c.returnBoxed(c.callSpread(symbol, receiver, operand{kind: array, push: func() { c.restArguments(0) }}))
		return
	}
	for index := range params {
		receiver = append(receiver, c.variable(boxed, firstArgumentParam+wasm.Local(index)))
	}
	c.returnBoxed(c.callGuest(symbol, receiver...))
}

// builtinValue pushes a global as a value.
func (c *compiler) builtinValue(name string) {
	global := builtin.Lookup(name)
	switch {
	case global.Constant != "":
		c.callGuest(global.Constant)
	case global.Class == "":
		code := c.once(global.Call.General+"#code", func(symbol string) {
			c.newCompiler(symbol, codeSignature()).forward(global.Call.General)
		})
		c.f.Address64(c.staticFunction(code, name[strings.LastIndex(name, ".")+1:], 0), js.TagFunction)
	case strings.HasSuffix(name, "Error"):
		c.f.Address(global.Class, 0).I32(0).Call("js.ClassValue")
	default:
		c.f.Address(global.Class, 0).Address(c.classCode(global), 0).Call("js.ClassValue")
	}
}

// classCode gives the code of a built-in class's value, which gets a Hole as `this` under `new`.
func (g *generator) classCode(class *builtin.Global) string {
	return g.once(class.Class+"#code", func(symbol string) {
		c := g.newCompiler(symbol, codeSignature())
		for _, form := range []struct {
			test      wasm.Op
			overloads *builtin.Overloads
		}{{wasm.I64Eq, class.Construct}, {wasm.I64Ne, class.Call}} {
			if form.overloads != nil {
				c.f.Get(thisParam).I64(holeBits).Op(form.test).If()
				c.forward(form.overloads.General)
				c.f.End()
			}
		}
		c.returnBoxed(c.callGuest("js.ThrowTypeError", c.key("The class cannot be called this way")))
	})
}

// methodValue gives the function value of a built-in method.
func (g *generator) methodValue(name string, member *builtin.Member) string {
	code := g.once(member.Method.General+"#"+member.Class, func(symbol string) {
		c := g.newCompiler(symbol, codeSignature())
		this := c.variable(boxed, thisParam)
		if member.Class == everyObject {
			// These take any receiver, and only toString takes null and undefined too.
			if name != "toString" {
				c.callGuest("js.RequireValue", this)
			}
			c.forward(member.Method.General, this)
			return
		}
		c.isOfClass(this, member.Class)
		c.f.If()
		c.forward(member.Method.General, c.receiverFor(member.Method.General, this))
		c.f.End()
		c.returnBoxed(c.callGuest("js.ThrowTypeError", c.key("The method does not take this receiver")))
	})
	return g.staticFunction(code, name, 0)
}
