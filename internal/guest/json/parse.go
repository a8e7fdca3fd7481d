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
	escapedKey = false
	at := SkipSpace(text, 0)
	value, at := parseValue(text, at, mem.Load8(text, at), depth, js.Undefined)
	if at < 0 || SkipSpace(text, at) != len(text) {
		return js.Hole
	}
	return value
}

// parseValue reads the value whose first byte, at the cursor, is first.
//
//pulse:inline
func parseValue(text string, at int, first byte, depth int, like js.Value) (js.Value, int) {
	if first == '"' {
		return parseString(text, at)
	}
	if first <= '9' {
		f, next := ScanNumber(text, at)
		return js.Number(f), next
	}
	switch {
	case mem.Small && first|0x20 == '{':
		return parseEither(text, at, closerOf(first), depth+1, like)
	case !mem.Small && first == '{':
		return parseObject(text, at, depth+1, like)
	case !mem.Small && first == '[':
		return parseArray(text, at, depth+1, like)
	}
	return parseWord(text, at, first)
}

// A copy of parseContainer for each kind has half as many values to keep in registers.

//pulse:noinline
func parseObject(text string, at, depth int, like js.Value) (js.Value, int) {
	return parseContainer(text, at, '}', depth, like)
}

//pulse:noinline
func parseArray(text string, at, depth int, like js.Value) (js.Value, int) {
	return parseContainer(text, at, ']', depth, like)
}

//pulse:noinline
func parseEither(text string, at int, closer byte, depth int, like js.Value) (js.Value, int) {
	return parseContainer(text, at, closer, depth, like)
}

//pulse:noinline
func parseWord(text string, at int, first byte) (js.Value, int) {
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
		if mask := NotPlain(mem.LoadVector(text, end)); mask != 0 {
			end += bits.TrailingZeros32(mask)
			break
		}
	}
	if end >= len(text) || text[end] != '"' {
		s, next := ReadString(text, at)
		return s.Value(), next
	}
	s := (*js.String)(mem.AllocInline(mem.SizeOf[js.String]()))
	*s = js.String{Text: text[at+1 : end], Units: int32(end - at - 1)}
	return s.Value(), end + 1
}

// parseContainer reads an array or an object.
//
//pulse:inline
func parseContainer(text string, at int, closer byte, depth int, like js.Value) (js.Value, int) {
	if depth > MaxDepth || at >= len(text) {
		return js.Hole, Malformed
	}
	isArray := closer == ']'
	// The first `predicted` values are expected to be like those of likeValues, and under the keys of shape.
	var likeValues []js.Value
	var shape *js.Shape
	room, predicted := 4, 0
	if isArray {
		if like.IsArray() {
			likeValues = like.AsArray().Items
		}
	} else if like.IsObject() && !escapedKey {
		shape, likeValues = like.AsObject().Shape, like.AsObject().Slots
	}
	if like = js.Undefined; len(likeValues) != 0 {
		predicted = min(len(likeValues), maxPredicted)
		room, like = predicted, likeValues[0]
	}
	c, at := nearToken(text, at+1)
	if c == closer {
		room = 0
	}
	array := (*js.Array)(mem.AllocInline(mem.SizeOf[js.Array]() + 8*room))
	*array = js.Array{}
	o, values, n := &array.Object, unsafe.Slice(mem.After[js.Value](array), room), 0
	for room != 0 {
		slot := n
		if isArray {
			if n == len(values) {
				values = mem.Grow(values, 2*n)
			}
			n++
		} else {
			if c != '"' {
				return js.Hole, Malformed
			}
			if n < predicted && isKeyAt(text, at+1, shape.Keys[n].Text) {
				at += len(shape.Keys[n].Text) + 2
				like = likeValues[n]
				n++
			} else {
				o.Shape, o.Slots, predicted = shape, values[:n], 0
				o.Room = max(o.Room, int32(room))
				if slot, at = parseKey(o, text, at); at < 0 {
					return js.Hole, Malformed
				}
				shape, values, n = o.Shape, o.Slots, len(o.Slots)
				// In a record of records, the member before is the best guess.
				like = values[max(slot-1, 0)]
			}
			if c, at = nearToken(text, at); c != ':' {
				return js.Hole, Malformed
			}
			c, at = nearToken(text, at+1)
		}
		if like, at = parseValue(text, at, c, depth, like); at < 0 {
			return js.Hole, Malformed
		}
		values[slot] = like
		if c, at = nearToken(text, at); c != ',' {
			break
		}
		c, at = nearToken(text, at+1)
	}
	if c != closer {
		return js.Hole, Malformed
	}
	if isArray {
		array.Class, array.Items = &js.ArrayClass, values[:n]
		return array.Value(), at + 1
	}
	o.Class, o.Shape, o.Slots = &js.ObjectClass, shape, values[:n]
	return o.Value(), at + 1
}

// isKeyAt compares a key that is part of the text, and so its closing quote too.
//
//pulse:inline
func isKeyAt(text string, at int, key string) bool {
	if at+len(key) >= len(text) {
		return false
	}
	if len(key) >= mem.VectorSize {
		return mem.Equal(text[at:][:len(key)+1], mem.String(mem.Reslice(mem.Bytes(key), len(key)+1)))
	}
	return bits.TrailingZeros32(^mem.LoadVector(text, at).Equal(mem.LoadVector(key, 0)).Mask()) > len(key)
}

// parseKey reads a key that was not predicted, and gives its slot in o, which is new unless the key is a repeat.
//
//pulse:noinline
func parseKey(o *js.Object, text string, at int) (slot, next int) {
	value, next := parseString(text, at)
	if next < 0 {
		return 0, Malformed
	}
	key := value.AsString()
	if len(key.Text) != next-at-2 {
		escapedKey = true
	}
	if slot = o.FindText(key.Text); slot < 0 {
		slot = len(o.Slots)
		o.Append(key, js.Undefined)
	}
	return slot, next
}
