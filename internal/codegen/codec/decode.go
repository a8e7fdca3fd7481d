package codec

import (
	"encoding/binary"
	"slices"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

// cursor is the parameter of a reader.
const cursor wasm.Local = 0

// reader defines the guest Reader of a type.
func (c *Codecs) reader(ref schema.Ref) string {
	return c.function("read", ref, wasm.Sig([]wasm.Type{wasm.I32}, wasm.I64, wasm.I32), func(f *wasm.Func) {
		switch _, isScalar := c.onlyScalar(ref); {
		case c.registry.Type(ref).Kind == schema.Object:
			c.readObject(f, ref)
		case c.registry.Type(ref).Kind == schema.Union && !isScalar:
			c.readUnion(f, ref)
		default:
			c.emitRead(f, ref)
		}
	})
}

// emitRead pushes the value at the cursor, then the cursor after it.
func (c *Codecs) emitRead(f *wasm.Func, ref schema.Ref) {
	switch s, isScalar := c.onlyScalar(ref); {
	case isScalar:
		emitReadScalar(f, s)
	case c.registry.Type(ref).Kind == schema.Array:
		f.Get(cursor).Address(c.list(ref), 0)
		c.pushFunctions(f, "itemReaders", ref, c.itemsOf(ref), c.reader)
		f.Call("schema.ReadArray")
	default:
		f.Get(cursor).Call(c.reader(ref))
	}
}

func emitReadScalar(f *wasm.Func, s scalar) {
	if s.call(f.Get(cursor), "Read"); s.filter != "" {
		f.Set(cursor).Call(s.filter).Get(cursor)
	}
}

// readObject lays the members out in declared order, and falls from each to the next while the text has them so.
// Anything else goes through NextMember, and from there to the member that it finds.
func (c *Codecs) readObject(f *wasm.Func, ref schema.Ref) {
	t, layout := *c.registry.Type(ref), c.layout(ref)
	object, slot := f.Local(wasm.I64), f.Local(wasm.I32)
	f.Get(cursor).Address(layout, 0).Call("schema.OpenObject").Set(cursor).Set(slot).Set(object)
	closed := f.Block()
	again := f.Loop()
	unpredicted := f.Block()
	entries := make([]wasm.Label, len(t.Members), len(t.Members)+1)
	if t.Rest != schema.None {
		entries = append(entries, 0)
	}
	for i := range slices.Backward(entries) {
		entries[i] = f.Block()
	}
	f.Get(slot).BrTable(entries, closed)
	for i, member := range t.Members {
		f.End().Get(object).Op(wasm.I32WrapI64)
		offset := wasm.SizeOf[js.Object]() - js.TagObject
		if t.Rest != schema.None { // Undeclared members make the slots move.
			f.Memory(wasm.I32Load, wasm.OffsetOf[js.Object]("Slots")-js.TagObject)
			offset = 0
		}
		c.emitRead(f, member.Type)
		f.Set(cursor).Memory(wasm.I64Store, offset+i*valueSize)
		if i+1 < len(t.Members) {
			emitExpect(f, prefixOf(t.Members[i+1]), unpredicted)
		} else if t.Rest != schema.None {
			f.Br(unpredicted)
		}
	}
	if t.Rest != schema.None {
		f.End().Get(object).Get(cursor).Address(c.reader(t.Rest), 0).Call("schema.ReadUndeclared").Set(cursor)
	}
	f.End().Get(object).Get(slot).Get(cursor).Address(layout, 0).Call("schema.NextMember").Set(cursor).Set(slot).Set(object)
	f.Br(again).End().End().Get(object).Get(cursor)
}

// emitExpect moves the cursor past text, or branches if that is not what it is at.
func emitExpect(f *wasm.Func, text string, otherwise wasm.Label) {
	for offset := 0; offset < len(text); offset += mem.VectorSize {
		switch part := text[offset:min(offset+mem.VectorSize, len(text))]; {
		case len(part) <= valueSize:
			// The shift drops the bytes after the part.
			word := binary.LittleEndian.Uint64(append([]byte(part), make([]byte, valueSize)...))
			f.Get(cursor).Memory(wasm.I64Load, offset).I64(int64(word)).Op(wasm.I64Xor)
			f.I64(int64(8*(valueSize-len(part)))).Op(wasm.I64Shl, wasm.I64Eqz, wasm.I32Eqz)
		default:
			f.Get(cursor).Memory(wasm.V128Load, offset).Address(wasm.Text(text), 0).Memory(wasm.V128Load, offset)
			f.Op(wasm.I8x16Eq, wasm.I8x16Bitmask).I32(-1).Op(wasm.I32Xor).I32(int32(32 - len(part))).Op(wasm.I32Shl)
		}
		f.BrIf(otherwise)
	}
	f.Get(cursor).I32(int32(len(text))).Op(wasm.I32Add).Set(cursor)
}

// readUnion picks by the value's first byte.
func (c *Codecs) readUnion(f *wasm.Func, ref schema.Ref) {
	k, choice := c.kindsOf(ref), c.registry.Choice(ref)
	first := f.Local(wasm.I32)
	f.Get(cursor).Call("schema.Token").Set(cursor).Set(first)
	when := func(op wasm.Op, b byte, variants []schema.Ref, read func()) {
		if len(variants) > 0 {
			f.Get(first).I32(int32(b)).Op(op).If()
			read()
			f.Op(wasm.Return).End()
		}
	}
	when(wasm.I32Eq, '"', k.strings, func() { emitReadScalar(f, c.stringScalar(ref, k.strings)) })
	when(wasm.I32LeU, '9', k.numbers, func() { emitReadScalar(f, c.numberScalar(ref, k.numbers)) })
	when(wasm.I32Eq, '[', choice.Arrays, func() { c.emitReadFirst(f, "arrayReaders", ref, choice.Arrays, choice.Backtracks) })
	when(wasm.I32Eq, '{', choice.Objects, func() {
		if choice.Tag == nil {
			c.emitReadFirst(f, "objectReaders", ref, choice.Objects, choice.Backtracks)
			return
		}
		tag, variants := c.tag(ref, choice.Tag)
		skip := "schema.Skip"
		if slices.Contains(c.registry.Reached(choice.Objects...), ref) {
			skip = "schema.Hop"
		}
		c.pushFunctions(f.Get(cursor).Address(tag, 0), "objectReaders", ref, variants, c.reader)
		f.Address(skip, 0).Call("schema.ReadTagged")
	})
	emitReadScalar(f, wordScalar(k.words))
}

func (c *Codecs) emitReadFirst(f *wasm.Func, role string, union schema.Ref, variants []schema.Ref, backtracks bool) {
	if len(variants) == 1 {
		c.emitRead(f, variants[0])
		return
	}
	c.pushFunctions(f.Get(cursor), role, union, variants, c.reader)
	f.Call(trying("schema.ReadFirst", backtracks))
}

// trying names the routine that tries variants in turn.
func trying(routine string, backtracks bool) string {
	if backtracks {
		return routine + "Once"
	}
	return routine
}
