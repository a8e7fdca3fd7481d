package json

import (
	"math/bits"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Each container is expected to be like an earlier one: its previous sibling, or what stood in its place in the
// parent's. That gives it a shape and the right amount of room before its first member is read.

// maxPredicted bounds the room taken on trust, so that memory stays linear in the text.
const maxPredicted = 64

// escapedKey stops the prediction of keys, which compares raw text, once some key is not its own raw text.
var escapedKey bool

// Parse gives the value of a whole text, or Hole if it is malformed.
func Parse(text string) js.Value { return parseWhole(text, 0) }

func parseWhole(text string, depth int) js.Value {
	js.Charge(len(text) >> 3)
	value, at := ParseAt(text, SkipSpace(text, 0), depth)
	if at < 0 || SkipSpace(text, at) != len(text) {
		return js.Hole
	}
	return value
}

// ParseAt reads the value at the cursor. depth counts the containers that are open around it.
func ParseAt(text string, at, depth int) (js.Value, int) {
	escapedKey = false
	return parseValue(text, at, Peek(text, at), depth, js.Undefined)
}

// parseValue reads the value whose first byte, at the cursor, is first.
//
//pulse:inline
func parseValue(text string, at int, first byte, depth int, like js.Value) (value js.Value, next int) {
	switch {
	case first == '"':
		value, next = parseString(text, at)
	case first <= '9':
		var f float64
		f, next = ScanNumber(text, at)
		value = js.Number(f)
	default:
		value, next = parseOther(text, at, first, depth, like)
	}
	return value, next
}

func parseOther(text string, at int, first byte, depth int, like js.Value) (js.Value, int) {
	if first|0x20 == '{' {
		if depth >= MaxDepth {
			return js.Hole, Malformed
		}
		if first == '{' {
			return parseObject(text, at, depth+1, like)
		}
		return parseArray(text, at, depth+1, like)
	}
	value := js.Null
	if first != 'n' {
		value = js.Bool(first == 't')
	}
	return value, SkipWord(text, at, first)
}

//pulse:noinline
func parseString(text string, at int) (js.Value, int) {
	end := at + 1
	for ; end < len(text); end += mem.VectorSize {
		v := mem.LoadVector(text, end)
		// As signed bytes, controls and all that is not ASCII are below the space.
		if mask := v.Equal(mem.Splat('"')).Or(v.Equal(mem.Splat('\\'))).Or(v.LessSigned(mem.Splat(' '))).Mask(); mask != 0 {
			end += bits.TrailingZeros32(mask)
			break
		}
	}
	if Peek(text, end) != '"' {
		decoded, next := ScanString(text, at)
		return js.FromCESU8(decoded).Value(), next
	}
	s := (*js.String)(mem.AllocInline(mem.SizeOf[js.String]()))
	*s = js.String{Text: text[at+1 : end], Units: int32(end - at - 1)}
	return s.Value(), end + 1
}

func parseArray(text string, at, depth int, like js.Value) (js.Value, int) {
	room, previous := 4, js.Undefined
	if like.IsArray() && len(like.AsArray().Items) > 0 {
		room, previous = min(len(like.AsArray().Items), maxPredicted), like.AsArray().Items[0]
	}
	c, at := Token(text, at+1)
	if c == ']' {
		room = 0
	}
	array := (*js.Array)(mem.AllocInline(mem.SizeOf[js.Array]() + 8*room))
	items, n := unsafe.Slice(mem.After[js.Value](array), room), 0
	for room != 0 {
		if previous, at = parseValue(text, at, c, depth, previous); at < 0 {
			return js.Hole, Malformed
		}
		if n == len(items) {
			items = mem.Grow(items, 2*n)
		}
		items[n] = previous
		n++
		if c, at = Token(text, at); c != ',' {
			break
		}
		c, at = Token(text, at+1)
	}
	if c != ']' {
		return js.Hole, Malformed
	}
	*array = js.Array{}
	array.Class, array.Items = &js.ArrayClass, items[:n]
	return array.Value(), at + 1
}

func parseObject(text string, at, depth int, like js.Value) (js.Value, int) {
	var keys []*js.String
	var likeSlots []js.Value
	var shape *js.Shape
	room := 8
	if like.IsObject() && len(like.AsObject().Slots) > 0 && !escapedKey {
		shape, likeSlots = like.AsObject().Shape, like.AsObject().Slots
		room = min(len(likeSlots), maxPredicted)
		keys = shape.Keys[:room]
	}
	c, at := Token(text, at+1)
	if c == '}' {
		room = 0
	}
	o := (*js.Object)(mem.AllocInline(mem.SizeOf[js.Object]() + 8*room))
	slots, n := unsafe.Slice(mem.After[js.Value](o), room), 0
	*o = js.Object{Class: &js.ObjectClass, Shape: shape, Slots: slots[:0], Room: int32(room)}
	if room == 0 {
		return o.Value(), at + 1
	}
	// seen has a bit for each key so far, once one has come that was not predicted.
	seen := uint64(0)
	for c == '"' {
		slot := n
		if n < len(keys) && isKeyAt(text, at+1, keys[n].Text) {
			at += len(keys[n].Text) + 2
			like = likeSlots[n]
			n++
		} else {
			if seen == 0 {
				o.Slots, keys = slots[:n], nil
			}
			slot, at, seen = parseKey(o, text, at, seen)
			if at < 0 {
				break
			}
			slots, n = o.Slots, len(o.Slots)
			// In a record of records, the member before is the best guess.
			like = slots[max(slot-1, 0)]
		}
		if c, at = Token(text, at); c != ':' {
			break
		}
		c, at = Token(text, at+1)
		var value js.Value
		if value, at = parseValue(text, at, c, depth, like); at < 0 {
			break
		}
		slots[slot] = value
		if c, at = Token(text, at); c == '}' {
			o.Slots = mem.Reslice(slots, n)
			return o.Value(), at + 1
		} else if c != ',' {
			break
		}
		c, at = Token(text, at+1)
	}
	return js.Hole, Malformed
}

// isKeyAt compares a key that is part of the text, and so its closing quote too.
//
//pulse:inline
func isKeyAt(text string, at int, key string) bool {
	same := bits.TrailingZeros32(^mem.LoadVector(text, at).Equal(mem.LoadVector(key, 0)).Mask())
	return same > len(key) ||
		same == mem.VectorSize && at+len(key) < len(text) && text[at:at+len(key)] == key && text[at+len(key)] == '"'
}

// parseKey reads a key that was not predicted, and gives its slot in o, which is new unless the key is a repeat.
//
//pulse:noinline
func parseKey(o *js.Object, text string, at int, seen uint64) (slot, next int, nowSeen uint64) {
	if seen == 0 {
		for i := range len(o.Slots) {
			seen |= keyBit(o.Shape.Keys[i].Text)
		}
	}
	value, next := parseString(text, at)
	if next < 0 {
		return 0, Malformed, seen
	}
	key := value.AsString()
	if len(key.Text) != next-at-2 {
		escapedKey = true
	}
	bit := keyBit(key.Text)
	if seen&bit != 0 {
		if slot = o.FindText(key.Text); slot >= 0 {
			return slot, next, seen
		}
	}
	o.Append(key, js.Undefined)
	return len(o.Slots) - 1, next, seen | bit
}

func keyBit(key string) uint64 {
	if len(key) == 0 {
		return 1
	}
	return 1 << ((uint32(len(key))*5 + uint32(key[0])*3 + uint32(key[len(key)-1])) & 63)
}
