// Package cesu8 converts text for the compiler, whose string constants are CESU-8 as in the guest.
package cesu8

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Encode splits each 4-byte sequence of UTF-8 text into a surrogate pair. Lone surrogates stay as they are.
func Encode(text string) string {
	var out []byte
	copied := 0
	for at := range len(text) {
		if text[at] < 0xF0 {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		high, low := utf16.EncodeRune(r)
		out = append(out, text[copied:at]...)
		for _, unit := range [...]rune{high, low} {
			out = append(out, 0xE0|byte(unit>>12), 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
		}
		copied = at + size
	}
	if out == nil {
		return text
	}
	return string(out) + text[copied:]
}
