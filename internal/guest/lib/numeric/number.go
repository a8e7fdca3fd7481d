// Package numeric is Number and Boolean, and the global functions on numbers.
package numeric

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/guest/number"
)

const maxSafeInteger = 1<<53 - 1

// Number is Number(v).
//
//pulse:function Number
func Number(v js.Optional) float64 {
	if v == js.Hole {
		return 0
	}
	return js.ToNumber(v)
}

// NumberOf is Number with one argument, which the caller converts.
//
//pulse:function Number/1
func NumberOf(f float64) float64 { return f }

// Boolean is Boolean(v).
//
//pulse:function Boolean
func Boolean(b bool) bool { return b }

// IsNaN is the global isNaN.
//
//pulse:function isNaN
func IsNaN(f float64) bool { return math.IsNaN(f) }

// IsFinite is the global isFinite.
//
//pulse:function isFinite
func IsFinite(f float64) bool { return number.IsFinite(f) }

// IsNaNValue is Number.isNaN.
//
//pulse:function Number.isNaN
func IsNaNValue(v js.Value) bool { return v.IsNumber() && math.IsNaN(v.Float()) }

// IsFiniteValue is Number.isFinite.
//
//pulse:function Number.isFinite
func IsFiniteValue(v js.Value) bool { return v.IsNumber() && number.IsFinite(v.Float()) }

// IsInteger is Number.isInteger.
//
//pulse:function Number.isInteger
func IsInteger(v js.Value) bool { return v.IsNumber() && v.Float()-math.Trunc(v.Float()) == 0 }

// IsSafeInteger is Number.isSafeInteger.
//
//pulse:function Number.isSafeInteger
func IsSafeInteger(v js.Value) bool { return IsInteger(v) && math.Abs(v.Float()) <= maxSafeInteger }

// ParseFloat is parseFloat.
//
//pulse:function parseFloat
//pulse:function Number.parseFloat
func ParseFloat(s *js.String) float64 {
	f, _ := number.ParseFloat(trimmed(s))
	return f
}

func trimmed(s *js.String) string {
	js.Charge(len(s.Text) >> 3)
	return number.SkipSpace(s.Text)
}

// ParseInt is parseInt.
//
//pulse:function parseInt
//pulse:function Number.parseInt
func ParseInt(s *js.String, radixArgument float64) float64 {
	text, radix, sign := trimmed(s), int(js.ToInt32(radixArgument)), 1.0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	if radix&^16 == 0 && len(text) >= 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		text, radix = text[2:], 16
	}
	if radix == 0 {
		radix = 10
	}
	if radix < 2 || radix > 36 {
		return js.NaN()
	}
	f, length := number.ParseRadix(text, radix)
	if radix == 10 && f > maxSafeInteger {
		f, _ = number.Parse(text[:length])
	}
	return sign * f
}

// MaxSafeInteger is Number.MAX_SAFE_INTEGER.
//
//pulse:const Number.MAX_SAFE_INTEGER
func MaxSafeInteger() float64 { return maxSafeInteger }

// MinSafeInteger is Number.MIN_SAFE_INTEGER.
//
//pulse:const Number.MIN_SAFE_INTEGER
func MinSafeInteger() float64 { return -maxSafeInteger }

// MaxValue is Number.MAX_VALUE.
//
//pulse:const Number.MAX_VALUE
func MaxValue() float64 { return math.MaxFloat64 }

// MinValue is Number.MIN_VALUE.
//
//pulse:const Number.MIN_VALUE
func MinValue() float64 { return math.SmallestNonzeroFloat64 }

// Epsilon is Number.EPSILON.
//
//pulse:const Number.EPSILON
func Epsilon() float64 { return 0x1p-52 }

// PositiveInfinity is Number.POSITIVE_INFINITY.
//
//pulse:const Number.POSITIVE_INFINITY
func PositiveInfinity() float64 { return math.Inf(1) }

// NegativeInfinity is Number.NEGATIVE_INFINITY.
//
//pulse:const Number.NEGATIVE_INFINITY
func NegativeInfinity() float64 { return math.Inf(-1) }

// NaN is Number.NaN.
//
//pulse:const Number.NaN
func NaN() float64 { return js.NaN() }
