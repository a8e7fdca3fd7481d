package codegen

import (
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/wasm"
)

// A computed key, as in url[part], can name the built-in members that the app spells in some string.
// Covering all of them would link the whole library.

// spelledMembers gives the texts that name a built-in member that passes a test.
func spelledMembers(texts []string, test func(*builtin.Member) bool) []string {
	names := slices.DeleteFunc(slices.Clone(texts), func(name string) bool { return !slices.ContainsFunc(builtin.Members(name), test) })
	slices.Sort(names)
	return slices.Compact(names)
}

// findComputedMembers notes what computed keys may read and write. Methods count only if the app calls such a key.
func (g *generator) findComputedMembers(texts []string) {
	g.computedReads = spelledMembers(texts, func(m *builtin.Member) bool { return m.Getter != nil || g.plan.Code.CallsComputed })
	g.computedWrites = spelledMembers(texts, func(m *builtin.Member) bool { return m.Setter != nil })
}

// eachName emits, for each name that the key in the second parameter may be, a call of its function with the others.
func (c *compiler) eachName(names []string, function func(string) string, params ...wasm.Local) {
	for _, name := range names {
		c.callGuest("js.StrictEqual", c.variable(boxed, 1), c.key(name))
		c.f.If()
		for _, param := range params {
			c.f.Get(param)
		}
		c.call(function(name))
		c.f.Op(wasm.Return).End()
	}
}

func (c *compiler) getKeyed(object, key operand) {
	if len(c.computedReads) == 0 {
		c.callGuest(c.quick("js.QuickKeyed", "js.GetKeyed"), object, key)
		return
	}
	c.as(object, boxed)
	c.as(key, boxed)
	c.call(c.once("app.getKeyed", func(symbol string) {
		c := c.newCompiler(symbol, wasm.Sig(boxedTypes(2), wasm.I64))
		found := c.f.Local(wasm.I64)
		c.callGuest("js.GetKeyed", c.variable(boxed, 0), c.variable(boxed, 1))
		c.f.Tee(found).Op(wasm.I64Eqz).If()
		c.eachName(c.computedReads, c.reader, 0)
		c.f.End().Get(found)
	}))
}

func (c *compiler) setKeyed(args []operand) {
	if len(c.computedWrites) == 0 {
		c.callGuest("js.SetKeyed", args...)
		return
	}
	for _, arg := range args {
		c.as(arg, boxed)
	}
	c.call(c.once("app.setKeyed", func(symbol string) {
		c := c.newCompiler(symbol, wasm.Sig(boxedTypes(3)))
		c.eachName(c.computedWrites, c.writer, 0, 2)
		c.callGuest("js.SetKeyed", c.variable(boxed, 0), c.variable(boxed, 1), c.variable(boxed, 2))
	}))
}
