package codegen

import (
	"fmt"
	"slices"
	"strings"

	"pulse/internal/builtin"
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/regexp"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// A pattern or a function that is written in a call, as in s.replace(/x/g, c => ...), is a new object each time. Where
// only a built-in sees it, nothing can tell, and one static object serves all calls.

func isRegExpLiteral(e *plan.Expr) bool { return e.Op == plan.Runtime && e.Text == "regexp.Literal" }

// hasFlag reports whether a RegExp literal has one of some flags.
func hasFlag(literal *plan.Expr, flags string) bool {
	return strings.ContainsAny(literal.Args[0].Keys[0], flags)
}

// borrows reports whether a guest method only borrows an argument.
func borrows(method string, argument int) bool {
	params := signature(method).Params[1:]
	return argument < len(params) && params[argument] == borrowedType
}

// allBorrow is borrows for each built-in method of a name.
func allBorrow(name string, count, argument int) bool {
	return !slices.ContainsFunc(builtin.Members(name), func(m *builtin.Member) bool {
		return m.Method != nil && !borrows(m.Method.For(count), argument)
	})
}

// standIn gives the static value for an argument, if it is a literal that can have one.
func (c *compiler) standIn(e *plan.Expr, argument int) (operand, bool) {
	switch {
	case !c.repeats():
	// Anywhere but first, a pattern is read as text, which the static one lacks.
	case isRegExpLiteral(e) && argument == 0 && !hasFlag(e, "y"):
		return c.symbol(c.staticRegExp(e)), true
	case e.Op == plan.Closure && len(e.Args) == 0 && !c.readsClosure(e.Index):
		return c.constant(function, &plan.Expr{Op: plan.Static, Index: e.Index}), true
	}
	return operand{}, false
}

// lend puts stand-ins among the arguments of a method that is sure to run.
func (c *compiler) lend(method string, args []operand) {
	for index, arg := range args {
		if borrows(method, index) {
			if static, ok := c.standIn(arg.expr, index); ok {
				args[index] = static
			}
		}
	}
}

// pushDispatched pushes the operands of an invoker. A stand-in is used if the lookup has found no method of the app's.
func (c *compiler) pushDispatched(e *plan.Expr) {
	count, own := argumentCount(e.Args[2:]), c.scratch(wasm.I64)
	c.value(e.Args[0], boxed)
	c.f.Tee(own)
	c.value(e.Args[1], boxed)
	for index, arg := range e.Args[2:] {
		if arg.Op == plan.Spread {
			arg = arg.Args[0]
		} else if allBorrow(e.Text, count, index) {
			if static, ok := c.standIn(arg, index); ok {
				c.f.Get(own).I64(holeBits).Op(wasm.I64Eq).If(wasm.I64)
				c.as(static, boxed)
				c.f.Else()
				c.value(arg, boxed)
				c.f.End()
				continue
			}
		}
		c.value(arg, boxed)
	}
}

// statelessReceiver gives the literal in /x/.test(s) or /x/.exec(s), unless the call would move its lastIndex.
func (c *compiler) statelessReceiver(e *plan.Expr) *plan.Expr {
	if e.Op != plan.Invoke || e.Text != "test" && e.Text != "exec" || e.Args[0].Op != plan.Lookup || !c.repeats() {
		return nil
	}
	receiver := e.Args[0].Args[0]
	if receiver.Op == plan.SetLocal {
		receiver = receiver.Args[0]
	}
	if !isRegExpLiteral(receiver) || hasFlag(receiver, "gy") {
		return nil
	}
	return receiver
}

func (g *generator) staticRegExp(literal *plan.Expr) string {
	pattern := literal.Args[0]
	return g.once(fmt.Sprintf("app./%s/%s", pattern.Text, pattern.Keys[0]), func(symbol string) {
		g.module.Data(symbol, wasm.SizeOf[regexp.RegExp](), 8).
			PutAddress(wasm.OffsetOf[js.Object]("Class"), "regexp.Class", 0).
			Put(wasm.OffsetOf[regexp.RegExp]("lastIndex"), 8, uint64(js.Int(0))).
			PutText(wasm.OffsetOf[regexp.RegExp]("program"), constantBytes(pattern))
	})
}
