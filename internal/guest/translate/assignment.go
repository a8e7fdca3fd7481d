package translate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

func (f *function) declarations(group *ast.GenDecl) {
	if group.Tok == token.TYPE {
		f.refusef("declare guest types at the top level")
	}
	if group.Tok != token.VAR {
		return
	}
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if len(spec.Values) == 0 {
				f.declareLocal(f.info.Defs[name], f.zeroOf(f.typeOf(name)))
			}
		}
		if len(spec.Values) > 0 {
			f.assignAll(names, spec.Values)
		}
	}
}

func (f *function) assignment(s *ast.AssignStmt) {
	switch {
	case s.Tok == token.ASSIGN && len(s.Lhs) == 1 && f.assignBlock(s.Lhs[0], s.Rhs[0]):
	case s.Tok == token.ASSIGN || s.Tok == token.DEFINE:
		f.assignAll(s.Lhs, s.Rhs)
	default:
		operator := s.Tok - token.ADD_ASSIGN + token.ADD
		target := f.place(s.Lhs[0])
		f.update(target, operator, f.rightOperand(operator, target.typ, s.Rhs[0]))
	}
}

func (f *function) step(target place, operator token.Token) {
	one := f.constant(constant.MakeInt64(1), target.typ)[0]
	if operator == token.INC {
		f.update(target, token.ADD, one)
	} else {
		f.update(target, token.SUB, one)
	}
}

func (f *function) update(target place, operator token.Token, operand *node) {
	if target.address != nil {
		target.address = f.repeatableAddress(target.address)
	}
	f.store(target, []*node{f.arithmetic(operator, target.typ, f.load(target)[0], operand)})
}

// target gives the place on the left of an assignment, which may declare it. The blank has no type.
func (f *function) target(e ast.Expr) place {
	name, isName := e.(*ast.Ident)
	if isName && name.Name == "_" {
		return place{}
	}
	if v := f.info.Defs[name]; isName && v != nil {
		p := place{typ: f.resolve(v.Type())}
		for _, part := range f.parts(p.typ) {
			p.values = append(p.values, get(f.out.Local(part.typ)))
		}
		f.locals[v] = p.values
		return p
	}
	return f.place(e)
}

func (f *function) assignTo(target place, values []*node) {
	if target.typ != nil {
		f.store(target, values)
	}
}

// assignAll computes every value and address before it stores anything.
func (f *function) assignAll(left, right []ast.Expr) {
	targets, targetTypes := make([]place, len(left)), make([]types.Type, len(left))
	for i, e := range left {
		if targets[i] = f.target(e); targets[i].typ != nil {
			targetTypes[i] = targets[i].typ
		} else if len(left) == len(right) {
			targetTypes[i] = f.typeOf(right[i])
		}
	}
	values := f.valuesFor(targetTypes, right)
	if len(slices.Concat(values...)) > 1 {
		for i := range targets {
			if target := &targets[i]; target.address != nil && len(left) > 1 {
				target.address = f.snapshotAddress(target.address)
			}
			if targets[i].typ != nil {
				values[i] = f.copies(targets[i].typ, values[i])
			}
		}
	}
	for i, target := range targets {
		f.assignTo(target, values[i])
	}
}

// snapshotAddress computes an address now, so that later assignments do not change it.
func (f *function) snapshotAddress(address *node) *node {
	if address.Op == wasm.I32Add && address.args[1].IsNumber() {
		return apply(wasm.I32Add, f.temporary(wasm.I32, address.args[0]), address.args[1])
	}
	return f.temporary(wasm.I32, address)
}

// assignBlock assigns a value of several parts in memory as plain bytes, if it
// is zero or comes from memory.
func (f *function) assignBlock(left, right ast.Expr) bool {
	if !f.inMemory(left) {
		return false
	}
	t := f.typeOf(left)
	if !isSequence(t) && !underlyingIs[*types.Struct](t) && !underlyingIs[*types.Array](t) {
		return false
	}
	literal, isLiteral := right.(*ast.CompositeLit)
	switch c := f.info.Types[right]; {
	case c.IsNil(), isLiteral && len(literal.Elts) == 0 && !isSequence(t), c.Value != nil && constant.StringVal(c.Value) == "":
		f.copyBlock(f.place(left).address, nil, sizeOf(t))
	case f.inMemory(right):
		f.copyBlock(f.place(left).address, f.place(right).address, sizeOf(t))
	default:
		return false
	}
	return true
}

// inMemory reports whether an expression's place has an address.
func (f *function) inMemory(e ast.Expr) bool {
	if !f.info.Types[e].Addressable() {
		return false
	}
	root := f.rootVariable(e)
	return root == nil || f.decls[root] != nil && !f.isGlobal(root)
}
