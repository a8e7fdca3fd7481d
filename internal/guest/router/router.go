// Package router walks the static trie that internal/routing builds from an app's entries.
//
// The table is bytes, with little-endian words at any alignment. It starts with the number of entries and
// the root node. A node is a header, its label, a hash table of its literal children, and its entries in
// registration order. An entry is a header and its method, which is empty when any will do.
package router

import "pulse/internal/guest/mem"

// Root is the offset of the root node.
const Root = 4

// Offsets in a node's header.
const (
	NodeLabel   = 0  // length of the label
	NodeSlots   = 4  // number of slots, of which at least one is empty
	NodeParam   = 8  // offset of the child that takes any segment, or 0
	NodeEntries = 12 // size of the entries in bytes
	NodeSize    = 16
)

// Offsets in an entry's header.
const (
	EntryIndex  = 0
	EntryParams = 4 // offset of the names: one for each segment, empty for a literal, each ended by '/', then a 0
	EntryLane   = 8
	EntryPrefix = 9 // 1 if it takes all paths under its own
	EntryMethod = 10
	EntrySize   = 11
)

// Lane is a kind of entry.
type Lane uint8

// The lanes. HeadRoutes repeats the HEAD routes, to tell whether HEAD runs the GET routes.
const (
	Normal Lane = iota
	Errors
	HeadRoutes
)

// Search finds the entries for one request, in order.
type Search struct {
	Table    string
	Method   string
	Segments []string
	// Index is the entry found last. Only later ones are found next.
	Index int
	// entry is the offset of the entry found last.
	entry int
}

// Count is the number of entries in a table.
func Count(table string) int { return word(table, 0) }

func word(table string, at int) int { return int(mem.Load32(table, at)) }

// Hash places a label among a node's slots.
func Hash(label string) uint32 {
	hash := uint32(0)
	for i := 0; i < len(label); i++ {
		hash = (hash ^ uint32(label[i])) * 16777619
	}
	return hash
}

// Next moves on to the next matching entry of a lane, and reports whether there is one.
func (s *Search) Next(lane Lane) bool {
	after := s.Index
	s.Index, s.entry = Count(s.Table), 0
	s.visit(Root, 0, after, lane)
	return s.entry != 0
}

// visit lowers Index to the first match past `after` at or under a node that has matched depth segments.
func (s *Search) visit(node, depth, after int, lane Lane) {
	table := s.Table
	slots, slotCount := node+NodeSize+word(table, node+NodeLabel), uint32(word(table, node+NodeSlots))
	entry := slots + 4*int(slotCount)
	for end := entry + word(table, node+NodeEntries); entry < end; {
		index, next := word(table, entry+EntryIndex), entry+EntrySize+int(table[entry+EntryMethod])
		if index >= s.Index {
			break
		}
		if index > after && Lane(table[entry+EntryLane]) == lane &&
			(table[entry+EntryPrefix] != 0 || depth == len(s.Segments)) &&
			(next == entry+EntrySize || table[entry+EntrySize:next] == s.Method) {
			s.Index, s.entry = index, entry
		}
		entry = next
	}
	if depth == len(s.Segments) {
		return
	}
	segment := s.Segments[depth]
	for slot := Hash(segment) % slotCount; ; slot = (slot + 1) % slotCount {
		child := word(table, slots+4*int(slot))
		if child == 0 {
			break
		}
		if table[child+NodeSize:child+NodeSize+word(table, child+NodeLabel)] == segment {
			s.visit(child, depth+1, after, lane)
			break
		}
	}
	if child := word(table, node+NodeParam); child != 0 && len(segment) != 0 {
		s.visit(child, depth+1, after, lane)
	}
}

// Param gives the segment that the current entry names so. Of two equal names, the later wins.
func (s *Search) Param(name string) (segment string, found bool) {
	table, depth := s.Table, 0
	start := word(table, s.entry+EntryParams)
	for at := start; table[at] != 0; at++ {
		if table[at] != '/' {
			continue
		}
		if at > start && table[start:at] == name {
			segment, found = s.Segments[depth], true
		}
		start = at + 1
		depth++
	}
	return segment, found
}
