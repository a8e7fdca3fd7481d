package wasm

import "slices"

// pruner copies the code of a function that can run, given the facts so far.
// It reaches the symbols in that code, and tidies what pruning leaves behind.
type pruner struct {
	*linker
	owner *symbol
	from  *Func
	out   []Instr
	open  []construct
	// depths has the place in open of each label, plus one.
	depths []int
	locals []localState
	// known lists the locals whose value is known, in the order of their assignments.
	known  []int32
	alive  bool
	height int
	// again says that pruning the result would shorten it further.
	again bool
}

// construct is a block, loop or conditional whose End is still to come.
type construct struct {
	op    Op
	label Label
	// start is its place in out.
	start           int
	height, results int
	branches        int
	// known is how many locals were known at its start.
	known int
	// skipElse marks a conditional that is known to take its first arm.
	skipElse bool
	// bypassed says that control can reach the End other than through the current arm.
	bypassed bool
}

// exactStack is the Value of a Br or Return that leaves only its target's
// results on the stack, so that falling through would do the same.
const exactStack = 1

func (p *pruner) prune(owner *symbol, f *Func) *Func {
	p.owner, p.from, p.out, p.alive, p.height = owner, f, p.out[:0], true, 0
	p.open = append(p.open[:0], construct{op: Block, results: len(f.Signature.results())})
	p.depths = append(p.depths[:0], make([]int, f.Labels+1)...)
	p.depths[Body] = 1
	p.countLocals()
	skipped := 0
	for _, in := range f.Code {
		switch {
		case p.alive || skipped == 0 && (in.Op == End || in.Op == Else):
			p.instruction(in)
		case in.Op.Opens():
			skipped++
		case in.Op == End:
			skipped--
		case in.Op.usesLocal():
			p.skipLocal(in)
		}
	}
	if len(p.open) != 1 || skipped != 0 {
		p.failf("%s leaves a block open", f.Name)
	}
	if last := p.last(0); last.Op == Return && last.Value == exactStack {
		p.pop()
	}
	pruned := *f
	pruned.Code = slices.Clone(slices.DeleteFunc(p.out, func(in Instr) bool { return in.Op == Nop }))
	return &pruned
}

// last gives the instruction that is back places before the newest.
func (p *pruner) last(back int) Instr {
	if back >= len(p.out) {
		return Instr{Op: Nop}
	}
	return p.out[len(p.out)-1-back]
}

func (p *pruner) pop() Instr {
	in := p.last(0)
	p.out = p.out[:len(p.out)-1]
	return in
}

func (p *pruner) instruction(in Instr) {
	p.height += opTable[in.Op].growth
	switch in.Op {
	case Block, Loop, If:
		p.begin(in)
	case Else, End:
		if len(p.open) == 1 {
			p.failf("%s has an %v outside any block", p.from.Name, in.Op)
		} else if in.Op == Else {
			p.secondArm()
		} else {
			p.end()
		}
	case Br, BrIf, BrTable, Return, Unwind, Unreachable:
		p.branch(in)
	case Check, CheckIndirect:
		p.check(in)
	case Call, CallIndirect:
		p.call(in)
	case GlobalGet, GlobalSet:
		p.global(in)
	case Linked:
		s := p.symbol(in.Symbol)
		if s.function != nil && s.function.Inlining == InlineAlways {
			p.failf("%s asks whether %s is linked, but its callers may have inlined it", p.from.Name, s.name)
		}
		p.push(Truth(p.ask(&s.reached, p.owner)))
	case LocalGet:
		p.get(in)
	case LocalSet, LocalTee:
		p.set(in)
	default:
		if in.takesAddress() {
			p.reachAddress(in.Symbol, p.from.Name)
		}
		p.push(in)
	}
}

func (p *pruner) begin(in Instr) {
	c := construct{label: Label(in.Index), height: p.height, results: len(in.Symbol), known: len(p.known)}
	if in.Op == If && p.last(0).IsNumber() {
		in.Op = Block
		c.skipElse = p.pop().Value != 0
		p.alive = c.skipElse
		// An arm that is skipped still leads on, to the Else or to the End.
		c.bypassed = !p.alive
	} else {
		c.bypassed = in.Op == If
	}
	c.op, c.start = in.Op, len(p.out)
	p.out = append(p.out, in)
	p.open = append(p.open, c)
	p.depths[c.label] = len(p.open)
}

func (p *pruner) secondArm() {
	c := &p.open[len(p.open)-1]
	if c.skipElse {
		c.bypassed, p.alive = p.alive, false
		return
	}
	if c.op == If {
		p.forget(c.known)
		p.fallThrough(c)
		p.out = append(p.out, Instr{Op: Else})
	}
	c.bypassed, p.alive, p.height = p.alive, true, c.height
}

// fallThrough drops a branch to the End that comes next anyway.
func (p *pruner) fallThrough(c *construct) {
	if last := p.last(0); last.Op == Br && Label(last.Index) == c.label && last.Value == exactStack && c.op != Loop {
		p.pop()
		c.branches--
		p.alive = true
	}
}

func (p *pruner) end() {
	c := p.open[len(p.open)-1]
	p.open, p.depths[c.label] = p.open[:len(p.open)-1], 0
	p.fallThrough(&c)
	p.alive = p.alive || c.bypassed || c.branches > 0 && c.op != Loop
	p.height = c.height + c.results
	if p.last(0).Op == Else {
		p.pop()
	}
	if c.op == If || c.branches > 0 {
		p.forget(c.known)
	}
	switch {
	case c.start == len(p.out)-1:
		if p.pop(); c.op == If {
			p.push(Instr{Op: Drop})
		}
	case c.op != If && c.branches == 0:
		p.out[c.start].Op, p.again = Nop, true
	case p.alive:
		p.out = append(p.out, Instr{Op: End})
	default:
		p.out = append(p.out, Instr{Op: End}, Instr{Op: Unreachable})
	}
}

// target counts a branch to a label, and reports whether the stack is exact for it.
func (p *pruner) target(label Label) bool {
	if label == Caller {
		p.establish(&p.owner.unwinds)
		return false
	}
	if p.depths[label] == 0 {
		p.failf("%s branches to a label outside its block", p.from.Name)
		return false
	}
	c := &p.open[p.depths[label]-1]
	c.branches++
	return p.height == c.height+c.results
}

func (p *pruner) branch(in Instr) {
	if in.Op == BrIf && p.last(0).IsNumber() {
		if p.pop().Value == 0 {
			return
		}
		in.Op = Br
	}
	switch in.Op {
	case BrTable:
		for _, label := range p.from.Tables[in.Value] {
			p.target(label)
		}
	case Br, Return:
		in.Value = int64(rank(p.target(Label(in.Index))) * exactStack)
		if Label(in.Index) == Body {
			in.Op = Return
		}
	case BrIf, Unwind:
		p.target(Label(in.Index))
	}
	p.out = append(p.out, in)
	p.alive = in.Op == BrIf
}

// check keeps a check that can fire, as a Check without a symbol.
func (p *pruner) check(in Instr) {
	if in.Symbol != "" {
		var unwinds *fact
		if in.Op == Check {
			unwinds = &p.symbol(in.Symbol).unwinds
		} else {
			unwinds = p.tableFact(in.Symbol)
		}
		if Label(in.Index) == Caller {
			p.imply(unwinds, &p.owner.unwinds)
		}
		if !p.ask(unwinds, p.owner) {
			return
		}
	}
	p.establish(&p.reach(Pending, p.from.Name).read)
	p.target(Label(in.Index))
	p.out = append(p.out, Instr{Op: Check, Index: in.Index})
}

func (p *pruner) call(in Instr) {
	if in.Op == Call && p.reach(in.Symbol, p.from.Name).function == nil {
		p.failf("%s calls %s, which is not a function", p.from.Name, in.Symbol)
		return
	}
	signature := p.calledSignature(in)
	p.height += len(signature.results()) - signature.paramCount()
	p.out = append(p.out, in)
}

func (l *linker) calledSignature(call Instr) Signature {
	if call.Op == CallIndirect {
		return Signature(call.Symbol)
	}
	return l.symbol(call.Symbol).function.Signature
}

// global makes a constant of a global that is never written, and drops writes
// to one that is never read.
func (p *pruner) global(in Instr) {
	s := p.reach(in.Symbol, p.from.Name)
	switch {
	case s.global == nil:
		p.failf("%s uses %s as a global, which it is not", p.from.Name, in.Symbol)
	case in.Op == GlobalGet:
		if p.establish(&s.read); !p.ask(&s.written, p.owner) {
			in = s.global.initialValue()
		}
	default:
		if p.establish(&s.written); !p.ask(&s.read, p.owner) {
			in = Instr{Op: Drop}
		}
	}
	p.push(in)
}

func (g *Global) initialValue() Instr {
	in := Number(g.Type, g.Value)
	if in.Symbol = g.Symbol; g.Type == F64 {
		in = Instr{Op: F64Const, Value: g.Value}
	}
	return in
}
