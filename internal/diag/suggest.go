package diag

import (
	"fmt"
	"strings"
)

// longestTypo bounds the quadratic comparison; nobody mistypes a longer name by a letter or two.
const longestTypo = 100

// DidYouMean returns `Did you mean "x"?` for the candidate that name is a likely typo of, or "".
func DidYouMean(name string, candidates []string) string {
	nearest, distance := Nearest(name, candidates)
	if nearest == "" || distance > max(1, len(name)/3) {
		return ""
	}
	return fmt.Sprintf("Did you mean %q?", nearest)
}

// Nearest returns the candidate that is the fewest edits from name, ignoring case, and that number.
// Ties go to the first in alphabetical order. It returns "" when there is none to compare with.
func Nearest(name string, candidates []string) (nearest string, distance int) {
	if len(name) > longestTypo {
		return "", 0
	}
	typed := []rune(strings.ToLower(name))
	for _, candidate := range candidates {
		if len(candidate) > longestTypo {
			continue
		}
		d := editDistance(typed, []rune(strings.ToLower(candidate)))
		if nearest == "" || d < distance || d == distance && candidate < nearest {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			substitute := previous[j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			current[j] = min(substitute, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
