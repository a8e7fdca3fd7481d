package translate

import (
	"math"
	"math/bits"

	"pulse/internal/wasm"
)

// fold simplifies a node whose operands are simplified already.
func fold(n *node) *node {
	switch {
	case n.Op.IsLoad() || n.Op.IsStore():
		return foldAccess(n)
	case n.Op == wasm.BrIf || n.Op == wasm.If:
		n.args = []*node{condition(n.args[0])}
	case n.Op == wasm.Select:
		return foldSelect(n)
	case n.Op < wasm.I32Eqz || n.Op > wasm.I32Extend16S:
	case len(n.args) == 1:
		return foldUnary(n)
	default:
		return foldBinary(n)
	}
	return n
}

// condition simplifies a value of which only its being zero matters.
func condition(n *node) *node {
	if n.Op == wasm.I32Ne && n.args[1].is(0) {
		return n.args[0]
	}
	return n
}

// foldAccess moves a constant from the address into the offset. Offsets do not
// wrap around, so a table's address moves only if the rest is the whole index.
func foldAccess(n *node) *node {
	args := append([]*node(nil), n.args...)
	if address := args[0]; address.Op == wasm.I32Add && n.Symbol == "" {
		added := address.args[1]
		if added.IsNumber() && n.Value+added.Value >= 0 || added.Op.IsConst() && added.Symbol != "" && n.Value == 0 {
			args[0], n.Symbol = address.args[0], added.Symbol
			n.Value += added.Value
		}
	}
	if n.Op == wasm.I32Store8 || n.Op == wasm.I32Store16 {
		value := args[1]
		if value.Op == wasm.I32And && (value.args[1].is(0xFFFF) || value.args[1].is(0xFF) && n.Op == wasm.I32Store8) {
			args[1] = value.args[0]
		}
	}
	n.args = args
	return n
}

func foldSelect(n *node) *node {
	first, second, test := n.args[0], n.args[1], condition(n.args[2])
	if first.effects().pure() && second.effects().pure() {
		if test.Op == wasm.I32Eqz {
			first, second, test = second, first, test.args[0]
		}
		if test.is(0) {
			return second
		}
		if test.IsNumber() {
			return first
		}
	}
	n.args = []*node{first, second, test}
	return n
}

func foldUnary(n *node) *node {
	a := n.args[0]
	if folded, ok := wasm.FoldUnary(n.Op, a.Instr); ok {
		return leaf(folded)
	}
	opposite, hasOpposite := a.Op.Opposite()
	switch {
	case n.Op == wasm.I32Eqz && hasOpposite:
		return apply(opposite, a.args...)
	case n.Op == wasm.I32Eqz && a.Op == wasm.I32Eqz:
		return apply(wasm.I32Ne, a.args[0], word(0))
	case n.Op == wasm.I32WrapI64 && (a.Op == wasm.I64ExtendI32U || a.Op == wasm.I64ExtendI32S),
		n.Op == wasm.F64ReinterpretI64 && a.Op == wasm.I64ReinterpretF64,
		n.Op == wasm.I64ReinterpretF64 && a.Op == wasm.F64ReinterpretI64:
		return a.args[0]
	case n.Op == wasm.F64ReinterpretI64 && a.IsNumber():
		return leaf(wasm.Instr{Op: wasm.F64Const, Value: a.Value})
	case n.Op == wasm.F64ConvertI32S && a.IsNumber():
		return float(float64(a.Value))
	}
	return n
}

func float(f float64) *node {
	return leaf(wasm.Instr{Op: wasm.F64Const, Value: int64(math.Float64bits(f))})
}

func foldBinary(n *node) *node {
	a, b := n.args[0], n.args[1]
	if folded, ok := wasm.FoldBinary(n.Op, a.Instr, b.Instr); ok {
		return leaf(folded)
	}
	op := n.Op.Narrow()
	switch op {
	case wasm.I32Add, wasm.I32Mul, wasm.I32And, wasm.I32Or, wasm.I32Xor, wasm.I32Eq, wasm.I32Ne:
		if a.Op.IsConst() && !b.Op.IsConst() || a.IsNumber() {
			return n.withArgs([]*node{b, a})
		}
	}
	if op >= wasm.I32Shl && op <= wasm.I32Rotr && !b.IsNumber() {
		n.args = []*node{a, shiftCount(b, op != n.Op)}
	}
	if b.IsNumber() {
		return foldWithNumber(n, op, a, b)
	}
	// A constant that comes last can become the offset of a load.
	if n.Op == wasm.I32Add && b.Op == wasm.I32Add && b.args[1].IsNumber() {
		return apply(wasm.I32Add, apply(wasm.I32Add, a, b.args[0]), b.args[1])
	}
	if n.Op == wasm.I32Add && a.Op == wasm.I32Add && a.args[1].IsNumber() {
		return apply(wasm.I32Add, apply(wasm.I32Add, a.args[0], b), a.args[1])
	}
	return n
}

// shiftCount drops a mask that the shift applies anyway.
func shiftCount(count *node, wide bool) *node {
	switch {
	case count.Op == wasm.I64ExtendI32U:
		return apply(count.Op, shiftCount(count.args[0], wide))
	case count.Op.Narrow() == wasm.I32And && (count.args[1].is(63) || count.args[1].is(31) && !wide):
		return count.args[0]
	}
	return count
}

// foldWithNumber simplifies "a op b", where op is the i32 form of n's instruction.
func foldWithNumber(n *node, op wasm.Op, a, b *node) *node {
	t, sized, k := wasm.I32, func(op wasm.Op) wasm.Op { return op }, uint64(uint32(b.Value))
	if op != n.Op {
		t, sized, k = wasm.I64, wasm.Op.Wide, uint64(b.Value)
	}
	powerOfTwo, log := bits.OnesCount64(k) == 1, number(t, int64(bits.TrailingZeros64(k)))
	switch op {
	case wasm.I32Sub:
		return apply(sized(wasm.I32Add), a, number(t, -b.Value))
	case wasm.I32Add, wasm.I32Xor:
		if a.Op == n.Op && a.args[1].IsNumber() {
			return apply(n.Op, a.args[0], apply(n.Op, a.args[1], b))
		}
		fallthrough
	case wasm.I32Or, wasm.I32Shl, wasm.I32ShrS, wasm.I32ShrU:
		if k == 0 {
			return a
		}
		if n.Op == wasm.I32Shl && a.Op == wasm.I32Add && a.args[1].IsNumber() {
			return apply(wasm.I32Add, apply(wasm.I32Shl, a.args[0], b), apply(wasm.I32Shl, a.args[1], b))
		}
	case wasm.I32And:
		if b.is(-1) || k&(k+1) == 0 && upperBound(a) <= k {
			return a
		}
	case wasm.I32Mul:
		if powerOfTwo {
			return apply(sized(wasm.I32Shl), a, log)
		}
	case wasm.I32DivU:
		if powerOfTwo {
			return apply(sized(wasm.I32ShrU), a, log)
		}
	case wasm.I32RemU:
		if powerOfTwo {
			return apply(sized(wasm.I32And), a, number(t, b.Value-1))
		}
	case wasm.I32Eq:
		if k == 0 {
			return apply(sized(wasm.I32Eqz), a)
		}
	case wasm.I32LtU, wasm.I32LeU, wasm.I32GtU, wasm.I32GeU:
		if upperBound(a) < k && a.effects().pure() {
			return leaf(wasm.Truth(op == wasm.I32LtU || op == wasm.I32LeU))
		}
		// In a range test such as c-'0' <= 9, what wraps is out of range either way.
		if a.wrapsByte && a.args[0].Op == wasm.I32Add && a.args[0].args[1].IsNumber() {
			if first := -a.args[0].args[1].Value; first > 0 && uint64(first)+k < 0x100 {
				return apply(n.Op, a.args[0], b)
			}
		}
	}
	return n
}

// upperBound gives a number that an integer, taken as unsigned, does not exceed.
func upperBound(n *node) uint64 {
	switch n.Op {
	case wasm.I32Const:
		if n.IsNumber() {
			return uint64(uint32(n.Value))
		}
	case wasm.I64Const:
		if n.IsNumber() {
			return uint64(n.Value)
		}
	case wasm.I32Load8U:
		return math.MaxUint8
	case wasm.I32Load16U:
		return math.MaxUint16
	case wasm.I32And, wasm.I64And:
		return min(upperBound(n.args[0]), upperBound(n.args[1]))
	case wasm.I32WrapI64, wasm.I64ExtendI32U:
		return min(upperBound(n.args[0]), math.MaxUint32)
	case wasm.I32ShrU:
		if n.args[1].IsNumber() {
			return min(upperBound(n.args[0]), math.MaxUint32) >> (n.args[1].Value & 31)
		}
	case wasm.I32Shl:
		if bound := upperBound(n.args[0]); n.args[1].IsNumber() && bound <= math.MaxUint32 {
			return bound << (n.args[1].Value & 31)
		}
	}
	return math.MaxUint64
}
