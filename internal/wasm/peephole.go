package wasm

// localState is what the pruner knows of a local.
type localState struct {
	// reads counts the reads that may stay, and sets the assignments still to come.
	reads, sets int
	// value reads the same as the local, unless its Op is Unreachable.
	value Instr
}

func (p *pruner) countLocals() {
	p.again, p.known = false, p.known[:0]
	p.locals = append(p.locals[:0], make([]localState, len(p.from.Locals))...)
	for _, in := range p.from.Code {
		if in.Op == LocalGet {
			p.locals[in.Index].reads++
		} else if in.Op.usesLocal() {
			p.locals[in.Index].sets++
		}
	}
	for i := p.from.Signature.paramCount(); i < len(p.locals); i++ {
		if t := p.from.Locals[i]; p.locals[i].sets == 0 && t != V128 {
			p.locals[i].value = Zero(t)[0]
		}
	}
}

// skipLocal accounts for an instruction on a local that is left out.
func (p *pruner) skipLocal(in Instr) {
	l := &p.locals[in.Index]
	if in.Op == LocalGet {
		l.reads--
	} else {
		l.sets--
	}
	p.again = p.again || l.reads == 0 || l.sets == 0
}

// forget keeps only the first count known values, where control flow joins.
func (p *pruner) forget(count int) {
	for _, index := range p.known[count:] {
		p.locals[index].value = Instr{}
	}
	p.known = p.known[:count]
}

// set notes the value of a local's last assignment, if that is a constant or
// a local that is not assigned again either.
func (p *pruner) set(in Instr) {
	l, last := &p.locals[in.Index], p.last(0)
	l.sets--
	if last.Op == LocalTee {
		last.Op = LocalGet
	}
	short := last.Op == I32Const || last.Op.IsConst() && (l.reads == 1 || last.Value == int64(int16(last.Value)))
	if l.sets == 0 && (short || last.Op == LocalGet && last.Index != in.Index && p.locals[last.Index].sets == 0) {
		l.value = last
		p.known = append(p.known, in.Index)
		if last.Op == LocalGet {
			// Later reads of this local become reads of that one.
			p.locals[last.Index].reads += l.reads
		}
	}
	p.push(in)
}

func (p *pruner) get(in Instr) {
	if l := &p.locals[in.Index]; l.value.Op != Unreachable {
		p.skipLocal(in)
		in = l.value
	}
	p.push(in)
}

// push appends an instruction that goes on to the next, merged with those before it where possible.
func (p *pruner) push(in Instr) {
	last := p.last(0)
	if last.Op.IsConst() && p.fold(in.Op) {
		return
	}
	opposite, hasOpposite := last.Op.Opposite()
	switch {
	case in.Op == Drop:
		p.drop()
	case in.Op == LocalTee && p.locals[in.Index].reads == 0:
	case in.Op == LocalSet && p.locals[in.Index].reads == 0:
		p.drop()
	case in.Op == LocalGet && last.Op == LocalSet && last.Index == in.Index:
		p.pop()
		p.locals[in.Index].reads--
		p.push(Instr{Op: LocalTee, Index: in.Index})
	case in.Op == I32WrapI64 && last.Op == I64ExtendI32U, in.Op == F64ReinterpretI64 && last.Op == I64ReinterpretF64:
		p.pop()
	case in.Op == I32Eqz && hasOpposite:
		p.out[len(p.out)-1].Op = opposite
	default:
		p.out = append(p.out, in)
	}
}

// fold applies op to the constants at the end of the code, if it can.
func (p *pruner) fold(op Op) bool {
	last := p.last(0)
	folded, ok := FoldUnary(op, last)
	if !ok {
		if folded, ok = FoldBinary(op, p.last(1), last); ok {
			p.pop()
		}
	}
	switch narrow := op.Narrow(); {
	case ok:
		p.out[len(p.out)-1] = folded
	case last.IsNumber() && last.Value == 0 && (narrow == I32Add || narrow == I32Sub || narrow == I32Or):
		p.pop()
	default:
		return false
	}
	return true
}

// drop discards the top of the stack, and the code that only computes it.
func (p *pruner) drop() {
	switch last := p.last(0); {
	case last.Op == LocalTee:
		p.out[len(p.out)-1].Op = LocalSet
	case last.Op == LocalGet:
		p.skipLocal(p.pop())
	case last.Op == GlobalGet, last.Op.IsLoad(), last.Op >= I32Const && last.Op < MemoryCopy:
		p.pop()
		for range 1 - opTable[last.Op].growth {
			p.drop()
		}
	default:
		p.out = append(p.out, Instr{Op: Drop})
	}
}
