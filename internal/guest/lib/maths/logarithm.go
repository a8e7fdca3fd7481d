package maths

import (
	"math"

	"pulse/internal/guest/number"
)

var logTerms = [...]float64{
	6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01,
	1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01,
}

// logOfExtreme gives any logarithm of x, where x is not a finite positive number.
func logOfExtreme(x float64) float64 {
	if x == 0 {
		return math.Inf(-1)
	}
	return math.Sqrt(x)
}

func isExtreme(x float64) bool { return !(x > 0 && x <= math.MaxFloat64) }

// splitNearOne writes x as (1 + f) × 2^twos, with 1 + f within a factor √2 of 1.
// It also gives the top 20 bits of x's fraction.
func splitNearOne(x float64, sqrt2Fraction uint32) (f, twos float64, fraction uint32) {
	m, n := number.Frexp(x)
	if fraction = highWord(m) & 0xFFFFF; fraction >= sqrt2Fraction {
		m, n = m/2, n+1
	}
	return m - 1, float64(n), fraction
}

// logSeries gives s = f/(2+f), and the rest r of ln(1+f) = 2s + s×r.
func logSeries(f float64) (s, r float64) {
	s = f / (2 + f)
	z := s * s
	w, c := z*z, &logTerms
	return s, z*(c[0]+w*(c[2]+w*(c[4]+w*c[6]))) + w*(c[1]+w*(c[3]+w*c[5]))
}

// Log is Math.log.
//
//pulse:function Math.log
func Log(x float64) float64 {
	if isExtreme(x) {
		return logOfExtreme(x)
	}
	f, twos, fraction := splitNearOne(x, 0x6A09C)
	s, r := logSeries(f)
	low, halfSquare := twos*ln2Low, 0.5*f*f
	switch {
	case (fraction+2)&0xFFFFF < 3:
		return twos*ln2High - (f*f*(0.5-f*(1.0/3)) - low - f)
	case fraction >= 0x6147A && fraction <= 0x6B851:
		return twos*ln2High - (halfSquare - (s*(halfSquare+r) + low) - f)
	}
	return twos*ln2High - (s*(f-r) - low - f)
}

// Log2 is Math.log2.
//
//pulse:function Math.log2
func Log2(x float64) float64 {
	const log2EHigh, log2ELow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	if isExtreme(x) {
		return logOfExtreme(x)
	}
	f, twos, _ := splitNearOne(x, 0x6A09C)
	s, r := logSeries(f)
	halfSquare := 0.5 * f * f
	high := topBits(f - halfSquare)
	low := f - high - halfSquare + s*(halfSquare+r)
	high, low = high*log2EHigh, (low+high)*log2ELow+low*log2EHigh
	sum := twos + high
	return low + (twos - sum + high) + sum
}

// Log10 is Math.log10.
//
//pulse:function Math.log10
func Log10(x float64) float64 {
	const log2High, log2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if isExtreme(x) {
		return logOfExtreme(x)
	}
	m, twos := number.Frexp(x)
	if twos < 0 {
		m, twos = m/2, twos+1
	}
	return float64(twos)*log2Low + math.Log10E*Log(m) + float64(twos)*log2High
}

// Log1p is Math.log1p.
//
//pulse:function Math.log1p
func Log1p(x float64) float64 {
	u := 1 + x
	if isExtreme(u) {
		return logOfExtreme(u)
	}
	if math.Abs(x) < 0x1p-29 {
		return x - x*x*0.5
	}
	// lost is what rounding took from 1 + x, relative to it.
	f, twos, lost, nearOne := x, 0.0, 0.0, false
	if word := highWord(x); x > 0 && word >= 0x3FDA827A || x < 0 && word > 0x3FD2BEC4 {
		switch {
		case x >= 0x1p53:
			u = x
		case u >= 2:
			lost = (1 - (u - x)) / u
		default:
			lost = (x - (u - 1)) / u
		}
		var fraction uint32
		f, twos, fraction = splitNearOne(u, 0x6A09E)
		nearOne = fraction == 0 || fraction > 0xFFFFC
	}
	low, halfSquare, s := twos*ln2Low+lost, 0.5*f*f, f/(2+f)
	if nearOne {
		return twos*ln2High - (halfSquare*(1-f*(2.0/3)) - low - f)
	}
	r := s * s * polynomial(s*s, logTerms[:])
	return twos*ln2High - (halfSquare - (s*(halfSquare+r) + low) - f)
}

// Asinh is Math.asinh.
//
//pulse:function Math.asinh
func Asinh(x float64) float64 {
	size := math.Abs(x)
	switch word := highWord(x); {
	case size < 0x1p-28:
	case word > 0x41B00000:
		size = Log(size) + math.Ln2
	case word > 0x40000000:
		size = Log(2*size + 1/(math.Sqrt(x*x+1)+size))
	default:
		size = Log1p(size + x*x/(1+math.Sqrt(1+x*x)))
	}
	return math.Copysign(size, x)
}

// Acosh is Math.acosh.
//
//pulse:function Math.acosh
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x >= 0x1p28:
		return Log(x) + math.Ln2
	case highWord(x) > 0x40000000:
		return Log(2*x - 1/(x+math.Sqrt(x*x-1)))
	}
	t := x - 1
	return Log1p(t + math.Sqrt(2*t+t*t))
}

// Atanh is Math.atanh.
//
//pulse:function Math.atanh
func Atanh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < 0x1p-28:
		return x
	case size < 0.5:
		return math.Copysign(0.5*Log1p(2*size+2*size*size/(1-size)), x)
	}
	return math.Copysign(0.5*Log1p(2*size/(1-size)), x)
}
