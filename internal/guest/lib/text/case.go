package text

import (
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
	out := mem.NewBuffer()
	for at := shiftASCII(out, s.Text, 0, 'a', 'A'); at < len(s.Text); at = shiftASCII(out, s.Text, at, 'a', 'A') {
		point, size := js.DecodeCodePoint(s.Text, at)
		at += size
		units := casing.Expansion(rune(point))
		if units == 0 {
			appendCodePoint(out, int(casing.Map(casing.Upper, rune(point))))
		}
		for ; units != 0; units >>= 16 {
			appendCodePoint(out, int(units&0xFFFF))
		}
	}
	return finish(out)
}

// ToLowerCase is String.prototype.toLowerCase.
//
//pulse:method String.toLowerCase
func ToLowerCase(s *js.String) *js.String {
	if s.IsASCII() {
		return shiftLetters(s, 'A', 'a')
	}
	out := mem.NewBuffer()
	for at := shiftASCII(out, s.Text, 0, 'A', 'a'); at < len(s.Text); at = shiftASCII(out, s.Text, at, 'A', 'a') {
		point, size := js.DecodeCodePoint(s.Text, at)
		lower := int(casing.Map(casing.Lower, rune(point)))
		switch point {
		case dottedI:
			out.AppendByte('i')
			lower = 0x307
		case capitalSigma:
			if endsCased(s.Text[:at]) && !startsCased(s.Text[at+size:]) {
				lower = finalSigma
			}
		}
		appendCodePoint(out, lower)
		at += size
	}
	return finish(out)
}

// shiftASCII appends the ASCII that starts at the cursor with its letters moved, and gives the position after it.
func shiftASCII(out *mem.Buffer, text string, at int, from, to byte) int {
	for ; at < len(text) && text[at] < 0x80; at++ {
		c := text[at]
		if c-from < 26 {
			c += to - from
		}
		out.AppendByte(c)
	}
	return at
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
