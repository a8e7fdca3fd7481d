package number

import (
	"math"

	"pulse/internal/guest/mem"
)

// FromString is JavaScript's Number(s).
func FromString(s string) float64 {
	s = SkipSpace(s)
	if len(s) == 0 {
		return 0
	}
	f, length := ParseFloat(s)
	if len(s) > 2 && s[0] == '0' {
		radix := 0
		switch s[1] | 0x20 {
		case 'x':
			radix = 16
		case 'o':
			radix = 8
		case 'b':
			radix = 2
		}
		if radix != 0 {
			s = s[2:]
			f, length = ParseRadix(s, radix)
		}
	}
	if len(SkipSpace(s[length:])) != 0 {
		return math.NaN()
	}
	return f
}

// ParseFloat is Parse that also reads a signed "Infinity".
func ParseFloat(s string) (f float64, length int) {
	const name = "Infinity"
	sign := signLength(s)
	if length = sign + len(name); len(s) < length || mem.Load64(s, sign) != 0x7974696E69666E49 {
		return Parse(s)
	}
	if s[0] == '-' {
		return math.Inf(-1), length
	}
	return math.Inf(1), length
}

// ParseRadix reads the digits at the start of s, in a radix from 2 to 36. It
// rounds correctly for powers of two. It gives NaN and 0 if there is no digit.
func ParseRadix(s string, radix int) (f float64, length int) {
	var digits uint64
	factor := 1.0
	for ; length < len(s); length++ {
		digit := s[length] - '0'
		if digit > 9 {
			digit = min(s[length]|0x20-'a', 26) + 10
		}
		if int(digit) >= radix {
			break
		}
		if digits < 1<<58 {
			digits = digits*uint64(radix) + uint64(digit)
		} else {
			digits |= uint64(min(digit, 1))
			factor *= float64(radix)
		}
	}
	if length == 0 {
		return math.NaN(), 0
	}
	return float64(digits) * factor, length
}

// SkipSpace drops JavaScript's white space and line ends from the start of s.
func SkipSpace(s string) string {
	for len(s) > 0 {
		size := SpaceLength(s)
		if size == 0 {
			break
		}
		s = s[size:]
	}
	return s
}

// SpaceLength gives the bytes of the white space character or line end that
// starts s, or 0. s is well-formed and not empty.
func SpaceLength(s string) int {
	c := s[0]
	switch {
	case c == ' ' || c-'\t' < 5:
		return 1
	case c == 0xC2 && s[1] == 0xA0:
		return 2
	case c < 0xE0:
		return 0
	}
	unit := uint32(c-0xE0)<<12 | uint32(s[1]&63)<<6 | uint32(s[2]&63)
	if unit-0x2000 <= 10 || unit-0x2028 <= 1 || unit == 0x1680 || unit == 0x202F ||
		unit == 0x205F || unit == 0x3000 || unit == 0xFEFF {
		return 3
	}
	return 0
}
