package maths

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

// Cbrt is Math.cbrt.
//
//pulse:function Math.cbrt
func Cbrt(x float64) float64 {
	if x == 0 || !number.IsFinite(x) {
		return x
	}
	// A third of the exponent gives 5 bits, a polynomial 23, and a step of Newton's method the rest.
	word := highWord(x)/3 + 715094163
	if math.Abs(x) < 0x1p-1022 {
		word = highWord(x*0x1p54)/3 + 696219795
	}
	t := math.Copysign(math.Float64frombits(uint64(word)<<32), x)
	r := t * t * (t / x)
	t *= 1.87595182427177009643 + r*(-1.88497979543377169875+r*1.621429720105354466140) +
		r*r*r*(-0.758397934778766047437+r*0.145996192886612446982)
	t = math.Float64frombits((math.Float64bits(t) + 1<<31) >> 30 << 30)
	r = x / (t * t)
	return t + t*((r-t)/(t+t+r))
}

// Hypot is Math.hypot.
//
//pulse:function Math.hypot
func Hypot(values []js.Value) float64 {
	js.Charge(len(values))
	sizes, largest := mem.MakeRaw[float64](len(values)), 0.0
	for i, v := range values {
		if sizes[i] = math.Abs(js.ToNumber(v)); sizes[i] > largest {
			largest = sizes[i]
		}
	}
	if !number.IsFinite(largest) {
		return largest
	}
	// Scaling prevents overflow, and the sum carries its rounding error along.
	sum, lost := 0.0, 0.0
	for _, size := range sizes {
		scaled := size / max(largest, math.SmallestNonzeroFloat64)
		term := scaled*scaled - lost
		sum, lost = sum+term, sum+term-sum-term
	}
	return math.Sqrt(sum) * largest
}
