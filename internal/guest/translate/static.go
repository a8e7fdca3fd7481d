package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"pulse/internal/wasm"
)

// staticAlign lets the address of a static struct carry a tag.
const staticAlign = 8

func (t *translator) defineVariable(d *declaration) {
	f := t.newFunction(d.object.Pos(), nil)
	typ := d.object.Type()
	data := newData(d.symbol, typ, 1)
	if !t.isGlobal(d.object) {
		f.initialize(data, 0, typ, d.initial)
		t.add(d.object.Pos(), d.symbol, data)
		return
	}
	global := &wasm.Global{Name: d.symbol, Type: f.parts(typ)[0].typ}
	if d.initial != nil {
		value := f.staticValue(data, 0, typ, f.followed(d.initial))[0]
		global.Value, global.Symbol = value.Value, value.Symbol
	}
	t.add(d.object.Pos(), d.symbol, global)
}

func newData(name string, element types.Type, count int64) *wasm.Data {
	align := sizes{}.Alignof(element)
	if align >= wordSize || underlyingIs[*types.Struct](element) {
		align = staticAlign
	}
	return &wasm.Data{Name: name, Size: int(count * sizeOf(element)), Align: int(align)}
}

// followed replaces the name of a package variable with its initial value.
func (f *function) followed(e ast.Expr) ast.Expr {
	if d := f.decls[f.named(e)]; d != nil && d.initial != nil {
		return f.followed(d.initial)
	}
	return ast.Unparen(e)
}

// initialize writes the value of e, or nothing if e is nil, into static data.
func (f *function) initialize(data *wasm.Data, offset int64, t types.Type, e ast.Expr) {
	if e == nil {
		return
	}
	e = f.followed(e)
	if literal, ok := e.(*ast.CompositeLit); ok && !isSequence(t) && !isPointer(t) {
		f.initializeMembers(data, offset, t, literal)
		return
	}
	parts := f.parts(t)
	for i, value := range f.staticValue(data, offset, t, e) {
		at := int(offset + parts[i].offset)
		if value.Symbol != "" {
			data.PutAddress(at, value.Symbol, int(value.Value))
		} else if value.Value != 0 {
			data.Put(at, int(parts[i].size), uint64(value.Value))
		}
	}
}

func (f *function) initializeMembers(data *wasm.Data, offset int64, t types.Type, literal *ast.CompositeLit) {
	list, _ := f.members(literal, t)
	for _, m := range list {
		f.initialize(data, offset+m.offset, m.typ, m.value)
	}
}

// staticValue gives the constants that e comes to. What a literal points to
// becomes data of its own, named after the place in owner that holds e.
func (f *function) staticValue(owner *wasm.Data, offset int64, t types.Type, e ast.Expr) []*node {
	pointee := e
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		pointee = address.X
	}
	if literal, ok := pointee.(*ast.CompositeLit); ok && (isPointer(t) || isSequence(t)) {
		name, literalType, count := fmt.Sprint(owner.Name, "+", offset), elementOf(t), int64(1)
		if isSequence(t) {
			literalType = t
			_, count = f.members(literal, t)
		}
		data := newData(name, elementOf(t), count)
		f.initializeMembers(data, 0, literalType, literal)
		f.add(e.Pos(), name, data)
		return []*node{addressOf(name), word(count)}[:len(f.parts(t))]
	}
	f.code = nil
	f.emit(labelled(wasm.Return, wasm.Body, f.valueAs(e, t)...))
	f.optimize()
	result := f.code[0]
	for _, value := range result.args {
		if !value.Op.IsConst() {
			result = nil
		}
	}
	if result == nil || result.Op != wasm.Return {
		f.refuse(e.Pos(), "the initial value of a guest variable must be constant")
	}
	return result.args
}
