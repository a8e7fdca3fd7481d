// Package codec generates the decoders and encoders of a project's schemas as Wasm functions. Each object and
// union gets code of its own, with its keys and bounds as constants, on top of the routines in guest/schema.
package codec

import (
	"fmt"
	"slices"

	"pulse/internal/guest/js"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

// Codecs are the codecs of a registry in one module. Those that the module does not reach add nothing to it.
type Codecs struct {
	module   *wasm.Module
	registry *schema.Registry
	defined  map[string]bool
}

// Add defines the codecs of a registry, which may be nil, and the externs that find one by an id at run time.
func Add(module *wasm.Module, registry *schema.Registry) *Codecs {
	if registry == nil {
		registry = &schema.Registry{}
	}
	// The generator adds types of its own, and the plan's registry must not change.
	own := *registry
	own.Types = slices.Clone(own.Types)
	c := &Codecs{module: module, registry: &own, defined: map[string]bool{}}
	c.defineLookups()
	return c
}

// Decoder is the symbol of the web.Decoder of a schema that the registry has.
func (c *Codecs) Decoder(id string) string {
	ref, _ := c.registry.Schema(id)
	return c.function("decoder", ref, wasm.Sig([]wasm.Type{wasm.I32, wasm.I32}, wasm.I64), func(f *wasm.Func) {
		f.Get(0).Get(1).Text(c.expected(ref)).Address(c.reader(ref), 0).CallChecked("schema.Decode", wasm.Caller)
	})
}

// Encoder is the symbol of the web.Encoder of a schema that the registry has.
func (c *Codecs) Encoder(id string) string {
	ref, _ := c.registry.Schema(id)
	return c.function("encoder", ref, wasm.Sig([]wasm.Type{wasm.I64}, wasm.I32, wasm.I32), func(f *wasm.Func) {
		f.Get(0).Address(c.place("root", "", ref), 0).Address(c.writer(ref), 0).CallChecked("schema.Encode", wasm.Caller)
	})
}

// once names what has a role for a type, and calls define the first time. A recursive type meets the name again
// while it is being defined.
func (c *Codecs) once(role string, ref schema.Ref, define func(symbol string)) string {
	symbol := fmt.Sprintf("codec.%s.%s#%d", role, c.registry.Type(ref).Name, ref)
	if !c.defined[symbol] {
		c.defined[symbol] = true
		define(symbol)
	}
	return symbol
}

func (c *Codecs) function(role string, ref schema.Ref, signature wasm.Signature, body func(*wasm.Func)) string {
	return c.once(role, ref, func(symbol string) { body(c.module.Func(symbol, signature)) })
}

// defineLookups defines each look-up as a search among the ids, and tables in which the entry before the first is nil.
func (c *Codecs) defineLookups() {
	var ids, caseIDs []any
	decoders, encoders, caseEncoders, statuses := []string{""}, []string{""}, []string{""}, []int32{0}
	for _, s := range c.registry.Schemas {
		ids, decoders, encoders = append(ids, s.ID), append(decoders, c.Decoder(s.ID)), append(encoders, c.Encoder(s.ID))
	}
	for _, response := range c.registry.Responses {
		caseIDs, statuses = append(caseIDs, response.ID), append(statuses, int32(response.Status))
		caseEncoders = append(caseEncoders, c.Encoder(response.Schema))
	}
	c.defineValues("codec.ids", ids)
	c.defineValues("codec.cases", caseIDs)
	c.defineAddresses("codec.decoders", decoders)
	c.defineAddresses("codec.encoders", encoders)
	c.defineAddresses("codec.caseEncoders", caseEncoders)
	table := c.module.Data("codec.statuses", addressSize*len(statuses), addressSize)
	for i, status := range statuses {
		table.Put(addressSize*i, addressSize, uint64(status))
	}
	c.defineLookup("schema.decoder", "codec.ids", len(ids), "", "codec.decoders")
	c.defineLookup("schema.encoder", "codec.ids", len(ids), "codec.encoders")
	c.defineLookup("schema.case", "codec.cases", len(caseIDs), "codec.statuses", "codec.caseEncoders")
}

// defineLookup gives a result from each table, or the id's index where the table is "".
func (c *Codecs) defineLookup(symbol, ids string, count int, tables ...string) {
	f := c.module.Func(symbol, wasm.Sig([]wasm.Type{wasm.I32}, slices.Repeat([]wasm.Type{wasm.I32}, len(tables))...))
	index := f.Local(wasm.I32)
	if count == 0 {
		f.I32(-1)
	} else {
		f.Get(0).I32(js.TagString).Op(wasm.I32Add, wasm.I64ExtendI32U).Address(ids, 0).I32(int32(count)).Call("schema.IndexOf")
	}
	f.Set(index)
	for _, table := range tables {
		if f.Get(index); table != "" {
			f.I32(addressSize).Op(wasm.I32Mul).Address(table, addressSize).Op(wasm.I32Add).Memory(wasm.I32Load, 0)
		}
	}
}
