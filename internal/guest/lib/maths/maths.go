// Package maths is Math, without random.
//
// ECMAScript leaves the last bit of most functions to the engine. These use
// the approximations of fdlibm, as V8 does, so that the results are Node's.
package maths

import (
	"math"
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/number"
)

// E is Math.E.
//
//pulse:const Math.E
func E() float64 { return math.E }

// Ln10 is Math.LN10.
//
//pulse:const Math.LN10
func Ln10() float64 { return math.Ln10 }

// Ln2 is Math.LN2.
//
//pulse:const Math.LN2
func Ln2() float64 { return math.Ln2 }

// Log10E is Math.LOG10E.
//
//pulse:const Math.LOG10E
func Log10E() float64 { return math.Log10E }

// Log2E is Math.LOG2E.
//
//pulse:const Math.LOG2E
func Log2E() float64 { return math.Log2E }

// Pi is Math.PI.
//
//pulse:const Math.PI
func Pi() float64 { return math.Pi }

// SqrtHalf is Math.SQRT1_2.
//
//pulse:const Math.SQRT1_2
func SqrtHalf() float64 { return math.Sqrt2 / 2 }

// Sqrt2 is Math.SQRT2.
//
//pulse:const Math.SQRT2
func Sqrt2() float64 { return math.Sqrt2 }

// Abs is Math.abs.
//
//pulse:function Math.abs
func Abs(x float64) float64 { return math.Abs(x) }

// Ceil is Math.ceil.
//
//pulse:function Math.ceil
func Ceil(x float64) float64 { return math.Ceil(x) }

// Floor is Math.floor.
//
//pulse:function Math.floor
func Floor(x float64) float64 { return math.Floor(x) }

// Trunc is Math.trunc.
//
//pulse:function Math.trunc
func Trunc(x float64) float64 { return math.Trunc(x) }

// Sqrt is Math.sqrt.
//
//pulse:function Math.sqrt
func Sqrt(x float64) float64 { return math.Sqrt(x) }

// Max is Math.max.
//
//pulse:function Math.max
func Max(values []js.Value) float64 {
	js.Charge(len(values))
	result := math.Inf(-1)
	for _, v := range values {
		result = max(result, js.ToNumber(v))
	}
	return result
}

// MaxOfTwo is Math.max of two numbers.
//
//pulse:function Math.max/2
func MaxOfTwo(x, y float64) float64 { return max(x, y) }

// Min is Math.min.
//
//pulse:function Math.min
func Min(values []js.Value) float64 {
	js.Charge(len(values))
	result := math.Inf(1)
	for _, v := range values {
		result = min(result, js.ToNumber(v))
	}
	return result
}

// MinOfTwo is Math.min of two numbers.
//
//pulse:function Math.min/2
func MinOfTwo(x, y float64) float64 { return min(x, y) }

// Round is Math.round, for which a tie goes up.
//
//pulse:function Math.round
func Round(x float64) float64 {
	up := math.Ceil(x)
	if up-0.5 > x {
		return up - 1
	}
	return up
}

// Sign is Math.sign.
//
//pulse:function Math.sign
func Sign(x float64) float64 {
	if math.Abs(x) > 0 {
		return math.Copysign(1, x)
	}
	return x
}

// Fround is Math.fround.
//
//pulse:function Math.fround
func Fround(x float64) float64 {
	size := math.Abs(x)
	if size >= 0x1p128-0x1p103 {
		return x * math.Inf(1)
	}
	// Adding this power of two rounds away the 29 bits that a float32 lacks.
	shifter := math.Float64frombits(math.Float64bits(max(size, 0x1p-126))>>52<<52) * 0x1p29
	return math.Copysign(size+shifter-shifter, x)
}

// Clz32 is Math.clz32.
//
//pulse:function Math.clz32
func Clz32(x float64) int { return bits.LeadingZeros32(uint32(js.ToInt32(x))) }

// Imul is Math.imul.
//
//pulse:function Math.imul
func Imul(x, y float64) int { return int(js.ToInt32(x) * js.ToInt32(y)) }

// Pow is Math.pow.
//
//pulse:function Math.pow
func Pow(x, y float64) float64 { return number.Pow(x, y) }
