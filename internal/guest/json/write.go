package json

import (
	"math/bits"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

const (
	hexDigits = "0123456789abcdef"
	// surrogateLead starts the three bytes of every surrogate, and of some other units.
	surrogateLead = 0xED
)

// WriteString appends text in quotes, escaped as JSON.stringify does it.
func WriteString(out *mem.Buffer, text string) { writeBetween(out, text, 0, 0) }

// writeBetween is WriteString with a byte before it, a byte after it, or both. Zero is none.
func writeBetween(out *mem.Buffer, text string, before, after byte) {
	to := out.Room(len(text) + 4)
	*mem.At[byte](to) = before
	to += uint32(min(before, 1))
	*mem.At[byte](to) = '"'
	to++
	for at := 0; ; at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		*mem.At[mem.Vector](to + uint32(at)) = v
		plain := bits.TrailingZeros32(mayNeedEscape(v) | 1<<mem.VectorSize)
		if at+plain >= len(text) {
			to += uint32(len(text))
			break
		}
		if plain < mem.VectorSize {
			out.AdvanceTo(to + uint32(at))
			to = writeEscaped(out, text[at:])
			break
		}
	}
	*mem.At[uint16](to) = '"' | uint16(after)<<8
	out.AdvanceTo(to + 1 + uint32(min(after, 1)))
}

//pulse:inline
func mayNeedEscape(v mem.Vector) uint32 {
	return specials(v).Or(v.Equal(mem.Splat(surrogateLead))).Mask()
}

// writeEscaped appends text with its escapes, and gives the address of a little room after it.
//
//pulse:noinline
func writeEscaped(out *mem.Buffer, text string) uint32 {
	for at := 0; ; {
		rest := len(text) - at
		room, n := out.Reserve(rest+rest>>3+2*mem.VectorSize), 0
		if rest == 0 {
			return mem.SliceAddress(room)
		}
		for at < len(text) && n+2*mem.VectorSize <= len(room) {
			if !mem.Small {
				at, n = escapeVectors(room, n, text, at)
				if at == len(text) || n+2*mem.VectorSize > len(room) {
					break
				}
			}
			v := mem.LoadVector(text, at)
			mem.StoreVector(room, n, v)
			if plain := bits.TrailingZeros32(mayNeedEscape(v) | ^mem.Within(text, at)); plain != 0 {
				at, n = at+plain, n+plain
			} else {
				at, n = writeSpecial(room, n, text, at)
			}
		}
		out.Advance(n)
	}
}

// escapeVectors writes plain text and the short escapes without a branch on each. It stops at anything else, or
// where the room is nearly full.
//
//pulse:inline
func escapeVectors(room []byte, n int, text string, at int) (next, length int) {
	prepareShuffles()
	// This has what the controls with a short escape lie above their letters.
	toLetters := mem.LoadVector("\x00\x00\x00\x00\x00\x00\x00\x00\xA6\x95\x9C\x00\xA6\x9B\x00\x00", 0)
	for ; n+2*mem.VectorSize <= len(room); at += mem.VectorSize {
		v, outside := mem.LoadVector(text, at), ^mem.Within(text, at)
		stops := mayNeedEscape(v) | outside
		if uint16(stops) == 0 {
			mem.StoreVector(room, n, v)
			n += mem.VectorSize
			continue
		}
		change, backslash := toLetters.Pick(v), mem.Splat('\\')
		short := change.Or(v.Equal(mem.Splat('"'))).Or(v.Equal(backslash)).Mask() &^ outside
		// The zeros that widening puts in become backslashes.
		letters := v.Sub(change).Xor(backslash)
		mem.StoreVector(room, n, letters.Pick(widening(short&0xFF)).Xor(backslash))
		mem.StoreVector(room, n+8+bits.OnesCount32(short&0xFF), letters.Pick(widening(short>>8).Add(mem.Splat(8))).Xor(backslash))
		if stops &^= short; uint16(stops) != 0 {
			plain := bits.TrailingZeros32(stops)
			return at + plain, n + plain + bits.OnesCount32(short&(stops^(stops-1)))
		}
		n += mem.VectorSize + bits.OnesCount32(short)
	}
	return at, n
}

// writeSpecial writes the character at the cursor, which may need an escape, at room[n:]. It moves both on.
//
//pulse:inline
func writeSpecial(room []byte, n int, text string, at int) (int, int) {
	c := text[at]
	if i := escapeIndex(escapedBytes, c); i < len(escapedBytes) {
		mem.Store32(room, n, '\\'|uint32(escapeLetters[i])<<8)
		return at + 1, n + 2
	}
	unit, size := uint32(c), 1
	if c == surrogateLead {
		bytes := mem.Load32(text, at)
		unit, size = 0xD000|bytes>>2&0xFC0|bytes>>16&0x3F, 3
		if unit>>10 == 0xD800>>10 && at+3 < len(text) && mem.Load16(text, at+3)&0xF0FF == 0xB000|surrogateLead {
			size = 6
		}
		if size == 6 || unit < 0xD800 {
			mem.Store64(room, n, mem.Load64(text, at))
			return at + size, n + size
		}
	}
	mem.Store32(room, n, '\\'|'u'<<8)
	for i := 5; i > 1; i-- {
		room[n+i] = hexDigits[unit&0xF]
		unit >>= 4
	}
	return at + size, n + 6
}

// WriteNumber appends f, or null if it is not finite.
func WriteNumber(out *mem.Buffer, f float64) {
	if f*0 == 0 {
		number.Append(out, f)
	} else {
		out.Append("null")
	}
}
