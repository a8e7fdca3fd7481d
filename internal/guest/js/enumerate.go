package js

import "pulse/internal/guest/mem"

// Members gives the enumerable members of o in JavaScript's order, usually without copying: the caller must
// not change the lists, skips a slot that is Hole, and passes the others to Read. Array items are not members.
func (o *Object) Members() (keys []*String, slots []Value) { return o.membersFrom(int(o.Hidden)) }

func (o *Object) membersFrom(first int) (keys []*String, slots []Value) {
	n := len(o.Slots)
	if n == 0 {
		return nil, nil
	}
	shape := o.Shape
	keys, slots = shape.Keys[first:n], o.Slots[first:]
	for ; int(shape.plain) < n; shape.plain++ {
		if key := shape.Keys[shape.plain]; key.IsPrivate() || ArrayIndex(key.Text) >= 0 {
			return reorder(keys, slots)
		}
	}
	return keys, slots
}

// reorder drops private members, and moves array indexes to the front in ascending order.
func reorder(keys []*String, slots []Value) ([]*String, []Value) {
	order := mem.MakeRaw[uint64](len(keys))
	n := 0
	for slot, key := range keys {
		if !key.IsPrivate() {
			// Other keys have the index -1, which sorts last.
			order[n] = uint64(ArrayIndex(key.Text))<<32 | uint64(slot)
			n++
		}
	}
	order = order[:n]
	heapSort(order)
	sortedKeys, sortedSlots := mem.MakeRaw[*String](n), mem.MakeRaw[Value](n)
	for i, entry := range order {
		sortedKeys[i], sortedSlots[i] = keys[uint32(entry)], slots[uint32(entry)]
	}
	return sortedKeys, sortedSlots
}

func heapSort(words []uint64) {
	for start, end := len(words)/2, len(words); end > 1; {
		if start > 0 {
			start--
		} else {
			end--
			words[0], words[end] = words[end], words[0]
		}
		parent, word := start, words[start]
		for child := 2*parent + 1; child < end; child = 2*parent + 1 {
			if child+1 < end && words[child+1] > words[child] {
				child++
			}
			if words[child] <= word {
				break
			}
			words[parent], parent = words[child], child
		}
		words[parent] = word
	}
}

// Enumerate is Members for any value, with the items of an array or a string first.
func Enumerate(v Value) (keys []*String, slots []Value) {
	if v.IsObject() {
		keys, slots = v.AsObject().Members()
	}
	if v.IsArray() || v.IsString() {
		keys, slots = withItems(v, keys, slots)
	}
	Charge(len(keys))
	return keys, slots
}

func withItems(v Value, keys []*String, slots []Value) ([]*String, []Value) {
	n := int(Length(v).Float())
	allKeys, allSlots := mem.MakeRaw[*String](n+len(keys)), mem.MakeRaw[Value](n+len(keys))
	for i, at := 0, 0; i < n; i++ {
		allKeys[i] = NumberToString(float64(i))
		if v.IsArray() {
			allSlots[i] = v.AsArray().Items[i]
			continue
		}
		unit, size := DecodeUnit(v.AsString().Text, at)
		allSlots[i] = FromUnit(unit).Value()
		at += size
	}
	copy(allKeys[n:], keys)
	copy(allSlots[n:], slots)
	return allKeys, allSlots
}

// Enumerated is the value of a member that Enumerate or Members listed, or Hole when it is absent.
//
//pulse:inline
func Enumerated(v Value, key *String, slot Value) Value {
	// An accessor may have changed the members that follow it.
	if mem.Linked(newAccessor) && slot != Hole && (ranAccessor || slot.IsAccessor()) && v&kindMask == TagObject {
		return Read(v.AsObject().Own(key), v)
	}
	return slot
}

// Keys is Object.keys, but takes null and undefined as for-in does.
func Keys(v Value) *Array {
	out := NewArray(0)
	out.pushKeys(Enumerate(v))
	return out
}

// OwnNames is Keys with the members that are not enumerable.
func OwnNames(v Value) *Array {
	out := NewArray(0)
	if v.IsArray() || v.IsString() {
		out.pushKeys(withItems(v, nil, nil))
		out.Push(Lit("length").Value())
	}
	if v.IsObject() {
		out.pushKeys(v.AsObject().membersFrom(0))
	}
	Charge(len(out.Items))
	return out
}

func (a *Array) pushKeys(keys []*String, slots []Value) {
	a.Reserve(len(keys))
	items, n := mem.Reslice(a.Items, len(a.Items)+len(keys)), len(a.Items)
	for i, key := range keys {
		if items[n] = key.Value(); slots[i] != Hole {
			n++
		}
	}
	a.Items = items[:n]
}

// Spread copies the enumerable members of source to an object literal that is being made.
func (o *Object) Spread(source Value) {
	if source&kindMask == TagObject && len(o.Slots) == 0 && o.copyWhole(source.AsObject()) {
		return
	}
	o.copyMembers(source, nil)
}

// AssignWhole is Object.assign for the usual target, `{}`, if it can be done at once.
func (o *Object) AssignWhole(source Value) bool {
	isFresh := len(o.Slots) == 0 && o.Class == &ObjectClass && o.Flags == 0 && !mem.Permanent(o)
	return isFresh && source&kindMask == TagObject && source.AsObject().FindText("__proto__") < 0 && o.copyWhole(source.AsObject())
}

// copyWhole makes the empty o share the shape of from, if it should have all the same slots.
func (o *Object) copyWhole(from *Object) bool {
	n := len(from.Slots)
	if keys, _ := from.Members(); len(keys) != n || from.Flags&ownShape != 0 {
		return false
	}
	for _, slot := range from.Slots {
		if slot == Hole || slot.IsAccessor() {
			return false
		}
	}
	Charge(n)
	if n > int(o.Room) {
		o.Slots, o.Room = mem.MakeRaw[Value](n+2), int32(n+2)
	}
	o.Shape, o.Slots = from.Shape, mem.Reslice(o.Slots, n)
	copy(o.Slots, from.Slots)
	return true
}

// Rest is the `...rest` of an object pattern: source without the keys that the array excluded holds.
func Rest(source Value, excluded *Array) *Object {
	RequireValue(source)
	for i, key := range excluded.Items {
		excluded.Items[i] = ToString(key).Value()
	}
	o := EmptyObject()
	o.copyMembers(source, excluded.Items)
	return o
}

func (o *Object) copyMembers(source Value, excluded []Value) {
	keys, slots := Enumerate(source)
	wasEmpty := len(o.Slots) == 0
	for i, key := range keys {
		if holdsKey(excluded, key) {
			continue
		}
		if value := Enumerated(source, key, slots[i]); value != Hole && wasEmpty {
			o.Append(key, value)
		} else if value != Hole {
			o.Define(key, value)
		}
	}
}

func holdsKey(keys []Value, key *String) bool {
	for _, other := range keys {
		if SameText(other.AsString().Text, key.Text) {
			return true
		}
	}
	return false
}
