package wasm

import "slices"

// parked is an assignment whose value could have waited on the stack, at that height, until now.
type parked struct{ at, height int }

// scope is an open block, loop or if.
type scope struct {
	// height is that of the stack inside it, and parked how many assignments came before it.
	height, parked int
	results        int
}

// keepOnStack leaves a value on the stack, where it would be put in a local and read back when the stack is as it was.
func (l *linker) keepOnStack(f *Func) {
	reads, lastSet := make([]int, len(f.Locals)), make([]int, len(f.Locals))
	for _, in := range f.Code {
		if in.Op == LocalGet {
			reads[in.Index]++
		}
	}
	// carried is how many values a branch to each label takes along.
	carried := make([]int, f.Labels+1)
	carried[Body] = len(f.Signature.results())
	var waiting []parked
	scopes, height := []scope{{}}, 0
	for i, in := range f.Code {
		inner := scopes[len(scopes)-1]
		growth, gives := l.stackEffect(in)
		untouched := height + growth - gives
		switch in.Op {
		case BrIf:
			untouched -= carried[in.Index]
		case Br, BrTable, Return, Unreachable, Else, End:
			waiting = waiting[:inner.parked]
		}
		for len(waiting) > inner.parked && waiting[len(waiting)-1].height > untouched {
			waiting = waiting[:len(waiting)-1]
		}
		switch in.Op {
		case LocalGet:
			n, found := slices.BinarySearchFunc(waiting[inner.parked:], lastSet[in.Index], func(p parked, at int) int { return p.at - at })
			if n += inner.parked; found && (waiting[n].height == height || waiting[n].height == height-1 && swapOperands(f.Code[i+1:])) {
				f.Code[i], f.Code[waiting[n].at].Op = Instr{Op: Nop}, LocalTee
				if reads[in.Index]--; reads[in.Index] == 0 {
					f.Code[waiting[n].at] = Instr{Op: Nop}
				}
				// Those parked after it would be in its way.
				waiting = waiting[:n]
			}
		case LocalSet:
			lastSet[in.Index], waiting = i, append(waiting, parked{i, height - 1})
		case LocalTee:
			lastSet[in.Index] = i
		case Block, If:
			carried[in.Index] = len(in.Symbol)
			fallthrough
		case Loop:
			scopes = append(scopes, scope{height + growth, len(waiting), len(in.Symbol)})
		case Else:
			height = inner.height
		case End:
			height, scopes = inner.height+inner.results, scopes[:len(scopes)-1]
		}
		height += growth
	}
	f.Code = slices.DeleteFunc(f.Code, func(in Instr) bool { return in.Op == Nop })
}

// swapOperands makes the first operation of code take its two operands in the other order, if it can.
func swapOperands(code []Instr) bool {
	if len(code) == 0 {
		return false
	}
	narrow := code[0].Op.Narrow()
	if narrow >= I32LtS && narrow <= I32GeU {
		// The order is lt, gt, le, ge, each signed and then unsigned.
		code[0].Op += I32LtS + ((narrow - I32LtS) ^ 2) - narrow
		return true
	}
	return slices.Contains([]Op{I32Add, I32Mul, I32And, I32Or, I32Xor, I32Eq, I32Ne}, narrow)
}

// stackEffect gives how many values an instruction adds to the stack, and at most how many it pushes.
func (l *linker) stackEffect(in Instr) (growth, gives int) {
	if in.Op != Call && in.Op != CallIndirect {
		return in.Op.stackEffect()
	}
	signature := l.calledSignature(in)
	gives = len(signature.results())
	return opTable[in.Op].growth + gives - signature.paramCount(), gives
}

// joinAssignments makes an if whose two branches end by setting the same local give that value instead.
func (f *Func) joinAssignments() {
	// An open construct, with the index of its else. A branch to its label would bring no value.
	type construct struct{ start, middle int }
	var open []construct
	targeted := make([]bool, f.Labels+1)
	code := f.Code[:0]
	for _, in := range f.Code {
		code = append(code, in)
		last := len(code) - 1
		switch in.Op {
		case Block, Loop, If:
			open = append(open, construct{start: last})
		case Br, BrIf:
			targeted[in.Index] = true
		case BrTable:
			for _, label := range f.Tables[in.Value] {
				targeted[label] = true
			}
		case Else:
			open[len(open)-1].middle = last
		case End:
			c, set := open[len(open)-1], code[last-1]
			open = open[:len(open)-1]
			if start := &code[c.start]; c.middle > 0 && set.Op == LocalSet && code[c.middle-1] == set && start.Symbol == "" && !targeted[start.Index] {
				start.Symbol = string([]byte{byte(f.Locals[set.Index])})
				code[c.middle-1], code[last-1], code[last] = Instr{Op: Nop}, in, set
			}
		}
	}
	f.Code = slices.DeleteFunc(code, func(in Instr) bool { return in.Op == Nop })
}
