// Package collection is JavaScript's Map and Set.
package collection

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Table is a Map or a Set: entries in the order of insertion, and an open-addressed index over them.
type Table struct {
	js.Object
	entries []entry
	// index holds positions in entries plus one, and is at least twice as long. The bits above its length hold those of the
	// key's hash, so that a search seldom reads another entry: in a large table that is a cache miss.
	index []uint32
	// room is the number of entries that the memory behind both lists was made for.
	room int
	size int
	// first is a position before which all entries are deleted, so that taking the oldest is quick.
	first  int
	serial uint32
}

// entry has the key Hole once it is deleted. Serials ascend, and let an iterator find its place after entries move.
type entry struct {
	key, value   js.Value
	hash, serial uint32
}

const fewestEntries = 4

// NewTable makes an empty table.
func NewTable(class *js.Class) *Table {
	t := mem.New[Table]()
	t.Class = class
	return t
}

// canonical gives one value for all the keys that count as the same but for strings, and the key's hash.
//
//pulse:inline
func canonical(key js.Value) (js.Value, uint32) {
	if key.IsString() {
		return key, js.Hash(key.AsString().Text)
	}
	if f := key.Float(); f == 0 {
		key = js.Number(0)
	} else if f != f && key.IsNumber() {
		key = js.Number(js.NaN())
	}
	return key, js.HashBits(uint64(key))
}

// recent is where the last search ended, with the very string that it was for. A set often follows a get.
var recent int

// find gives the entry of a key, or else nil and what canonical makes of the key.
func (t *Table) find(key js.Value) (*entry, js.Value, uint32) {
	entries := t.entries
	if uint(recent) < uint(len(entries)) && entries[recent].key == key {
		return &entries[recent], key, 0
	}
	key, hash := canonical(key)
	index, mask := t.index, uint32(len(t.index)-1)
	for at := hash; len(index) != 0 && index[at&mask] != 0; at++ {
		position := index[at&mask] ^ hash&^mask
		if position > mask {
			continue
		}
		e := &entries[position-1]
		if other := e.key; other == key ||
			key.IsString() && other.IsString() && js.SameText(other.AsString().Text, key.AsString().Text) {
			if recent = int(position - 1); !mem.Permanent(t) {
				e.key = key
			}
			return e, key, hash
		}
	}
	return nil, key, hash
}

// Put sets the value of a key.
func (t *Table) Put(key, value js.Value) {
	t.CheckWritable()
	e, key, hash := t.find(key)
	if e == nil {
		if 2*len(t.entries) == len(t.index) {
			t.rebuild()
		}
		n := len(t.entries)
		t.entries = mem.Reslice(t.entries, n+1)
		t.size++
		t.serial++
		e = &t.entries[n]
		e.key, e.hash, e.serial = key, hash, t.serial
		t.link(n)
	}
	e.value = value
}

// link enters a position in the index. It takes the place of a deleted entry with such a hash, so that deleting and adding
// one key over and over does not lengthen its search.
func (t *Table) link(position int) {
	index, entries := t.index, t.entries
	hash, mask := entries[position].hash, uint32(len(index)-1)
	for at := hash; ; at++ {
		if slot := &index[at&mask]; *slot == 0 || (*slot^hash)&^mask == 0 && entries[*slot&mask-1].key == js.Hole {
			*slot = hash&^mask | uint32(position+1)
			return
		}
	}
}

// rebuild drops the deleted entries, and leaves room for as many again as remain. It reuses the memory if it can.
//
//pulse:noinline
func (t *Table) rebuild() {
	room, old := fewestEntries, t.entries
	for room < 2*t.size {
		room *= 2
	}
	if room > t.room {
		t.entries, t.index, t.room = mem.MakeRaw[entry](room), mem.MakeRaw[uint32](2*room), room
	}
	t.entries, t.index, t.first = t.entries[:t.size], mem.Reslice(t.index, 2*room), 0
	clear(t.index)
	n := 0
	for i := range old {
		if old[i].key != js.Hole {
			t.entries[n] = old[i]
			t.link(n)
			n++
		}
	}
}

// Size is the size of a Map or a Set.
//
//pulse:getter Map.size
//pulse:getter Set.size
func Size(t *Table) int { return t.size }

// Has is the `has` of a Map or a Set.
//
//pulse:method Map.has
//pulse:method Set.has
func Has(t *Table, key js.Value) bool {
	e, _, _ := t.find(key)
	return e != nil
}

// Delete is the `delete` of a Map or a Set.
//
//pulse:method Map.delete
//pulse:method Set.delete
func Delete(t *Table, key js.Value) bool {
	t.CheckWritable()
	e, _, _ := t.find(key)
	if e == nil {
		return false
	}
	e.key = js.Hole
	t.size--
	for t.first < len(t.entries) && t.entries[t.first].key == js.Hole {
		t.first++
	}
	if 4*t.size+fewestEntries < len(t.entries) {
		t.rebuild()
	}
	return true
}

// Clear is the `clear` of a Map or a Set.
//
//pulse:method Map.clear
//pulse:method Set.clear
func Clear(t *Table) {
	t.CheckWritable()
	t.entries, t.size = t.entries[:0], 0
	t.rebuild()
}
