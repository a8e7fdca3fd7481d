package js

import (
	"math/bits"

	"pulse/internal/guest/mem"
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
		at = skipASCIIPairs(text, 0)
	}
	for ; at < len(text); at += mem.VectorSize {
		units -= bits.OnesCount32(Continuations(mem.LoadVector(text, at)) & mem.Within(text, at))
	}
	return units
}

// Continuations has a bit for each byte that starts no sequence.
//
//pulse:inline
func Continuations(v mem.Vector) uint32 { return v.LessSigned(mem.Splat(0xC0)).Mask() }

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

// FromUTF8 makes a string of text from outside, or gives nil when that is not valid UTF-8.
// It copies only text that holds a four-byte sequence.
func FromUTF8(text string) *String {
	units, pairs := len(text), 0
	// expected has a bit for each byte, from the cursor on, that the sequences so far need as a continuation.
	var expected uint32
	for at := 0; at < len(text); at += mem.VectorSize {
		if !mem.Small && expected == 0 {
			if at = skipASCIIPairs(text, at); at >= len(text) {
				break
			}
		}
		v := mem.LoadVector(text, at)
		high := v.Mask()
		if high|expected == 0 {
			continue
		}
		high &= mem.Within(text, at)
		following := Continuations(v) & high
		three, four := mem.Splat(0xDF).LessSigned(v).Mask()&high, mem.Splat(0xEF).LessSigned(v).Mask()&high
		expected |= (high^following)<<1 | three<<2 | four<<3
		if expected&0xFFFF != following || badLeads(v, mem.LoadVector(text, at+1))&high != 0 {
			return nil
		}
		units -= bits.OnesCount32(following)
		pairs += bits.OnesCount32(four)
		expected >>= mem.VectorSize
	}
	if expected != 0 {
		return nil
	}
	if pairs == 0 {
		return NewString(text, units)
	}
	s := NewString(splitPairs(text, pairs), units+pairs)
	if !mem.Small {
		s.extra = mem.New[stringExtra]()
		s.extra.received = text
	}
	return s
}

// skipASCIIPairs moves the cursor two vectors at a time, while they are ASCII.
//
//pulse:inline
func skipASCIIPairs(text string, at int) int {
	for ; at+mem.VectorSize < len(text); at += 2 * mem.VectorSize {
		pair := mem.At[[2]mem.Vector](mem.StringAddress(text) + uint32(at))
		if pair[1].Or(pair[0]).Mask() != 0 {
			break
		}
	}
	return at
}

// badLeads marks ASCII, and the bytes that with the next one start a sequence that is overlong, a surrogate or past
// the last plane.
//
//pulse:inline
func badLeads(v, next mem.Vector) uint32 {
	// E0 needs A0 or more after it and ED less. F0 needs 90 or more and F4 less.
	three := next.LessSigned(mem.Splat(0xA0)).And(mem.Splat(0xED ^ 0xE0)).Xor(mem.Splat(0xED))
	four := next.LessSigned(mem.Splat(0x90)).And(mem.Splat(0xF4 ^ 0xF0)).Xor(mem.Splat(0xF4))
	two := v.And(mem.Splat(0xFE)).Equal(mem.Splat(0xC0))
	return two.Or(v.Equal(three)).Or(v.Equal(four)).Or(mem.Splat(0xF4).LessSigned(v)).Mask()
}

func splitPairs(text string, pairs int) string {
	out := mem.MakeRaw[byte](len(text) + 2*pairs)
	to := mem.SliceAddress(out)
	for at := 0; at < len(text); {
		// Nothing lies past the newest block, so a store may overshoot.
		v := mem.LoadVector(text, at)
		*mem.At[mem.Vector](to) = v
		leads := mem.Splat(0xEF).LessSigned(v).And(v).Mask()
		if leads == 0 {
			at, to = at+mem.VectorSize, to+mem.VectorSize
			continue
		}
		plain := bits.TrailingZeros32(leads)
		if at += plain; at >= len(text) {
			break
		}
		// The low twelve bits of the code point keep their places; top is the rest, less the first plane.
		bytes := mem.Load32(text, at)
		top := (bytes&7<<6 | bytes>>8&0x3F) - 0x10
		to += uint32(plain)
		*mem.At[uint32](to) = 0x80A0ED | top&0xF0<<4 | top&0xF<<18 | bytes>>4&0x30000
		*mem.At[uint32](to + 3) = 0xB0ED | bytes>>8&0xFF0F00
		at, to = at+4, to+6
	}
	return mem.String(out)
}

// UTF8 is s as text for the outside. It copies only a string that may hold a surrogate.
func (s *String) UTF8() string {
	if !mem.Small {
		if s.IsASCII() {
			return s.Text
		}
		if s.extra != nil && len(s.extra.received) != 0 {
			return s.extra.received
		}
	}
	return ToUTF8(s.Text)
}

// surrogateLead starts each surrogate, and the units from U+D000 to U+D7FF.
const surrogateLead = 0xED

// IsWellFormed reports whether CESU-8 text has no lone surrogate.
func IsWellFormed(text string) bool {
	for at := mem.IndexByte(text, surrogateLead); at >= 0; at = mem.IndexByte(text, surrogateLead) {
		point, size := DecodeCodePoint(text, at)
		if point>>11 == 0xD800>>11 {
			return false
		}
		text = text[at+size:]
	}
	return true
}

// ToUTF8 joins the surrogate pairs of CESU-8 text, and puts U+FFFD for each lone surrogate.
func ToUTF8(text string) string {
	if mem.IndexByte(text, surrogateLead) < 0 {
		return text
	}
	start := mem.Address(mem.Alloc(len(text)))
	to := start
	for at := 0; at < len(text); {
		v := mem.LoadVector(text, at)
		*mem.At[mem.Vector](to) = v
		leads := v.Equal(mem.Splat(surrogateLead)).Mask()
		if !mem.Small && leads == 0 && len(text)-at >= mem.VectorSize {
			at, to = at+mem.VectorSize, to+mem.VectorSize
			continue
		}
		plain := bits.TrailingZeros32(leads | ^mem.Within(text, at))
		if at, to = at+plain, to+uint32(plain); at == len(text) || plain == mem.VectorSize {
			continue
		}
		first, size, taken := mem.Load32(text, at), uint32(3), 3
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
		*mem.At[uint32](to) = bytes
		at, to = at+taken, to+size
	}
	return mem.StringAt(start, int(to-start))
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
