package translate

import (
	"slices"

	"pulse/internal/wasm"
)

// restructure rewrites control flow, which is generated as blocks and
// branches, into shorter forms: if, else and select.
func (f *function) restructure() (changed bool) {
	for i := len(f.code) - 1; i >= 0; i-- {
		for i < len(f.code) && f.rewrite(i) {
			changed = true
		}
	}
	return changed
}

func (f *function) rewrite(i int) bool {
	switch s := f.code[i]; s.Op {
	case wasm.BrIf:
		if s.args[0].is(0) {
			return f.splice(i, i+1)
		}
		return s.args[0].IsNumber() && f.splice(i, i+1, labelled(wasm.Br, s.label()))
	case wasm.Br, wasm.Return, wasm.Unwind, wasm.Unreachable:
		if end := f.closer(i); end > i+1 {
			return f.splice(i+1, end)
		}
		return s.Op == wasm.Br && f.fallsTo(i+1, s.label()) && f.splice(i, i+1)
	case wasm.Block:
		return f.rewriteBlock(i)
	case wasm.If:
		return f.rewriteIf(i)
	}
	return false
}

func (f *function) splice(from, to int, with ...*node) bool {
	f.code = slices.Replace(f.code, from, to, with...)
	return true
}

// closer gives the index of the first End or Else after i that closes nothing
// opened after i, or else the length of the code.
func (f *function) closer(i int) int {
	depth := 0
	for i++; i < len(f.code); i++ {
		switch op := f.code[i].Op; {
		case op.Opens():
			depth++
		case depth == 0 && (op == wasm.End || op == wasm.Else):
			return i
		case op == wasm.End:
			depth--
		}
	}
	return i
}

// fallsTo reports whether going on at i is the same as branching to a label.
// An End has the label of its construct, unless that is a loop.
func (f *function) fallsTo(i int, label wasm.Label) bool {
	for ; i < len(f.code) && f.code[i].Op == wasm.End; i++ {
		if f.code[i].label() == label {
			return true
		}
	}
	return false
}

// firstBranch gives the index of the first statement from i to end that may branch to a label, or end.
func (f *function) firstBranch(i, end int, label wasm.Label) int {
	for found := false; i < end; i++ {
		f.code[i].walk(func(n *node) {
			switch {
			case n.check != nil:
				found = found || wasm.Label(n.check.Index) == label
			case n.Op == wasm.Br || n.Op == wasm.BrIf || n.Op == wasm.Unwind:
				found = found || n.label() == label
			case n.Op == wasm.BrTable:
				found = found || slices.Contains(f.out.Tables[n.Value], label)
			}
		})
		if found {
			break
		}
	}
	return i
}

// rewriteBlock drops a block that nothing leaves early, and makes a
// conditional of one that a br_if of its own leaves first.
func (f *function) rewriteBlock(i int) bool {
	label, end := f.code[i].label(), f.closer(i)
	first := f.firstBranch(i, end, label)
	if first == end {
		return f.splice(end, end+1) && f.splice(i, i+1)
	}
	if f.code[first].Op != wasm.BrIf || f.closer(first) != end {
		return false
	}
	f.code[first] = fold(labelled(wasm.If, label, not(f.code[first].args[0])))
	return f.splice(i, i+1)
}

func (f *function) rewriteIf(i int) bool {
	s, end := f.code[i], f.closer(i)
	test, last := s.args[0], f.code[end-1]
	if f.code[end].Op == wasm.Else {
		return end == i+2 && f.closer(end) == end+2 && f.makeSelect(i)
	}
	switch {
	case test.is(0):
		return f.splice(i, end+1)
	case test.IsNumber():
		return f.splice(i, i+1, labelled(wasm.Block, s.label()))
	case f.firstBranch(i, end, s.label()) < end:
		return false
	case end == i+2 && (last.Op == wasm.Br || last.Op == wasm.Return && len(last.args) == 0):
		return f.splice(i, end+1, fold(labelled(wasm.BrIf, last.label(), test)))
	case end == i+2 && last.Op == wasm.LocalSet && isCheap(last.args[0]) && f.followsCheapSet(i, last.local()):
		chosen := apply(wasm.Select, last.args[0], f.code[i-1].args[0], test)
		return f.splice(i-1, end+1, set(last.local(), chosen))
	case last.Op == wasm.Br && f.fallsTo(f.closer(end), last.label()):
		outer := f.closer(end)
		return f.splice(outer, outer, f.code[end]) && f.splice(end-1, end+1, labelled(wasm.Else, 0))
	}
	return false
}

// followsCheapSet reports whether the conditional at i, which assigns l, comes
// after an assignment of a default to l, and the two can be one select.
func (f *function) followsCheapSet(i int, l wasm.Local) bool {
	if i == 0 || f.code[i-1].Op != wasm.LocalSet || f.code[i-1].local() != l || !isCheap(f.code[i-1].args[0]) {
		return false
	}
	test := f.code[i].args[0]
	return !isGuard(test) && !test.effects().leaves && !test.effects().touches(l) && f.code[i+1].args[0].Op == wasm.I32Const && f.code[i+1].args[0].IsNumber()
}

// isGuard reports whether the linker may decide a condition, which it can use only in a branch.
func isGuard(test *node) bool {
	if test.Op == wasm.I32Eqz {
		test = test.args[0]
	}
	return test.Op == wasm.Linked || test.Op == wasm.GlobalGet
}

// makeSelect merges two arms that each assign something cheap to the same local.
func (f *function) makeSelect(i int) bool {
	test, first, second := f.code[i].args[0], f.code[i+1], f.code[i+3]
	if first.Op != wasm.LocalSet || second.Instr != first.Instr || isGuard(test) {
		return false
	}
	a, b := first.args[0], second.args[0]
	return isCheap(a) && isCheap(b) && f.splice(i, i+5, set(first.local(), apply(wasm.Select, a, b, test)))
}
