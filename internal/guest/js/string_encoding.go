package js

import (
	"math/bits"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// FromUTF8 makes a string of text from outside, or gives nil when that is not valid UTF-8.
// It copies only text that holds a four-byte sequence.
func FromUTF8(text string) *String {
	points, pairs := percent.MeasureUTF8(text)
	if points < 0 {
		return nil
	}
	if pairs == 0 {
		return NewString(text, points)
	}
	s := NewString(splitPairs(text, pairs), points+pairs)
	if !mem.Small {
		s.extra = mem.New[stringExtra]()
		s.extra.received = text
	}
	return s
}

func splitPairs(text string, pairs int) string {
	out := mem.MakeRaw[byte](len(text) + 2*pairs)
	to := mem.SliceAddress(out)
	for at := 0; at < len(text); {
		if !mem.Small {
			at, to = copyASCIIPairs(text, at, to)
		}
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

// copyASCIIPairs copies two vectors at a time, while they are ASCII. It stops before the end of text.
//
//pulse:inline
func copyASCIIPairs(text string, at int, to uint32) (int, uint32) {
	for ; at+2*mem.VectorSize < len(text); at, to = at+2*mem.VectorSize, to+2*mem.VectorSize {
		from, out := mem.At[[2]mem.Vector](mem.StringAddress(text)+uint32(at)), mem.At[[2]mem.Vector](to)
		second, first := from[1], from[0]
		if first.Or(second).Mask() != 0 {
			break
		}
		out[1], out[0] = second, first
	}
	return at, to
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
		if !mem.Small {
			at, to = copyWithoutSurrogates(text, at, to)
		}
		v := mem.LoadVector(text, at)
		*mem.At[mem.Vector](to) = v
		leads := v.Equal(mem.Splat(surrogateLead)).Mask()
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

// copyWithoutSurrogates copies four vectors at a time, up to the first surrogateLead. It stops before the end of text.
//
//pulse:inline
func copyWithoutSurrogates(text string, at int, to uint32) (int, uint32) {
	const step = 4 * mem.VectorSize
	for lead := mem.Splat(surrogateLead); at+step < len(text); at, to = at+step, to+step {
		from, out := mem.At[[4]mem.Vector](mem.StringAddress(text)+uint32(at)), mem.At[[4]mem.Vector](to)
		d, c, b, a := from[3], from[2], from[1], from[0]
		out[3], out[2], out[1], out[0] = d, c, b, a
		if a, b, c, d = a.Equal(lead), b.Equal(lead), c.Equal(lead), d.Equal(lead); a.Or(b).Or(c).Or(d).Mask() != 0 {
			plain := bits.TrailingZeros64(uint64(a.Mask()|b.Mask()<<16) | uint64(c.Mask()|d.Mask()<<16)<<32)
			return at + plain, to + uint32(plain)
		}
	}
	return at, to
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
