// Package clone is structuredClone.
package clone

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/collection"
	"pulse/internal/guest/mem"
)

var dataCloneErrorClass = js.Class{Name: js.Lit("DataCloneError"), Parent: &js.ErrorClass}

// StructuredClone is structuredClone.
//
//pulse:function structuredClone
func StructuredClone(v js.Optional) js.Value {
	if v == js.Hole {
		js.ThrowTypeError("structuredClone needs a value")
	}
	return clone(v, collection.NewTable(nil))
}

// clone copies v. seen maps the objects met so far to their copies, which keeps cycles and shared parts.
func clone(v js.Value, seen *collection.Table) js.Value {
	if !v.IsObject() {
		return v
	}
	out := collection.Get(seen, v)
	if out != js.Undefined {
		return out
	}
	js.Enter()
	switch class := js.BuiltinClass(v); {
	case v.IsArray():
		out = cloneArray(v.AsArray(), seen)
	case class == &js.ObjectClass || class == &js.BareClass:
		out = js.NewInstance(&js.ObjectClass, len(v.AsObject().Slots)).Value()
		seen.Put(v, out)
		cloneMembers(out.AsObject(), v, seen)
	case class == &js.ErrorClass:
		out = cloneError(v, seen)
	case class.Clone != nil:
		out = class.Clone(v)
		seen.Put(v, out)
	case mem.Linked(&collection.MapClass) && class == &collection.MapClass,
		mem.Linked(&collection.SetClass) && class == &collection.SetClass:
		out = cloneTable(js.As[collection.Table](v), seen)
	default:
		js.ThrowError(&dataCloneErrorClass, js.Lit("The value cannot be cloned"))
	}
	js.Leave()
	return out
}

func cloneArray(a *js.Array, seen *collection.Table) js.Value {
	out := js.CopyOf(a.Items)
	seen.Put(a.Value(), out.Value())
	for i, item := range out.Items {
		out.Items[i] = clone(item, seen)
	}
	cloneMembers(&out.Object, a.Value(), seen)
	return out.Value()
}

func cloneMembers(out *js.Object, v js.Value, seen *collection.Table) {
	keys, slots := v.AsObject().Members()
	js.Charge(len(keys))
	for i, key := range keys {
		if value := js.Enumerated(v, key, slots[i]); value != js.Hole {
			out.Append(key, clone(value, seen))
		}
	}
}

func cloneTable(t *collection.Table, seen *collection.Table) js.Value {
	out := collection.NewTable(t.Class)
	seen.Put(t.Value(), out.Value())
	for _, entry := range js.Remaining(collection.Entries(t), 0).Items {
		pair := entry.AsArray().Items
		key := clone(pair[0], seen)
		out.Put(key, clone(pair[1], seen))
	}
	return out.Value()
}

var standardErrors = [6]*js.Class{
	&js.TypeErrorClass, &js.RangeErrorClass, &js.SyntaxErrorClass,
	&js.ReferenceErrorClass, &js.URIErrorClass, &js.EvalErrorClass,
}

// cloneError keeps the message, stack and cause, and takes the class from the error's name.
func cloneError(v js.Value, seen *collection.Table) js.Value {
	class, name := &js.ErrorClass, js.ToString(js.Get(v, js.Lit("name")))
	for _, standard := range standardErrors[:] {
		if standard.Name.Equal(name) {
			class = standard
		}
	}
	e, out := v.AsObject(), js.NewInstance(class, 3)
	seen.Put(v, out.Value())
	out.DefineHidden(js.Lit("stack"), js.Get(v, js.Lit("stack")))
	if message := e.Own(js.Lit("message")); message != js.Hole && !message.IsAccessor() {
		out.DefineHidden(js.Lit("message"), js.ToString(message).Value())
	}
	if cause := e.Own(js.Lit("cause")); cause != js.Hole && !cause.IsAccessor() {
		out.DefineHidden(js.Lit("cause"), clone(cause, seen))
	}
	return out.Value()
}
