package maths

import "math"

// polynomial gives c[0] + z×(c[1] + z×(...)).
//
//pulse:noinline
func polynomial(z float64, c []float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + z*sum
	}
	return sum
}

// highWord gives the top 32 bits of |x|, by which the approximations divide their ranges.
func highWord(x float64) uint32 { return uint32(math.Float64bits(x)>>32) &^ (1 << 31) }

// topBits clears the low 32 bits of x, so that its square is exact.
func topBits(x float64) float64 { return math.Float64frombits(math.Float64bits(x) >> 32 << 32) }
