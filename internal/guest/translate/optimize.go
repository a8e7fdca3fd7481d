package translate

import (
	"slices"

	"pulse/internal/wasm"
)

// optimize simplifies the function's statements until nothing changes.
func (f *function) optimize() {
	for f.propagate() || f.restructure() {
	}
}

// propagate drops assignments that nothing reads, and moves the value of a
// local that is assigned once to where it is read.
func (f *function) propagate() (changed bool) {
	sets, gets := make([]int, len(f.out.Locals)), make([]int, len(f.out.Locals))
	for i := range f.out.Signature.Params() {
		sets[i]++
	}
	var all effects
	for _, s := range f.code {
		s.walk(all.note)
	}
	for _, l := range all.sets {
		sets[l]++
	}
	for _, l := range all.gets {
		gets[l]++
	}
	// The counts may come to be too high, which is safe, but never too low.
	for i := len(f.code) - 1; i >= 0; i-- {
		s := f.code[i]
		if s.Op != wasm.LocalSet {
			continue
		}
		l, value := s.local(), s.args[0]
		switch {
		case gets[l] == 0 && !value.effects().pure():
			f.code[i], changed = apply(wasm.Drop, value), true
			continue
		case gets[l] == 0 || value.reads(l):
		case sets[l] == 1 && (gets[l] == 1 || isCheap(value)) && f.forward(i, gets[l]):
			if value.Op == wasm.LocalGet {
				gets[value.local()] += gets[l] - 1
			}
		case value.Op == wasm.LocalGet && gets[value.local()] == 1 && sets[value.local()] == 1 && f.retarget(i):
		default:
			continue
		}
		f.code, changed = slices.Delete(f.code, i, i+1), true
	}
	return changed
}

// isCheap reports whether repeating an expression costs about what reading a local does.
func isCheap(n *node) bool {
	return n.Op == wasm.LocalGet || n.Op == wasm.I32Const || n.Op == wasm.Linked ||
		n.Op == wasm.I64Const && n.Value == int64(int32(n.Value))
}

// forward replaces all reads of the local that statement i assigns, if they
// follow within its block and the value may be computed there instead.
func (f *function) forward(i, reads int) bool {
	l, value := f.code[i].local(), f.code[i].args[0]
	moved := value.effects()
	var crossed effects
	blocked := false
	last := i
	for depth := 0; reads > 0; {
		if last++; last == len(f.code) {
			return false
		}
		s := f.code[last]
		switch {
		case depth == 0 && (s.Op == wasm.End || s.Op == wasm.Else), s.Op == wasm.Loop && !isCheap(value):
			return false
		case s.Op == wasm.End:
			depth--
		case s.Op.Opens():
			depth++
		}
		if s.Op == wasm.Loop {
			for _, repeated := range f.code[last:f.closer(last)] {
				repeated.walk(crossed.note)
			}
		}
		s.walk(func(n *node) {
			if n.reads(l) {
				reads--
				blocked = blocked || !moved.commutes(&crossed)
			}
			crossed.note(n)
		})
		if blocked {
			return false
		}
	}
	for j := i + 1; j <= last; j++ {
		f.code[j] = f.code[j].replace(l, func() *node { return value })
	}
	return true
}

// retarget has the statement that computes a temporary assign the local that
// statement i copies it to.
func (f *function) retarget(i int) bool {
	to, from := f.code[i].local(), f.code[i].args[0].local()
	for j := i - 1; j >= 0; j-- {
		s := f.code[j]
		if k := slices.Index(s.results, from); k >= 0 && !slices.Contains(s.results, to) {
			s.results[k] = to
			return true
		}
		if s.Op == wasm.LocalSet && s.local() == from {
			f.code[j] = set(to, s.args[0])
			return true
		}
		if e := s.effects(); e.leaves || e.touches(to) {
			return false
		}
	}
	return false
}

// useTees moves each assignment into the next statement, if that reads the
// local. It comes last, since propagate knows only assignments that are statements.
func (f *function) useTees() {
	for i := len(f.code) - 2; i >= 0; i-- {
		s := f.code[i]
		if s.Op != wasm.LocalSet {
			continue
		}
		var before effects
		found := false
		f.code[i+1].walk(func(n *node) {
			if found = found || n.reads(s.local()); !found {
				before.note(n)
			}
		})
		if !found || !s.effects().commutes(&before) {
			continue
		}
		tee := &node{Instr: wasm.Instr{Op: wasm.LocalTee, Index: s.Index}, args: s.args}
		f.code[i+1] = f.code[i+1].replace(s.local(), func() (first *node) {
			first, tee = tee, nil
			return first
		})
		f.code = slices.Delete(f.code, i, i+1)
	}
}

// flatten writes the statements out as instructions.
func (f *function) flatten() {
	for _, s := range f.code {
		s.walk(func(n *node) {
			f.out.Emit(n.Instr)
			if n.check != nil {
				f.out.Emit(*n.check)
			}
			for _, l := range slices.Backward(n.results) {
				f.out.Set(l)
			}
		})
	}
}
