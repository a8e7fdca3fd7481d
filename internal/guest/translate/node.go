package translate

import (
	"slices"

	"pulse/internal/wasm"
)

// node is an instruction with its operands: an expression, or a statement.
// Expressions are shared, and never change once built.
type node struct {
	wasm.Instr
	args []*node
	// check follows a call that may unwind.
	check *wasm.Instr
	// results are the locals that take the values of a call with several.
	results []wasm.Local
	// wrapsByte marks the mask after arithmetic on bytes.
	wrapsByte bool
}

func leaf(in wasm.Instr) *node { return &node{Instr: in} }

func number(t wasm.Type, value int64) *node { return leaf(wasm.Number(t, value)) }

func word(value int64) *node { return number(wasm.I32, value) }

func addressOf(symbol string) *node { return leaf(wasm.Instr{Op: wasm.I32Const, Symbol: symbol}) }

func get(l wasm.Local) *node { return leaf(wasm.Instr{Op: wasm.LocalGet, Index: int32(l)}) }

func set(l wasm.Local, value *node) *node {
	return &node{Instr: wasm.Instr{Op: wasm.LocalSet, Index: int32(l)}, args: []*node{value}}
}

func labelled(op wasm.Op, label wasm.Label, args ...*node) *node {
	return &node{Instr: wasm.Instr{Op: op, Index: int32(label)}, args: args}
}

func zero(t wasm.Type) *node {
	var n *node
	for _, in := range wasm.Zero(t) {
		if n == nil {
			n = leaf(in)
		} else {
			n = &node{Instr: in, args: []*node{n}}
		}
	}
	return n
}

// apply builds an instruction that has no immediate, folded.
func apply(op wasm.Op, args ...*node) *node {
	return fold(&node{Instr: wasm.Instr{Op: op}, args: args})
}

func not(condition *node) *node { return apply(wasm.I32Eqz, condition) }

func (n *node) local() wasm.Local { return wasm.Local(n.Index) }

func (n *node) label() wasm.Label { return wasm.Label(n.Index) }

func (n *node) is(value int64) bool { return n.IsNumber() && n.Value == value }

func (n *node) reads(l wasm.Local) bool { return n.Op == wasm.LocalGet && n.local() == l }

// withArgs gives the node over other operands, folded.
func (n *node) withArgs(args []*node) *node {
	changed := *n
	changed.args = args
	return fold(&changed)
}

// walk visits the nodes of a tree in the order in which they run.
func (n *node) walk(visit func(*node)) {
	for _, arg := range n.args {
		arg.walk(visit)
	}
	visit(n)
}

// replace gives the tree with the reads of a local replaced, in the order in
// which they run. If with gives nil, that read stays.
func (n *node) replace(l wasm.Local, with func() *node) *node {
	if n.reads(l) {
		if value := with(); value != nil {
			return value
		}
	}
	args := slices.Clone(n.args)
	for i, arg := range args {
		args[i] = arg.replace(l, with)
	}
	if slices.Equal(args, n.args) {
		return n
	}
	return n.withArgs(args)
}

// effects is what running some nodes does. Globals count as memory.
type effects struct {
	loads, stores bool
	// leaves means a branch, after which the function may go on elsewhere.
	leaves     bool
	gets, sets []wasm.Local
}

// note adds the effects of one instruction.
func (e *effects) note(n *node) {
	switch op := n.Op; {
	case op == wasm.LocalGet:
		e.gets = append(e.gets, n.local())
	case op == wasm.LocalSet || op == wasm.LocalTee:
		e.sets = append(e.sets, n.local())
	case op.IsLoad() || op == wasm.GlobalGet || op == wasm.MemorySize,
		// A division may trap, as a load may.
		op.Narrow() >= wasm.I32DivS && op.Narrow() <= wasm.I32RemU:
		e.loads = true
	case op.IsStore(), op == wasm.GlobalSet, op == wasm.MemoryGrow, op == wasm.MemoryCopy, op == wasm.MemoryFill,
		op == wasm.Call, op == wasm.CallIndirect:
		e.loads, e.stores = true, true
		e.leaves = e.leaves || n.check != nil && wasm.Label(n.check.Index) != wasm.Caller
		e.sets = append(e.sets, n.results...)
	case op <= wasm.Return || op == wasm.Unwind:
		e.leaves = true
	}
}

func (n *node) effects() *effects {
	var e effects
	n.walk(e.note)
	return &e
}

// pure reports whether the code may be dropped or delayed.
func (e *effects) pure() bool { return !e.stores && !e.leaves && len(e.sets) == 0 }

// speculable reports whether an expression may run where the source would have skipped it.
func (n *node) speculable() bool {
	guard := false
	n.walk(func(n *node) { guard = guard || n.Op == wasm.Linked })
	e := n.effects()
	return e.pure() && !e.loads && !guard
}

// commutes reports whether two pieces of code may swap places.
func (e *effects) commutes(other *effects) bool { return !e.disturbs(other) && !other.disturbs(e) }

func (e *effects) disturbs(other *effects) bool {
	return e.stores && other.loads || e.leaves && !other.pure() ||
		slices.ContainsFunc(e.sets, other.touches)
}

func (e *effects) touches(l wasm.Local) bool {
	return slices.Contains(e.gets, l) || slices.Contains(e.sets, l)
}
