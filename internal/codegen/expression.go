package codegen

import (
	"fmt"

	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// expression pushes the value of an expression, as the kind that was inferred for it.
func (c *compiler) expression(e *plan.Expr) {
	defer c.release(len(c.busy))
	if c.leaf(e) {
		return
	}
	f := c.f
	switch e.Op {
	case plan.SetLocal:
		c.discard(e)
		c.getLocal(e.Index)
	case plan.SetGlobal:
		c.setGlobal(e.Index, e.Args[0])
	case plan.Sequence:
		for _, arg := range e.Args[:len(e.Args)-1] {
			c.discard(arg)
		}
		c.expression(e.Args[len(e.Args)-1])
	case plan.Choose:
		c.value(e.Args[0], boolean)
		f.If(c.kinds[e].wasmTypes()...)
		c.value(e.Args[1], c.kinds[e])
		f.Else()
		c.value(e.Args[2], c.kinds[e])
		f.End()
	case plan.Unary:
		c.unary(e)
	case plan.Binary:
		c.binary(e)
	case plan.Join:
		c.join(c.operands(e.Args))
	case plan.Array, plan.Object:
		c.literal(e)
	case plan.Closure:
		c.closure(e)
	case plan.Get, plan.Has, plan.Set, plan.GetKeyed, plan.SetKeyed, plan.Lookup:
		c.member(e)
	case plan.Invoke, plan.CallBuiltin, plan.NewBuiltin:
		c.callBuiltin(e)
	case plan.Call, plan.CallAwaited, plan.CallKnown, plan.CallRuntime:
		c.call(c.pushCallOf(e))
	case plan.Runtime:
		c.runtime(e)
	default:
		panic(fmt.Sprintf("cannot compile %s", e))
	}
}

// leaf pushes an expression that has no arguments, and reports whether e is one.
func (c *compiler) leaf(e *plan.Expr) bool {
	f := c.f
	switch e.Op {
	case plan.Undefined:
		f.I64(int64(js.Undefined))
	case plan.Null:
		f.I64(int64(js.Null))
	case plan.Hole:
		f.I64(holeBits)
	case plan.True, plan.False:
		f.Emit(wasm.Truth(e.Op == plan.True))
	case plan.Number:
		if isInteger(e.Number) {
			f.I32(int32(e.Number))
		} else {
			f.F64(e.Number)
		}
	case plan.String:
		f.Address(wasm.String(e.Text), 0)
	case plan.Symbol:
		f.Address(e.Text, 0)
	case plan.Decoder:
		f.Address(c.codecs.Decoder(e.Text), 0)
	case plan.Encoder:
		f.Address(c.codecs.Encoder(e.Text), 0)
	case plan.Shape:
		f.Address(c.shape(e.Keys), 0)
	case plan.Static:
		f.Address(c.static(e.Index), 0)
	case plan.Builtin:
		c.builtinValue(e.Text)
	case plan.Local:
		c.getLocal(e.Index)
	case plan.Global:
		c.getGlobal(e.Index)
	case plan.Capture:
		f.Get(closureParam).Memory(wasm.I64Load, capturesOffset()+8*e.Index)
	case plan.Self:
		f.Get(closureParam)
	case plan.This:
		f.Get(thisParam)
	case plan.Argument:
		c.argument(e.Index)
	case plan.Rest:
		c.restArguments(e.Index)
	case plan.Awaited:
		c.call("js.TakeAwaited")
	default:
		return false
	}
	return true
}

func (c *compiler) argument(index int) {
	if index < directArguments {
		c.f.Get(firstArgumentParam + wasm.Local(index))
	} else {
		c.f.I32(int32(index)).Get(countParam).Call("js.Argument")
	}
}

func (c *compiler) restArguments(from int) {
	c.f.I32(int32(from))
	for index := range directArguments {
		c.argument(index)
	}
	c.f.Get(countParam).Call("js.RestArguments")
}

func (c *compiler) runtime(e *plan.Expr) {
	symbol := e.Text
	switch symbol {
	case "js.Next":
		symbol = c.quick("js.QuickNext", symbol)
	case "js.Iterate":
		symbol = c.quick("js.QuickIterate", symbol)
	case "js.Initialized":
		symbol = c.quick(symbol, symbol)
	}
	c.callGuest(symbol, c.operands(e.Args)...)
	if symbol == "web.NextError" {
		// The error goes to the error lane without being thrown.
		c.noteSite()
	}
}

func capturesOffset() int { return wasm.SizeOf[js.Function]() }

func (g *generator) static(index int) string {
	source := g.plan.Code.Functions[index]
	return g.staticFunction(g.functionSymbol(index), readableName(source), functionKind(source))
}

func (c *compiler) closure(e *plan.Expr) {
	source, closure := c.plan.Code.Functions[e.Index], c.scratch(wasm.I32)
	c.f.Address(c.functionSymbol(e.Index), 0).I32(int32(len(e.Args))).I32(int32(functionKind(source))).Call("js.NewFunction").Set(closure)
	if name := readableName(source); name != "" {
		c.f.Get(closure).Address(wasm.String(name), 0).Memory(wasm.I32Store, wasm.OffsetOf[js.Function]("Name"))
	}
	c.storeValues(closure, capturesOffset(), c.operands(e.Args))
	c.f.Get(closure)
}

func (c *compiler) literal(e *plan.Expr) {
	slice := wasm.OffsetOf[js.Object]("Slots")
	switch {
	case c.parsedLiteral(e):
		return
	case e.Op == plan.Array:
		slice = wasm.OffsetOf[js.Array]("Items")
		c.callGuest("js.NewArray", c.integer(len(e.Args)))
	case len(e.Keys) == 0:
		c.call("js.EmptyObject")
	default:
		c.callGuest("js.NewObject", c.symbol(c.shape(e.Keys)))
	}
	if len(e.Args) > 0 {
		made, storage := c.scratch(wasm.I32), c.scratch(wasm.I32)
		c.f.Tee(made).Get(made).Memory(wasm.I32Load, slice).Set(storage)
		c.storeItems(storage, e.Args)
	}
}

// joinWidth is how many strings js.Join takes.
const joinWidth = 4

func (c *compiler) join(parts []operand) {
	if len(parts) == 0 {
		parts = []operand{c.key("")}
	}
	c.as(parts[0], text)
	for parts = parts[1:]; len(parts) > 1; parts = parts[min(len(parts), joinWidth-1):] {
		for index := range joinWidth - 1 {
			if index < len(parts) {
				c.as(parts[index], text)
			} else {
				c.key("").push()
			}
		}
		c.call("js.Join")
	}
	if len(parts) == 1 {
		c.as(parts[0], text)
		c.call("js.Concat")
	}
}
