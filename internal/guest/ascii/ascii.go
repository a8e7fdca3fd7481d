// Package ascii handles the text of protocols, in which only ASCII has case or is a space.
package ascii

import "pulse/internal/guest/mem"

// SameName reports whether text is the lower-case name in any case.
func SameName(text, name string) bool {
	if len(text) != len(name) {
		return false
	}
	for i := range len(text) {
		if lowerByte(text[i]) != name[i] {
			return false
		}
	}
	return true
}

//pulse:inline
func lowerByte(c byte) byte {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}

// Lower gives a copy of text with its ASCII letters in lower case.
func Lower(text string) string {
	out := mem.MakeRaw[byte](len(text))
	for i := range out {
		out[i] = lowerByte(text[i])
	}
	return mem.String(out)
}

// Trim drops the spaces and control characters at both ends.
func Trim(text string) string {
	for len(text) != 0 && text[0] <= ' ' {
		text = text[1:]
	}
	for len(text) != 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}

// TabsAndBreaks is the set, for Without, that a URL parser drops first.
const TabsAndBreaks = 1<<'\t' | 1<<'\n' | 1<<'\r'

// Without gives text but for the controls and spaces that have a bit in dropped.
func Without(text string, dropped uint64) string {
	clean := 0
	for clean < len(text) && mem.LoadVector(text, clean).LessSigned(mem.Splat(' '+1)).Mask()&mem.Within(text, clean) == 0 {
		clean += mem.VectorSize
	}
	if clean >= len(text) {
		return text
	}
	out, n := mem.MakeRaw[byte](len(text)), 0
	for i := range len(text) {
		if b := text[i]; b >= 64 || dropped>>(b&63)&1 == 0 {
			out[n] = b
			n++
		}
	}
	return mem.String(out[:n])
}

// AppendHex writes two lower-case digits for each byte.
func AppendHex(out *mem.Buffer, bytes string) {
	const digits = "0123456789abcdef"
	room := out.Reserve(2 * len(bytes))
	for i := range len(bytes) {
		mem.Store16(room, 2*i, uint16(digits[bytes[i]>>4])|uint16(digits[bytes[i]&0xF])<<8)
	}
	out.Advance(len(room))
}
