package js

import (
	"math/bits"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// SkipASCII is the offset of the first byte from at on that is not ASCII, or len(text).
func SkipASCII(text string, at int) int {
	for ; at < len(text); at += 16 {
		if high := mem.LoadVector(text, at).Mask(); high != 0 {
			at += bits.TrailingZeros32(high)
			break
		}
	}
	return min(at, len(text))
}

// CountUnits is the length of valid CESU-8 text in units.
func CountUnits(text string) int {
	units, at := len(text), 0
	if !mem.Small {
		at = percent.SkipASCIIPairs(text, 0)
	}
	for ; at < len(text); at += mem.VectorSize {
		units -= bits.OnesCount32(percent.Continuations(mem.LoadVector(text, at)) & mem.Within(text, at))
	}
	return units
}

// DecodeUnit reads the unit that starts at a byte of CESU-8 text.
//
//pulse:noinline
func DecodeUnit(text string, at int) (unit, size int) { return decodeUnit(text, at) }

//pulse:inline
func decodeUnit(text string, at int) (unit, size int) {
	bytes := int(mem.Load32(text, at))
	if bytes&0x80 == 0 {
		return bytes & 0x7F, 1
	}
	unit = bytes&0x1F<<6 | bytes>>8&0x3F
	if bytes&0x20 == 0 {
		return unit, 2
	}
	return unit<<6 | bytes>>16&0x3F, 3
}

// DecodeCodePoint is DecodeUnit, but reads a surrogate pair as one code point of six bytes.
func DecodeCodePoint(text string, at int) (point, size int) {
	point, size = decodeUnit(text, at)
	if point&0xFC00 == 0xD800 && at+3 < len(text) {
		if low, _ := DecodeUnit(text, at+3); low&0xFC00 == 0xDC00 {
			return point<<10 + low + (0x10000 - 0xD800<<10 - 0xDC00), 6
		}
	}
	return point, size
}

// EncodeUnit writes a unit at the start of to, and gives the number of bytes: three at most.
func EncodeUnit(to []byte, unit int) int {
	if unit < 0x80 {
		to[0] = byte(unit)
		return 1
	}
	last := byte(0x80 | unit&0x3F)
	if unit < 0x800 {
		to[0], to[1] = byte(0xC0|unit>>6), last
		return 2
	}
	to[0], to[1], to[2] = byte(0xE0|unit>>12), byte(0x80|unit>>6&0x3F), last
	return 3
}

// EncodeCodePoint is EncodeUnit for any code point: six bytes at most.
func EncodeCodePoint(to []byte, point int) int {
	if point < 0x10000 {
		return EncodeUnit(to, point)
	}
	EncodeUnit(to, 0xD7C0+point>>10)
	EncodeUnit(to[3:], 0xDC00|point&0x3FF)
	return 6
}
