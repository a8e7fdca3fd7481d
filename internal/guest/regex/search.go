package regex

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// registers starts with the two ends of each group. A search calls no
// compiled code, so all requests can share it.
var registers [maxRegisters]int32

// Group gives the ends of a group in the last match. The start is negative if it took no part.
//
//pulse:inline
func Group(i int) (start, end int) {
	start, end = int(registers[2*i]), int(registers[2*i+1])
	if end < 0 {
		return -1, -1
	}
	return start, end
}

// Test reports whether the program matches somewhere in text.
func Test(program, text string) bool { return Search(program, text, 0, false) }

// Search finds the first match that starts at or after from, or if sticky only at it.
func Search(program, text string, from int, sticky bool) bool {
	flags, first := Flags(program), word(program, onlyFirstAt)
	unicode := flags&Unicode != 0
	groups := Groups(program)
	for i := 2; i < 2*groups; i++ {
		registers[i] = -1
	}
	sticky = sticky || flags&anchored != 0
	start, end := from, -1
	for {
		if first != anyFirst && !sticky {
			if start = nextCandidate(program, text, start, first); start == len(text) {
				break
			}
		}
		var skip int
		if end, skip = attempt(program, text, start, unicode); end >= 0 || sticky || start == len(text) {
			break
		}
		_, start = characterAt(text, start, false)
		start = max(start, skip)
	}
	registers[0], registers[1] = int32(start), int32(end)
	js.Charge(groups + (start-from)>>bytesPerStepBits)
	return end >= 0
}

// MatchesBytes reports whether each match is one ASCII character of a set, as in /[<>]/, and gives that set.
//
//pulse:inline
func MatchesBytes(program string) (set mem.ASCIISet, ok bool) {
	return mem.SetOf(mem.LoadVector(program, firstAt)), Flags(program)&oneByte != 0
}

// nextCandidate gives the next position that holds a first byte, or the end of text.
//
//pulse:inline
func nextCandidate(program, text string, at, first int) int {
	if first != someFirst {
		// Moving the range to the lowest signed bytes makes it one comparison.
		shift, end := mem.Splat(byte(first)^0x80), mem.Splat(byte(first>>8)^0x80)
		for ; at < len(text); at += mem.VectorSize {
			if found := mem.LoadVector(text, at).Sub(shift).LessSigned(end).Mask(); found != 0 {
				at += bits.TrailingZeros32(found)
				break
			}
		}
		return min(at, len(text))
	}
	ascii := mem.SetOf(mem.LoadVector(program, firstAt))
	lowestLead, leads := mem.Splat(program[firstLeadsAt]), mem.Splat(program[firstLeadsAt+1])
	for ; at < len(text); at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		if found := v.Among(ascii) | v.Sub(lowestLead).Less(leads).Mask(); found != 0 {
			at += bits.TrailingZeros32(found)
			break
		}
	}
	return min(at, len(text))
}

// InsidePair reports whether a position lies between the halves of a surrogate pair.
// As in Node, a Unicode pattern may match no text there, but cannot move from there.
func InsidePair(text string, at int) bool {
	const surrogate = 0xF0FF
	return at >= 3 && at < len(text) && mem.Load16(text, at)&surrogate == 0xB0ED && mem.Load16(text, at-3)&surrogate == 0xA0ED
}

// Advance gives the position after the character at a position, or one past the end of text.
func Advance(program, text string, at int) int {
	if at == len(text) {
		return at + 1
	}
	_, at = characterAt(text, at, Flags(program)&Unicode != 0)
	return at
}

func characterAt(text string, at int, unicode bool) (c rune, next int) {
	point, size := js.DecodeUnit(text, at)
	if unicode {
		point, size = js.DecodeCodePoint(text, at)
	}
	return rune(point), at + size
}

// previous gives the start of the character that ends at a position above 0.
func previous(text string, at int, unicode bool) int {
	for at--; text[at]&0xC0 == 0x80; {
		at--
	}
	if unicode && InsidePair(text, at) {
		return at - 3
	}
	return at
}
