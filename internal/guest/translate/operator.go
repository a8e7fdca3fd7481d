package translate

import (
	"encoding/binary"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"pulse/internal/wasm"
)

// operators has the instruction of each operator for int32, uint32 and float64.
var operators = map[token.Token]struct{ signed, unsigned, float wasm.Op }{
	token.ADD: {wasm.I32Add, wasm.I32Add, wasm.F64Add},
	token.SUB: {wasm.I32Sub, wasm.I32Sub, wasm.F64Sub},
	token.MUL: {wasm.I32Mul, wasm.I32Mul, wasm.F64Mul},
	token.QUO: {wasm.I32DivS, wasm.I32DivU, wasm.F64Div},
	token.REM: {signed: wasm.I32RemS, unsigned: wasm.I32RemU},
	token.AND: {signed: wasm.I32And, unsigned: wasm.I32And},
	token.OR:  {signed: wasm.I32Or, unsigned: wasm.I32Or},
	token.XOR: {signed: wasm.I32Xor, unsigned: wasm.I32Xor},
	token.SHL: {signed: wasm.I32Shl, unsigned: wasm.I32Shl},
	token.SHR: {signed: wasm.I32ShrS, unsigned: wasm.I32ShrU},
	token.EQL: {wasm.I32Eq, wasm.I32Eq, wasm.F64Eq},
	token.LSS: {wasm.I32LtS, wasm.I32LtU, wasm.F64Lt},
	token.LEQ: {wasm.I32LeS, wasm.I32LeU, wasm.F64Le},
	token.GTR: {wasm.I32GtS, wasm.I32GtU, wasm.F64Gt},
	token.GEQ: {wasm.I32GeS, wasm.I32GeU, wasm.F64Ge},
}

func instructionFor(operator token.Token, t types.Type) wasm.Op {
	switch ops := operators[operator]; {
	case isFloat(t):
		return ops.float
	case isSigned(t):
		return sized(ops.signed, t)
	default:
		return sized(ops.unsigned, t)
	}
}

// sized gives an i32 instruction, or its i64 form for a type of that size.
func sized(op wasm.Op, t types.Type) wasm.Op {
	if integerType(t) == wasm.I64 {
		return op.Wide()
	}
	return op
}

func integerType(t types.Type) wasm.Type {
	if sizeOf(t) == 8 {
		return wasm.I64
	}
	return wasm.I32
}

// wrap brings an i32 into the range of a narrower type.
func wrap(x *node, t types.Type) *node {
	switch size := sizeOf(t); {
	case size >= wordSize:
		return x
	case !isSigned(t):
		return apply(wasm.I32And, x, word(1<<(8*size)-1))
	case size == 1:
		return apply(wasm.I32Extend8S, x)
	}
	return apply(wasm.I32Extend16S, x)
}

func complement(x *node, t types.Type) *node {
	return apply(sized(wasm.I32Xor, t), x, number(integerType(t), -1))
}

func (f *function) binary(e *ast.BinaryExpr) *node {
	switch e.Op {
	case token.LAND, token.LOR:
		return f.logical(e)
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		t := f.typeOf(e.X)
		if f.info.Types[e.X].IsNil() {
			t = f.typeOf(e.Y)
		}
		return f.compare(e.Op, t, f.valueAs(e.X, t), f.valueAs(e.Y, t))
	}
	t := f.typeOf(e)
	x := f.valueAs(e.X, t)[0]
	return f.arithmetic(e.Op, t, x, f.rightOperand(e.Op, t, e.Y))
}

// rightOperand gives the right side of an operator on type t. A shift count
// comes out in t's Wasm type too, and stays large if it was.
func (f *function) rightOperand(operator token.Token, t types.Type, e ast.Expr) *node {
	if operator != token.SHL && operator != token.SHR {
		return f.valueAs(e, t)[0]
	}
	if f.info.Types[e].Value != nil {
		return number(integerType(t), f.valueAs(e, types.Typ[types.Int64])[0].Value)
	}
	count := f.scalar(e)
	switch from := integerType(f.typeOf(e)); {
	case from == integerType(t):
		return count
	case from == wasm.I32:
		return apply(wasm.I64ExtendI32U, count)
	}
	return apply(wasm.I32WrapI64, f.atMost(wasm.I64, count, 64))
}

// atMost gives the smaller of an unsigned integer and a limit.
func (f *function) atMost(t wasm.Type, x *node, limit int64) *node {
	if upperBound(x) <= uint64(limit) {
		return x
	}
	x = f.repeatable(t, x)
	return apply(wasm.Select, x, number(t, limit), below(t, x, limit))
}

func below(t wasm.Type, x *node, limit int64) *node {
	if t == wasm.I64 {
		return apply(wasm.I64LtU, x, number(t, limit))
	}
	return apply(wasm.I32LtU, x, number(t, limit))
}

func (f *function) arithmetic(operator token.Token, t types.Type, x, y *node) *node {
	if isString(t) {
		f.refusef("+ on strings is outside the guest subset: use a mem.Buffer")
	}
	switch operator {
	case token.AND_NOT:
		return apply(sized(wasm.I32And, t), x, complement(y, t))
	case token.SHL, token.SHR:
		return f.shift(operator, t, x, y)
	}
	result := apply(instructionFor(operator, t), x, y)
	switch {
	case operator == token.SUB && sizeOf(t) == 1 && !isSigned(t) && y.IsNumber() && !x.IsNumber() && y.Value != 0:
		return &node{Instr: wasm.Instr{Op: wasm.I32And}, args: []*node{result, word(0xFF)}, wrapsByte: true}
	case operator == token.ADD, operator == token.SUB, operator == token.MUL, operator == token.QUO && isSigned(t):
		return wrap(result, t)
	}
	return result
}

// shift follows Go, where a count past the width shifts everything out. Wasm would wrap the count.
func (f *function) shift(operator token.Token, t types.Type, x, count *node) *node {
	op, register, width := instructionFor(operator, t), integerType(t), 8*max(sizeOf(t), wordSize)
	var result *node
	switch {
	case operator == token.SHR && isSigned(t):
		return apply(op, x, f.atMost(register, count, width-1))
	case upperBound(count) < uint64(width):
		result = apply(op, x, count)
	default:
		count = f.repeatable(register, count)
		result = apply(wasm.Select, apply(op, x, count), zero(register), below(register, count, width))
	}
	if operator == token.SHR {
		return result
	}
	return wrap(result, t)
}

func (f *function) compare(operator token.Token, t types.Type, x, y []*node) *node {
	switch {
	case operator == token.NEQ:
		return not(f.compare(token.EQL, t, x, y))
	case isString(t) && operator == token.EQL:
		return f.equalStrings(x, y)
	case isString(t):
		return apply(operators[operator].signed, f.callRuntime("Compare", x, y)[0], word(0))
	case isSequence(t):
		return apply(wasm.I32Eq, x[0], y[0])
	case isVector(t) || underlyingIs[*types.Array](t):
		f.refusef("comparing values of type %s is outside the guest subset", typeName(t))
	case underlyingIs[*types.Struct](t):
		all := word(1)
		for i := range t.Underlying().(*types.Struct).NumFields() {
			a, b := f.fieldAt(place{typ: t, values: x}, []int{i}), f.fieldAt(place{typ: t, values: y}, []int{i})
			all = apply(wasm.I32And, all, f.compare(token.EQL, a.typ, a.values, b.values))
		}
		return all
	}
	return apply(instructionFor(operator, t), x[0], y[0])
}

// equalStrings compares with a constant in line, if one load covers it.
func (f *function) equalStrings(x, y []*node) *node {
	if x[1].IsNumber() && x[0].Op.IsConst() {
		x, y = y, x
	}
	sameLength := apply(wasm.I32Eq, x[1], y[1])
	if y[1].is(0) {
		return sameLength
	}
	text, isText := strings.CutPrefix(y[0].Symbol, wasm.Text(""))
	load, short := map[int]wasm.Op{1: wasm.I32Load8U, 2: wasm.I32Load16U, 4: wasm.I32Load}[len(text)]
	if !isText || !short || y[0].Op != wasm.I32Const || y[0].Value != 0 || !y[1].is(int64(len(text))) {
		return f.callRuntime("Equal", x, y)[0]
	}
	bytes := word(int64(binary.LittleEndian.Uint32([]byte(text + "\x00\x00\x00"))))
	return apply(wasm.I32And, sameLength, apply(wasm.I32Eq, apply(load, x[0]), bytes))
}

// logical gives the value of && or ||, without a branch if the right side is harmless.
func (f *function) logical(e *ast.BinaryExpr) *node {
	left := f.scalar(e.X)
	mark := len(f.code)
	right := f.scalar(e.Y)
	op, decided := wasm.I32And, not(left)
	if e.Op == token.LOR {
		op, decided = wasm.I32Or, left
	}
	if len(f.code) == mark && right.speculable() && !isGuard(left) {
		return apply(op, left, right)
	}
	steps := append([]*node(nil), f.code[mark:]...)
	f.code = f.code[:mark]
	result := f.temporary(wasm.I32, leaf(wasm.Truth(e.Op == token.LOR)))
	f.block(func(end wasm.Label) {
		f.emit(fold(labelled(wasm.BrIf, end, decided)))
		f.code = append(f.code, steps...)
		f.emit(set(result.local(), right))
	})
	return result
}

// branch goes to a label if a condition has the given value.
func (f *function) branch(e ast.Expr, when bool, to wasm.Label) {
	if f.info.Types[e].Value == nil {
		switch e := ast.Unparen(e).(type) {
		case *ast.UnaryExpr:
			f.branch(e.X, !when, to)
			return
		case *ast.BinaryExpr:
			if (e.Op == token.LAND || e.Op == token.LOR) && !f.isPlain(e) {
				f.branchOnLogical(e, when, to)
				return
			}
		case *ast.CallExpr:
			if f.branchOnCall(e, when, to) {
				return
			}
		}
	}
	f.branchOn(f.scalar(e), when, to)
}

// isPlain reports whether an expression only combines a few local numbers and
// constants, so that computing all of it is shorter than branching.
func (f *function) isPlain(e ast.Expr) bool {
	if f.info.Types[e].Value != nil {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return f.info.Types[e].IsNil() || len(f.locals[f.info.Uses[e]]) == 1 && f.locals[f.info.Uses[e]][0].speculable()
	case *ast.UnaryExpr:
		return e.Op != token.AND && f.isPlain(e.X)
	case *ast.BinaryExpr:
		return e.Op != token.QUO && e.Op != token.REM && f.isPlain(e.X) && f.isPlain(e.Y) && !f.isFlag(e.X) && !f.isFlag(e.Y)
	}
	return false
}

// isFlag reports whether e is a bool that is no operation. The linker may know its value, and drop a branch on it.
func (f *function) isFlag(e ast.Expr) bool {
	_, isOperation := ast.Unparen(e).(*ast.BinaryExpr)
	return !isOperation && basicInfo(f.typeOf(e))&types.IsBoolean != 0
}

func (f *function) branchOnLogical(e *ast.BinaryExpr, when bool, to wasm.Label) {
	f.block(func(end wasm.Label) {
		if when == (e.Op == token.LOR) {
			f.branch(e.X, when, to)
		} else {
			f.branch(e.X, !when, end)
		}
		f.branch(e.Y, when, to)
	})
}

func (f *function) branchOn(test *node, when bool, to wasm.Label) {
	if !when {
		test = not(test)
	}
	f.emit(fold(labelled(wasm.BrIf, to, test)))
}
