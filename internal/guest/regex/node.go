package regex

import "pulse/internal/guest/mem"

type kind byte

const (
	characterNode kind = iota
	setNode
	sequenceNode
	alternativesNode
	groupNode
	repeatNode
	lookNode
	referenceNode
	// assertionNode is the instruction op, with the set in value and the truth in min.
	assertionNode
)

// starters is a rough set of characters: exact for ASCII, and by their first bytes for the rest.
type starters struct {
	low, high uint64
	// wide has a bit for each first byte from 0xC0 on.
	wide uint64
}

// addWide takes in the characters from first to last, which are not ASCII.
func (s *starters) addWide(first, last rune) {
	// A character past the first plane starts as a surrogate does.
	if last > 0xFFFF {
		first, last = min(first, 0xD800), 0xFFFF
	}
	s.wide |= 2<<leadBit(last) - 1<<leadBit(first)
}

func leadBit(c rune) uint64 {
	if c < 0x800 {
		return uint64(c >> 6)
	}
	return uint64(0x20 + c>>12)
}

func (s *starters) add(other *starters) {
	s.low, s.high, s.wide = s.low|other.low, s.high|other.high, s.wide|other.wide
}

func (s *starters) overlaps(other *starters) bool {
	return s.low&other.low|s.high&other.high|s.wide&other.wide != 0
}

var anyCharacter = starters{1<<64 - 1, 1<<64 - 1, 1<<64 - 1}

type node struct {
	kind kind
	op   byte
	// lazy is for a repeat; negated and behind are for a lookaround.
	lazy, negated, behind bool
	// nullable says that the node may match no text; picky, that it may then look at the text.
	nullable, picky bool
	leading         bool
	// value is a character, a set's offset or a group's number.
	value    int
	min, max int
	// A repeat holds the groups from firstGroup up to endGroup.
	firstGroup, endGroup int
	name                 string

	head, tail, next, prior *node
	// first holds what the node may start with, and follow what may come after it.
	first, follow starters
}

//pulse:noinline
func (c *Compiler) newNode(k kind, value int) *node {
	n := (*node)(c.Allocate(mem.SizeOf[node]()))
	n.kind, n.value = k, value
	n.nullable = k > setNode && k != alternativesNode
	return n
}

// adopt appends a child, and updates what the node may start with.
func (n *node) adopt(child *node) *node {
	if n.head == nil {
		n.head = child
	} else {
		n.tail.next, child.prior = child, n.tail
	}
	n.tail = child
	switch {
	case n.kind == lookNode:
		n.picky = true
	case n.kind == alternativesNode:
		n.nullable = n.nullable || child.nullable
		n.startWith(child)
	case n.nullable:
		n.nullable = child.nullable
		n.startWith(child)
	}
	return n
}

func (n *node) startWith(child *node) {
	n.first.add(&child.first)
	n.picky = n.picky || child.picky
}

// comesBefore records that successor may be matched right after the node.
func (n *node) comesBefore(successor *node) {
	n.follow.add(&successor.first)
	if successor.picky {
		n.follow.add(&anyCharacter)
	}
	if successor.nullable {
		n.follow.add(&successor.follow)
	}
}
