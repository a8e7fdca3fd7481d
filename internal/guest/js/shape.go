package js

import "pulse/internal/guest/mem"

// Shape is an ordered list of distinct keys. Objects share it: each uses as many leading keys as it has slots.
// A static Shape sets only Keys.
type Shape struct {
	Keys []*String
	room int32
	// plain counts the leading keys that are known to be neither array indexes nor private.
	plain int32
	index *keyIndex
}

// keyIndex is an open-addressed table of slot+1, which covers the first count keys of a shape. The bits above the
// table's length hold those of the key's hash, so that a search seldom reads another key: in a large table that is a cache miss.
type keyIndex struct {
	table []int32
	count int
}

// smallShape is the most keys that are searched one by one.
const smallShape = 16

// removedKey stands in an object's own shape for a key that was deleted and has been added again.
var removedKey = String{Text: "\xFF", Units: 1}

// IsPrivate reports whether key is the name of a #private member.
//
//pulse:inline
func (s *String) IsPrivate() bool { return len(s.Text) != 0 && s.Text[0] == 0xFF }

// slotHints has, for each digest of a key, the slot in which such a key was found last, in whatever object.
var slotHints [256]int

//pulse:inline
func slotHint(text string) *int {
	return &slotHints[byte(len(text))*37+mem.Load8(text, 0)*5+mem.Load8(text, max(len(text)-1, 0))*19]
}

// Find is the slot of an own key, or -1. The slot may hold Hole.
func (o *Object) Find(key *String) int {
	text := key.Text
	if mem.Small {
		return o.FindText(text)
	}
	n := len(o.Slots)
	if n == 0 {
		return -1
	}
	shape, hint := o.Shape, slotHint(text)
	keys, slot := shape.Keys, *hint
	if slot < n && keys[slot] == key {
		return slot
	}
	if slot >= n || !SameText(keys[slot].Text, text) {
		if slot = o.FindText(text); slot < 0 {
			return slot
		}
		*hint = slot
	}
	// With this very key in the shape, the next search for it ends at the pointer. Permanent memory must not
	// point into a request's.
	if !mem.Permanent(shape) || mem.Permanent(key) {
		keys[slot] = key
	}
	return slot
}

// FindText is Find for a key's text.
//
//pulse:noinline
func (o *Object) FindText(text string) int {
	n := len(o.Slots)
	if n == 0 {
		return -1
	}
	shape := o.Shape
	keys := shape.Keys
	// Only code that adds or computes keys can make enough searches for a table to pay.
	if mem.Linked(&dynamicKeys) && n > smallShape && !(RunsOnce && mem.Permanent(shape)) {
		index := shape.index
		if index == nil || index.count < len(keys) {
			index = shape.updateIndex()
		}
		table, hash := index.table, int32(Hash(text))
		mask := int32(len(table) - 1)
		for at := hash; ; at++ {
			entry := table[at&mask]
			if slot := int(entry&mask) - 1; slot < 0 || (entry^hash)&^mask == 0 && keys[slot].Text == text {
				if slot >= n {
					return -1
				}
				return slot
			}
		}
	}
	for slot := range n {
		if SameText(keys[slot].Text, text) {
			return slot
		}
	}
	return -1
}

// dynamicKeys is written by the operations that make hashed shapes worth linking.
var dynamicKeys bool

//pulse:noinline
func (s *Shape) updateIndex() *keyIndex {
	index := s.index
	if index == nil || 2*len(s.Keys) > len(index.table) {
		size := 4 * smallShape
		for size < 2*len(s.Keys) {
			size *= 2
		}
		index = &makeBeside[keyIndex](!RunsOnce && mem.Permanent(s), 1)[0]
		index.table = makeBeside[int32](!RunsOnce && mem.Permanent(s), size)
		s.index = index
	}
	table, mask := index.table, int32(len(index.table)-1)
	for ; index.count < len(s.Keys); index.count++ {
		if key := s.Keys[index.count]; !DefinesKeys() || key != &removedKey {
			hash := int32(Hash(key.Text))
			at := hash
			// Taking the place of a removed key keeps the search short for one that is deleted and added again and again.
			for entry := table[at&mask]; entry != 0; entry = table[at&mask] {
				if DefinesKeys() && (entry^hash)&^mask == 0 && s.Keys[entry&mask-1] == &removedKey {
					break
				}
				at++
			}
			table[at&mask] = hash&^mask | int32(index.count+1)
		}
	}
	return index
}

// Extend gives a shape whose first n keys are those of s, and whose next is key, which is not among them.
// s may be nil when n is 0.
func (s *Shape) Extend(n int, key *String) *Shape {
	dynamicKeys = true
	var keys []*String
	if s != nil {
		keys = s.Keys
		if n < len(keys) && keys[n].Equal(key) {
			return s
		}
	}
	if s == nil || s.room == 0 || n < len(keys) || mem.Permanent(s) {
		s = mem.New[Shape]()
	}
	if n >= int(s.room) {
		grown := mem.MakeRaw[*String](2*n + 4)
		for i := range n {
			grown[i] = keys[i]
		}
		keys, s.room = grown, int32(len(grown))
	}
	keys = mem.Reslice(keys, n+1)
	keys[n] = key
	s.Keys = keys
	return s
}
