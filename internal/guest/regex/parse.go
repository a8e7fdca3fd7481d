package regex

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

func (c *Compiler) more() bool { return c.at < len(c.pattern) }

// peek gives the next byte, and 0 at the end.
//
//pulse:noinline
func (c *Compiler) peek() byte {
	if c.more() {
		return c.pattern[c.at]
	}
	return 0
}

//pulse:noinline
func (c *Compiler) eat(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.at++
	return true
}

// take reads a character, which must be there.
func (c *Compiler) take(unicode bool) (character rune) {
	character, c.at = characterAt(c.pattern, c.at, unicode)
	return character
}

// strict refuses, in Unicode mode, what only the older syntax allows.
//
//pulse:noinline
func (c *Compiler) strict(problem string) {
	if c.has(Unicode) {
		c.fail(problem)
	}
}

// countGroups looks ahead, since the meaning of \1 and \k depends on later groups.
func (c *Compiler) countGroups() {
	c.groups, c.opened = 1, 1
	for inClass := false; c.more(); {
		b := c.peek()
		c.at++
		switch {
		case b == '\\':
			c.at++
		case b == '[' || b == ']':
			inClass = b == '['
		case b != '(' || inClass:
		case !c.eat('?'):
			c.groups++
		case c.eat('<') && !c.eat('=') && !c.eat('!'):
			c.groups++
			c.named = true
		}
	}
	c.at, c.register = 0, 2*c.groups
	if c.register > maxRegisters {
		c.fail("too many groups")
	}
	c.names = enlarged(c, c.names, c.groups)
}

func (c *Compiler) parseAlternatives() *node {
	sequence := c.parseSequence()
	if c.peek() != '|' {
		return sequence
	}
	alternatives := c.newNode(alternativesNode, 0).adopt(sequence)
	for c.eat('|') {
		alternatives.adopt(c.parseSequence())
	}
	return alternatives
}

func (c *Compiler) parseSequence() *node {
	sequence := c.newNode(sequenceNode, 0)
	for c.more() && c.peek() != '|' && c.peek() != ')' {
		firstGroup := c.opened
		term := c.parseAtom()
		if fewest, most := c.parseQuantifier(); fewest >= 0 {
			term = c.repeat(term, fewest, most)
			term.firstGroup, term.endGroup = firstGroup, c.opened
		}
		sequence.adopt(term)
	}
	return sequence
}

// parseQuantifier gives the counts of a quantifier, or -1 if there is none.
func (c *Compiler) parseQuantifier() (fewest, most int) {
	start := c.at
	switch {
	case c.eat('*'):
		return 0, unbounded
	case c.eat('+'):
		return 1, unbounded
	case c.eat('?'):
		return 0, 1
	case c.eat('{'):
		fewest = c.parseDecimal()
		most = fewest
		if c.eat(',') {
			most = c.parseDecimal() & unbounded
		}
		if fewest >= 0 && c.eat('}') {
			return fewest, most
		}
	}
	c.at = start
	return -1, -1
}

// parseDecimal gives a number, at most unbounded, or -1 if there is no digit.
func (c *Compiler) parseDecimal() int {
	value := int64(-1)
	for ; c.peek()-'0' < 10; c.at++ {
		value = min(max(value, 0)*10+int64(c.peek()-'0'), unbounded)
	}
	return int(value)
}

func (c *Compiler) repeat(body *node, fewest, most int) *node {
	if body.kind == assertionNode || body.kind == lookNode && (body.behind || c.has(Unicode)) {
		c.fail("nothing to repeat")
	}
	if fewest > most {
		c.fail("numbers out of order in {}")
	}
	if body.kind == characterNode {
		c.set.add(c, rune(body.value), rune(body.value))
		body = c.finishSet(false)
	}
	n := c.newNode(repeatNode, 0).adopt(body)
	n.min, n.max, n.lazy = fewest, most, c.eat('?')
	n.nullable = n.nullable || fewest == 0
	return n
}

func (c *Compiler) parseAtom() *node {
	if fewest, _ := c.parseQuantifier(); fewest >= 0 {
		c.fail("nothing to repeat")
		return c.literal(0)
	}
	character := c.take(c.has(Unicode))
	switch character {
	case '^':
		return c.lineEdge(opStart, 0b0011)
	case '$':
		return c.lineEdge(opEnd, 0b0101)
	case '.':
		if !c.has(DotAll) {
			c.set.addBoundaries(c, lineTerminators, false)
		}
		return c.finishSet(true)
	case '(':
		return c.parseGroup()
	case '[':
		return c.parseClass()
	case '\\':
		return c.parseAtomEscape()
	case '{', '}', ']':
		c.strict("a lone bracket or incomplete quantifier")
	}
	return c.literal(character)
}

func (c *Compiler) literal(character rune) *node {
	// Only a set keeps a lone surrogate from matching half of a pair.
	if c.has(IgnoreCase) || character>>11 == 0xD800>>11 && c.has(Unicode) {
		c.set.add(c, character, character)
		c.closeOverCase()
		if c.set.count > 2 || c.set.edges[1] > character+1 || c.set.edges[0] < character || character >= 0xD800 {
			return c.finishSet(false)
		}
		c.set.count = 0
	}
	n := c.newNode(characterNode, int(character))
	switch {
	case character < 64:
		n.first.low = 1 << (character & 63)
	case character < 0x80:
		n.first.high = 1 << (character & 63)
	default:
		n.first.addWide(character, character)
	}
	return n
}

func (c *Compiler) lineEdge(op byte, truth int) *node {
	if c.has(Multiline) {
		c.set.addBoundaries(c, lineTerminators, true)
		return c.between(truth)
	}
	n := c.newNode(assertionNode, 0)
	// The end of the text cannot lie inside a run, so it is no reason to give characters back.
	n.op, n.picky = op, op == opStart
	return n
}

func (c *Compiler) between(truth int) *node {
	n := c.newNode(assertionNode, c.finishSet(false).value)
	n.op, n.min, n.picky = opBetween, truth, true
	return n
}

func (c *Compiler) parseGroup() *node {
	n := c.newNode(groupNode, c.opened)
	if c.eat('?') {
		n.behind = c.eat('<')
		n.negated = c.eat('!')
		switch {
		case n.negated || c.eat('='):
			n.kind = lookNode
		case n.behind:
			name := c.parseName()
			if c.groupNamed(name) > 0 {
				c.fail("duplicate group name")
			}
			c.names[min(n.value, c.groups-1)] = name
		case c.eat(':'):
			n.kind = sequenceNode
		default:
			c.fail("invalid group")
		}
	}
	if n.kind == groupNode {
		c.opened++
	}
	if c.depth++; c.depth > maxDepth {
		c.fail("groups are nested too deeply")
	}
	n.adopt(c.parseAlternatives())
	c.depth--
	if !c.eat(')') {
		c.fail("unterminated group")
	}
	return n
}

// groupNamed gives the number of a group, or 0.
func (c *Compiler) groupNamed(name string) int {
	group := c.groups - 1
	for group > 0 && c.names[group] != name {
		group--
	}
	c.Work += c.groups >> instructionsPerStepBits
	return group
}

// parseName reads a group's name and the ">" after it.
func (c *Compiler) parseName() string {
	room := max(mem.IndexByte(c.pattern[c.at:], '>'), 0)
	name, size := enlarged(c, c.code[:0], room+len(c.encoded)), 0
	for size == 0 || !c.eat('>') {
		character := rune(-1)
		if !c.eat('\\') && c.more() {
			character = c.take(true)
		} else if c.eat('u') {
			character = c.parseUnicodeEscape(true)
		}
		if !c.inIdentifier(character, size == 0) {
			c.fail("invalid group name")
			break
		}
		size += js.EncodeCodePoint(name[size:], int(character))
	}
	return mem.String(name[:size])
}
