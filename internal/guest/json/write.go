package json

import (
	"math/bits"

	"pulse/internal/guest/js"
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
	room, n := out.Reserve(len(text)+4), int(min(before, 1))
	room[0], room[n] = before, '"'
	n++
	// The output is always filled a vector ahead, as if no more escapes came.
	for at := 0; at < len(text); {
		start, v := at, mem.LoadVector(text, at)
		mem.StoreVector(room, n, v)
		special := v.Equal(mem.Splat('"')).Or(v.Equal(mem.Splat('\\'))).Or(v.Less(mem.Splat(' '))).Or(v.Equal(mem.Splat(surrogateLead)))
		size := min(len(text)-at, mem.VectorSize)
		// All the escapes of a vector come from one mask, so that none waits for the one before.
		for mask := special.Mask() | 1<<(size&31); at-start < size; mask &= mask - 1 {
			plain := start + bits.TrailingZeros32(mask) - at
			if plain < 0 {
				continue // The second half of a pair is written already.
			}
			n += plain
			if at += plain; at-start == size {
				break
			}
			if rest := len(text) - at + 8; rest > len(room)-n {
				out.Advance(n)
				room, n = out.Reserve(rest+32), 0
			}
			at, n = writeSpecial(room, n, text, at)
			mem.StoreVector(room, n, mem.LoadVector(text, at))
		}
	}
	room[n], room[n+1] = '"', after
	out.Advance(n + 1 + int(min(after, 1)))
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
	unit, size := js.DecodeUnit(text, at)
	if c == surrogateLead {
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
