// Package wasm models WebAssembly functions and data that refer to each other
// by symbol, and links those that a module's exports reach.
package wasm

import (
	"errors"
	"fmt"
)

// Type is a value type.
type Type byte

// The value types.
const (
	I32  Type = 0x7F
	I64  Type = 0x7E
	F64  Type = 0x7C
	V128 Type = 0x7B
)

// Signature is a function type. It is comparable: the number of parameters,
// then their types, then those of the results.
type Signature string

// Sig gives the signature with these parameters and results.
func Sig(params []Type, results ...Type) Signature {
	return Signature([]Type{Type(len(params))}) + Signature(params) + Signature(results)
}

// Params gives the parameter types.
func (s Signature) Params() []Type { return []Type(s[1 : 1+s.paramCount()]) }

// Results gives the result types.
func (s Signature) Results() []Type { return []Type(s.results()) }

func (s Signature) paramCount() int { return int(s[0]) }

func (s Signature) results() string { return string(s[1+s.paramCount():]) }

// Symbols that have a meaning for the linker.
const (
	// HeapStart is the first address past all static data.
	HeapStart = "wasm.heapStart"
	// Pending is the global that is not zero while the stack unwinds.
	Pending = "mem.Pending"
)

// Definition is a *Func, a *Global or a *Data.
type Definition interface{ symbolName() string }

// Global is a variable outside memory. One that no linked code writes becomes
// a constant, and branches on it are decided.
type Global struct {
	Name string
	Type Type
	// Value holds the bits of the initial value, added to Symbol's address if there is one.
	Value  int64
	Symbol string
}

func (f *Func) symbolName() string   { return f.Name }
func (g *Global) symbolName() string { return g.Name }
func (d *Data) symbolName() string   { return d.Name }

// Module is a set of definitions, over a library that supplies the rest.
type Module struct {
	library     Archive
	definitions map[string]Definition
	aliases     map[string]string
	exports     []export
	kept        []string
	// pointees names the symbol that each Go pointer in a static value stands for.
	pointees  map[any]string
	anonymous int
	faults    []error
}

type export struct{ name, symbol string }

// NewModule gives a module without definitions of its own. The library may be empty.
func NewModule(library Archive) *Module {
	return &Module{
		library:     library,
		definitions: map[string]Definition{},
		aliases:     map[string]string{},
		pointees:    map[any]string{},
	}
}

// Define adds a definition. It hides one of the same name in the library.
func (m *Module) Define(d Definition) {
	if m.definitions[d.symbolName()] != nil {
		m.failf("%s is defined twice", d.symbolName())
	}
	m.definitions[d.symbolName()] = d
}

// Func defines a function, whose code the caller then appends.
func (m *Module) Func(name string, signature Signature) *Func {
	f := NewFunc(name, signature)
	m.Define(f)
	return f
}

// Global defines a global that starts as zero.
func (m *Module) Global(name string, t Type) *Global {
	g := &Global{Name: name, Type: t}
	m.Define(g)
	return g
}

// Data defines size zeroed bytes.
func (m *Module) Data(name string, size, align int) *Data {
	d := &Data{Name: name, Size: size, Align: align}
	m.Define(d)
	return d
}

// Lookup gives a symbol's definition, or nil. One from the library is a new copy.
func (m *Module) Lookup(symbol string) Definition {
	if d := m.definitions[symbol]; d != nil {
		return d
	}
	if d := impliedData(symbol); d != nil {
		return d
	}
	return m.library.Lookup(symbol)
}

// Alias makes every use of name, such as an extern, a use of symbol.
func (m *Module) Alias(name, symbol string) { m.aliases[name] = symbol }

// Export exports a function under a name. Memory is always exported.
func (m *Module) Export(name, symbol string) { m.exports = append(m.exports, export{name, symbol}) }

// Keep makes a symbol count as linked, even if nothing refers to it.
func (m *Module) Keep(symbol string) { m.kept = append(m.kept, symbol) }

// failf records a misuse, which Link reports.
func (m *Module) failf(format string, args ...any) {
	m.faults = append(m.faults, fmt.Errorf(format, args...))
}

func (m *Module) err() error { return errors.Join(m.faults...) }
