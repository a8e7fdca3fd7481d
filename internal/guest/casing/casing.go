// Package casing maps characters between cases, from compact tables.
package casing

import "pulse/internal/guest/mem"

// RowSize is the number of bytes in a row of Upper, Lower and Fold.
const RowSize = 6

// Row reads the row at table[at:]: the characters from first to last, a stride
// apart, all move by the same distance.
func Row(table string, at int) (first, last, stride rune) {
	word := rune(mem.Load32(table, at))
	first = word >> 11
	return first, first + word>>1&1023, word&1 + 1
}

// Move maps c, a character of the row at table[at:]. No mapping leaves its plane.
func Move(table string, at int, c rune) rune {
	return c&^0xFFFF | (c+rune(mem.Load16(table, at+4)))&0xFFFF
}

// Map gives what the table maps c to, which is c itself for most characters.
func Map(table string, c rune) rune {
	for low, high := 0, len(table)/RowSize; low < high; {
		middle := (low + high) >> 1
		first, last, stride := Row(table, middle*RowSize)
		switch {
		case c < first:
			high = middle
		case c > last:
			low = middle + 1
		case (c-first)&(stride-1) == 0:
			return Move(table, middle*RowSize, c)
		default:
			return c
		}
	}
	return c
}

// Expansion gives the upper case of c if that is longer than one character:
// 16 bits a unit, the first in the lowest. Otherwise it gives 0.
func Expansion(c rune) uint64 {
	for low, high := 0, len(expansions)/8; low < high; {
		middle := (low + high) >> 1
		switch row := mem.Load64(expansions, middle*8); {
		case c < rune(row&0xFFFF):
			high = middle
		case c > rune(row&0xFFFF):
			low = middle + 1
		default:
			return row >> 16
		}
	}
	return 0
}

// Cased reports whether c is a letter that has case.
func Cased(c rune) bool { return Within(cased, c) }

// Ignorable reports whether c is skipped in the search for the end of a word.
func Ignorable(c rune) bool { return Within(ignorable, c) }

// Within reports whether c is in a set. The set is the characters at which
// membership flips, each a varint of its distance from the one before.
func Within(boundaries string, c rune) bool {
	inside := false
	for at := 0; at < len(boundaries); inside = !inside {
		var distance int
		distance, at = Varint(boundaries, at)
		if c -= rune(distance); c < 0 {
			break
		}
	}
	return inside
}

// Varint reads a number of seven bits a byte, the lowest first.
func Varint(data string, at int) (value, next int) {
	for shift := 0; ; shift += 7 {
		b := data[at]
		at++
		value |= int(b&0x7F) << shift
		if b < 0x80 {
			return value, at
		}
	}
}

// ShiftLetters copies text with the 26 ASCII letters that start at from moved to start at to.
func ShiftLetters(text string, from, to byte) string {
	// Nothing lies past the newest block, so the last store may overshoot.
	out := mem.MakeRaw[byte](len(text))
	for i := 0; i < len(text); i += mem.VectorSize {
		v := mem.LoadVector(text, i)
		mem.StoreVector(out, i, v.Sub(Letters(v, from).And(mem.Splat(from-to))))
	}
	return mem.String(out)
}

// Letters marks the lanes that hold one of the 26 ASCII letters that start at first.
//
//pulse:inline
func Letters(v mem.Vector, first byte) mem.Vector { return v.Sub(mem.Splat(first)).Less(mem.Splat(26)) }
