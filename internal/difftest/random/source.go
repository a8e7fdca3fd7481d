// Package random makes seeded random programs, patterns and inputs, on which Pulse is compared with Node.
package random

import (
	"math/rand/v2"
	"strings"
)

// Source makes the random choices. The same seed gives the same ones.
type Source struct{ *rand.Rand }

// New gives the source for a seed.
func New(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 0x5EED))} }

func (s Source) oneIn(n int) bool { return s.IntN(n) == 0 }

func pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// word picks from a list that spaces separate.
func (s Source) word(list string) string { return pick(s, strings.Fields(list)...) }

// several joins from fewest to most results of next.
func (s Source) several(fewest, most int, separator string, next func() string) string {
	parts := make([]string, fewest+s.IntN(most-fewest+1))
	for i := range parts {
		parts[i] = next()
	}
	return strings.Join(parts, separator)
}
