package translate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

// value gives an expression's parts. Its calls are emitted now, in order, and
// the rest is computed where the parts are used. Go's compiler orders them so too.
func (f *function) value(e ast.Expr) []*node { return f.load(f.place(e)) }

func (f *function) scalar(e ast.Expr) *node { return f.value(e)[0] }

// valueAs is value for an expression that may be nil, or an untyped constant.
func (f *function) valueAs(e ast.Expr, t types.Type) []*node {
	if f.info.Types[e].IsNil() {
		return f.zeroOf(t)
	}
	if c := f.info.Types[e].Value; c != nil && basicInfo(t) != 0 {
		return f.constant(c, t)
	}
	return f.value(e)
}

// valuesFor gives the values of a list of expressions, or of one call with several results.
func (f *function) valuesFor(targets []types.Type, list []ast.Expr) [][]*node {
	values := make([][]*node, len(targets))
	if len(list) == len(targets) {
		for i, e := range list {
			values[i] = f.valueAs(e, targets[i])
		}
		return values
	}
	all := f.value(list[0])
	results, ok := f.typeOf(list[0]).(*types.Tuple)
	if !ok || results.Len() != len(targets) {
		f.refusef("variadic calls are outside the guest subset")
	}
	for i := range values {
		count := len(f.parts(results.At(i).Type()))
		values[i], all = all[:count], all[count:]
	}
	return values
}

func (f *function) typesOf(variables []*types.Var) []types.Type {
	list := make([]types.Type, len(variables))
	for i, v := range variables {
		list[i] = f.resolve(v.Type())
	}
	return list
}

// compute gives the value of an expression that has no place.
func (f *function) compute(e ast.Expr) []*node {
	if c := f.info.Types[e].Value; c != nil {
		return f.constant(c, f.typeOf(e))
	}
	if _, ok := f.named(e).(*types.Func); ok {
		return []*node{addressOf(f.functionValue(e))}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		if f.info.Types[e.Fun].IsType() {
			return f.convert(e.Args[0], f.typeOf(e))
		}
		return f.settled(e, f.call(e))
	case *ast.UnaryExpr:
		return []*node{f.unary(e)}
	case *ast.BinaryExpr:
		return []*node{f.binary(e)}
	case *ast.SliceExpr:
		return f.settled(e, f.slice(e))
	case *ast.CompositeLit:
		return f.composite(e)
	case *ast.FuncLit:
		f.refusef("a function literal is only allowed as the argument of mem.Try")
	}
	f.refusef("this expression is outside the guest subset")
	return nil
}

// settled reads memory now for the value of a call, a built-in's too, or of a
// slicing, so that a later call in the same statement cannot change it.
func (f *function) settled(e ast.Expr, values []*node) []*node {
	values = slices.Clone(values)
	for i, value := range values {
		if value.effects().loads {
			values[i] = f.temporary(f.parts(f.typeOf(e))[i].typ, value)
		}
	}
	return values
}

func (f *function) constant(c constant.Value, t types.Type) []*node {
	switch {
	case c.Kind() == constant.String:
		text := constant.StringVal(c)
		if text == "" {
			return f.zeroOf(t)
		}
		return []*node{addressOf(wasm.Text(text)), word(int64(len(text)))}
	case c.Kind() == constant.Bool:
		return []*node{leaf(wasm.Truth(constant.BoolVal(c)))}
	case f.parts(t)[0].typ == wasm.F64:
		value, _ := constant.Float64Val(c)
		return []*node{float(value)}
	}
	value, exact := constant.Int64Val(constant.ToInt(c))
	if !exact {
		unsigned, _ := constant.Uint64Val(constant.ToInt(c))
		value = int64(unsigned)
	}
	return []*node{number(f.parts(t)[0].typ, value)}
}

func (f *function) unary(e *ast.UnaryExpr) *node {
	if e.Op == token.AND {
		return f.addressOfPlace(f.place(e.X))
	}
	t, x := f.typeOf(e), f.scalar(e.X)
	switch {
	case e.Op == token.NOT:
		return not(x)
	case e.Op == token.SUB && isFloat(t):
		return apply(wasm.F64Neg, x)
	case e.Op == token.SUB:
		return wrap(apply(sized(wasm.I32Sub, t), f.zeroOf(t)[0], x), t)
	case e.Op == token.XOR:
		return wrap(complement(x, t), t)
	case e.Op != token.ADD:
		f.refusef("channels are outside the guest subset")
	}
	return x
}

func (f *function) slice(e *ast.SliceExpr) []*node {
	sliced := f.indexable(e.X)
	address, length := f.span(sliced)
	low := word(0)
	if e.Low != nil {
		low = f.repeatable(wasm.I32, f.index(e.Low))
	}
	if e.High != nil {
		length = f.index(e.High)
	}
	return []*node{elementAddress(address, low, elementOf(sliced.typ)), apply(wasm.I32Sub, length, low)}
}

// literalMember is an element or a field in a composite literal.
type literalMember struct {
	typ    types.Type
	offset int64
	value  ast.Expr
}

// members lists what a literal of type t sets, and gives its length if it has elements.
func (f *function) members(e *ast.CompositeLit, t types.Type) (list []literalMember, length int64) {
	structure, isStruct := t.Underlying().(*types.Struct)
	index := int64(0)
	for _, value := range e.Elts {
		if keyed, ok := value.(*ast.KeyValueExpr); ok {
			if value = keyed.Value; isStruct {
				name := keyed.Key.(*ast.Ident).Name
				index = int64(slices.IndexFunc(fields(structure), func(v *types.Var) bool { return v.Name() == name }))
			} else {
				index = f.index(keyed.Key).Value
			}
		}
		if isStruct {
			list = append(list, literalMember{structure.Field(int(index)).Type(), sizes{}.Offsetsof(fields(structure))[index], value})
		} else {
			list = append(list, literalMember{elementOf(t), index * sizeOf(elementOf(t)), value})
		}
		index++
		length = max(length, index)
	}
	return list, length
}

func (f *function) composite(e *ast.CompositeLit) []*node {
	t := f.typeOf(e)
	if underlyingIs[*types.Slice](t) && len(e.Elts) == 0 {
		return []*node{addressOf(wasm.HeapStart), word(0)}
	}
	if !underlyingIs[*types.Struct](t) && !underlyingIs[*types.Array](t) {
		f.refusef("a literal of %s is only allowed in a package variable: use mem.Make", typeName(t))
	}
	whole := place{typ: t, values: f.zeroOf(t)}
	list, _ := f.members(e, t)
	for _, m := range list {
		copy(f.member(whole, m.typ, m.offset).values, f.valueAs(m.value, m.typ))
	}
	return whole.values
}

func (f *function) convert(e ast.Expr, to types.Type) []*node {
	if f.info.Types[e].IsNil() || f.info.Types[e].Value != nil && basicInfo(to)&types.IsNumeric != 0 {
		return f.valueAs(e, to)
	}
	from, values := f.typeOf(e), f.value(e)
	switch {
	case isString(from) != isString(to):
		f.refusef("converting %s to %s would copy: use mem.String, mem.Bytes or mem.Clone", typeName(from), typeName(to))
	case basicInfo(from)&basicInfo(to)&types.IsOrdered != 0 && !isString(to), isFloat(from), isFloat(to):
		return []*node{f.convertNumber(values[0], from, to)}
	case isSequence(from) && isPointer(to):
		return values[:1]
	case isSequence(from) != isSequence(to), len(values) != len(f.parts(to)):
		f.refusef("converting %s to %s is outside the guest subset", typeName(from), typeName(to))
	}
	return values
}

func (f *function) convertNumber(x *node, from, to types.Type) *node {
	source, target := f.parts(from)[0].typ, f.parts(to)[0].typ
	switch {
	case source == wasm.F64 && target == wasm.F64:
		return x
	case target == wasm.F64 && source == wasm.I64:
		return apply(bySign(from, wasm.F64ConvertI64S), x)
	case target == wasm.F64:
		return apply(bySign(from, wasm.F64ConvertI32S), x)
	case source == wasm.F64 && target == wasm.I64:
		return apply(bySign(to, wasm.I64TruncSatF64S), x)
	case source == wasm.F64:
		x = apply(bySign(to, wasm.I32TruncSatF64S), x)
	case source == wasm.I32 && target == wasm.I64:
		return apply(bySign(from, wasm.I64ExtendI32S), x)
	case source == wasm.I64 && target == wasm.I32:
		x = apply(wasm.I32WrapI64, x)
	case sizeOf(from) <= sizeOf(to) && isSigned(from) == isSigned(to), sizeOf(from) < sizeOf(to) && !isSigned(from):
		return x
	}
	return wrap(x, to)
}
