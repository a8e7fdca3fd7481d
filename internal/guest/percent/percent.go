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

// plain counts the bytes from the cursor on that need no escape, up to a vector of them.
//
//pulse:inline
func (s *Set) plain(text string, at int) int {
	v := mem.LoadVector(text, at)
	return bits.TrailingZeros32(v.Among(*mem.Cast[mem.Vector](s)) | v.Mask() | ^mem.Within(text, at))
}

// Encode escapes the bytes of the set. It gives text itself if there are none.
func Encode(text string, escaped *Set) string {
	clean := 0
	for more := mem.VectorSize; more == mem.VectorSize; clean += more {
		more = escaped.plain(text, clean)
	}
	if clean == len(text) {
		return text
	}
	out := mem.NewBuffer()
	Append(out, text, escaped)
	return out.Finish()
}

// Append writes text with the bytes of the set escaped. Form writes a space as a plus.
func Append(out *mem.Buffer, text string, escaped *Set) {
	const digits = "0123456789ABCDEF"
	room, n := out.Reserve(3*len(text)), 0
	for at := 0; at < len(text); {
		c, plain := text[at], 0
		if c < 0x80 {
			plain = escaped.plain(text, at)
		}
		switch {
		case plain > 0:
			mem.StoreVector(room, n, mem.LoadVector(text, at))
			n += plain
		case c == ' ' && escaped == &Form:
			room[n] = '+'
			n++
		default:
			mem.Store32(room, n, '%'|uint32(digits[c>>4])<<8|uint32(digits[c&15])<<16)
			n += 3
		}
		at += max(plain, 1)
	}
	out.Advance(n)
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
