package difftest

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pulse/internal/difftest/random"
)

const usualPrograms = 2000

var (
	programCount = flag.Int("programs", usualPrograms, "how many random programs to compare with Node")
	firstSeed    = flag.Int("seed", 0, "the seed of the first program")
	batchSize    = flag.Int("batch", 100, "how many programs share a module")
	reductions   = flag.Int("reduce", 1, "how many of a batch's differing programs to shrink")
)

func generate(seed int) (*random.Code, Program) {
	source := random.New(uint64(seed))
	code := source.Program()
	return code, Program{code.String(), []string{source.Input(), source.Input()}}
}

func TestRandomPrograms(t *testing.T) {
	end := *firstSeed + *programCount
	for from := *firstSeed; from < end; from += *batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			t.Parallel()
			compareSeeds(t, from, min(from+*batchSize, end))
		})
	}
}

// A module of one program leaves out much of the runtime, which a batch always has.
func TestRandomProgramsAlone(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*programCount/200; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			compareSeeds(t, seed, seed+1)
		})
	}
}

func compareSeeds(t *testing.T, from, to int) {
	batch := Batch{Plain: to-from == 1, Pooled: from / *batchSize % 4 == 3, Lean: from / *batchSize % 4 == 1}
	for seed := from; seed < to; seed++ {
		_, program := generate(seed)
		batch.Programs = append(batch.Programs, program)
	}
	differences, err := batch.Compare()
	if err != nil {
		t.Fatal(err)
	}
	reduced := 0
	for i, difference := range differences {
		if difference.OverLimit {
			difference = withLessFuel(t, batch.Programs[i])
		}
		if !difference.Found() {
			continue
		}
		source := ""
		if difference.Line > 0 && reduced < *reductions {
			code, _ := generate(from + i)
			if code, difference, err = Reduce(code, difference, batch.Plain); err != nil {
				t.Fatal(err)
			}
			source = code.String()
			reduced++
		}
		t.Errorf("seed %d: %v\n%s", from+i, difference, source)
	}
}

// withLessFuel compares a program again, for the few that double a value at each turn of a loop.
func withLessFuel(t *testing.T, program Program) Difference {
	t.Log("a program passed a limit, and runs again with less fuel")
	program.Source = strings.Replace(program.Source, "fuel = 40", "fuel = 4", 1)
	differences, err := Batch{Programs: []Program{program}}.Compare()
	if err != nil {
		t.Fatal(err)
	}
	return differences[0]
}

// Programs that stop at their first statement would agree with Node and prove nothing.
func TestRandomProgramsGetFar(t *testing.T) {
	var batch Batch
	for seed := range 300 {
		_, program := generate(seed)
		batch.Programs = append(batch.Programs, program)
	}
	differences := make([]Difference, len(batch.Programs))
	logs, err := batch.runOnNode(differences)
	if err != nil {
		t.Fatal(err)
	}
	lines, thrown := 0, 0
	for seed, log := range logs {
		if differences[seed].Found() {
			t.Fatalf("seed %d: %v", seed, differences[seed])
		}
		lines += strings.Count(log[0], "\n")
		thrown += strings.Count(log[0], `"throws"`)
	}
	t.Logf("%d programs logged %d lines, and %d ended in a throw", len(logs), lines, thrown)
	if lines < 5*len(logs) || thrown > len(logs)/4 {
		t.Error("too few lines, or too many throws")
	}
}
