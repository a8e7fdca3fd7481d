package codec

import (
	"math"
	"slices"

	"pulse/internal/cesu8"
	"pulse/internal/guest/js"
	guest "pulse/internal/guest/schema"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

const (
	addressSize = 4
	valueSize   = 8
)

func (c *Codecs) expected(ref schema.Ref) string { return cesu8.Encode(c.registry.Expected(ref)) }

func (c *Codecs) key(name string) *js.String {
	return wasm.Ref[js.String](c.module, wasm.String(cesu8.Encode(name)))
}

// prefixOf is the text between a member's value and the value before it.
func prefixOf(member schema.Member) string { return "," + cesu8.Encode(member.KeyText()) }

// place defines a guest.Member that has no key.
func (c *Codecs) place(role, prefix string, ref schema.Ref) string {
	return c.once(role, ref, func(symbol string) {
		c.module.Static(symbol, guest.Member{Prefix: prefix, Expected: c.expected(ref)})
	})
}

// members defines an object's guest.Member list.
func (c *Codecs) members(ref schema.Ref) string {
	return c.once("members", ref, func(symbol string) {
		var list []guest.Member
		for _, m := range c.registry.Type(ref).Members {
			list = append(list, guest.Member{Prefix: prefixOf(m), Expected: c.expected(m.Type), Key: c.key(m.Name), Optional: m.Optional})
		}
		// The list has a name of its own, so that code can point at one member.
		holder := c.module.Static(symbol+".slice", list)
		if len(holder.Relocations) > 0 {
			c.module.Alias(symbol, holder.Relocations[0].Symbol)
		}
	})
}

func (c *Codecs) layout(ref schema.Ref) string {
	return c.once("layout", ref, func(symbol string) {
		t := *c.registry.Type(ref)
		var layout guest.Layout
		for _, member := range t.Members {
			layout.Shape.Keys = append(layout.Shape.Keys, c.key(member.Name))
			layout.Lengths |= 1 << (len(cesu8.Encode(member.Name)) % 32)
		}
		if t.Rest != schema.None {
			layout.Rest = wasm.Ref[guest.Member](c.module, c.place("undeclared", ":", t.Rest))
		}
		data := c.module.Static(symbol, layout)
		if len(t.Members) > 0 {
			putSlice(data, wasm.OffsetOf[guest.Layout]("Members"), c.members(ref), len(t.Members))
		}
	})
}

func putSlice(data *wasm.Data, offset int, symbol string, length int) {
	data.PutAddress(offset, symbol, 0).Put(offset+addressSize, addressSize, uint64(length))
}

// itemsOf lists the types of an array's items, the last of which stands for all the rest.
func (c *Codecs) itemsOf(ref schema.Ref) []schema.Ref {
	t := *c.registry.Type(ref)
	switch {
	case t.Rest != schema.None:
		return append(slices.Clip(t.Items), t.Rest)
	case len(t.Items) == 0: // Any item makes the length wrong, so its type does not matter.
		return []schema.Ref{c.registry.Add(schema.Type{Kind: schema.Null})}
	}
	return t.Items
}

func maxLength(t *schema.Type) uint32 {
	if t.MaxLength == nil {
		return math.MaxUint32
	}
	return uint32(*t.MaxLength)
}

func (c *Codecs) list(ref schema.Ref) string {
	return c.once("list", ref, func(symbol string) {
		t := c.registry.Type(ref)
		list := guest.List{Min: uint32(t.MinLength), Max: maxLength(t), Expected: c.expected(ref)}
		for _, item := range c.itemsOf(ref) {
			list.Items = append(list.Items, guest.Member{Prefix: ",", Expected: c.expected(item)})
		}
		c.module.Static(symbol, list)
	})
}

// tag defines a union's guest.Tag, and lists the variant for each of its values.
func (c *Codecs) tag(union schema.Ref, tag *schema.Tag) (symbol string, variants []schema.Ref) {
	var values []any
	for _, tagCase := range tag.Cases {
		values, variants = append(values, c.registry.Type(tagCase.Value).Literal), append(variants, tagCase.Variant)
	}
	return c.once("tag", union, func(symbol string) {
		c.defineValues(symbol+".values", values)
		data := c.module.Static(symbol, guest.Tag{Key: c.key(tag.Name), Expected: cesu8.Encode(tag.Expected)})
		putSlice(data, wasm.OffsetOf[guest.Tag]("Values"), symbol+".values", len(values))
	}), variants
}

// defineValues defines a list of js.Value from literals, in which nil is null.
func (c *Codecs) defineValues(symbol string, literals []any) {
	data := c.module.Data(symbol, valueSize*len(literals), valueSize)
	for i, literal := range literals {
		value := js.Null
		switch literal := literal.(type) {
		case string:
			data.PutAddress(valueSize*i, wasm.String(cesu8.Encode(literal)), js.TagString)
			continue
		case float64:
			value = js.Number(literal + 0) // The sum turns -0 into 0.
		case bool:
			value = js.Bool(literal)
		}
		data.Put(valueSize*i, valueSize, uint64(value))
	}
}

// defineAddresses defines a list of pointers or functions, in which "" is nil.
func (c *Codecs) defineAddresses(symbol string, targets []string) {
	data := c.module.Data(symbol, addressSize*len(targets), addressSize)
	for i, target := range targets {
		if target != "" {
			data.PutAddress(addressSize*i, target, 0)
		}
	}
}

// pushFunctions pushes a slice of the reader or the writer of each of the parts of a type.
func (c *Codecs) pushFunctions(f *wasm.Func, role string, ref schema.Ref, parts []schema.Ref, functionOf func(schema.Ref) string) {
	table := c.once(role, ref, func(symbol string) {
		functions := make([]string, len(parts))
		for i, part := range parts {
			functions[i] = functionOf(part)
		}
		c.defineAddresses(symbol, functions)
	})
	f.Address(table, 0).I32(int32(len(parts)))
}
