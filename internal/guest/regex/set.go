package regex

import (
	"pulse/internal/guest/casing"
	"pulse/internal/guest/mem"
)

const (
	maxCodePoint = 0x10FFFF
	// recentSets is how many earlier sets a new one may share its bytes with.
	recentSets = 32
	maxEdges   = 1 << 14
)

// rangeSet holds the sorted characters at which membership flips.
type rangeSet struct {
	edges []rune
	count int
}

type storedSet struct {
	at    int
	prior *storedSet
}

// rank counts the edges up to and including c. It is odd for a member.
func (s *rangeSet) rank(c rune) int {
	low := 0
	for high := s.count; low < high; {
		if middle := (low + high) >> 1; c < s.edges[middle] {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func (s *rangeSet) has(c rune) bool { return s.rank(c)&1 != 0 }

// add takes in the characters from low to high.
//
//pulse:noinline
func (s *rangeSet) add(c *Compiler, low, high rune) {
	if s.count > maxEdges {
		c.fail("a character class is too large")
		return
	}
	if s.count+2 > len(s.edges) {
		s.edges = enlarged(c, s.edges, 2*s.count+16)
	}
	from, to := s.rank(low-1), s.rank(high+1)
	high++
	if from&1 != 0 {
		from--
		low = s.edges[from]
	}
	if to&1 != 0 {
		high = s.edges[to]
		to++
	}
	moved := copy(s.edges[from+2:], s.edges[to:s.count])
	s.edges[from], s.edges[from+1] = low, high
	s.count = from + 2 + moved
	c.Work += 1 + moved>>bytesPerStepBits
}

// addBoundaries takes in a set as casing.Within reads it, or all that is outside it.
func (s *rangeSet) addBoundaries(c *Compiler, boundaries string, outside bool) {
	for at, low := 0, rune(0); low <= maxCodePoint; outside = !outside {
		next := rune(maxCodePoint + 1)
		if at < len(boundaries) {
			var distance int
			distance, at = casing.Varint(boundaries, at)
			next = low + rune(distance)
		}
		if outside && next > low {
			s.add(c, low, next-1)
		}
		low = next
	}
}

// closeOverCase adds the characters that equal a member if case is ignored:
// first what members map to, then all that maps to a member.
func (c *Compiler) closeOverCase() {
	s := &c.set
	if !c.has(IgnoreCase) || s.count == 0 {
		return
	}
	table, unicode := c.caseTable(), c.has(Unicode)
	if !unicode && s.edges[s.count-1] <= 0x80 {
		table = table[:casing.RowSize]
	}
	for pass := range 2 {
		for at := 0; at < len(table); at += casing.RowSize {
			first, last, stride := casing.Row(table, at)
			shift := casing.Move(table, at, first) - first
			if !mayFold(first, first+shift, unicode) {
				continue
			}
			if pass == 1 {
				first, last, shift = first+shift, last+shift, -shift
			}
			if rank := s.rank(first); rank&1 == 0 && rank == s.rank(last) {
				continue
			}
			for ; first <= last; first += stride {
				if s.has(first) {
					s.add(c, first+shift, first+shift)
				}
			}
		}
	}
	c.Work += len(table) / casing.RowSize
}

// finishSet moves the set being built, or all that is outside it, into the program.
func (c *Compiler) finishSet(negated bool) *node {
	s, n := &c.set, c.newNode(setNode, c.reserve(setBoundariesAt))
	for i := 0; i < s.count; i += 2 {
		for character := s.edges[i]; character < min(s.edges[i+1], 0x80); character++ {
			c.code[n.value+int(character>>3)] |= 1 << (character & 7)
		}
	}
	for i := 0; negated && i < setCountAt; i++ {
		c.code[n.value+i] ^= 0xFF
	}
	if s.has(0x80) != negated {
		c.appendWord(0x80)
	}
	for i := s.rank(0x80); i < s.count && s.edges[i] <= maxCodePoint; i++ {
		c.appendWord(int(s.edges[i]))
	}
	s.count = 0
	count := (c.size - n.value - setBoundariesAt) / 4
	c.store(n.value+setCountAt, count)
	code := mem.String(c.code)
	n.first = starters{mem.Load64(code, n.value), mem.Load64(code, n.value+8), 0}
	if count > 0 {
		last := maxCodePoint
		if count&1 == 0 {
			last = word(code, c.size-4) - 1
		}
		n.first.addWide(rune(word(code, n.value+setBoundariesAt)), rune(last))
	}
	n.value = c.share(n.value)
	return n
}

// share gives the offset of a recent set that equals the newest, which it then drops.
func (c *Compiler) share(at int) int {
	code, size := mem.String(c.code), c.size-at
	earlier := c.lastSet
	for tries := recentSets; tries > 0 && earlier != nil; tries-- {
		if code[earlier.at:earlier.at+size] == code[at:c.size] {
			clear(c.code[at:c.size])
			c.size = at
			return earlier.at
		}
		earlier = earlier.prior
	}
	stored := (*storedSet)(c.Allocate(mem.SizeOf[storedSet]()))
	stored.at, stored.prior = at, c.lastSet
	c.lastSet = stored
	return at
}
