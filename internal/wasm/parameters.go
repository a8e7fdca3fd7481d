package wasm

import "slices"

// argument is what all the calls of a function pass for one parameter.
type argument struct {
	// pushes are the instructions that push it, each a constant or a local.get, unless computed is set.
	pushes   []*Instr
	computed bool
}

// constant gives the value that every call passes, if there is one.
func (a *argument) constant() (Instr, bool) {
	first := *a.pushes[0]
	return first, first.Op.IsConst() && !slices.ContainsFunc(a.pushes, func(in *Instr) bool { return *in != first })
}

// dropParameters removes each parameter that is never read or is always the same constant, from the functions
// whose calls are all known.
func (l *linker) dropParameters(p *Program) {
	arguments := map[*symbol][]argument{}
	for _, s := range p.functions {
		if !s.exported && !s.imported() && s.address == 0 {
			arguments[s] = make([]argument, s.function.Signature.paramCount())
		}
	}
	for _, s := range p.functions {
		l.findArguments(s.pruned, arguments)
	}
	dropped := map[*symbol][]Instr{}
	for _, s := range p.functions {
		if values := takeArguments(s.pruned, arguments[s]); values != nil {
			dropped[s] = values
		}
	}
	for s, values := range dropped {
		s.pruned = s.pruned.withoutParameters(values)
		s.function = s.pruned
	}
	for _, s := range p.functions {
		s.pruned.Code = slices.DeleteFunc(s.pruned.Code, func(in Instr) bool { return in.Op == Nop })
		if dropped[s] != nil {
			l.settle(s)
		}
	}
}

// findArguments notes what the calls in a function pass.
func (l *linker) findArguments(f *Func, arguments map[*symbol][]argument) {
	// stack has the instruction that pushed each value, or nil for a computed one.
	var stack []*Instr
	type scope struct{ height, results int }
	var scopes []scope
	for i := range f.Code {
		in := &f.Code[i]
		growth, gives := l.stackEffect(*in)
		bottom := len(stack) + growth - gives
		switch {
		case in.Op == Call:
			for n := range arguments[l.symbol(in.Symbol)] {
				a := &arguments[l.symbol(in.Symbol)][n]
				a.pushes, a.computed = append(a.pushes, stack[bottom+n]), a.computed || stack[bottom+n] == nil
			}
		case in.Op.Opens():
			scopes = append(scopes, scope{bottom, len(in.Symbol)})
		case in.Op == Else:
			bottom, gives = scopes[len(scopes)-1].height, 0
		case in.Op == End:
			bottom, gives, scopes = scopes[len(scopes)-1].height, scopes[len(scopes)-1].results, scopes[:len(scopes)-1]
		case in.Op == BrIf:
			// The branch may take values along.
			if len(scopes) > 0 {
				clear(stack[scopes[len(scopes)-1].height:])
			} else {
				clear(stack)
			}
		case in.Op == Br || in.Op == BrTable || in.Op == Return || in.Op == Unreachable || in.Op == Check || in.Op == Unwind:
			continue
		}
		if stack = stack[:bottom]; in.Op.IsConst() || in.Op == LocalGet {
			stack = append(stack, in)
		} else {
			stack = append(stack, make([]*Instr, gives)...)
		}
	}
}

// takeArguments removes from the calls of f what need not be passed. It gives, for each parameter, its constant, a Nop
// if it is never read, or a LocalGet if it stays. It gives nil if all stay.
func takeArguments(f *Func, arguments []argument) []Instr {
	read := make([]bool, len(f.Locals))
	for _, in := range f.Code {
		if in.Op == LocalGet {
			read[in.Index] = true
		}
	}
	values, changed := make([]Instr, len(arguments)), false
	for n, a := range arguments {
		if values[n].Op = LocalGet; a.computed {
			continue
		}
		if value, ok := a.constant(); !read[n] {
			values[n].Op = Nop
		} else if ok {
			values[n] = value
		} else {
			continue
		}
		for _, push := range a.pushes {
			*push = Instr{Op: Nop}
		}
		changed = true
	}
	if !changed {
		return nil
	}
	return values
}

// withoutParameters makes locals of the parameters that takeArguments has taken.
func (f *Func) withoutParameters(values []Instr) *Func {
	var kept, taken []int
	for n, value := range values {
		if value.Op == LocalGet {
			kept = append(kept, n)
		} else {
			taken = append(taken, n)
		}
	}
	out := *f
	out.Locals, out.Code = slices.Clone(f.Locals), nil
	places := make([]int32, len(values))
	for place, n := range slices.Concat(kept, taken) {
		places[n], out.Locals[place] = int32(place), f.Locals[n]
		if values[n].Op.IsConst() {
			out.Emit(values[n]).Set(Local(place))
		}
	}
	out.Signature = Sig(out.Locals[:len(kept)], f.Signature.Results()...)
	for _, in := range f.Code {
		if in.Op.usesLocal() && int(in.Index) < len(places) {
			in.Index = places[in.Index]
		}
		out.Emit(in)
	}
	return &out
}
