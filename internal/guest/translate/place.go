package translate

import (
	"go/ast"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

// place is where a value is: in memory at an address, or else in values. Those
// can be assigned to if they read locals or a global.
type place struct {
	typ     types.Type
	address *node
	values  []*node
}

func (f *function) place(e ast.Expr) place {
	f.pos = e.Pos()
	if v, ok := f.named(e).(*types.Var); ok {
		return f.variable(v)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if s := f.info.Selections[e]; s != nil && s.Kind() == types.FieldVal {
			return f.fieldAt(f.place(e.X), s.Index())
		}
	case *ast.StarExpr:
		return f.pointee(f.place(e.X))
	case *ast.IndexExpr:
		if !f.info.Types[e.Index].IsType() {
			return f.element(f.indexable(e.X), f.index(e.Index))
		}
	}
	return place{typ: f.typeOf(e), values: f.compute(e)}
}

func (f *function) variable(v *types.Var) place {
	p := place{typ: f.resolve(v.Type())}
	switch d := f.decls[v]; {
	case d == nil:
		p.values = f.locals[v]
	case d.directives.has("extern"):
		p.values = []*node{addressOf(d.symbol)}
	case f.isGlobal(v):
		p.values = []*node{leaf(wasm.Instr{Op: wasm.GlobalGet, Symbol: d.symbol})}
	default:
		p.address = addressOf(d.symbol)
	}
	return p
}

// isGlobal reports whether a package variable is a Wasm global, and not in memory.
func (t *translator) isGlobal(v types.Object) bool {
	return !t.addressed[v] && !isSequence(v.Type()) && !underlyingIs[*types.Struct](v.Type()) && !underlyingIs[*types.Array](v.Type())
}

func (f *function) pointee(pointer place) place {
	return place{typ: elementOf(pointer.typ), address: f.load(pointer)[0]}
}

// fieldAt follows a path of field indices, through pointers.
func (f *function) fieldAt(p place, path []int) place {
	for _, index := range path {
		if isPointer(p.typ) {
			p = f.pointee(p)
		}
		members := fields(p.typ.Underlying().(*types.Struct))
		p = f.member(p, members[index].Type(), sizes{}.Offsetsof(members)[index])
	}
	return p
}

// member gives the value of type t at an offset within another.
func (f *function) member(whole place, t types.Type, offset int64) place {
	if whole.address != nil {
		return place{typ: t, address: apply(wasm.I32Add, whole.address, word(offset))}
	}
	first := slices.IndexFunc(f.parts(whole.typ), func(p part) bool { return p.offset >= offset })
	first = max(first, 0)
	return place{typ: t, values: whole.values[first : first+len(f.parts(t))]}
}

// indexable gives the place of an array, a string or a slice, through a pointer to an array.
func (f *function) indexable(e ast.Expr) place {
	p := f.place(e)
	if isPointer(p.typ) {
		return f.pointee(p)
	}
	return p
}

// span gives the address and the length of an indexable place.
func (f *function) span(p place) (address, length *node) {
	if array, ok := p.typ.Underlying().(*types.Array); ok {
		return f.addressOfPlace(p), word(array.Len())
	}
	values := f.load(p)
	return values[0], values[1]
}

func (f *function) element(p place, index *node) place {
	t := elementOf(p.typ)
	if !isSequence(p.typ) && index.IsNumber() {
		return f.member(p, t, index.Value*sizeOf(t))
	}
	address, _ := f.span(p)
	return place{typ: t, address: elementAddress(address, index, t)}
}

func elementAddress(first, index *node, element types.Type) *node {
	return apply(wasm.I32Add, first, apply(wasm.I32Mul, index, word(sizeOf(element))))
}

// index gives an integer of any type as an i32.
func (f *function) index(e ast.Expr) *node {
	return f.convertNumber(f.scalar(e), f.typeOf(e), types.Typ[types.Int])
}

func (f *function) addressOfPlace(p place) *node {
	if p.address == nil {
		f.refusef("a local %s has no address in guest code: take it from mem.New, or use a package variable", typeName(p.typ))
	}
	return p.address
}

func (f *function) load(p place) []*node {
	if p.address == nil {
		return p.values
	}
	parts := f.parts(p.typ)
	if len(parts) > 1 {
		p.address = f.repeatableAddress(p.address)
	}
	values := make([]*node, len(parts))
	for i, part := range parts {
		values[i] = apply(part.load, apply(wasm.I32Add, p.address, word(part.offset)))
	}
	return values
}

// store assigns part by part, so no value may read what an earlier part overwrites.
func (f *function) store(p place, values []*node) {
	if p.address != nil && len(values) > 1 {
		p.address = f.repeatableAddress(p.address)
	}
	for i, part := range f.parts(p.typ) {
		switch {
		case p.address != nil:
			f.emit(apply(part.store, apply(wasm.I32Add, p.address, word(part.offset)), values[i]))
		case p.values[i].Op == wasm.LocalGet:
			f.emit(set(p.values[i].local(), values[i]))
		case p.values[i].Op == wasm.GlobalGet:
			f.emit(&node{Instr: wasm.Instr{Op: wasm.GlobalSet, Symbol: p.values[i].Symbol}, args: values[i : i+1]})
		default:
			f.refusef("an extern variable cannot be assigned in guest code")
		}
	}
}

// maxWideBytes is the size up to which a block is copied or cleared with plain stores.
const maxWideBytes = 64

// copyBlock copies a value in memory, or clears it if from is nil, with the widest stores that fit.
func (f *function) copyBlock(to, from *node, size int64) {
	switch {
	case size > maxWideBytes && from == nil:
		f.emit(apply(wasm.MemoryFill, to, word(0), word(size)))
		return
	case size > maxWideBytes:
		f.emit(apply(wasm.MemoryCopy, to, from, word(size)))
		return
	}
	to = f.repeatableAddress(to)
	if from != nil {
		from = f.repeatableAddress(from)
	}
	offset := int64(0)
	vector := f.packages[memPackage].Scope().Lookup("Vector").Type()
	for _, t := range []types.Type{vector, types.Typ[types.Int64], types.Typ[types.Int32], types.Typ[types.Byte]} {
		for ; size-offset >= sizeOf(t); offset += sizeOf(t) {
			values := f.zeroOf(t)
			if from != nil {
				values = f.load(f.member(place{address: from}, t, offset))
			}
			f.store(f.member(place{address: to}, t, offset), values)
		}
	}
}
