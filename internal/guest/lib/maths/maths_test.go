package maths_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pulse/internal/guest/nodetest"
)

func TestMathIsNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var calls []nodetest.Call
	for _, b := range nodetest.Builtins("maths") {
		add := func(args ...any) { calls = append(calls, nodetest.Call{Builtin: b, Args: args}) }
		switch b.Name {
		case "Math.pow", "Math.atan2", "Math.hypot", "Math.imul", "Math.max/2", "Math.min/2":
			for _, x := range nodetest.Edges() {
				for _, y := range nodetest.Edges() {
					add(x, y)
				}
			}
		default:
			add()
			for _, x := range nodetest.Edges() {
				add(x)
			}
			for power := -20; power < 309 && b.Kind != "const"; power++ {
				add(math.Pow10(power))
			}
		}
		for i := 0; i < 1000 && b.Kind != "const"; i++ {
			add([]any{nodetest.Number(random), nodetest.Number(random), nodetest.Number(random)}[:nodetest.Arity(b, 3)]...)
		}
	}
	nodetest.Compare(t, calls, mayDifferInLastBit)
}

// Versions of Node differ among themselves on pow, and huge angles are reduced in another way than V8's.
func mayDifferInLastBit(c nodetest.Call) bool {
	switch c.Name {
	case "Math.sin", "Math.cos", "Math.tan":
		return math.Abs(c.Args[0].(float64)) > 1e6
	}
	return c.Name == "Math.pow"
}
