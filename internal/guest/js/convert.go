package js

import (
	"math"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

// ToBoolean is JavaScript's test of truth.
func ToBoolean(v Value) bool {
	if v.IsNumber() {
		return math.Abs(v.Float()) > 0
	}
	if v.IsString() {
		return v.AsString().Units != 0
	}
	return v > False
}

// ToNumber is `+v`.
func ToNumber(v Value) float64 {
	if v.IsNumber() {
		return v.Float()
	}
	return convertToNumber(v)
}

//pulse:noinline
func convertToNumber(v Value) float64 {
	if v = ToPrimitive(v, HintNumber); !v.IsString() {
		return addend(v)
	}
	Charge(len(v.AsString().Text) >> 3)
	return number.FromString(v.AsString().Text)
}

// ToString is `${v}`.
func ToString(v Value) *String {
	if v.IsString() {
		return v.AsString()
	}
	if v.IsNumber() {
		return NumberToString(v.Float())
	}
	if v.IsObject() {
		return ToString(ToPrimitive(v, HintString))
	}
	return immediateText(v)
}

// OptionalText is ToString for a value that is a string or undefined.
func OptionalText(v Value) *String {
	if v == Undefined {
		return Lit("undefined")
	}
	return v.AsString()
}

func immediateText(v Value) *String {
	switch v {
	case Null:
		return Lit("null")
	case False:
		return Lit("false")
	case True:
		return Lit("true")
	}
	return Lit("undefined")
}

// NumberToString is `${f}`.
func NumberToString(f float64) *String {
	if n := int32(f); float64(n) == f && n >= 0 && !RunsOnce {
		return countText(uint32(n))
	}
	return formatNumber(f)
}

//pulse:noinline
func formatNumber(f float64) *String {
	digits.Reset()
	number.Append(&digits, f)
	return ASCII(digits.Finish())
}

var digits mem.Buffer

// countText is the short way for the numbers that loops turn into text most.
func countText(n uint32) *String {
	s, out := NewText(maxIndexDigits, 0)
	s.Text = writeIndex(out, n)
	s.Units = int32(len(s.Text))
	return s
}

// Hint is the kind of primitive that a conversion prefers.
type Hint int32

// The hints of ToPrimitive.
const (
	HintDefault Hint = iota
	HintNumber
	HintString
)

// ToPrimitive converts an object by its valueOf and toString. Any other value stays itself.
//
//pulse:noinline
func ToPrimitive(v Value, hint Hint) Value {
	if !v.IsObject() {
		return v
	}
	class := v.AsObject().Class.Root()
	asString := hint == HintString || hint == HintDefault && class.ValueOf != nil
	for range 2 {
		name := Lit("valueOf")
		if asString {
			name = Lit("toString")
		}
		switch method := OwnMember(v, name); {
		case method.IsFunction():
			if result := callImplicitly(method, v, Undefined, 0); !result.IsObject() {
				return result
			}
		case method != Hole || class == &BareClass:
		case asString:
			return BuiltinText(v).Value()
		case class.ValueOf != nil:
			return class.ValueOf(v)
		}
		asString = !asString
	}
	ThrowTypeError("Cannot convert the object to a primitive")
	return Undefined
}

// BuiltinText is what the built-in toString of the object v gives.
func BuiltinText(v Value) *String {
	class := v.AsObject().Class.Root()
	switch {
	case v.IsArray():
		return v.AsArray().Join(Lit(","))
	case v.IsFunction():
		return Lit("function () { [native code] }")
	case class == &ErrorClass:
		Enter()
		text := ErrorText(v)
		Leave()
		return text
	case class.ToString != nil:
		return class.ToString(v)
	}
	return instanceText(v, class)
}

func instanceText(v Value, class *Class) *String {
	if mem.Linked(&IteratorClass) && class == &IteratorClass {
		return As[Iterator](v).text()
	}
	return objectText(class.Name)
}

// ClassText is `[object Name]`, for any value.
func ClassText(v Value) *String {
	switch v {
	case Undefined:
		return objectText(Lit("Undefined"))
	case Null:
		return objectText(Lit("Null"))
	}
	return instanceText(v, BuiltinClass(v))
}

func objectText(name *String) *String { return Concat(Concat(Lit("[object "), name), Lit("]")) }

// ToInteger drops the fraction of f. NaN and -0 give 0, and infinities stay.
func ToInteger(f float64) float64 {
	if f != f {
		return 0
	}
	return math.Trunc(f) + 0
}

// Clamp is ToInteger(f), brought within 0 to length.
func Clamp(f float64, length int) int {
	if f >= float64(length) {
		return length
	}
	if f > 0 {
		return int(f)
	}
	return 0
}

// RelativeIndex reads an argument such as those of slice: a negative one counts from the end, the result is
// within 0 to length, and a missing one gives fallback.
func RelativeIndex(v Value, length, fallback int) int {
	if v == Undefined || v == Hole {
		return fallback
	}
	if index := int(v.Float()); float64(index) == v.Float() && uint(index) <= uint(length) {
		return index
	}
	f := ToInteger(ToNumber(v))
	if f < 0 {
		f += float64(length)
	}
	return Clamp(f, length)
}

// ToInt32 is `f | 0`.
func ToInt32(f float64) int32 {
	if math.Abs(f) < 1<<63 {
		return int32(int64(f))
	}
	// The low bits of a larger number lie in its fraction field, if anywhere.
	raw := math.Float64bits(f)
	shift := uint32(raw>>52)&0x7FF - 1075
	if shift > 31 {
		return 0
	}
	if f < 0 {
		raw = -raw
	}
	return int32(raw << shift)
}
