package codegen

import (
	"fmt"
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/guest/js"
	"pulse/internal/wasm"
)

// A dispatcher serves every use of one member name that some built-in class has. It has a case for each such
// class that the module links, so a built-in costs bytes only if the app both names it and can make its receiver.

// primitiveTests has the classes that a value's tag decides.
var primitiveTests = map[string]string{
	"Array": "js.Value.IsArray", "String": "js.Value.IsString", "Number": "js.Value.IsNumber",
	"Boolean": "js.Value.IsBool", "Function": "js.Value.IsFunction",
}

// everyObject is the class whose members serve any value that has no nearer ones.
const everyObject = "Object"

func boxedTypes(count int) []wasm.Type { return slices.Repeat([]wasm.Type{wasm.I64}, count) }

// eachClass emits, for each class with a member of the name, a case that must leave the function.
// The receiver that it is given is unboxed on demand.
func (c *compiler) eachClass(name string, receiver operand, write func(*builtin.Member)) {
	members := slices.Clone(builtin.Members(name))
	// Arrays come first, as loops use them most, and Object last.
	rank := func(m *builtin.Member) int { return map[string]int{"Array": -1, everyObject: 1}[m.Class] }
	slices.SortStableFunc(members, func(a, b *builtin.Member) int { return rank(a) - rank(b) })
	for _, member := range members {
		_, always := primitiveTests[member.Class]
		if always || member.Class == everyObject {
			c.f.Block()
		} else {
			c.f.IfLinked(builtin.Lookup(member.Class).Class)
		}
		c.isOfClass(receiver, member.Class)
		c.f.If()
		write(member)
		c.f.End().End()
	}
}

func (c *compiler) isOfClass(receiver operand, class string) {
	if test, ok := primitiveTests[class]; ok {
		c.callGuest(test, receiver)
	} else if class == everyObject {
		c.callGuest("js.HasObjectMethods", receiver)
	} else {
		c.callGuest("js.IsOfClass", receiver, c.symbol(builtin.Lookup(class).Class))
	}
}

// receiverFor unboxes a receiver whose class is known, as the first parameter of a guest function.
func (c *compiler) receiverFor(symbol string, receiver operand) operand {
	k := kindOfType(signature(symbol).Params[0])
	return operand{kind: k, settled: true, push: func() {
		receiver.push()
		c.unbox(k)
	}}
}

func (c *compiler) returnBoxed(k kind) {
	c.box(k)
	c.f.Op(wasm.Return)
}

// reader gives the function that reads a member.
func (g *generator) reader(name string) string {
	return g.once("app.get:"+name, func(symbol string) {
		c := g.newCompiler(symbol, wasm.Sig(boxedTypes(1), wasm.I64))
		receiver, own := c.variable(boxed, 0), c.f.Local(wasm.I64)
		c.callGuest("js.OwnMember", receiver, c.key(name))
		c.f.Tee(own).I64(holeBits).Op(wasm.I64Ne).If()
		c.f.Get(own).Op(wasm.Return).End()
		c.eachClass(name, receiver, func(member *builtin.Member) {
			if member.Getter != nil {
				c.returnBoxed(c.callGuest(member.Getter.General, c.receiverFor(member.Getter.General, receiver)))
			} else if member.Method != nil {
				c.f.Address64(c.methodValue(name, member), js.TagFunction).Op(wasm.Return)
			}
		})
		c.box(nothing)
	})
}

func hasAccessor(name string) bool {
	return slices.ContainsFunc(builtin.Members(name), func(m *builtin.Member) bool { return m.Getter != nil })
}

// writer gives the function that assigns to a member.
func (g *generator) writer(name string) string {
	return g.once("app.set:"+name, func(symbol string) {
		c := g.newCompiler(symbol, wasm.Sig(boxedTypes(2)))
		receiver, value := c.variable(boxed, 0), c.variable(boxed, 1)
		c.eachClass(name, receiver, func(member *builtin.Member) {
			if member.Setter != nil {
				c.callGuest(member.Setter.General, c.receiverFor(member.Setter.General, receiver), value)
				c.f.Op(wasm.Return)
			} else if member.Getter != nil {
				c.callGuest("js.ThrowTypeError", c.key("The member has only a getter"))
			}
		})
		c.callGuest("js.Set", receiver, c.key(name), value)
	})
}

// tester gives the function for `name in value`.
func (g *generator) tester(name string) string {
	return g.once("app.has:"+name, func(symbol string) {
		c := g.newCompiler(symbol, wasm.Sig(boxedTypes(1), wasm.I32))
		receiver := c.variable(boxed, 0)
		c.callGuest("js.RequireObject", receiver)
		c.eachClass(name, receiver, func(*builtin.Member) { c.f.I32(1).Op(wasm.Return) })
		c.callGuest("js.In", c.key(name), receiver)
	})
}

// spreadCount stands for the number of arguments when they come as one array.
const spreadCount = -1

// invoker gives the function that calls a method. It takes the result of a Lookup, the receiver and the arguments.
func (g *generator) invoker(name string, count int) string {
	return g.once(fmt.Sprintf("app.call:%s/%d", name, count), func(symbol string) {
		params := 2 + max(count, -count)
		c := g.newCompiler(symbol, wasm.Sig(boxedTypes(params), wasm.I64))
		operands := make([]operand, params)
		for index := range operands {
			operands[index] = c.variable(boxed, wasm.Local(index))
		}
		receiver, args := operands[1], operands[2:]
		c.f.Get(0).I64(holeBits).Op(wasm.I64Eq).If()
		c.eachClass(name, receiver, func(member *builtin.Member) {
			switch method := member.Method.For(count); {
			case member.Method == nil:
			case count == spreadCount:
				c.returnBoxed(c.callSpread(method, []operand{c.receiverFor(method, receiver)}, args[0]))
			default:
				c.returnBoxed(c.callGuest(method, slices.Concat([]operand{c.receiverFor(method, receiver)}, args)...))
			}
		})
		c.f.End()
		if count == spreadCount {
			c.f.Get(0).Get(1)
			c.callGuest("js.Unpack", args[0])
		} else {
			c.pushCall(operands, boxed, boxed)
		}
		c.call("js.Call")
	})
}
