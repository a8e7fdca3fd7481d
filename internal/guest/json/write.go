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
	for at := 0; at < len(text); {
		v := mem.LoadVector(text, at)
		mem.StoreVector(room, n, v)
		special := v.Equal(mem.Splat('"')).Or(v.Equal(mem.Splat('\\'))).Or(v.Less(mem.Splat(' '))).Or(v.Equal(mem.Splat(surrogateLead)))
		plain := min(bits.TrailingZeros32(special.Mask()|1<<mem.VectorSize), len(text)-at)
		at += plain
		n += plain
		if plain < mem.VectorSize && at < len(text) {
			out.Advance(n)
			at = writeSpecial(out, text, at)
			room, n = out.Reserve(len(text)-at+2), 0
		}
	}
	room[n], room[n+1] = '"', after
	out.Advance(n + 1 + int(min(after, 1)))
}

// writeSpecial writes the character at the cursor, which may need an escape, and gives the position after it.
//
//pulse:noinline
func writeSpecial(out *mem.Buffer, text string, at int) int {
	c := text[at]
	unit, size := js.DecodeUnit(text, at)
	if c == surrogateLead {
		if unit>>10 == 0xD800>>10 && at+3 < len(text) && mem.Load16(text, at+3)&0xF0FF == 0xB000|surrogateLead {
			size = 6
		}
		if size == 6 || unit < 0xD800 {
			out.Append(text[at:][:size])
			return at + size
		}
	}
	out.AppendByte('\\')
	if i := mem.IndexByte(escapedBytes, c); i >= 0 {
		out.AppendByte(escapeLetters[i])
		return at + 1
	}
	out.AppendByte('u')
	for shift := 12; shift >= 0; shift -= 4 {
		out.AppendByte(hexDigits[unit>>(shift&15)&0xF])
	}
	return at + size
}

// WriteNumber appends f, or null if it is not finite.
func WriteNumber(out *mem.Buffer, f float64) {
	if f*0 == 0 {
		number.Append(out, f)
	} else {
		out.Append("null")
	}
}
