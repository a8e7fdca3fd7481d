package number

import "math"

// Mod is JavaScript's a % b.
func Mod(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	if n, d := uint32(x), uint32(y); float64(n) == x && float64(d) == y && d != 0 {
		return math.Copysign(float64(n%d), a)
	}
	if !IsFinite(x) || !(y > 0) {
		return math.NaN()
	}
	if x < y {
		return a
	}
	rest, twos := unpack(x)
	divisor, divisorTwos := unpack(y)
	for {
		step := min(twos-divisorTwos, 63-fractionBits)
		rest = rest << (step & 63) % divisor
		if twos -= step; twos == divisorTwos {
			return math.Copysign(Ldexp(float64(int64(rest)), twos), a)
		}
	}
}

// Ldexp gives f × 2^n, for an f between 2^-600 and 2^600.
func Ldexp(f float64, n int) float64 {
	n = max(min(n, 2000), -2000)
	return f * powerOfTwo(n>>1) * powerOfTwo(n-n>>1)
}

func powerOfTwo(n int) float64 { return math.Float64frombits(uint64(n+1023) << fractionBits) }

// Frexp gives m from 1 up to 2, and n, with f = m × 2^n. f is finite and positive.
func Frexp(f float64) (m float64, n int) {
	if f < 0x1p-1022 {
		f, n = f*0x1p54, -54
	}
	raw := math.Float64bits(f)
	return math.Float64frombits(raw&(hiddenBit-1) | 1023<<fractionBits), n + int(raw>>fractionBits) - 1023
}

// Pow is JavaScript's x ** y. It works in twice the precision and rounds once.
func Pow(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 2:
		return x * x
	case y == 0:
		return 1
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case math.IsNaN(x) || math.IsNaN(y) || size == 1 && !IsFinite(y):
		return math.NaN()
	}
	whole := math.Floor(y) == y
	result := 0.0
	switch {
	case size == 0 || !IsFinite(size) || math.Abs(y) > 0x1p70 && size != 1:
		if (size > 1) == (y > 0) {
			result = math.Inf(1)
		}
	case x < 0 && !whole:
		return math.NaN()
	case size == 1:
		result = 1
	default:
		result = positivePow(size, y, whole)
	}
	if whole && math.Floor(y/2) != y/2 {
		return math.Copysign(result, x)
	}
	return result
}

func positivePow(x, y float64, whole bool) float64 {
	m, twos := Frexp(x)
	if m > math.Sqrt2 {
		m, twos = m/2, twos+1
	}
	if whole && math.Abs(y) <= 1024 {
		return Ldexp(wholePow(m, int(y)), twos*int(y))
	}
	ln2 := wide{math.Ln2, 2.3190468138462996e-17}
	logarithm := ln2.times(wide{float64(twos), 0}).plus(wideLog(m)).times(wide{y, 0})
	n := math.RoundToEven(logarithm.high / math.Ln2)
	if math.Abs(n) > 2000 {
		return Ldexp(1, int(math.Copysign(2000, n)))
	}
	return Ldexp(wideExp(logarithm.plus(ln2.times(wide{-n, 0}))), int(n))
}

// wholePow multiplies, which is exact wherever the result has at most 106
// bits, so that ties such as 10^23 round as they should.
func wholePow(x float64, n int) float64 {
	result, square := wide{1, 0}, wide{x, 0}
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 != 0 {
			result = result.times(square)
		}
		square = square.times(square)
	}
	if n < 0 {
		result = wide{1, 0}.over(result)
	}
	return result.high
}

// IsFinite reports whether f is neither infinite nor NaN.
func IsFinite(f float64) bool { return f*0 == 0 }
