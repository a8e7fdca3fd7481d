package schema

import (
	"math/bits"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
)

// An object's generated decoder calls OpenObject, then NextMember whenever the text does not go on with the member
// that is declared next. Both give the object, the slot whose value is at the cursor, and the cursor. The slot after
// the declared ones stands for an undeclared member that is kept, with the cursor at its key.

// closed is the slot that says that the object has ended. The value may then be a failure.
const closed = -1

// OpenObject starts an object, whose slots follow it in memory.
func OpenObject(at int, layout *Layout) (value js.Value, slot, next int) {
	c, at := Token(at)
	if c != '{' || depth >= json.MaxDepth {
		value, at = Skip(at)
		return value, closed, at
	}
	depth++
	n := len(layout.Members)
	o := (*js.Object)(mem.AllocInline(mem.SizeOf[js.Object]() + 8*n))
	slots := unsafe.Slice(mem.After[js.Value](o), n)
	*o = js.Object{Class: &js.ObjectClass, Shape: &layout.Shape, Slots: slots, Flags: js.Frozen}
	for i := range slots {
		slots[i] = js.Hole
	}
	if n != 0 {
		prefix := layout.Members[0].Prefix
		same := mem.LoadVector(source(), at).Equal(mem.LoadVector(prefix, 0)).Mask() | 1
		if bits.TrailingZeros32(^same) >= len(prefix) {
			return o.Value(), 0, at + len(prefix)
		}
	}
	if c, next = Token(at + 1); c != '}' {
		if slot, next = seek(layout, at, -1); slot != closed {
			return o.Value(), slot, next
		}
	}
	return NextMember(o.Value(), 0, next, layout)
}

// NextMember goes on after a value. The search for a key starts after slot.
func NextMember(object js.Value, slot, at int, layout *Layout) (js.Value, int, int) {
	c, at := Token(at)
	if c == ',' {
		if slot, at = seek(layout, at, slot); slot != closed {
			return object, slot, at
		}
		c = byteAt(at)
	}
	depth--
	if c != '}' {
		return Invalid, closed, malformed()
	}
	for i, value := range object.AsObject().Slots[:len(layout.Members)] {
		if isFailure(value) || value == js.Hole && !layout.Members[i].Optional {
			return failedAt(value, layout.Members[i].Key, noIndex, layout.Members[i].Expected), closed, at + 1
		}
	}
	if mem.Linked(ReadUndeclared) {
		if layout.Rest != nil {
			object = checkUndeclared(object, layout)
		}
	}
	return object, closed, at + 1
}

// seek goes from a separator to the next member that is kept, or else to the token after the last member.
//
//pulse:noinline
func seek(layout *Layout, at, slot int) (int, int) {
	for c := byte(','); c == ','; {
		_, at = Token(at + 1)
		key, value := readKey(at)
		if n := len(layout.Members); layout.Lengths>>(uint32(len(key))&31)&1 != 0 {
			for range n {
				if slot++; slot >= n {
					slot = 0
				}
				if declared := layout.Members[slot].Key.Text; len(declared) == len(key) && declared == key {
					return slot, value
				}
			}
		}
		if layout.Rest != nil && value != malformed() {
			return len(layout.Members), at
		}
		_, at = Skip(value)
		c, at = Token(at)
	}
	return closed, at
}

// readKey reads the key at the cursor, and the colon after it.
func readKey(at int) (key string, next int) {
	if byteAt(at) == '"' {
		if key, at = json.ScanString(source(), at); at >= 0 {
			if c, colon := Token(at); c == ':' {
				_, next = Token(colon + 1)
				return key, next
			}
		}
	}
	return key, malformed()
}

// ReadUndeclared reads the key and the value of a member that is kept though not declared.
//
//pulse:noinline
func ReadUndeclared(object js.Value, at int, read Reader) int {
	key, at := readKey(at)
	value, at := read(at)
	o := object.AsObject()
	if slot := o.FindText(key); slot >= 0 {
		o.Slots[slot] = value
	} else {
		o.Append(js.FromCESU8(key), value)
	}
	return at
}

func checkUndeclared(object js.Value, layout *Layout) js.Value {
	keys, slots := object.AsObject().Members()
	for i, value := range slots {
		if isFailure(value) {
			return failedAt(value, keys[i], noIndex, layout.Rest.Expected)
		}
	}
	return object
}
