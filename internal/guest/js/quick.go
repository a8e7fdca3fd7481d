package js

import (
	"math"

	"pulse/internal/guest/number"
)

// Compiled code inlines the functions here where speed is worth bytes. Each takes the usual case of another.

// QuickNumber is ToNumber.
func QuickNumber(v Value) float64 {
	if v.IsNumber() {
		return v.Float()
	}
	return ToNumber(v)
}

// QuickInt32 is ToInt32.
func QuickInt32(f float64) int32 {
	if math.Abs(f) < 1<<63 {
		return int32(int64(f))
	}
	return ToInt32(f)
}

// QuickMod is number.Mod.
func QuickMod(a, b float64) float64 {
	if n, d := int32(a), int32(b); n > 0 && d > 0 && float64(n) == a && float64(d) == b {
		return float64(int32(uint32(n) % uint32(d)))
	}
	return number.Mod(a, b)
}

// QuickBoolean is ToBoolean.
func QuickBoolean(v Value) bool {
	if v <= True {
		return v == True
	}
	return ToBoolean(v)
}

// QuickString is ToString.
//
//pulse:inline
func QuickString(v Value) *String {
	if v.IsString() {
		return v.AsString()
	}
	return ToString(v)
}

// QuickText is AddText.
//
//pulse:inline
func QuickText(v Value) *String {
	if v.IsString() {
		return v.AsString()
	}
	return AddText(v)
}

//pulse:inline
func areStrings(a, b Value) bool { return (a^TagString|(b^TagString))&kindMask == 0 }

// QuickAdd is Add.
func QuickAdd(a, b Value) Value {
	// Anything but a number reads as NaN.
	if sum := a.Float() + b.Float(); sum == sum {
		return Number(sum)
	}
	if areStrings(a, b) {
		return Concat(a.AsString(), b.AsString()).Value()
	}
	return Add(a, b)
}

// StartSum begins `a + b + c`, before c is evaluated. Two strings wait for FinishSum, which then makes one string and
// not two. Anything else is added now, and leaves a Hole.
func StartSum(a, b Value) (first, second Value) {
	if areStrings(a, b) {
		return a, b
	}
	if sum := a.Float() + b.Float(); sum == sum {
		return Number(sum), Hole
	}
	return Add(a, b), Hole
}

// FinishSum ends what StartSum began.
func FinishSum(a, b, c Value) Value {
	if b != Hole {
		return Join(a.AsString(), b.AsString(), QuickText(c), Lit("")).Value()
	}
	if sum := a.Float() + c.Float(); sum == sum {
		return Number(sum)
	}
	return Add(a, c)
}

// QuickKeyed is GetKeyed.
func QuickKeyed(v, key Value) Value {
	if v.IsArray() {
		// Anything but a number reads as NaN.
		items, index := v.AsArray().Items, key.Float()
		if i := int(index); float64(i) == index && uint(i) < uint(len(items)) {
			return items[i].Or(Undefined)
		}
	}
	return GetKeyed(v, key)
}

// QuickIterate is Iterate.
func QuickIterate(v Value) Value {
	if v.IsArray() {
		return v
	}
	return Iterate(v)
}

// QuickNext is Next.
func QuickNext(iterator Value, index int) Value {
	if iterator.IsArray() && index < len(iterator.AsArray().Items) {
		return iterator.AsArray().Items[index].Or(Undefined)
	}
	return Next(iterator, index)
}

// QuickEqualText is StrictEqual with a string.
func QuickEqualText(v Value, s *String) bool {
	return v.IsString() && len(v.AsString().Text) == len(s.Text) && v.AsString().Equal(s)
}

// IsCharacter is StrictEqual with a string of one ASCII character.
func IsCharacter(v Value, character int) bool {
	return v.IsString() && len(v.AsString().Text) == 1 && int(v.AsString().Text[0]) == character
}
