// Package percent holds the text codecs of URLs: percent-encoding, forms and
// dot segments. Its text is UTF-8, not CESU-8.
package percent

import (
	"math/bits"

	"pulse/internal/guest/mem"
)

// Set has a bit for each ASCII character that Encode escapes. Other bytes are always escaped.
type Set struct{ low, high uint64 }

// The sets of the URL standard, each of which adds to an earlier one.
const (
	controlLow   = 1<<32 - 1
	controlHigh  = 1 << (0x7F - 64)
	fragmentLow  = controlLow | 1<<' ' | 1<<'"' | 1<<'<' | 1<<'>'
	queryLow     = fragmentLow | 1<<'#'
	pathLow      = queryLow | 1<<'?'
	pathHigh     = controlHigh | (1<<'`'|1<<'{'|1<<'}')>>64
	userinfoLow  = pathLow | 1<<'/' | 1<<':' | 1<<';' | 1<<'='
	userinfoHigh = pathHigh | (1<<'@'|1<<'['|1<<'\\'|1<<']'|1<<'^'|1<<'|')>>64
	componentLow = userinfoLow | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'+' | 1<<','
)

// What each part of a URL escapes. URI is for encodeURI, and ASCII keeps all of ASCII.
var (
	ASCII        = Set{}
	Control      = Set{controlLow, controlHigh}
	Query        = Set{queryLow, controlHigh}
	Fragment     = Set{fragmentLow, controlHigh | 1<<('`'-64)}
	SpecialQuery = Set{queryLow | 1<<'\'', controlHigh}
	Path         = Set{pathLow, pathHigh}
	Userinfo     = Set{userinfoLow, userinfoHigh}
	Component    = Set{componentLow, userinfoHigh}
	Form         = Set{componentLow | 1<<'!' | 1<<'\'' | 1<<'(' | 1<<')', userinfoHigh | 1<<('~'-64)}
	URI          = Set{fragmentLow | 1<<'%', userinfoHigh &^ (1 << ('@' - 64))}
)

// marks has a bit for each lane that needs an escape.
//
//pulse:inline
func (s *Set) marks(v mem.Vector) uint32 {
	return v.Among(mem.SetOf(*mem.Cast[mem.Vector](s))) | v.Mask()
}

// Encode escapes the bytes of the set. It gives text itself if there are none.
func Encode(text string, escaped *Set) string {
	for at := 0; at < len(text); at += mem.VectorSize {
		if escaped.marks(mem.LoadVector(text, at))&mem.Within(text, at) != 0 {
			out := mem.NewBuffer()
			Append(out, text, escaped)
			return out.Finish()
		}
	}
	return text
}

// Append writes text with the bytes of the set escaped. Form writes a space as a plus.
func Append(out *mem.Buffer, text string, escaped *Set) {
	to := out.Room(3 * len(text))
	for at := 0; at < len(text); {
		v := mem.LoadVector(text, at)
		*mem.At[mem.Vector](to) = v
		marked, within := escaped.marks(v), mem.Within(text, at)
		if plain := bits.TrailingZeros32(marked | ^within); plain > 0 {
			at, to = at+plain, to+uint32(plain)
			continue
		}
		if mem.Linked(&Form) && escaped == &Form {
			spaces := v.Equal(mem.Splat(' ')).Mask()
			if marked &^= spaces; spaces&1 != 0 {
				*mem.At[byte](to) = '+'
				at, to = at+1, to+1
				continue
			}
		}
		count := bits.TrailingZeros32(^(marked & within))
		for i := 0; i < count; i += escapesInVector {
			*mem.At[mem.Vector](to + 3*uint32(i)) = escapeFirst(mem.LoadVector(text, at+i))
		}
		at, to = at+count, to+3*uint32(count)
	}
	out.AdvanceTo(to)
}

const escapesInVector = mem.VectorSize / 3

// escapeFirst gives the escapes of as many leading lanes as fit.
//
//pulse:inline
func escapeFirst(v mem.Vector) mem.Vector {
	const (
		digits = "0123456789ABCDEF"
		// This names lanes. A percent sign is past the last, and so picks zero.
		spread = "%%\x00%%\x01%%\x02%%\x03%%\x04%%"
		signs  = "%\x00\x00%\x00\x00%\x00\x00%\x00\x00%\x00\x00%"
	)
	hex := mem.LoadVector(digits, 0)
	high, low := hex.Pick(v.ShiftRight(4)), hex.Pick(v.And(mem.Splat(15)))
	return high.Pick(mem.LoadVector(spread, 1)).Or(low.Pick(mem.LoadVector(spread, 0))).Or(mem.LoadVector(signs, 0))
}

// Hex gives the value of a hexadecimal digit, or -1.
func Hex(c byte) int {
	if c-'0' < 10 {
		return int(c - '0')
	}
	if c|0x20-'a' < 6 {
		return int(c|0x20-'a') + 10
	}
	return -1
}

// Escaped gives the byte that an escape at text[at:] stands for, or a negative number.
func Escaped(text string, at int) int {
	if at+2 >= len(text) || text[at] != '%' {
		return -1
	}
	return Hex(text[at+1])<<4 | Hex(text[at+2])
}

// Unescape replaces each escape by its byte and each plus by the given byte.
// It keeps any other percent sign, and reports whether there was none.
func Unescape(text string, plus byte) (decoded string, wellFormed bool) {
	if mem.IndexByte(text, '%') < 0 && mem.IndexByte(text, '+') < 0 {
		return text, true
	}
	out, n := mem.MakeRaw[byte](len(text)), 0
	wellFormed = true
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch c {
		case '+':
			c = plus
		case '%':
			if value := Escaped(text, i); value >= 0 {
				c = byte(value)
				i += 2
			} else {
				wellFormed = false
			}
		}
		out[n] = c
		n++
	}
	return mem.String(out[:n]), wellFormed
}

// Decode replaces the escapes. It fails on a malformed one, and on bytes that are not UTF-8.
func Decode(text string) (decoded string, ok bool) {
	decoded, ok = Unescape(text, '+')
	return decoded, ok && ValidUTF8(decoded)
}

// DecodeForm decodes a name or value of a query. It never fails.
func DecodeForm(text string) string {
	decoded, _ := Unescape(text, ' ')
	return RepairUTF8(decoded)
}

// Cut splits text around its first separator. Without one, all of it comes before.
func Cut(text string, separator byte) (before, after string) {
	if i := mem.IndexByte(text, separator); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// NextPair gives the first name and value of a query, still encoded, and
// what follows them. It reports false when only empty pairs are left.
func NextPair(query string) (name, value, rest string, ok bool) {
	pair := ""
	for rest = query; len(pair) == 0 && len(rest) > 0; {
		pair, rest = Cut(rest, '&')
	}
	name, value = Cut(pair, '=')
	return name, value, rest, len(pair) > 0
}
