package regex

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

func (c *Compiler) emitProgram(root *node) {
	if c.hasReference && c.has(IgnoreCase) {
		c.tableAt = c.appendText(c.caseTable())
		c.reserve(-c.size & 3)
	}
	c.inside = enlarged(c, c.inside, c.groups)
	first := root
	for (first.kind == sequenceNode || first.kind == groupNode) && first.head != nil {
		first = first.head
	}
	// A reference makes what follows depend on where the match started.
	first.leading = first.max == unbounded && !c.hasReference
	if first.op == opStart {
		c.flags |= anchored
	}
	c.store(groupsAt, c.groups)
	c.storeFirst(root)
	c.store(entryAt, c.size)
	entry := c.size
	c.emit(root, false)
	if c.size == entry+4 && c.groups == 1 && (c.code[entry] == opByte || c.code[entry] == opSet) && root.first.wide == 0 && !c.has(Sticky) {
		c.flags |= oneByte
	}
	c.op(opMatch, 0)
	c.store(flagsAt, c.flags)
	c.store(namesAt, c.size)
	for group := 1; c.named && group < c.groups; group++ {
		c.appendText(c.names[group])
		c.appendText(">")
	}
}

func (c *Compiler) storeFirst(root *node) {
	low, high, only := root.first.low, root.first.high, someFirst
	mem.Store64(c.code, firstAt, low)
	mem.Store64(c.code, firstAt+8, high)
	lowest, last, count := bits.TrailingZeros64(low), 63+bits.Len64(high), bits.OnesCount64(low)+bits.OnesCount64(high)
	if low == 0 {
		lowest += bits.TrailingZeros64(high)
	}
	if high == 0 {
		last = bits.Len64(low) - 1
	}
	switch {
	case root.nullable:
		only = anyFirst
	case root.first.wide != 0:
		lead := bits.TrailingZeros64(root.first.wide)
		c.store(firstLeadsAt, 0xC0+lead|(bits.Len64(root.first.wide)-lead)<<8)
	case count == last+1-lowest:
		only = lowest | count<<8
	}
	c.store(onlyFirstAt, only)
}

func (c *Compiler) op(op, a int) int { return c.appendWord(op | a<<8) }

// land makes the jump at an offset lead to the next instruction, and gives its former operand.
func (c *Compiler) land(jump int) int {
	instruction := word(mem.String(c.code), jump)
	c.store(jump, instruction&0xFF|c.size<<8)
	return instruction >> 8
}

// emit writes the instructions of a node. Inside a lookbehind they match backward.
func (c *Compiler) emit(n *node, backward bool) {
	if n.head != nil && n.kind != sequenceNode && n.kind != lookNode {
		n.head.follow = n.follow
	}
	switch n.kind {
	case characterNode, setNode:
		c.emitCharacter(n, backward)
	case sequenceNode:
		c.emitSequence(n, backward)
	case alternativesNode:
		c.emitAlternatives(n, backward)
	case groupNode:
		c.op(opSave, closingRegister(n.value, !backward))
		c.inside[n.value] = true
		c.emit(n.head, backward)
		c.inside[n.value] = false
		c.op(opSave, closingRegister(n.value, backward))
	case repeatNode:
		c.emitRepeat(n, backward)
	case lookNode:
		c.emitLook(n)
	case referenceNode:
		c.emitReference(n, backward)
	case assertionNode:
		c.op(int(n.op), n.value)
		if n.op == opBetween {
			c.appendWord(n.min)
		}
	}
}

// closingRegister gives the end of a group that is reached last.
func closingRegister(group int, backward bool) int {
	if backward {
		return 2 * group
	}
	return 2*group + 1
}

func (c *Compiler) emitCharacter(n *node, backward bool) {
	if backward {
		c.op(opBack, 0)
		c.emitCharacter(n, false)
		c.op(opBack, 0)
		return
	}
	if n.kind == setNode {
		c.op(opSet, n.value)
		return
	}
	encoded := c.encoded[:]
	for i := range js.EncodeCodePoint(encoded, n.value) {
		c.op(opByte, int(encoded[i]))
	}
}

func (c *Compiler) emitSequence(n *node, backward bool) {
	for child := n.tail; child != nil; child = child.prior {
		switch {
		case backward:
			c.emit(child, true)
		case child.next == nil:
			child.follow = n.follow
		default:
			child.comesBefore(child.next)
		}
	}
	for child := n.head; child != nil && !backward; child = child.next {
		c.emit(child, false)
	}
}

func (c *Compiler) emitAlternatives(n *node, backward bool) {
	// The jumps to the end are linked through their operands.
	jumps := 0
	for child := n.head; child != nil; child = child.next {
		child.follow = n.follow
		if child.next == nil {
			c.emit(child, backward)
			break
		}
		either := c.op(opEither, 0)
		c.emit(child, backward)
		jumps = c.op(opJump, jumps)
		c.land(either)
	}
	for jumps != 0 && len(c.problem) == 0 {
		jumps = c.land(jumps)
	}
}

// takeRegisters gives two registers, which the caller gives back.
func (c *Compiler) takeRegisters() int {
	if c.register += 2; c.register > maxRegisters {
		c.fail("too many groups")
	}
	return c.register - 2
}

func (c *Compiler) emitRepeat(n *node, backward bool) {
	body := n.head
	if n.max > 1 {
		body.comesBefore(body)
	}
	enter, again := opEither, opPrefer
	if n.lazy {
		enter, again = again, enter
	}
	switch {
	case body.kind == setNode && !n.lazy && !backward:
		c.emitRun(n)
	case body.nullable || n.min > 1 || n.max != 1 && n.max != unbounded:
		c.emitCountedLoop(n, backward)
	default:
		skip := 0
		if n.min == 0 {
			skip = c.op(enter, 0)
		}
		start := c.size
		c.emitTurn(n, backward)
		if n.max > 1 {
			c.op(again, start)
		}
		if skip != 0 {
			c.land(skip)
		}
	}
}

func (c *Compiler) emitRun(n *node) {
	traits := 0
	if !n.first.overlaps(&n.follow) {
		traits = possessive
	}
	if n.leading {
		traits |= leading
	}
	c.op(opRun, n.head.value)
	c.appendWord(n.min)
	c.appendWord(n.max)
	c.appendWord(traits)
}

func (c *Compiler) emitCountedLoop(n *node, backward bool) {
	register := c.takeRegisters()
	c.op(opUnset, register)
	start := c.op(opLoop, register)
	c.appendWord(n.min)
	c.appendWord(n.max)
	exit := c.appendWord(0)
	c.appendFlag(!n.lazy)
	if n.head.nullable {
		c.op(opSave, register+1)
	}
	c.emitTurn(n, backward)
	if n.head.nullable {
		c.op(opMoved, register)
		c.appendWord(n.min)
	}
	c.op(opJump, start)
	c.store(exit, c.size)
	c.register = register
}

// emitTurn writes a repeat's body, whose groups forget the turn before.
func (c *Compiler) emitTurn(n *node, backward bool) {
	for group := n.firstGroup; group < n.endGroup && n.max > 1 && len(c.problem) == 0; group++ {
		c.op(opUnset, 2*group)
		c.op(opUnset, 2*group+1)
	}
	c.emit(n.head, backward)
}

func (c *Compiler) emitLook(n *node) {
	register, otherwise := c.takeRegisters(), 0
	c.op(opLook, register)
	if n.negated {
		otherwise = c.op(opEither, 0)
	}
	c.emit(n.head, n.behind)
	c.op(opCommit, register)
	if n.negated {
		c.op(opFail, 0)
		c.land(otherwise)
	}
	c.register = register
}

func (c *Compiler) emitReference(n *node, backward bool) {
	if n.value == 0 {
		if n.value = c.groupNamed(n.name); n.value == 0 {
			c.fail("reference to an unknown group")
		}
	}
	// A group has no text before its end.
	if c.inside[n.value] {
		return
	}
	c.op(opReference, n.value)
	c.appendFlag(backward)
	c.appendWord(c.tableAt)
	size := 0
	if c.has(IgnoreCase) {
		size = len(c.caseTable())
	}
	c.appendWord(size)
}

func (c *Compiler) appendFlag(set bool) {
	at := c.appendWord(0)
	if set {
		c.code[at] = 1
	}
}
