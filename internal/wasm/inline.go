package wasm

import "slices"

// maxRounds bounds how often a function is pruned again for what the last pruning left.
const maxRounds = 4

// expand inlines the calls in a function, after those in its callees.
func (l *linker) expand(s *symbol) {
	if s.expanded {
		return
	}
	s.expanded = true
	// While it is being expanded, a function cannot be inlined: that ends recursion.
	from := s.pruned
	s.pruned = nil
	f := *from
	f.Code, f.Locals, f.Tables = make([]Instr, 0, len(from.Code)), slices.Clone(f.Locals), slices.Clone(f.Tables)
	changed := false
	for i := 0; i < len(from.Code); i++ {
		callee := l.inlinable(from.Code[i], s)
		checked := i+1 < len(from.Code) && from.Code[i+1].Op == Check
		if callee == nil || callee.unwinds.holds && !checked {
			f.Emit(from.Code[i])
			continue
		}
		onUnwind := Caller
		if checked {
			i++
			onUnwind = Label(from.Code[i].Index)
		}
		f.inline(callee.pruned, onUnwind)
		changed = true
	}
	if s.pruned = &f; changed || s.loose {
		l.settle(s)
	}
}

// settle prunes a function until that no longer shortens it.
func (l *linker) settle(s *symbol) {
	for round, again := 0, true; again && round < maxRounds; round++ {
		s.pruned = l.pruner.prune(s, s.pruned)
		again = l.pruner.again
	}
}

// inlinable gives the expanded callee of a call that should be inlined, or nil.
func (l *linker) inlinable(in Instr, caller *symbol) *symbol {
	if in.Op != Call {
		return nil
	}
	callee := l.symbol(in.Symbol)
	if callee.function.Inlining == InlineNever {
		return nil
	}
	if l.expand(callee); callee.pruned == nil {
		return nil
	}
	// Pruning may have left a function no larger than a call of it.
	trivial := len(callee.pruned.Code) <= callee.function.Signature.paramCount()+1
	once := callee.uses == 1 && (caller.uses == 1 || caller.function.Inlining != InlineAlways)
	if once || trivial || callee.function.Inlining == InlineAlways {
		return callee
	}
	return nil
}

// inline appends the code of callee, whose arguments are on the stack.
func (f *Func) inline(callee *Func, onUnwind Label) {
	firstLocal, firstLabel := int32(len(f.Locals)), f.Labels+1
	f.Locals = append(f.Locals, callee.Locals...)
	f.Labels += callee.Labels + 1
	arguments := f.bindArguments(callee, firstLocal)
	f.Emit(Instr{Op: Block, Index: int32(firstLabel), Symbol: callee.Signature.results()})
	for _, in := range callee.Code {
		switch {
		case in.Op == LocalGet && int(in.Index) < len(arguments):
			in = arguments[in.Index]
		case in.Op.usesLocal():
			in.Index += firstLocal
		case in.Op == Return:
			in = Instr{Op: Br, Index: int32(firstLabel)}
		case in.Op.usesLabel() && Label(in.Index) == Caller:
			in.Index = int32(onUnwind)
		case in.Op.usesLabel():
			in.Index += int32(firstLabel)
		case in.Op == BrTable:
			table := slices.Clone(callee.Tables[in.Value])
			for i := range table {
				table[i] += firstLabel
			}
			in.Value = int64(len(f.Tables))
			f.Tables = append(f.Tables, table)
		}
		f.Emit(in)
	}
	f.End()
}

// bindArguments takes the arguments off the stack, and gives the instruction
// that reads each. Trailing locals and constants are read where they are used.
func (f *Func) bindArguments(callee *Func, firstLocal int32) []Instr {
	arguments := make([]Instr, callee.Signature.paramCount())
	assigned := make([]bool, len(callee.Locals))
	for _, in := range callee.Code {
		if in.Op == LocalSet || in.Op == LocalTee {
			assigned[in.Index] = true
		}
	}
	var copies []Instr
	for i := len(arguments) - 1; i >= 0; i-- {
		local := firstLocal + int32(i)
		arguments[i] = Instr{Op: LocalGet, Index: local}
		last := f.Code[len(f.Code)-1]
		if last.Op != LocalGet && last.Op != I32Const && last.Op != I64Const {
			f.Set(Local(local))
			continue
		}
		f.Code = f.Code[:len(f.Code)-1]
		if assigned[i] {
			copies = append(copies, last, Instr{Op: LocalSet, Index: local})
		} else {
			arguments[i] = last
		}
	}
	f.Code = append(f.Code, copies...)
	return arguments
}
