package codegen

import (
	"fmt"

	"pulse/internal/builtin"
	"pulse/internal/guest/js"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

func (c *compiler) member(e *plan.Expr) {
	args := c.operands(e.Args)
	switch e.Op {
	case plan.Get:
		c.get(args[0], e.Text)
	case plan.Set:
		c.set(args[0], e.Text, args[1])
	case plan.Has:
		c.has(args[0], e.Text)
	case plan.Lookup:
		if c.repeats() {
			c.callGuest(c.quick("js.MethodAt", "js.MethodAt"), args[0], c.key(e.Text), c.site())
		} else {
			c.callGuest("js.OwnMember", args[0], c.key(e.Text))
		}
	case plan.GetKeyed:
		if args[1].kind.numeric() {
			c.callGuest(c.quick("js.GetIndex", "js.GetIndex"), args...)
		} else {
			c.getKeyed(args[0], args[1])
		}
	case plan.SetKeyed:
		if args[1].kind.numeric() {
			c.callGuest("js.SetIndex", args...)
		} else {
			c.setKeyed(args)
		}
	}
}

// site gives a new js.Site.
func (c *compiler) site() operand {
	c.sites++
	return c.symbol(c.module.Static(fmt.Sprintf("app.site#%d", c.sites), js.Site{}).Name)
}

func (c *compiler) get(object operand, name string) {
	switch {
	case name == "length" && object.kind == text:
		c.callGuest("js.String.Len", object)
	case name == "length" && object.kind == array:
		object.push()
		c.f.Memory(wasm.I32Load, wasm.OffsetOf[js.Array]("Items")+4)
	case name == "length":
		c.callGuest(c.quick("js.Length", "js.Length"), object)
	case name == "constructor":
		c.callGuest("js.ConstructorOf", object)
	case isPrivate(name) && c.repeats():
		c.callGuest("js.GetPrivateAt", object, c.key(name), c.site())
	case isPrivate(name):
		c.callGuest("js.GetPrivate", object, c.key(name))
	case js.ArrayIndex(name) >= 0:
		c.callGuest("js.GetKeyed", object, c.key(name))
	case len(builtin.Members(name)) > 0:
		c.as(object, boxed)
		c.call(c.reader(name))
	case c.repeats():
		c.callGuest("js.GetAt", object, c.key(name), c.site())
	default:
		c.callGuest("js.Get", object, c.key(name))
	}
}

func (c *compiler) set(object operand, name string, value operand) {
	switch {
	case name == "length":
		c.callGuest("js.SetLength", object, value)
	case isPrivate(name):
		c.callGuest("js.SetPrivate", object, c.key(name), value)
	case js.ArrayIndex(name) >= 0:
		c.callGuest("js.SetKeyed", object, c.key(name), value)
	case hasAccessor(name):
		c.pair(object, value, boxed)
		c.call(c.writer(name))
	case c.repeats():
		c.callGuest("js.SetAt", object, c.key(name), value, c.site())
	default:
		c.callGuest("js.Set", object, c.key(name), value)
	}
}

func (c *compiler) has(object operand, name string) {
	switch {
	case isPrivate(name):
		c.callGuest("js.HasPrivate", object, c.key(name))
	case len(builtin.Members(name)) > 0:
		c.as(object, boxed)
		c.call(c.tester(name))
	default:
		c.callGuest("js.In", c.key(name), object)
	}
}
