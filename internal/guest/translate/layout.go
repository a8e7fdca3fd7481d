package translate

import (
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

const (
	wordSize   = 4
	vectorSize = 16
)

// sizes is the layout in Wasm, the one that wasm.SizeOf finds by reflection.
type sizes struct{}

// Sizeof implements types.Sizes.
func (s sizes) Sizeof(t types.Type) int64 {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return u.Len() * s.Sizeof(u.Elem())
	case *types.Struct:
		return alignUp(s.bounds(fields(u))[u.NumFields()], s.Alignof(t))
	}
	if isSequence(t) {
		return 2 * wordSize
	}
	return types.SizesFor("gc", "386").Sizeof(types.Default(t))
}

// Alignof implements types.Sizes.
func (s sizes) Alignof(t types.Type) int64 {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return s.Alignof(u.Elem())
	case *types.Struct:
		align := int64(1)
		for field := range u.Fields() {
			align = max(align, s.Alignof(field.Type()))
		}
		return align
	}
	if isSequence(t) {
		return wordSize
	}
	return s.Sizeof(t)
}

// Offsetsof implements types.Sizes.
func (s sizes) Offsetsof(fields []*types.Var) []int64 { return s.bounds(fields)[:len(fields)] }

// bounds gives the offset of each field, then the end of the last.
func (s sizes) bounds(fields []*types.Var) []int64 {
	var offsets []int64
	var end int64
	for _, field := range fields {
		offset := alignUp(end, s.Alignof(field.Type()))
		offsets = append(offsets, offset)
		end = offset + s.Sizeof(field.Type())
	}
	return append(offsets, end)
}

func alignUp(n, align int64) int64 { return (n + align - 1) / align * align }

func sizeOf(t types.Type) int64 { return sizes{}.Sizeof(t) }

func fields(s *types.Struct) []*types.Var { return slices.Collect(s.Fields()) }

func variables(t *types.Tuple) []*types.Var { return slices.Collect(t.Variables()) }

// parameters lists the receiver, if any, and the parameters.
func parameters(s *types.Signature) []*types.Var {
	if s.Recv() == nil {
		return variables(s.Params())
	}
	return append([]*types.Var{s.Recv()}, variables(s.Params())...)
}

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

func isString(t types.Type) bool { return basicInfo(t)&types.IsString != 0 }

func isFloat(t types.Type) bool { return basicInfo(t)&types.IsFloat != 0 }

func isInteger(t types.Type) bool { return basicInfo(t)&types.IsInteger != 0 }

func isSigned(t types.Type) bool { return isInteger(t) && basicInfo(t)&types.IsUnsigned == 0 }

func underlyingIs[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isPointer(t types.Type) bool { return underlyingIs[*types.Pointer](t) }

// isSequence reports whether a value of the type is an address and a length.
func isSequence(t types.Type) bool { return isString(t) || underlyingIs[*types.Slice](t) }

func isVector(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Vector" && named.Obj().Pkg().Name() == "mem"
}

// elementOf gives the type that a pointer points to, or that a sequence or an array holds.
func elementOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}

// part is one of the Wasm values that a Go value is flattened into.
type part struct {
	typ          wasm.Type
	load, store  wasm.Op
	offset, size int64
}

// maxParts bounds what is passed by value.
const maxParts = 32

// parts flattens a type.
func (f *function) parts(t types.Type) []part {
	word := part{wasm.I32, wasm.I32Load, wasm.I32Store, 0, wordSize}
	if isVector(t) {
		return []part{{wasm.V128, wasm.V128Load, wasm.V128Store, 0, vectorSize}}
	}
	if isSequence(t) {
		length := word
		length.offset = wordSize
		return []part{word, length}
	}
	var flat []part
	add := func(member types.Type, offset int64) {
		for _, p := range f.parts(member) {
			p.offset += offset
			flat = append(flat, p)
		}
		if len(flat) > maxParts {
			f.refusef("a %s is too large to use by value: use a pointer", typeName(t))
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer, *types.Signature:
		return []part{word}
	case *types.Basic:
		return []part{f.basicPart(u, word)}
	case *types.Struct:
		for i, offset := range (sizes{}).Offsetsof(fields(u)) {
			add(u.Field(i).Type(), offset)
		}
	case *types.Array:
		for i := range u.Len() {
			add(u.Elem(), i*sizeOf(u.Elem()))
		}
	case *types.Tuple:
		for v := range u.Variables() {
			flat = append(flat, f.parts(v.Type())...)
		}
	default:
		f.refusef("the type %s is outside the guest subset", typeName(t))
	}
	return flat
}

func (f *function) basicPart(t *types.Basic, p part) part {
	if t.Info()&types.IsComplex != 0 || t.Kind() == types.Float32 {
		f.refusef("the type %s is outside the guest subset", t)
	}
	switch p.size = sizeOf(t); {
	case isFloat(t):
		p.typ, p.load, p.store = wasm.F64, wasm.F64Load, wasm.F64Store
	case p.size == 8:
		p.typ, p.load, p.store = wasm.I64, wasm.I64Load, wasm.I64Store
	case p.size == 2:
		p.load, p.store = bySign(t, wasm.I32Load16S), wasm.I32Store16
	case p.size == 1:
		p.load, p.store = bySign(t, wasm.I32Load8S), wasm.I32Store8
	}
	return p
}

// bySign gives a signed instruction, or for an unsigned type its twin, which always comes next.
func bySign(t types.Type, signed wasm.Op) wasm.Op {
	if isSigned(t) {
		return signed
	}
	return signed + 1
}

func (f *function) wasmTypes(variables []*types.Var) []wasm.Type {
	var flat []wasm.Type
	for _, v := range variables {
		for _, p := range f.parts(f.resolve(v.Type())) {
			flat = append(flat, p.typ)
		}
	}
	return flat
}

func (f *function) wasmSignature(s *types.Signature) wasm.Signature {
	if s.Variadic() {
		f.refusef("variadic functions are outside the guest subset")
	}
	return wasm.Sig(f.wasmTypes(parameters(s)), f.wasmTypes(variables(s.Results()))...)
}

// resolve replaces the type parameters in t with the current type arguments.
func (f *function) resolve(t types.Type) types.Type {
	if len(f.typeArguments) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return f.typeArguments[t.Index()]
	case *types.Pointer:
		return types.NewPointer(f.resolve(t.Elem()))
	case *types.Slice:
		return types.NewSlice(f.resolve(t.Elem()))
	case *types.Array:
		return types.NewArray(f.resolve(t.Elem()), t.Len())
	case *types.Tuple:
		return types.NewTuple(f.resolveVariables(variables(t))...)
	case *types.Struct:
		return types.NewStruct(f.resolveVariables(fields(t)), nil)
	case *types.Signature:
		params, results := f.resolve(t.Params()).(*types.Tuple), f.resolve(t.Results()).(*types.Tuple)
		return types.NewSignatureType(nil, nil, nil, params, results, t.Variadic())
	case *types.Named:
		if t.TypeArgs().Len() > 0 {
			// Without validation there is no error.
			instance, _ := types.Instantiate(nil, t.Origin(), f.resolveList(t.TypeArgs()), false)
			return instance
		}
	}
	return t
}

func (f *function) resolveList(list *types.TypeList) []types.Type {
	var resolved []types.Type
	for t := range list.Types() {
		resolved = append(resolved, f.resolve(t))
	}
	return resolved
}

func (f *function) resolveVariables(list []*types.Var) []*types.Var {
	for i, v := range list {
		list[i] = types.NewField(v.Pos(), v.Pkg(), v.Name(), f.resolve(v.Type()), v.Embedded())
	}
	return list
}
