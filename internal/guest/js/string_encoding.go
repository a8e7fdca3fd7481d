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
	for at := 0; at < len(text); at += mem.VectorSize {
		units -= bits.OnesCount32(continuations(mem.LoadVector(text, at)) & mem.Within(text, at))
	}
	return units
}

// continuations has a bit for each byte that starts no sequence.
//
//pulse:inline
func continuations(v mem.Vector) uint32 { return v.LessSigned(mem.Splat(0xC0)).Mask() }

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
	// expected has a bit for each byte, from the cursor on, that the sequences so far need as a continuation.
	var expected uint32
	for at := 0; at < len(text) || expected != 0; at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		high := v.Mask()
		if high|expected == 0 {
			continue
		}
		high &= mem.Within(text, at)
		following := continuations(v) & high
		leads := high ^ following
		// After these first bytes, any continuations are valid.
		two := v.Sub(mem.Splat(0xC2)).Less(mem.Splat(0xE0 - 0xC2)).Mask()
		three := v.Sub(mem.Splat(0xE1)).Less(mem.Splat(surrogateLead - 0xE1)).Mask()
		expected |= leads<<1 | leads&^two<<2
		for rest := leads &^ (two | three); rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros32(rest)
			size, valid := percent.ScanUTF8(text, at+lane)
			if !valid {
				return nil
			}
			pairs += size >> 2
			expected |= 1 << ((lane + size - 1) & 31)
		}
		if expected&0xFFFF != following {
			return nil
		}
		units -= bits.OnesCount32(following)
		expected >>= mem.VectorSize
	}
	if pairs != 0 {
		text = splitPairs(text, pairs)
	}
	return NewString(text, units+pairs)
}

func splitPairs(text string, pairs int) string {
	out := mem.MakeRaw[byte](len(text) + 2*pairs)
	n := 0
	for at := 0; at < len(text); {
		// Nothing lies past the newest block, so a store may overshoot.
		if v := mem.LoadVector(text, at); text[at] < 0xF0 {
			mem.StoreVector(out, n, v)
			plain := bits.TrailingZeros32(^v.Less(mem.Splat(0xF0)).Mask())
			at += plain
			n += plain
			continue
		}
		// The low twelve bits of the code point keep their places; top is the rest, less the first plane.
		bytes := mem.Load32(text, at)
		top := (bytes&7<<6 | bytes>>8&0x3F) - 0x10
		mem.Store32(out, n, 0x80A0ED|top&0xF0<<4|top&0xF<<18|bytes>>4&0x30000)
		mem.Store32(out, n+3, 0xB0ED|bytes>>8&0xFF0F00)
		at += 4
		n += 6
	}
	return mem.String(out)
}

// UTF8 is s as text for the outside. It copies only a string that may hold a surrogate.
//
//pulse:inline
func (s *String) UTF8() string { return ToUTF8(s.Text) }

// surrogateLead starts each surrogate, and the units from U+D000 to U+D7FF.
const surrogateLead = 0xED

// ToUTF8 joins the surrogate pairs of CESU-8 text, and puts U+FFFD for each lone surrogate.
func ToUTF8(text string) string {
	at := mem.IndexByte(text, surrogateLead)
	if at < 0 {
		return text
	}
	out := mem.NewBuffer()
	for ; at >= 0; at = mem.IndexByte(text, surrogateLead) {
		first, size, taken := mem.Load32(text, at), 3, 3
		bytes := first
		if first&0xE000 == 0xA000 {
			bytes = 0xBDBFEF // U+FFFD
			if second := mem.Load32(text, at+3); first&0x1000 == 0 && at+3 < len(text) && second&0xF0FF == 0xB0ED {
				// The low twelve bits of the code point keep their places; top is the rest.
				top := (first>>4&0xF0 | first>>18&0xF) + 0x10
				bytes = 0x8080F0 | top>>6 | top&0x3F<<8 | first&0x30000<<4 | second&0xF00<<8 | second>>16<<24
				size, taken = 4, 6
			}
		}
		out.Append(text[:at])
		mem.Store32(out.Reserve(size), 0, bytes)
		out.Advance(size)
		text = text[at+taken:]
	}
	out.Append(text)
	return out.String()
}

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
