// Package json reads and writes JSON exactly as JavaScript does, over CESU-8 text.
//
// The scanning functions take the cursor by value and give the next one, which is Malformed on bad input.
// They never throw.
package json

import (
	"math/bits"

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

	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseTail = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24

	// The letters of the short escapes, and what they stand for. The last is only read.
	escapeLetters = "\"\\bfnrt/"
	escapedBytes  = "\"\\\b\f\n\r\t/"
)

// Peek gives the byte at the cursor, or 0 at the end of the text.
//
//pulse:inline
func Peek(text string, at int) byte {
	if at < len(text) {
		return text[at]
	}
	return 0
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

// Token gives the next byte that is not white space, and its position.
//
//pulse:inline
func Token(text string, at int) (byte, int) {
	c := Peek(text, at)
	if c <= ' ' {
		at = SkipSpace(text, at)
		c = Peek(text, at)
	}
	return c, at
}

// specialAt gives the position of the first quote, backslash or control character, or one at or past the end.
//
//pulse:inline
func specialAt(text string, at int) int {
	for ; at < len(text); at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		if mask := v.Equal(mem.Splat('"')).Or(v.Equal(mem.Splat('\\'))).Or(v.Less(mem.Splat(' '))).Mask(); mask != 0 {
			return at + bits.TrailingZeros32(mask)
		}
	}
	return at
}

// ScanString reads the string whose opening quote is at the cursor. Without escapes, the result is part of text.
func ScanString(text string, at int) (string, int) {
	end := specialAt(text, at+1)
	if Peek(text, end) == '"' {
		return text[at+1 : end], end + 1
	}
	return scanAnyString(text, at)
}

// scanAnyString is ScanString for strings that may have escapes.
//
//pulse:noinline
func scanAnyString(text string, at int) (string, int) {
	var out *mem.Buffer
	for at++; ; {
		end := specialAt(text, at)
		if end >= len(text) {
			return "", Malformed
		}
		closed := text[end] == '"'
		if out == nil {
			if closed {
				return text[at:end], end + 1
			}
			out = mem.NewBuffer()
		}
		out.Append(text[at:end])
		if closed {
			return out.Finish(), end + 1
		}
		unit, size := readEscape(text, end)
		if unit < 0 {
			return "", Malformed
		}
		out.Advance(js.EncodeUnit(out.Reserve(3), unit))
		at = end + size
	}
}

func skipString(text string, at int) int {
	for at++; ; {
		at = specialAt(text, at)
		if Peek(text, at) == '"' {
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
	if letter == 'u' {
		for i := 2; i < 6; i++ {
			unit = unit<<4 | percent.Hex(Peek(text, at+i))
		}
		return unit, 6
	}
	if i := mem.IndexByte(escapeLetters, letter); i >= 0 {
		return int(escapedBytes[i]), 2
	}
	return Malformed, 0
}

// ScanNumber reads the number at the cursor.
func ScanNumber(text string, at int) (float64, int) {
	start := at
	negative := Peek(text, at) == '-'
	if negative {
		at++
	}
	first := at
	digits, scale := int64(0), int64(1)
	c := Peek(text, at)
	for ; c-'0' <= 9; c = Peek(text, at) {
		digits = digits*10 + int64(c-'0')
		at++
	}
	if at == first || at > first+1 && text[first] == '0' {
		return 0, Malformed
	}
	if c == '.' {
		at++
		point := at
		for c = Peek(text, at); c-'0' <= 9; c = Peek(text, at) {
			digits, scale = digits*10+int64(c-'0'), scale*10
			at++
		}
		if at == point {
			return 0, Malformed
		}
	}
	if c|0x20 == 'e' || at-first > exactDigits {
		return scanLongNumber(text, start, at)
	}
	// Both integers are exact as floats, so their quotient is rounded correctly.
	f := float64(digits)
	if scale != 1 {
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
	if Peek(text, at)|0x20 != 'e' {
		text = text[:at]
	}
	f, size := number.Parse(text[start:])
	return f, start + size
}

// Skip checks the value at the cursor and builds nothing. depth counts the containers that are open around it.
func Skip(text string, at, depth int) int {
	open := Peek(text, at)
	if open|0x20 != '{' {
		return skipScalar(text, at, open)
	}
	if depth >= MaxDepth {
		return Malformed
	}
	c, at := Token(text, at+1)
	if c == closerOf(open) {
		return at + 1
	}
	for {
		if open == '{' {
			if c != '"' {
				return Malformed
			}
			if at = skipString(text, at); at < 0 {
				return Malformed
			}
			if c, at = Token(text, at); c != ':' {
				return Malformed
			}
			c, at = Token(text, at+1)
		}
		if c == '"' {
			at = skipString(text, at)
		} else {
			at = Skip(text, at, depth+1)
		}
		if at < 0 {
			return Malformed
		}
		if c, at = Token(text, at); c == closerOf(open) {
			return at + 1
		} else if c != ',' {
			return Malformed
		}
		c, at = Token(text, at+1)
	}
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
