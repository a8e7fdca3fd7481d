// Package json reads and writes JSON exactly as JavaScript does, over CESU-8 text.
//
// The scanning functions take the cursor by value and give the next one, which is Malformed on bad input.
// They never throw.
package json

import (
	"math/bits"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
	"pulse/internal/guest/percent"
)

const (
	// Malformed stands for the cursor when the text is not JSON.
	Malformed = -1
	// MaxDepth is how many arrays and objects may nest.
	MaxDepth = 256

	// exactDigits is how many decimal digits a float64 always holds.
	exactDigits = 15
	// wholeDigits is how many a uint64 does.
	wholeDigits = 19

	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseTail = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24

	// The letters of the short escapes, and what they stand for. The last is only read.
	escapeLetters = "\"\\bfnrt/"
	escapedBytes  = "\"\\\b\f\n\r\t/"
)

// peek gives the byte at the cursor, or 0 from the end of the text on. The cursor may be up to 15 bytes past that.
//
//pulse:inline
func peek(text string, at int) uint32 {
	return uint32(mem.Load8(text, at)) & uint32(int32(at-len(text))>>31)
}

// SkipSpace moves the cursor past white space.
func SkipSpace(text string, at int) int {
	for ; at < len(text); at++ {
		if c := text[at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
	}
	return at
}

// nearToken gives the next byte that is not white space, and its position. To save a test, it may take a bracket
// or a separator from just past the text: no value starts there, and Parse and Skip refuse one that ends there.
//
//pulse:inline
func nearToken(text string, at int) (c byte, next int) {
	if c = mem.Load8(text, at); c <= ' ' {
		at = SkipSpace(text, at)
		c = mem.Load8(text, at)
	}
	return c, at
}

// specials has a bit for each quote, backslash and control character.
//
//pulse:inline
func specials(v mem.Vector) uint32 {
	return v.Equal(mem.Splat('"')).Or(v.Equal(mem.Splat('\\'))).Or(v.Less(mem.Splat(' '))).Mask()
}

// escapeIndex gives the place of c in escapeLetters or escapedBytes, or their length or more.
//
//pulse:inline
func escapeIndex(list string, c byte) int {
	return bits.TrailingZeros32(mem.LoadVector(list, 0).Equal(mem.Splat(c)).Mask())
}

// specialAt gives the position of the first of those, or one at or past the end.
//
//pulse:inline
func specialAt(text string, at int) int {
	for ; at < len(text); at += mem.VectorSize {
		if mask := specials(mem.LoadVector(text, at)); mask != 0 {
			return at + bits.TrailingZeros32(mask)
		}
	}
	return at
}

// ScanString reads the string whose opening quote is at the cursor. Without escapes, the result is part of text.
//
//pulse:noinline
func ScanString(text string, at int) (string, int) {
	// Nothing is copied until an escape is met. Then the scan starts again, with a block that grows in place.
	var out []byte
	start, n := at+1, 0
	for at = start; ; {
		v := mem.LoadVector(text, at)
		if len(out) != 0 {
			if n+2*mem.VectorSize > len(out) {
				out = mem.Grow(out, 2*len(out))
			}
			mem.StoreVector(out, n, v)
		}
		plain := bits.TrailingZeros32(specials(v) | 1<<mem.VectorSize)
		n += plain
		if at += plain; at >= len(text) {
			break
		}
		if plain == mem.VectorSize {
			continue
		}
		if text[at] == '"' {
			if len(out) != 0 {
				mem.Resize(unsafe.Pointer(unsafe.SliceData(out)), len(out), n)
				text, start = mem.String(out), 0
			}
			return text[start:][:n], at + 1
		}
		if len(out) == 0 {
			out, at, n = mem.MakeRaw[byte](3*mem.VectorSize), start, 0
			continue
		}
		unit, size := readEscape(text, at)
		if unit < 0 {
			break
		}
		at += size
		n += js.EncodeUnit(out[n:], unit)
	}
	return "", Malformed
}

func skipString(text string, at int) int {
	for at++; ; {
		at = specialAt(text, at)
		if peek(text, at) == '"' {
			return at + 1
		}
		unit, size := readEscape(text, at)
		if unit < 0 {
			return Malformed
		}
		at += size
	}
}

// readEscape gives the UTF-16 unit of the escape at the cursor, negative if there is none, and the escape's size.
func readEscape(text string, at int) (unit, size int) {
	if at+1 >= len(text) || text[at] != '\\' {
		return Malformed, 0
	}
	letter := text[at+1]
	if i := escapeIndex(escapeLetters, letter); i < len(escapeLetters) {
		return int(escapedBytes[i]), 2
	}
	if letter != 'u' {
		return Malformed, 0
	}
	for size = 2; size < 6; size++ {
		unit = unit<<4 | percent.Hex(byte(peek(text, at+size)))
	}
	return unit, size
}

// ScanNumber reads the number at the cursor.
func ScanNumber(text string, at int) (float64, int) {
	start := at
	negative := peek(text, at) == '-'
	if negative {
		at++
	}
	first := at
	digits, scale, tens := int64(0), int64(1), 0
	c := peek(text, at)
	for ; c-'0' <= 9; c = peek(text, at) {
		digits = digits*10 + int64(c-'0')
		at++
	}
	if at == first || at > first+1 && text[first] == '0' {
		return 0, Malformed
	}
	if c == '.' {
		at++
		point := at
		for c = peek(text, at); c-'0' <= 9; c = peek(text, at) {
			digits, scale = digits*10+int64(c-'0'), scale*10
			at++
		}
		if tens = point - at; at == point {
			return 0, Malformed
		}
	}
	most := wholeDigits
	if js.RunsOnce {
		most = exactDigits
	}
	if c|0x20 == 'e' || at-first > most {
		return scanLongNumber(text, start, at)
	}
	f := float64(digits)
	if !js.RunsOnce && at-first > exactDigits {
		f = number.Nearest(uint64(digits), tens)
	} else if scale != 1 {
		// Both integers are exact as floats, so their quotient is rounded correctly.
		f /= float64(scale)
	}
	if negative {
		f = -f
	}
	return f, at
}

// scanLongNumber finishes a number whose digits end at the cursor. A broken exponent is left for the caller to meet.
//
//pulse:noinline
func scanLongNumber(text string, start, at int) (float64, int) {
	if peek(text, at)|0x20 != 'e' {
		text = text[:at]
	}
	f, size := number.Parse(text[start:])
	return f, start + size
}

// Skip checks the value at the cursor and builds nothing. depth counts the containers that are open around it.
func Skip(text string, at, depth int) int {
	if at >= len(text) {
		return Malformed
	}
	open := text[at]
	if open|0x20 != '{' {
		return skipScalar(text, at, open)
	}
	if depth >= MaxDepth {
		return Malformed
	}
	// In an object, keys and values take turns, and so do the colon and the comma after them.
	separator, turn := byte(','), byte(0)
	if open == '{' {
		turn = ',' ^ ':'
	}
	c, at := nearToken(text, at+1)
	for more := c != closerOf(open); more; {
		if separator ^= turn; c == '"' {
			at = skipString(text, at)
		} else if separator == ':' {
			return Malformed
		} else {
			at = Skip(text, at, depth+1)
		}
		if at < 0 {
			return Malformed
		}
		if c, at = nearToken(text, at); c != separator {
			break
		}
		c, at = nearToken(text, at+1)
	}
	if c != closerOf(open) || separator != ',' || at >= len(text) {
		return Malformed
	}
	return at + 1
}

// closerOf gives ] for [ and } for {.
//
//pulse:inline
func closerOf(open byte) byte { return open + 2 }

func skipScalar(text string, at int, first byte) int {
	if first == '"' {
		return skipString(text, at)
	}
	if first > '9' {
		return SkipWord(text, at, first)
	}
	_, next := ScanNumber(text, at)
	return next
}

// SkipWord takes null, true or false.
//
//pulse:inline
func SkipWord(text string, at int, first byte) int {
	if first == 'f' {
		at++
	}
	word := mem.Load32(text, at)
	if at+4 <= len(text) && (first == 'f' && word == falseTail || first != 'f' && (word == nullWord || word == trueWord)) {
		return at + 4
	}
	return Malformed
}
