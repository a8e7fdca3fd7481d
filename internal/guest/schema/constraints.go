package schema

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/guest/regex"
)

// HasLength reports whether a string has from least to least+spread units.
//
//pulse:inline
func HasLength(value js.Value, least, spread uint32) bool {
	return uint32(value.AsString().Units)-least <= spread
}

// Matches reports whether a string matches a compiled pattern.
func Matches(value js.Value, program string) bool { return regex.Test(program, value.AsString().Text) }

// InRange reports whether a number lies between finite bounds, and is whole if it must be.
func InRange(value js.Value, low, high float64, whole bool) bool {
	f := value.Float()
	return f >= low && f <= high && (!whole || math.Trunc(f) == f)
}

// isInteger reports whether f is whole and from low to high, which lie within 33 bits.
//
//pulse:inline
func isInteger(f float64, low, high int64) bool {
	n := int64(f)
	return float64(n) == f && uint64(n-low) <= uint64(high-low)
}

// isWord reports whether a value is null, false or true, and has its bit in words.
//
//pulse:inline
func isWord(value js.Value, words uint32) bool {
	return value <= js.True && words>>uint32(value)&1 != 0
}

// IndexOf finds a value among literals as === does, or gives -1.
func IndexOf(value js.Value, literals []js.Value) int {
	if value == js.Number(math.Copysign(0, -1)) {
		value = js.Int(0)
	}
	for i, literal := range literals {
		if literal == value || literal.IsString() && value.IsString() && literal.AsString().Text == value.AsString().Text {
			return i
		}
	}
	return -1
}
