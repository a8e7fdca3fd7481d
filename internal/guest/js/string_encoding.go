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
	units := len(text)
	for at := SkipASCII(text, 0); at < len(text); at++ {
		if text[at]&0xC0 == 0x80 {
			units--
		}
	}
	return units
}

// DecodeUnit reads the unit that starts at a byte of CESU-8 text.
func DecodeUnit(text string, at int) (unit, size int) {
	lead := int(text[at])
	if lead < 0x80 {
		return lead, 1
	}
	unit = lead&0x1F<<6 | int(text[at+1])&0x3F
	if lead < 0xE0 {
		return unit, 2
	}
	return unit<<6 | int(text[at+2])&0x3F, 3
}

// DecodeCodePoint is DecodeUnit, but reads a surrogate pair as one code point of six bytes.
func DecodeCodePoint(text string, at int) (point, size int) {
	point, size = DecodeUnit(text, at)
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

// FromUTF8 makes a string of text from outside, or gives nil when that is not valid UTF-8.
// It copies only text that holds a four-byte sequence.
func FromUTF8(text string) *String {
	units, pairs := len(text), 0
	for at := SkipASCII(text, 0); at < len(text); {
		size, valid := percent.ScanUTF8(text, at)
		if !valid {
			return nil
		}
		units -= size - 1
		pairs += size >> 2
		if at += size; at < len(text) && text[at] < 0x80 {
			at = SkipASCII(text, at)
		}
	}
	if pairs != 0 {
		text = splitPairs(text, pairs)
	}
	return NewString(text, units+pairs)
}

func splitPairs(text string, pairs int) string {
	out := mem.MakeRaw[byte](len(text) + 2*pairs)
	n := 0
	for at := 0; at < len(text); at++ {
		if text[at] < 0xF0 {
			out[n] = text[at]
			n++
			continue
		}
		point := int(text[at] & 7)
		for range 3 {
			at++
			point = point<<6 | int(text[at]&0x3F)
		}
		n += EncodeCodePoint(out[n:], point)
	}
	return mem.String(out)
}

// UTF8 is s as text for the outside. It copies only a string that holds a surrogate.
//
//pulse:inline
func (s *String) UTF8() string { return ToUTF8(s.Text) }

// ToUTF8 joins the surrogate pairs of CESU-8 text, and puts U+FFFD for each lone surrogate.
func ToUTF8(text string) string {
	at := SkipASCII(text, 0)
	for at < len(text) && !isSurrogateAt(text, at) {
		at++
	}
	if at == len(text) {
		return text
	}
	out := mem.MakeRaw[byte](len(text))
	n := 0
	for at = 0; at < len(text); {
		if !isSurrogateAt(text, at) {
			out[n] = text[at]
			n++
			at++
			continue
		}
		point, size := DecodeCodePoint(text, at)
		at += size
		if size == 3 {
			n += EncodeUnit(out[n:], 0xFFFD)
			continue
		}
		// The last three bytes are those of a three-byte sequence, but for the marker of the first.
		EncodeUnit(out[n+1:], point&0xFFF|0x1000)
		out[n], out[n+1] = byte(0xF0|point>>18), byte(0x80|point>>12&0x3F)
		n += 4
	}
	return mem.String(out[:n])
}

//pulse:inline
func isSurrogateAt(text string, at int) bool { return text[at] == 0xED && text[at+1] >= 0xA0 }

// FromLatin1 makes a string with one unit for each byte. It does not copy ASCII.
func FromLatin1(text string) *String {
	if SkipASCII(text, 0) == len(text) {
		return ASCII(text)
	}
	out := mem.MakeRaw[byte](2 * len(text))
	n := 0
	for at := 0; at < len(text); at++ {
		n += EncodeUnit(out[n:], int(text[at]))
	}
	return NewString(mem.String(out[:n]), len(text))
}

// Latin1 is s with one byte for each unit. It is not ok when a unit is above 255.
func (s *String) Latin1() (text string, ok bool) {
	if s.IsASCII() {
		return s.Text, true
	}
	out := mem.MakeRaw[byte](s.Len())
	at := 0
	for i := range out {
		unit, size := DecodeUnit(s.Text, at)
		if unit > 0xFF {
			return "", false
		}
		out[i] = byte(unit)
		at += size
	}
	return mem.String(out), true
}
