package wasm

// IsNumber reports whether the instruction pushes an integer that is known before linking.
func (in Instr) IsNumber() bool {
	return (in.Op == I32Const || in.Op == I64Const) && in.Symbol == ""
}

// Number gives the instruction that pushes an integer of type t.
func Number(t Type, value int64) Instr {
	if t == I64 {
		return Instr{Op: I64Const, Value: value}
	}
	return Instr{Op: I32Const, Value: int64(int32(value))}
}

// Truth gives the instruction that pushes a condition.
func Truth(holds bool) Instr {
	if holds {
		return Number(I32, 1)
	}
	return Number(I32, 0)
}

// Wide gives the i64 form of an i32 comparison or arithmetic instruction.
func (op Op) Wide() Op {
	if op <= I32GeU {
		return op + I64Eqz - I32Eqz
	}
	return op + I64Clz - I32Clz
}

// Narrow gives the i32 form of an i64 comparison or arithmetic instruction,
// and leaves any other as it is.
func (op Op) Narrow() Op {
	switch {
	case op >= I64Eqz && op <= I64GeU:
		return op - I64Eqz + I32Eqz
	case op >= I64Clz && op <= I64Rotr:
		return op - I64Clz + I32Clz
	}
	return op
}

// Opposite gives the comparison that holds exactly when op does not.
func (op Op) Opposite() (Op, bool) {
	narrow := op.Narrow()
	switch {
	case op == F64Eq || op == F64Ne:
		return F64Eq + F64Ne - op, true
	case narrow == I32Eq || narrow == I32Ne:
		return op - narrow + I32Eq + I32Ne - narrow, true
	case narrow >= I32LtS && narrow <= I32GeU:
		// The order is lt, gt, le, ge, each signed and then unsigned.
		return op - narrow + I32LtS + ((narrow - I32LtS) ^ 6), true
	}
	return op, false
}

// FoldUnary computes op of a constant, if it can.
func FoldUnary(op Op, a Instr) (Instr, bool) {
	switch {
	case op == I32WrapI64 && a.Op == I64Const:
		return Instr{Op: I32Const, Value: int64(int32(a.Value)), Symbol: a.Symbol}, true
	case op == I64ExtendI32U && a.Op == I32Const:
		return Instr{Op: I64Const, Value: int64(uint32(a.Value)), Symbol: a.Symbol}, true
	case op == I64ReinterpretF64 && a.Op == F64Const:
		return Number(I64, a.Value), true
	case !a.IsNumber():
		return a, false
	case op.Narrow() == I32Eqz:
		return Truth(a.Value == 0), true
	case op == I64ExtendI32S:
		return Number(I64, a.Value), true
	}
	return a, false
}

// FoldBinary computes op of two constants, if it can.
func FoldBinary(op Op, a, b Instr) (Instr, bool) {
	narrow := op.Narrow()
	if a.Op.IsConst() && a.Symbol != "" && b.IsNumber() && narrow == I32Add {
		a.Value += b.Value
		return a, true
	}
	if !a.IsNumber() || !b.IsNumber() {
		return a, false
	}
	t, x, y := I64, a.Value, b.Value
	ux, uy, shift := uint64(x), uint64(y), y&63
	if op == narrow {
		t, ux, uy, shift = I32, uint64(uint32(x)), uint64(uint32(y)), y&31
	}
	switch narrow {
	case I32Eq:
		return Truth(x == y), true
	case I32LtS:
		return Truth(x < y), true
	case I32LtU:
		return Truth(ux < uy), true
	case I32GtS:
		return Truth(x > y), true
	case I32GtU:
		return Truth(ux > uy), true
	case I32Ne, I32LeS, I32LeU, I32GeS, I32GeU:
		opposite, _ := op.Opposite()
		result, _ := FoldBinary(opposite, a, b)
		return Truth(result.Value == 0), true
	case I32Add:
		return Number(t, x+y), true
	case I32Sub:
		return Number(t, x-y), true
	case I32Mul:
		return Number(t, x*y), true
	case I32DivS:
		if y > 0 {
			return Number(t, x/y), true
		}
	case I32And:
		return Number(t, x&y), true
	case I32Or:
		return Number(t, x|y), true
	case I32Xor:
		return Number(t, x^y), true
	case I32Shl:
		return Number(t, x<<shift), true
	case I32ShrS:
		return Number(t, x>>shift), true
	case I32ShrU:
		return Number(t, int64(ux>>shift)), true
	}
	return a, false
}
