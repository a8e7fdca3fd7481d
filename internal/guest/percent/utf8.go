package percent

import (
	"math/bits"

	"pulse/internal/guest/mem"
)

// ScanUTF8 measures the sequence at text[at:]. If that is malformed, size
// counts the bytes that one replacement character stands for.
func ScanUTF8(text string, at int) (size int, ok bool) {
	lead := text[at]
	if lead < 0xC2 || lead > 0xF4 {
		return 1, lead < 0x80
	}
	want, low, high := 2, byte(0x80), byte(0xBF)
	if lead >= 0xE0 {
		want = int(lead>>4) - 11
	}
	switch lead {
	case 0xE0:
		low = 0xA0
	case 0xED:
		high = 0x9F
	case 0xF0:
		low = 0x90
	case 0xF4:
		high = 0x8F
	}
	for size = 1; size < want; size++ {
		if at+size == len(text) || text[at+size]-low > high-low {
			return size, false
		}
		low, high = 0x80, 0xBF
	}
	return size, true
}

// ValidUTF8 reports whether text is well formed.
func ValidUTF8(text string) bool {
	points, _ := MeasureUTF8(text)
	return points >= 0
}

// MeasureUTF8 counts the code points of text, and those among them of four bytes. It gives -1 for malformed text.
func MeasureUTF8(text string) (points, long int) {
	points = len(text)
	// expected has a bit for each byte, from the cursor on, that the sequences so far need as a continuation.
	var expected uint32
	for at := 0; at < len(text); at += mem.VectorSize {
		if !mem.Small && expected == 0 {
			if at = SkipASCIIPairs(text, at); at >= len(text) {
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
			return -1, 0
		}
		points -= bits.OnesCount32(following)
		long += bits.OnesCount32(four)
		expected >>= mem.VectorSize
	}
	if expected != 0 {
		points = -1
	}
	return points, long
}

// RepairUTF8 puts U+FFFD in place of each malformed sequence.
func RepairUTF8(text string) string {
	if ValidUTF8(text) {
		return text
	}
	out := mem.NewBuffer()
	for i := 0; i < len(text); {
		size, ok := ScanUTF8(text, i)
		sequence := "\uFFFD"
		if ok {
			sequence = text[i : i+size]
		}
		out.Append(sequence)
		i += size
	}
	return out.Finish()
}

// Continuations has a bit for each byte that starts no sequence.
//
//pulse:inline
func Continuations(v mem.Vector) uint32 { return v.LessSigned(mem.Splat(0xC0)).Mask() }

// SkipASCIIPairs moves the cursor two vectors at a time, while they are ASCII.
//
//pulse:inline
func SkipASCIIPairs(text string, at int) int {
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
