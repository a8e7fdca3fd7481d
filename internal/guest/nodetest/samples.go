package nodetest

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"pulse/internal/guest"
)

// Edges gives the numbers at which functions tend to change their ways.
func Edges() []float64 {
	edges := []float64{math.NaN()}
	for _, f := range []float64{
		0, 5e-324, 1e-310, 1e-7, 1e-6, 0.1, 0.49999999999999994, 0.5, 1, 1.005, 1.5, 2, 2.5, 3, 8, 10, 27, 99.5, 100, 710, 711, 1000,
		math.Pi / 2, math.Pi, 1 << 31, 1 << 32, 1 << 53, 1e21, 1e22, math.MaxFloat32, 0x1p128 - 0x1p103, math.MaxFloat64, math.Inf(1),
	} {
		edges = append(edges, f, -f)
	}
	return edges
}

// Number gives a number of any kind, most often one of an everyday size.
func Number(random *rand.Rand) float64 {
	sign := float64(1 - 2*random.IntN(2))
	switch random.IntN(7) {
	case 0:
		edges := Edges()
		return edges[random.IntN(len(edges))]
	case 1:
		return sign * math.Float64frombits(random.Uint64N(0x7FF<<52))
	case 2:
		return sign * float64(random.IntN(1e5)) / math.Pow10(random.IntN(6))
	case 3:
		return sign * math.Ldexp(random.Float64(), random.IntN(128)-64)
	case 4:
		return sign * (float64(random.IntN(40))*[]float64{math.Pi / 2, 0.5}[random.IntN(2)] + math.Ldexp(random.NormFloat64(), -random.IntN(60)))
	}
	return random.NormFloat64() * 2
}

// Text joins up to most pieces, chosen from a list that is separated by bars.
func Text(random *rand.Rand, most int, pieces string) string {
	list := strings.Split(pieces, "|")
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(list[random.IntN(len(list))])
	}
	return text.String()
}

// Arity gives the number of arguments that an overload takes, or else usual.
func Arity(b guest.Builtin, usual int) int {
	_, suffix, _ := strings.Cut(b.Name, "/")
	if n, err := strconv.Atoi(suffix); err == nil {
		return n
	}
	return usual
}
