package maths

import (
	"math"

	"pulse/internal/guest/number"
)

const (
	// ln2High has so few bits that its product with an exponent is exact.
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
	// e^x is finite and above zero between these.
	minExponent = -7.45133219101941108420e+02
	maxExponent = 7.09782712893383973096e+02
)

var (
	expTerms   = [...]float64{1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08}
	expm1Terms = [...]float64{1, -3.33333333333331316428e-02, 1.58730158725481460165e-03, -7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07}
)

// splitByLn2 writes x as twos × ln 2 + high - low.
func splitByLn2(x float64) (twos int, high, low float64) {
	k := 0.0
	if word := highWord(x); word >= 0x3FF0A2B2 {
		k = math.Trunc(math.Log2E*x + math.Copysign(0.5, x))
	} else if word > 0x3FD62E42 {
		k = math.Copysign(1, x)
	}
	return int(k), x - k*ln2High, k * ln2Low
}

// Exp is Math.exp.
//
//pulse:function Math.exp
func Exp(x float64) float64 {
	switch {
	case !(x <= maxExponent):
		return x * math.MaxFloat64
	case x < minExponent:
		return 0
	case x == 1:
		return math.E
	case math.Abs(x) < 0x1p-28:
		return 1 + x
	}
	twos, high, low := splitByLn2(x)
	r := high - low
	c := r - r*r*polynomial(r*r, expTerms[:])
	return number.Ldexp(1-(low-r*c/(2-c)-high), twos)
}

// Expm1 is Math.expm1.
//
//pulse:function Math.expm1
func Expm1(x float64) float64 {
	switch {
	case !(x <= maxExponent):
		return x * math.MaxFloat64
	case x < -56*math.Ln2:
		return -1
	case math.Abs(x) < 0x1p-54:
		return x
	}
	twos, high, low := splitByLn2(x)
	r := high - low
	lost, halfSquare := high-r-low, r*(0.5*r)
	p := polynomial(halfSquare, expm1Terms[:])
	t := 3 - p*(0.5*r)
	e := halfSquare * ((p - t) / (6 - r*t))
	if twos == 0 {
		return r - (r*e - halfSquare)
	}
	e = r*(e-lost) - lost - halfSquare
	switch {
	case twos == -1:
		return 0.5*(r-e) - 0.5
	case twos == 1 && r < -0.25:
		return -2 * (e - (r + 0.5))
	case twos == 1:
		return 1 + 2*(r-e)
	case twos < 0 || twos > 56:
		return number.Ldexp(1-(e-r), twos) - 1
	case twos < 20:
		return number.Ldexp(1-number.Ldexp(1, -twos)-(e-r), twos)
	}
	return number.Ldexp(r-(e+number.Ldexp(1, -twos))+1, twos)
}

// halfExp gives e^x / 2 for a large x, without overflowing early.
func halfExp(x float64) float64 {
	if x <= maxExponent {
		return 0.5 * Exp(x)
	}
	root := Exp(0.5 * x)
	return 0.5 * root * root
}

// Sinh is Math.sinh.
//
//pulse:function Math.sinh
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size < 0x1p-28 {
		return x
	}
	if !(size < 22) {
		return math.Copysign(halfExp(size), x)
	}
	t, half := Expm1(size), math.Copysign(0.5, x)
	if size < 1 {
		return half * (2*t - t*t/(t+1))
	}
	return half * (t + t/(t+1))
}

// Cosh is Math.cosh.
//
//pulse:function Math.cosh
func Cosh(x float64) float64 {
	size := math.Abs(x)
	if highWord(x) < 0x3FD62E43 {
		t := Expm1(size)
		return 1 + t*t/(2*(1+t))
	}
	if size < 22 {
		t := Exp(size)
		return 0.5*t + 0.5/t
	}
	return halfExp(size)
}

// Tanh is Math.tanh.
//
//pulse:function Math.tanh
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if !(size >= 0x1p-28) {
		return x
	}
	if size >= 1 {
		return math.Copysign(1-2/(Expm1(2*size)+2), x)
	}
	t := Expm1(-2 * size)
	return math.Copysign(t/(t+2), x)
}
