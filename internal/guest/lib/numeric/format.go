package numeric

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

const maxDigits = 100

func checkRange(n float64, low, high int) int {
	if n = js.ToInteger(n); n < float64(low) || n > float64(high) {
		js.ThrowRangeError("The argument is out of range")
	}
	return int(n)
}

// signed starts the text of f with its sign.
func signed(f float64) *mem.Buffer {
	out := mem.NewBuffer()
	if f < 0 {
		out.AppendByte('-')
	}
	return out
}

// ToFixed is Number.prototype.toFixed.
//
//pulse:method Number.toFixed
func ToFixed(f, fractionDigits float64) *js.String {
	places := checkRange(fractionDigits, 0, maxDigits)
	if !(math.Abs(f) < 1e21) {
		return js.NumberToString(f)
	}
	js.Charge(places)
	out := signed(f)
	number.AppendRounded(out, math.Abs(f), places, places+1)
	number.PlacePoint(out, places)
	return js.ASCII(out.Finish())
}

// ToExponential is Number.prototype.toExponential.
//
//pulse:method Number.toExponential
func ToExponential(f float64, fractionDigits js.Value) *js.String {
	requested := js.ToNumber(fractionDigits)
	if !number.IsFinite(f) {
		return js.NumberToString(f)
	}
	out, places := signed(f), checkRange(requested, 0, maxDigits)
	exponent := 0
	if fractionDigits == js.Undefined && f != 0 {
		digits, tens := number.Shortest(math.Abs(f))
		places = number.CountDigits(digits) - 1
		number.AppendPadded(out, digits, 1)
		exponent = tens + places
	} else {
		exponent = appendSignificant(out, math.Abs(f), places+1)
	}
	number.PlacePoint(out, places)
	number.AppendExponent(out, exponent)
	return js.ASCII(out.Finish())
}

// ToPrecision is Number.prototype.toPrecision.
//
//pulse:method Number.toPrecision
func ToPrecision(f float64, precision js.Value) *js.String {
	requested := js.ToNumber(precision)
	if precision == js.Undefined || !number.IsFinite(f) {
		return js.NumberToString(f)
	}
	out, count := signed(f), checkRange(requested, 1, maxDigits)
	start := out.Len()
	exponent := appendSignificant(out, math.Abs(f), count)
	if exponent < -6 || exponent >= count {
		number.PlacePoint(out, count-1)
		number.AppendExponent(out, exponent)
		return js.ASCII(out.Finish())
	}
	places := count - 1 - exponent
	if exponent < 0 {
		out.Truncate(start)
		number.AppendRounded(out, math.Abs(f), places, places+1)
	}
	number.PlacePoint(out, places)
	return js.ASCII(out.Finish())
}

// appendSignificant appends f rounded to count digits, and gives the power of ten of the first.
func appendSignificant(out *mem.Buffer, f float64, count int) (exponent int) {
	if f != 0 {
		// This is the power of ten of f, or one less.
		_, twos := number.Frexp(f)
		exponent = twos * 78913 >> 18
	}
	js.Charge(count + max(exponent, -exponent))
	for start := out.Len(); ; exponent++ {
		number.AppendRounded(out, f, count-1-exponent, count)
		if out.Len() == start+count {
			return exponent
		}
		out.Truncate(start)
	}
}

// ToDecimal is Number.prototype.toString without a radix.
//
//pulse:method Number.toString/0
func ToDecimal(f float64) *js.String { return js.NumberToString(f) }

const digitNames = "0123456789abcdefghijklmnopqrstuvwxyz"

// ToString is Number.prototype.toString.
//
//pulse:method Number.toString
func ToString(f float64, radixArgument js.Value) *js.String {
	radix := 10
	if radixArgument != js.Undefined {
		radix = checkRange(js.ToNumber(radixArgument), 2, len(digitNames))
	}
	if radix == 10 || !number.IsFinite(f) {
		return js.NumberToString(f)
	}
	fraction, carry := fractionDigits(math.Abs(f), radix)
	out, whole, base := signed(f), math.Floor(math.Abs(f))+carry, float64(radix)
	start := out.Len()
	// Digits past the precision of a double are zeros, as in V8.
	for whole/base >= 1<<53 {
		whole /= base
		out.AppendByte('0')
	}
	for first := true; first || whole > 0; first = false {
		digit := number.Mod(whole, base)
		out.AppendByte(digitNames[int(digit)])
		whole = (whole - digit) / base
	}
	number.Reverse(out.Bytes()[start:])
	if len(fraction) > 0 {
		out.AppendByte('.')
	}
	for _, digit := range fraction {
		out.AppendByte(digitNames[digit])
	}
	js.Charge(out.Len())
	return js.ASCII(out.Finish())
}

// fractionDigits gives the digits after the point, until they tell f from the
// next double, and what rounding them carries into the whole part.
func fractionDigits(f float64, radix int) (digits []byte, carry float64) {
	rest := f - math.Floor(f)
	margin := max((math.Float64frombits(math.Float64bits(f)+1)-f)/2, math.SmallestNonzeroFloat64)
	out := mem.NewBuffer()
	for rest >= margin {
		rest, margin = float64(rest*float64(radix)), margin*float64(radix)
		digit := int(rest)
		out.AppendByte(byte(digit))
		rest -= float64(digit)
		if (rest > 0.5 || rest == 0.5 && digit&1 != 0) && rest+margin > 1 {
			return roundedUp(out.Bytes(), radix)
		}
	}
	return out.Bytes(), 0
}

func roundedUp(digits []byte, radix int) (rounded []byte, carry float64) {
	for ; len(digits) > 0; digits = digits[:len(digits)-1] {
		last := &digits[len(digits)-1]
		if *last++; int(*last) < radix {
			return digits, 0
		}
	}
	return digits, 1
}
