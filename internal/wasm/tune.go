package wasm

import (
	"bytes"
	"encoding/binary"
	"math"

	"pulse/internal/abi"
)

// Tune rewrites a module's code into larger forms, which engines that do not optimise run faster:
//
//   - A vector or a double that is built from a small integer becomes a constant.
//   - The first access through a pointer touches the farthest field that the function uses, so that one bounds check
//     serves all. wazero drops that load, and keeps its check.
//   - A br_if becomes a br inside an if, for which wazero compares and jumps in one step. A forward br goes
//     in the else, which wazero lays out of line, so that code that does not branch takes no jump.
//
// A function with an instruction that Pulse does not use stays as it is.
func Tune(module []byte) []byte {
	var t tuner
	return editSection(module, codeSection, func(count int, bodies *decoder) (int, encoder) {
		tuned := make(encoder, 0, 2*len(bodies.rest))
		for i := 0; i < count && !bodies.failed; i++ {
			body := t.tune(bodies.bytes(bodies.count()))
			tuned.counts(len(body))
			tuned.bytes(body...)
		}
		return count, tuned
	})
}

// tuner keeps its buffers from one function to the next.
type tuner struct {
	code []located
	// reach has, for each local, the end of the farthest field that is accessed through it.
	reach map[int32]int
	// stack has, for each value that the current stretch of code has pushed, the instruction that read it from a
	// local, or -1.
	stack []int
	out   encoder
}

// located is an instruction with its bytes.
type located struct {
	Instr
	bytes []byte
	// needs is the end of the field for which the instruction pushes a pointer, or 0.
	needs int
}

func (t *tuner) tune(body []byte) []byte {
	d := decoder{rest: body}
	for groups := d.count(); groups > 0 && !d.failed; groups-- {
		d.count()
		d.byte()
	}
	t.out = append(t.out[:0], body[:len(body)-len(d.rest)]...)
	t.code, t.stack, t.reach = t.code[:0], t.stack[:0], map[int32]int{}
	for len(d.rest) > 0 {
		start := d.rest
		in := d.instruction()
		if d.failed {
			return body
		}
		t.code = append(t.code, located{Instr: in, bytes: start[:len(start)-len(d.rest)]})
		t.follow(in)
	}
	if d.failed {
		return body
	}
	t.rewrite()
	return t.out
}

func (t *tuner) rewrite() {
	var open []located
	for i := 0; i < len(t.code); i++ {
		in := t.code[i]
		switch target := len(open) - 1 - int(in.Index); {
		case in.Op.Opens():
			open = append(open, in)
		case in.Op == End && len(open) > 0:
			open = open[:len(open)-1]
		case in.Op == BrIf && target >= 0 && open[target].bytes[1] == emptyBlock && t.code[i-1].Op != GlobalGet:
			t.branch(t.code[i-1].Op, int(in.Index), open[target].Op != Loop)
			continue
		case in.Op == I32Const && i+1 < len(t.code) && t.constant(in.Value, t.code[i+1].Op):
			i++
			continue
		}
		t.out.bytes(in.bytes...)
		if in.needs > 0 && t.reach[in.Index] > in.needs {
			t.out.counts(int(LocalGet), int(in.Index), int(I32Load8U), 0, t.reach[in.Index]-1, int(Drop))
		}
	}
}

// branch writes a br_if that takes no values along, after the instruction that gave its condition.
func (t *tuner) branch(condition Op, depth int, forward bool) {
	if !forward {
		t.out.counts(int(If), emptyBlock, int(Br), depth+1, int(End))
		return
	}
	if opposite, ok := condition.Opposite(); ok {
		t.out[len(t.out)-1] = byte(opposite)
	} else if condition == I32Eqz {
		t.out = t.out[:len(t.out)-1]
	} else if condition == I64Eqz {
		t.out = append(t.out[:len(t.out)-1], byte(I64Const), 0, byte(I64Ne))
	} else {
		t.out.counts(int(I32Eqz))
	}
	t.out.counts(int(If), emptyBlock, int(Else), int(Br), depth+1, int(End))
}

// follow notes the newest instruction's effect on the stack, and which local an access goes through.
func (t *tuner) follow(in Instr) {
	if in.Op <= CallIndirect {
		t.stack = t.stack[:0]
		return
	}
	growth, gives := in.Op.stackEffect()
	bottom := len(t.stack) + growth - gives
	if end := int(in.Value) + in.Op.accessSize(); (in.Op.IsLoad() || in.Op.IsStore()) && bottom >= 0 && t.stack[bottom] >= 0 && end <= abi.Margin {
		pointer := &t.code[t.stack[bottom]]
		pointer.needs, t.reach[pointer.Index] = end, max(t.reach[pointer.Index], end)
	}
	t.stack = t.stack[:max(bottom, 0)]
	if in.Op == LocalGet || in.Op == LocalTee {
		t.stack = append(t.stack, len(t.code)-1)
	} else if gives > 0 {
		t.stack = append(t.stack, -1)
	}
}

// constant writes what op makes of an integer, if that is a constant.
func (t *tuner) constant(n int64, op Op) bool {
	const vectorConst = 0x0C
	switch op {
	case I8x16Splat:
		t.out.bytes(vectorPrefix, vectorConst)
		t.out.bytes(bytes.Repeat([]byte{byte(n)}, 16)...)
	case F64ConvertI32S:
		t.out = binary.LittleEndian.AppendUint64(append(t.out, byte(F64Const)), math.Float64bits(float64(n)))
	default:
		return false
	}
	return true
}
