package maths

import (
	"math"

	"pulse/internal/guest/number"
)

var (
	sinTerms = [...]float64{8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06, -2.50507602534068634195e-08, 1.58969099521155010221e-10}
	cosTerms = [...]float64{
		4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
	}
	tanOddTerms = [...]float64{
		1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05,
	}
	tanEvenTerms = [...]float64{
		5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05,
	}
	// halfPiParts has 33 bits of π/2 at a time, each followed by all the rest.
	halfPiParts = [...]float64{
		1.57079632673412561417e+00, 6.07710050650619224932e-11, 6.07710050630396597660e-11,
		2.02226624879595063154e-21, 2.02226624871116645580e-21, 8.47842766036889956997e-32,
	}
)

// reduce writes an angle that is not negative as n × π/2 + high + low.
func reduce(angle float64) (n int, high, low float64) {
	word := highWord(angle)
	switch {
	case !number.IsFinite(angle):
		return 0, math.NaN(), 0
	case word <= 0x3FE921FB:
		return 0, angle, 0
	case word > 0x413921FB:
		return number.QuarterTurns(angle)
	}
	turns := math.Floor(angle*(2/math.Pi) + 0.5)
	rest, tail := angle-turns*halfPiParts[0], turns*halfPiParts[1]
	if turns >= 32 || word == highWord(turns*(math.Pi/2)) {
		// Near a multiple of π/2 most bits cancel, so more of π is needed.
		for i, spare := 2, 16; i < len(halfPiParts) && int(word>>20-highWord(rest-tail)>>20) > spare; i, spare = i+2, 49 {
			before, part := rest, turns*halfPiParts[i]
			rest -= part
			tail = turns*halfPiParts[i+1] - (before - rest - part)
		}
	}
	high = rest - tail
	return int(turns), high, rest - high - tail
}

// sine gives the sine of an angle that is not negative, so many quarter turns on.
func sine(angle float64, quarters int) float64 {
	const third = -1.66666666666666324348e-01
	n, x, low := reduce(angle)
	z := x * x
	var result float64
	switch quarters += n; {
	case quarters&1 != 0:
		// Taking this from both terms keeps the subtraction exact.
		shift := 0.0
		if word := highWord(x); word > 0x3FE90000 {
			shift = 0.28125
		} else if word >= 0x3FD33333 {
			shift = topBits(math.Abs(x) / 4)
		}
		result = 1 - shift - (0.5*z - shift - (z*(z*polynomial(z, cosTerms[:])) - x*low))
	case x == angle:
		result = x + z*x*(third+z*polynomial(z, sinTerms[:]))
	default:
		result = x - (z*(0.5*low-z*x*polynomial(z, sinTerms[:])) - low - z*x*third)
	}
	if quarters&2 != 0 {
		return -result
	}
	return result
}

// Sin is Math.sin.
//
//pulse:function Math.sin
func Sin(x float64) float64 { return math.Copysign(1, x) * sine(math.Abs(x), 0) }

// Cos is Math.cos.
//
//pulse:function Math.cos
func Cos(x float64) float64 { return sine(math.Abs(x), 1) }

// Tan is Math.tan.
//
//pulse:function Math.tan
func Tan(angle float64) float64 {
	const third = 3.33333333333334091986e-01
	n, x, low := reduce(math.Abs(angle))
	sign, turned := math.Copysign(1, angle), float64(1-n&1*2)
	steep := highWord(x) >= 0x3FE59428
	if steep {
		side := math.Copysign(1, x)
		x, low, sign = math.Pi/4-side*x+(halfPiLow/2-side*low), 0, sign*side
	}
	z := x * x
	cube := z * x
	r := low + z*(cube*(polynomial(z*z, tanOddTerms[:])+z*polynomial(z*z, tanEvenTerms[:]))+low) + third*cube
	tangent := x + r
	switch {
	case steep:
		return sign * (turned - 2*(x-(tangent*tangent/(tangent+turned)-r)))
	case turned > 0:
		return sign * tangent
	}
	// -1/(x+r), in two steps for accuracy.
	top, inverse := topBits(tangent), -1/tangent
	inverseTop := topBits(inverse)
	return sign * (inverseTop + inverse*(1+inverseTop*top+inverseTop*(r-(top-x))))
}
