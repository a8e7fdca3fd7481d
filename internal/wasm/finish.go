package wasm

import (
	"cmp"
	"slices"
)

// finish gives a pruned function in plain Wasm: with branches for checks,
// depths for labels, and its locals renumbered.
func (l *linker) finish(pruned *Func) *Func {
	f := *pruned
	f.Code = l.lowerUnwinding(&f)
	f.dropZeroing()
	f.joinAssignments()
	l.keepOnStack(&f)
	f.renumberLocals()
	f.resolveLabels()
	return &f
}

// lowerUnwinding turns checks into branches. Those that leave a function with
// results go to the end of a block around its body, where zeros are returned.
func (l *linker) lowerUnwinding(f *Func) []Instr {
	results := f.Signature.results()
	var zeros []Instr
	for _, t := range f.Signature.Results() {
		zeros = append(zeros, Zero(t)...)
	}
	exit, exits := f.NewLabel(), false
	code := append(make([]Instr, 0, len(f.Code)+len(f.Code)/4+4), Instr{Op: Block, Index: int32(exit)})
	for i, in := range f.Code {
		leaves := Label(in.Index) == Caller
		switch {
		case in.Op == Unwind && leaves:
			code = append(append(code, zeros...), Instr{Op: Return})
		case in.Op == Unwind:
			code = append(code, Instr{Op: Br, Index: in.Index})
		case in.Op != Check:
			code = append(code, in)
		case leaves && (i+1 == len(f.Code) || f.Code[i+1].Op == Return):
			// The function returns either way.
		default:
			if leaves && (results == "" || l.calledSignature(f.Code[i-1]).results() == results) {
				in.Index = int32(Body)
			} else if leaves {
				in.Index, exits = int32(exit), true
			}
			code = append(code, Instr{Op: GlobalGet, Symbol: Pending}, Instr{Op: BrIf, Index: in.Index})
		}
	}
	if !exits {
		return code[1:]
	}
	return append(append(code, Instr{Op: Return}, Instr{Op: End}), zeros...)
}

// dropZeroing drops assignments of zero to locals that still have their initial zero.
func (f *Func) dropZeroing() {
	touched := make([]bool, len(f.Locals))
	code := f.Code[:0]
	// inLoop is how many constructs are open, from the outermost loop on.
	inLoop := 0
	for _, in := range f.Code {
		switch {
		case in.Op == Loop || in.Op.Opens() && inLoop > 0:
			inLoop++
		case in.Op == End && inLoop > 0:
			inLoop--
		case in.Op == LocalSet || in.Op == LocalTee:
			last := code[len(code)-1]
			isZero := last.Op.IsConst() && last == Instr{Op: last.Op}
			if isZero && inLoop == 0 && !touched[in.Index] && int(in.Index) >= f.Signature.paramCount() {
				if in.Op == LocalSet {
					code = code[:len(code)-1]
				}
				continue
			}
			touched[in.Index] = true
		}
		code = append(code, in)
	}
	f.Code = code
}

// shortIndices is how many indices take one byte.
const shortIndices = 128

// renumberLocals drops unused locals and groups the rest by type, with the
// most used among the short indices.
func (f *Func) renumberLocals() {
	uses := make([]int, len(f.Locals))
	for _, in := range f.Code {
		if in.Op.usesLocal() {
			uses[in.Index]++
		}
	}
	params := f.Signature.paramCount()
	var order []int
	for i := range f.Locals {
		if i < params || uses[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order[params:], func(a, b int) int { return uses[b] - uses[a] })
	short := max(min(len(order), shortIndices), params)
	for _, group := range [][]int{order[params:short], order[short:]} {
		slices.SortStableFunc(group, func(a, b int) int { return cmp.Compare(f.Locals[b], f.Locals[a]) })
	}
	renumbered, locals := make([]int32, len(f.Locals)), make([]Type, len(order))
	for i, old := range order {
		renumbered[old], locals[i] = int32(i), f.Locals[old]
	}
	f.Locals = locals
	for i, in := range f.Code {
		if in.Op.usesLocal() {
			f.Code[i].Index = renumbered[in.Index]
		}
	}
}

// resolveLabels replaces each label with its distance in constructs.
func (f *Func) resolveLabels() {
	depths := make([]int32, f.Labels+1)
	f.Tables = slices.Clone(f.Tables)
	depth := int32(0)
	for i, in := range f.Code {
		switch in.Op {
		case Block, Loop, If:
			depth++
			depths[in.Index] = depth
		case End:
			depth--
		case Br, BrIf:
			f.Code[i].Index = depth - depths[in.Index]
		case BrTable:
			table := slices.Clone(f.Tables[in.Value])
			for j, label := range table {
				table[j] = Label(depth - depths[label])
			}
			f.Tables[in.Value] = table
		}
	}
}
