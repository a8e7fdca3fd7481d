package codec

import (
	guest "pulse/internal/guest/schema"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

// The parameters of a writer.
const (
	output wasm.Local = iota
	place
	written
)

func pushParameters(f *wasm.Func) *wasm.Func { return f.Get(output).Get(place).Get(written) }

// writer defines the guest Writer of a type.
func (c *Codecs) writer(ref schema.Ref) string {
	return c.function("write", ref, wasm.Sig([]wasm.Type{wasm.I32, wasm.I32, wasm.I64}, wasm.I32), func(f *wasm.Func) {
		switch _, isScalar := c.onlyScalar(ref); {
		case c.registry.Type(ref).Kind == schema.Object:
			c.writeObject(f, ref)
		case c.registry.Type(ref).Kind == schema.Union && !isScalar:
			c.writeUnion(f, ref)
		default:
			c.emitWrite(pushParameters(f), ref)
		}
	})
}

// emitWrite pops a writer's arguments, and pushes whether it failed.
func (c *Codecs) emitWrite(f *wasm.Func, ref schema.Ref) {
	switch s, isScalar := c.onlyScalar(ref); {
	case isScalar:
		emitWriteScalar(f, s)
	case c.registry.Type(ref).Kind == schema.Array:
		c.pushFunctions(f.Address(c.list(ref), 0), "itemWriters", ref, c.itemsOf(ref), c.writer)
		f.CallChecked("schema.WriteArray", wasm.Caller)
	default:
		f.CallChecked(c.writer(ref), wasm.Caller)
	}
}

func emitWriteScalar(f *wasm.Func, s scalar) {
	if s.filter != "" {
		f.Call(s.filter)
	}
	s.call(f, "Write")
}

func (c *Codecs) writeObject(f *wasm.Func, ref schema.Ref) {
	t, layout := *c.registry.Type(ref), c.layout(ref)
	values, offset := f.Local(wasm.I32), f.Local(wasm.I32)
	f.Get(written).Call("schema.IsObject").Op(wasm.I32Eqz).If()
	pushParameters(f).Call("schema.Reject").Op(wasm.Return).End()
	pushParameters(f).Address(layout, 0).CallChecked("schema.BeginObject", wasm.Caller).Set(offset).Set(values)
	// A branch takes the 1 along as "failed".
	done := f.Block(wasm.I32)
	f.I32(1)
	for i, member := range t.Members {
		f.Get(output).Address(c.members(ref), i*wasm.SizeOf[guest.Member]()).Get(values).Memory(wasm.I64Load, i*valueSize)
		c.emitWrite(f, member.Type)
		f.BrIf(done)
	}
	if f.Op(wasm.Drop); t.Rest == schema.None {
		f.I32(0)
	} else {
		f.Get(output).Get(written).Address(layout, 0).Address(c.writer(t.Rest), 0).CallChecked("schema.WriteUndeclared", wasm.Caller)
	}
	f.End().Get(output).Get(place).Get(offset).I32('{').Call("schema.Close")
}

// writeUnion picks by the value's kind.
func (c *Codecs) writeUnion(f *wasm.Func, ref schema.Ref) {
	k, choice := c.kindsOf(ref), c.registry.Choice(ref)
	when := func(isKind string, variants []schema.Ref, write func()) {
		if len(variants) > 0 {
			f.Get(written).Call(isKind).If()
			pushParameters(f)
			write()
			f.Op(wasm.Return).End()
		}
	}
	when("js.Value.IsString", k.strings, func() { emitWriteScalar(f, c.stringScalar(ref, k.strings)) })
	when("js.Value.IsNumber", k.numbers, func() { emitWriteScalar(f, c.numberScalar(ref, k.numbers)) })
	when("js.Value.IsArray", choice.Arrays, func() { c.emitWriteFirst(f, "arrayWriters", ref, choice.Arrays, choice.Backtracks) })
	when("schema.IsObject", choice.Objects, func() {
		if choice.Tag == nil {
			c.emitWriteFirst(f, "objectWriters", ref, choice.Objects, choice.Backtracks)
			return
		}
		tag, variants := c.tag(ref, choice.Tag)
		c.pushFunctions(f.Address(tag, 0), "objectWriters", ref, variants, c.writer)
		f.CallChecked("schema.WriteTagged", wasm.Caller)
	})
	emitWriteScalar(pushParameters(f), wordScalar(k.words))
}

func (c *Codecs) emitWriteFirst(f *wasm.Func, role string, union schema.Ref, variants []schema.Ref, backtracks bool) {
	if len(variants) == 1 {
		c.emitWrite(f, variants[0])
		return
	}
	c.pushFunctions(f, role, union, variants, c.writer)
	f.CallChecked(trying("schema.WriteFirst", backtracks), wasm.Caller)
}
