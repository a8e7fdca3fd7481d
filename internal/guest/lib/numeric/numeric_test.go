package numeric_test

import (
	"math/rand/v2"
	"testing"

	"pulse/internal/guest/nodetest"
)

const numeralPieces = "0|1|7|9|00|123456789|.|e|E|-|+|0x|0b|0o|f|Z| |\n|\u00a0|\u2003|Infinity|_"

func TestNumberIsNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	small := func() any {
		return []any{nil, "3", nodetest.Number(random), float64(random.IntN(104) - 2), float64(random.IntN(22)), float64(random.IntN(4))}[random.IntN(6)]
	}
	var calls []nodetest.Call
	for _, b := range nodetest.Builtins("numeric") {
		for i := 0; i == 0 || i < 3000 && b.Kind != "const"; i++ {
			args := []any{nodetest.Number(random), small()}
			switch {
			case b.Kind == "method":
				args = args[:1+nodetest.Arity(b, 1)]
			case i == 0:
				args = args[:nodetest.Arity(b, 0)]
			case i%4 != 0:
				args[0] = nodetest.Text(random, 6, numeralPieces)
			}
			calls = append(calls, nodetest.Call{Builtin: b, Args: args})
		}
	}
	nodetest.Compare(t, calls, nil)
}
