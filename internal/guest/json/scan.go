// Package json reads and writes JSON exactly as JavaScript does, over CESU-8 text.
//
// The scanning functions take the cursor by value and give the next one, which is Malformed on bad input.
// They never throw.
package json

import (
	"math"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

const (
	// Malformed stands for the cursor when the text is not JSON.
	Malformed = -1
	// MaxDepth is how many arrays and objects may nest.
	MaxDepth = 256

	// wholeDigits is how many decimal digits a uint64 always holds.
	wholeDigits = 19

	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseTail = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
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

// ScanNumber reads the number at the cursor.
func ScanNumber(text string, at int) (float64, int) {
	start := at
	// Signs come in no pattern, so this is 1 for a minus without a branch.
	negative := (peek(text, at) ^ '-' - 1) >> 31
	at += int(negative)
	first := at
	digits, tens := uint64(0), 0
	c := peek(text, at)
	for ; c-'0' <= 9; c = peek(text, at) {
		digits = digits*10 + uint64(c-'0')
		at++
	}
	if at == first || at > first+1 && text[first] == '0' {
		return 0, Malformed
	}
	if c == '.' {
		at++
		point := at
		for count := 8; count == 8 && !mem.Small; at += count {
			var more uint64
			more, count = number.LeadingDigits(mem.Load64(text, at), len(text)-at)
			digits = digits*number.PowerOfTen(count) + more
		}
		for c = peek(text, at); c-'0' <= 9; c = peek(text, at) {
			digits = digits*10 + uint64(c-'0')
			at++
		}
		if tens = point - at; at == point {
			return 0, Malformed
		}
	}
	if c|0x20 == 'e' || at-first+tens>>31 > wholeDigits {
		return scanLongNumber(text, start, at)
	}
	f := float64(int64(digits))
	if tens != 0 || digits >= 1<<53 {
		f = number.Nearest(digits, tens)
	}
	return math.Float64frombits(math.Float64bits(f) | uint64(negative)<<63), at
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
