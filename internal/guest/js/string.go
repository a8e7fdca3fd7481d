package js

import (
	"math/bits"
	"unsafe"

	"pulse/internal/guest/mem"
)

// String is a flat string in CESU-8: each UTF-16 unit is its own sequence of one to three bytes, so
// slicing, joining, searching and ordering work on bytes. It is ASCII exactly when Units is len(Text).
type String struct {
	Text  string
	Units int32
	extra *stringExtra
}

// NewString wraps valid CESU-8 text of a known length in units. It does not copy.
func NewString(text string, units int) *String {
	s := (*String)(mem.AllocQuick(mem.SizeOf[String]()))
	s.Text, s.Units, s.extra = text, int32(units), nil
	return s
}

// NewText makes a string with its bytes behind it, for the caller to fill. Wide stores may overshoot them
// until the next allocation.
//
//pulse:inline
func NewText(size int, units int32) (*String, []byte) {
	s := (*String)(mem.AllocInline(mem.SizeOf[String]() + size))
	bytes := unsafe.Slice(mem.After[byte](s), size)
	s.Text, s.Units, s.extra = mem.String(bytes), units, nil
	return s, bytes
}

// Lit is the static string of a constant, in CESU-8.
//
//pulse:intrinsic
func Lit(text string) *String { return nativeLiteral(text) }

// ASCII wraps text that is known to be ASCII. It does not copy.
//
//pulse:inline
func ASCII(text string) *String { return NewString(text, len(text)) }

// FromCESU8 wraps valid CESU-8 text. It does not copy.
func FromCESU8(text string) *String { return NewString(text, CountUnits(text)) }

// Len is the length of s in UTF-16 units.
//
//pulse:inline
func (s *String) Len() int { return int(s.Units) }

// IsASCII reports whether each unit of s is one byte.
//
//pulse:inline
func (s *String) IsASCII() bool { return int(s.Units) == len(s.Text) }

// The strings of one ASCII character start as zeros, which cost no bytes of the module.
var (
	characters     [128]String
	characterBytes [128]byte
)

// FromUnit is the string of one UTF-16 unit.
func FromUnit(unit int) *String {
	if unit >= len(characters) {
		bytes := mem.Make[byte](3)
		return NewString(mem.String(bytes[:EncodeUnit(bytes, unit)]), 1)
	}
	s := &characters[unit]
	if s.Units == 0 {
		characterBytes[unit] = byte(unit)
		s.Text = mem.String(characterBytes[unit : unit+1])
		s.Units = 1
	}
	return s
}

// Equal reports whether s and t hold the same units.
//
//pulse:inline
func (s *String) Equal(t *String) bool { return s == t || s.Text == t.Text }

// SameText is a == b without a call, for the innermost loop of a search.
//
//pulse:inline
func SameText(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for at := 0; at < len(a); at += mem.VectorSize {
		if same := mem.LoadVector(a, at).Equal(mem.LoadVector(b, at)).Mask(); same != 0xFFFF {
			return at+bits.TrailingZeros32(^same) >= len(a)
		}
	}
	return true
}

// Compare orders two strings by their units: the result is negative, zero or positive.
func Compare(s, t *String) int {
	a, b := s.Text, t.Text
	shared := min(len(a), len(b))
	// Most strings differ, or end, within one vector.
	at := bits.TrailingZeros32(^mem.LoadVector(a, 0).Equal(mem.LoadVector(b, 0)).Mask())
	switch {
	case at >= shared:
		return len(a) - len(b)
	case at < mem.VectorSize:
		return int(a[at]) - int(b[at])
	}
	Charge(shared >> 6)
	return mem.Compare(a, b)
}

// HashSeed keeps outsiders from choosing keys that collide. The host's entry sets it before module code runs.
var HashSeed uint64

// Hash is the seeded hash of text.
func Hash(text string) uint32 {
	// The next Charge settles this, which keeps calls out of here.
	Fuel -= int32(len(text) >> 4)
	hash := uint64(len(text))
	for at := 0; at < len(text); at += 8 {
		word := mem.Load64(text, at)
		if over := at + 8 - len(text); over > 0 {
			word <<= uint64(over) * 8
		}
		hash = mix(hash ^ word)
	}
	return uint32(hash)
}

// HashBits is the seeded hash of a word.
//
//pulse:inline
func HashBits(word uint64) uint32 { return uint32(mix(word)) }

// mix has two rounds, since one multiplication carries a difference in the top bit through whatever the seed.
//
//pulse:inline
func mix(word uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	word = (word ^ HashSeed) * golden
	word = (word ^ word>>32) * golden
	return word ^ word>>32
}
