package translate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

// instructions has the intrinsics that are one instruction.
var instructions = map[string]wasm.Op{
	"math.Abs":              wasm.F64Abs,
	"math.Ceil":             wasm.F64Ceil,
	"math.Copysign":         wasm.F64Copysign,
	"math.Float64bits":      wasm.I64ReinterpretF64,
	"math.Float64frombits":  wasm.F64ReinterpretI64,
	"math.Floor":            wasm.F64Floor,
	"math.Max":              wasm.F64Max,
	"math.Min":              wasm.F64Min,
	"math.RoundToEven":      wasm.F64Nearest,
	"math.Sqrt":             wasm.F64Sqrt,
	"math.Trunc":            wasm.F64Trunc,
	"bits.LeadingZeros32":   wasm.I32Clz,
	"bits.OnesCount32":      wasm.I32Popcnt,
	"bits.RotateLeft32":     wasm.I32Rotl,
	"bits.TrailingZeros32":  wasm.I32Ctz,
	"bits.leadingZeros64":   wasm.I64Clz,
	"bits.onesCount64":      wasm.I64Popcnt,
	"bits.rotateLeft64":     wasm.I64Rotl,
	"bits.trailingZeros64":  wasm.I64Ctz,
	"mem.Splat":             wasm.I8x16Splat,
	"mem.Vector.Add":        wasm.I8x16Add,
	"mem.Vector.And":        wasm.V128And,
	"mem.Vector.Equal":      wasm.I8x16Eq,
	"mem.Vector.Less":       wasm.I8x16LtU,
	"mem.Vector.LessSigned": wasm.I8x16LtS,
	"mem.Vector.Mask":       wasm.I8x16Bitmask,
	"mem.Vector.Or":         wasm.V128Or,
	"mem.Vector.Pick":       wasm.I8x16Swizzle,
	"mem.Vector.ShiftRight": wasm.I8x16ShrU,
	"mem.Vector.Sub":        wasm.I8x16Sub,
	"mem.Vector.Xor":        wasm.V128Xor,
	"mem.Trap":              wasm.Unreachable,
	"mem.memoryCopy":        wasm.MemoryCopy,
	"mem.memoryFill":        wasm.MemoryFill,
	"mem.memoryGrow":        wasm.MemoryGrow,
	"mem.memoryPages":       wasm.MemorySize,
}

func (f *function) intrinsic(callee *instance, e *ast.CallExpr) []*node {
	if op, ok := instructions[callee.symbol]; ok {
		n := apply(op, slices.Concat(f.arguments(e)...)...)
		switch {
		case callee.signature().Results().Len() == 0:
			f.emit(n)
			return nil
		case op == wasm.MemoryGrow:
			n = f.temporary(wasm.I32, n)
		}
		return []*node{n}
	}
	switch callee.symbol {
	case "mem.Address", "mem.Pointer", "mem.textData":
		return f.arguments(e)[0][:1]
	case "mem.heapStart":
		return []*node{addressOf(wasm.HeapStart)}
	case "mem.Unwind":
		f.setPending(f.scalar(e.Args[0]))
		f.emit(labelled(wasm.Unwind, f.onUnwind))
		return nil
	case "mem.Try":
		caught := f.temporary(wasm.I32, word(0))
		f.block(func(end wasm.Label) {
			f.branchOnTry(e.Args[0], false, end)
			f.emit(set(caught.local(), word(1)))
		})
		return []*node{caught}
	case "mem.Linked":
		return []*node{leaf(wasm.Instr{Op: wasm.Linked, Symbol: f.guardedSymbol(e.Args[0])})}
	case "js.Lit":
		text := f.info.Types[e.Args[0]].Value
		if text == nil {
			f.refusef("the argument of js.Lit must be a constant")
		}
		return []*node{addressOf(wasm.String(constant.StringVal(text)))}
	}
	f.refusef("the translator has no intrinsic %s", callee.symbol)
	return nil
}

func (f *function) guardedSymbol(e ast.Expr) string {
	if _, isCall := e.(*ast.CallExpr); isCall {
		if literal := f.scalar(e); literal.Op == wasm.I32Const && literal.Symbol != "" {
			return literal.Symbol
		}
	}
	d := f.decls[f.guardedObject(e)]
	if d == nil || d.function != nil && d.function.Type.TypeParams != nil {
		f.refusef("mem.Linked takes a function that is not generic, the address of a package variable, or a js.Lit")
	}
	return d.symbol
}

// builtin translates a call of one of Go's built-in functions, or of package unsafe.
func (f *function) builtin(name string, e *ast.CallExpr) []*node {
	switch name {
	case "len":
		_, length := f.span(f.indexable(e.Args[0]))
		return []*node{length}
	case "min", "max":
		return []*node{f.extreme(name == "min", f.typeOf(e), e.Args)}
	case "copy":
		to, from := f.value(e.Args[0]), f.value(e.Args[1])
		count := f.repeatable(wasm.I32, f.choose(wasm.I32, wasm.I32LtS, to[1], from[1]))
		f.callRuntime("Move", to[:1], from[:1], []*node{f.byteLength(e.Args[0], count)})
		return []*node{count}
	case "clear":
		cleared := f.value(e.Args[0])
		f.emit(apply(wasm.MemoryFill, cleared[0], word(0), f.byteLength(e.Args[0], cleared[1])))
		return nil
	case "panic":
		f.emit(apply(wasm.Unreachable))
		return nil
	case "Add":
		return []*node{apply(wasm.I32Add, f.scalar(e.Args[0]), f.index(e.Args[1]))}
	case "Slice", "String":
		return []*node{f.scalar(e.Args[0]), f.index(e.Args[1])}
	case "SliceData", "StringData":
		return f.value(e.Args[0])[:1]
	case "Sizeof":
		return []*node{word(sizeOf(f.typeOf(e.Args[0])))}
	}
	f.refusef("%s is outside the guest subset: see mem.New, mem.Make and mem.Grow", name)
	return nil
}

func (f *function) byteLength(slice ast.Expr, count *node) *node {
	return apply(wasm.I32Mul, count, word(sizeOf(elementOf(f.typeOf(slice)))))
}

func (f *function) extreme(smallest bool, t types.Type, args []ast.Expr) *node {
	if isString(t) {
		f.refusef("min and max of strings are outside the guest subset")
	}
	order, floatOp := token.GTR, wasm.F64Max
	if smallest {
		order, floatOp = token.LSS, wasm.F64Min
	}
	result := f.valueAs(args[0], t)[0]
	for _, arg := range args[1:] {
		if next := f.valueAs(arg, t)[0]; isFloat(t) {
			result = apply(floatOp, result, next)
		} else {
			result = f.choose(integerType(t), instructionFor(order, t), result, next)
		}
	}
	return result
}

// choose gives a if "a comparison b" holds, else b.
func (f *function) choose(t wasm.Type, comparison wasm.Op, a, b *node) *node {
	if a == b {
		return a
	}
	a, b = f.repeatable(t, a), f.repeatable(t, b)
	return apply(wasm.Select, a, b, apply(comparison, a, b))
}
