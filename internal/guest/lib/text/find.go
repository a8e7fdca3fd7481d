package text

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/regexp"
	"pulse/internal/guest/mem"
)

// find gives the first byte offset of needle from an offset on, or -1.
func find(text, needle string, from int) int {
	last := len(text) - len(needle)
	if from > last {
		return -1
	}
	if len(needle) == 0 {
		return from
	}
	head, tail := mem.Splat(needle[0]), mem.Splat(needle[len(needle)-1])
	at, wasted := from, 0
	for ; at <= last; at += mem.VectorSize {
		ends := mem.LoadVector(text, at).Equal(head).And(mem.LoadVector(text, at+len(needle)-1).Equal(tail))
		for mask := ends.Mask(); mask != 0; mask &= mask - 1 {
			i := at + bits.TrailingZeros32(mask)
			if i > last {
				break
			}
			same := mem.Mismatch(text[i:], needle, len(needle))
			if same == len(needle) {
				js.Charge(1 + (i+same-from)>>5)
				return i
			}
			if wasted += same; wasted>>3 > i-from+len(needle) {
				return roll(text, needle, i, 1)
			}
		}
	}
	js.Charge(1 + (at-from)>>5)
	return -1
}

// roll finds needle by a rolling hash, which stays linear on text that repeats itself.
// It starts at an offset where needle fits, and moves by step: 1 or -1.
//
//pulse:noinline
func roll(text, needle string, at, step int) int {
	const prime = 16777619
	// The hash reads in the direction of the search, so edge is the byte that leaves it next.
	edge := 0
	if step < 0 {
		edge = len(needle) - 1
	}
	var wanted, hash uint32
	power := uint32(1)
	for i := range len(needle) {
		wanted = wanted*prime + uint32(needle[edge+i*step])
		hash = hash*prime + uint32(text[at+edge+i*step])
		power *= prime
	}
	for {
		if js.Charge(1); hash == wanted {
			if js.Charge(len(needle) >> 4); text[at:at+len(needle)] == needle {
				return at
			}
		}
		leaving := at + edge
		if at += step; at < 0 || at+len(needle) > len(text) {
			return -1
		}
		hash = hash*prime + uint32(text[leaving+len(needle)*step]) - power*uint32(text[leaving])
	}
}

// lastByte gives the offset of the last c in text, or -1.
func lastByte(text string, c byte) int {
	wanted, found := mem.Splat(c), -1
	for at := (len(text) - 1) &^ (mem.VectorSize - 1); at >= 0; at -= mem.VectorSize {
		if mask := mem.LoadVector(text, at).Equal(wanted).Mask() & mem.Within(text, at); mask != 0 {
			found = at + 31 - bits.LeadingZeros32(mask)
			break
		}
	}
	js.Charge(1 + (len(text)-found)>>5)
	return found
}

// offset gives the byte offset of a position, brought within s.
func offset(s *js.String, position float64) int { return s.Offset(js.Clamp(position, s.Len())) }

func index(s *js.String, at int) int {
	if at < 0 || s.IsASCII() {
		return at
	}
	return s.Index(at)
}

// plainText converts what a method searches for, which must not be a RegExp.
func plainText(v js.Value) string {
	if regexp.From(v) != nil {
		js.ThrowTypeError("The argument must not be a RegExp")
	}
	return js.ToString(v).Text
}

// IndexOf is String.prototype.indexOf.
//
//pulse:method String.indexOf
func IndexOf(s, needle *js.String, position float64) int {
	return index(s, find(s.Text, needle.Text, offset(s, position)))
}

// IndexOfFirst is IndexOf from the start.
//
//pulse:method String.indexOf/1
func IndexOfFirst(s, needle *js.String) int { return index(s, find(s.Text, needle.Text, 0)) }

// LastIndexOf is String.prototype.lastIndexOf.
//
//pulse:method String.lastIndexOf
func LastIndexOf(s, needle *js.String, position float64) int {
	at := len(s.Text) - len(needle.Text)
	if position == position {
		at = min(at, offset(s, position))
	}
	if at < 0 {
		return -1
	}
	if len(needle.Text) == 1 {
		return index(s, lastByte(s.Text[:at+1], needle.Text[0]))
	}
	return index(s, roll(s.Text, needle.Text, at, -1))
}

// IndexOfLast is LastIndexOf from the end.
//
//pulse:method String.lastIndexOf/1
func IndexOfLast(s, needle *js.String) int { return LastIndexOf(s, needle, js.NaN()) }

// Includes is String.prototype.includes.
//
//pulse:method String.includes
func Includes(s *js.String, needle, position js.Value) bool {
	return find(s.Text, plainText(needle), offset(s, js.ToNumber(position))) >= 0
}

// IncludesAnywhere is Includes without a position.
//
//pulse:method String.includes/1
func IncludesAnywhere(s *js.String, needle js.Value) bool {
	return find(s.Text, plainText(needle), 0) >= 0
}

// StartsWithAt is String.prototype.startsWith.
//
//pulse:method String.startsWith
func StartsWithAt(s *js.String, prefix, position js.Value) bool {
	wanted := plainText(prefix)
	return standsAt(s.Text, wanted, offset(s, js.ToNumber(position)))
}

// StartsWith is StartsWithAt without a position.
//
//pulse:method String.startsWith/1
func StartsWith(s *js.String, prefix js.Value) bool { return standsAt(s.Text, plainText(prefix), 0) }

// EndsWithAt is String.prototype.endsWith.
//
//pulse:method String.endsWith
func EndsWithAt(s *js.String, suffix, position js.Value) bool {
	wanted, end := plainText(suffix), len(s.Text)
	if position != js.Undefined {
		end = offset(s, js.ToNumber(position))
	}
	return standsAt(s.Text, wanted, end-len(wanted))
}

// EndsWith is EndsWithAt without a position.
//
//pulse:method String.endsWith/1
func EndsWith(s *js.String, suffix js.Value) bool {
	wanted := plainText(suffix)
	return standsAt(s.Text, wanted, len(s.Text)-len(wanted))
}

func standsAt(text, wanted string, at int) bool {
	js.Charge(len(wanted) >> 6)
	return at >= 0 && mem.HasPrefix(text[at:], wanted)
}
