package json

import (
	"math/bits"

	"pulse/internal/guest/mem"
)

// The letters of the short escapes, and what they stand for. The last is only read.
const (
	escapeLetters = "\"\\bfnrt/"
	escapedBytes  = "\"\\\b\f\n\r\t/"
)

// escapeIndex gives the place of c in escapeLetters or escapedBytes, or their length or more.
//
//pulse:inline
func escapeIndex(list string, c byte) int {
	return bits.TrailingZeros32(mem.LoadVector(list, 0).Equal(mem.Splat(c)).Mask())
}

// specials marks quotes, backslashes and control characters. Flipping bit 1 puts the quote just above the controls,
// and flipping bit 7 makes the signed comparison serve.
//
//pulse:inline
func specials(v mem.Vector) mem.Vector {
	return v.Xor(mem.Splat(0x82)).LessSigned(mem.Splat(0xA1)).Or(v.Equal(mem.Splat('\\')))
}

// NotPlain has a bit for each quote, backslash and control character, and for all that is not ASCII.
//
//pulse:inline
func NotPlain(v mem.Vector) uint32 {
	return v.Xor(mem.Splat(2)).LessSigned(mem.Splat(0x21)).Or(v.Equal(mem.Splat('\\'))).Mask()
}

// shuffles has two vectors for Pick, for each choice among eight lanes. They start as zeros, which cost no bytes
// of the module.
var (
	shuffles [256]struct{ narrow, wide [mem.VectorSize]byte }
	shuffled bool
)

// narrowing drops the chosen lanes.
//
//pulse:inline
func narrowing(chosen uint32) mem.Vector { return *mem.Cast[mem.Vector](&shuffles[chosen].narrow) }

// widening puts a zero before each chosen lane.
//
//pulse:inline
func widening(chosen uint32) mem.Vector { return *mem.Cast[mem.Vector](&shuffles[chosen].wide) }

//pulse:inline
func prepareShuffles() {
	if !shuffled {
		fillShuffles()
	}
}

//pulse:noinline
func fillShuffles() {
	const noLane = 0x80
	for chosen := range shuffles {
		s, before := &shuffles[chosen], 0
		for lane := range 8 {
			s.narrow[lane-before], s.wide[lane+before] = byte(lane), noLane
			before += chosen >> lane & 1
			s.wide[lane+before] = byte(lane)
		}
	}
	shuffled = true
}
