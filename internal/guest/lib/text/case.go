package text

import (
	"math/bits"

	"pulse/internal/guest/casing"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/regex"
)

const (
	capitalSigma = 0x3A3
	finalSigma   = 0x3C2
	dottedI      = 0x130
)

// ToUpperCase is String.prototype.toUpperCase.
//
//pulse:method String.toUpperCase
func ToUpperCase(s *js.String) *js.String {
	if s.IsASCII() {
		return shiftLetters(s, 'a', 'A')
	}
	return changeCase(s.Text, 'a', &uppers, upper)
}

// ToLowerCase is String.prototype.toLowerCase.
//
//pulse:method String.toLowerCase
func ToLowerCase(s *js.String) *js.String {
	if s.IsASCII() {
		return shiftLetters(s, 'A', 'a')
	}
	return changeCase(s.Text, 'A', &lowers, lower)
}

// caseCache remembers what the latest characters became. Text keeps to a few scripts, so most are searched for once.
type caseCache [512]struct {
	point, size int32
	// encoded is at most three units, and room for a vector.
	encoded [mem.VectorSize]byte
}

var uppers, lowers caseCache

// caseMapping writes what a character becomes, and gives the number of bytes.
//
//pulse:nounwind
type caseMapping func(to []byte, point int) int

func upper(to []byte, point int) (size int) {
	units := casing.Expansion(rune(point))
	if units == 0 {
		return js.EncodeCodePoint(to, int(casing.Map(casing.Upper, rune(point))))
	}
	for ; units != 0; units >>= 16 {
		size += js.EncodeUnit(to[size:], int(units&0xFFFF))
	}
	return size
}

func lower(to []byte, point int) int {
	if point == dottedI {
		return copy(to, "i\u0307")
	}
	return js.EncodeCodePoint(to, int(casing.Map(casing.Lower, rune(point))))
}

// changeCase maps text that is not ASCII. The ASCII letters that change start at first.
func changeCase(text string, first byte, cache *caseCache, mapping caseMapping) *js.String {
	out := mem.NewBuffer()
	for at := 0; at < len(text); {
		to := out.Room(len(text) - at)
		if text[at] < 0x80 {
			v := mem.LoadVector(text, at)
			*mem.At[mem.Vector](to) = v.Xor(casing.Letters(v, first).And(mem.Splat('a' ^ 'A')))
			size := bits.TrailingZeros32(v.Mask() | ^mem.Within(text, at))
			out.Advance(size)
			at += size
			continue
		}
		point, size := js.DecodeCodePoint(text, at)
		if mem.Linked(lower) && point == capitalSigma && first == 'A' && endsCased(text[:at]) && !startsCased(text[at+size:]) {
			point = finalSigma
		}
		known := &cache[point&(len(cache)-1)]
		if known.point != int32(point) {
			known.point, known.size = int32(point), int32(mapping(known.encoded[:], point))
		}
		*mem.At[mem.Vector](to) = *mem.Cast[mem.Vector](&known.encoded)
		out.Advance(int(known.size))
		at += size
	}
	return finish(out)
}

// endsCased reports whether the last character that is not ignorable has case.
func endsCased(text string) bool {
	for at := len(text) - 1; at >= 0; at-- {
		if text[at]&0xC0 == 0x80 {
			continue
		}
		if regex.InsidePair(text, at) {
			at -= 3
		}
		if point, _ := js.DecodeCodePoint(text, at); !casing.Ignorable(rune(point)) {
			return casing.Cased(rune(point))
		}
	}
	return false
}

// startsCased reports whether the first character that is not ignorable has case.
func startsCased(text string) bool {
	for at := 0; at < len(text); {
		point, size := js.DecodeCodePoint(text, at)
		if !casing.Ignorable(rune(point)) {
			return casing.Cased(rune(point))
		}
		at += size
	}
	return false
}

func shiftLetters(s *js.String, from, to byte) *js.String {
	js.Charge(s.Len() >> 5)
	return js.ASCII(casing.ShiftLetters(s.Text, from, to))
}
