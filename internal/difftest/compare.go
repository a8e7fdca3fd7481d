// Package difftest runs programs as Wasm and on Node, and reports where the two differ.
//
// A program is a module whose default export takes a function that logs, a parsed input and ctx.
package difftest

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed script
var scripts embed.FS

// word is the config value WORD. Awaiting it suspends a program.
const word = "wörd"

// Program is TypeScript source, with the JSON inputs to run it on.
type Program struct {
	Source string
	Inputs []string
}

// Batch is programs that share one module.
type Batch struct {
	Programs []Program
	// Plain logs values by JSON alone, so that the module links only what the programs reach.
	Plain bool
	// Pooled has the app hide ctx, its parts and an async function where the compiler cannot follow them,
	// so that it must allow for them in any value of the programs.
	Pooled bool
	// Lean links the runtime as for a small app without loops, which no program here is.
	Lean bool
}

// Difference is how one program went wrong. It is empty if the program did not.
type Difference struct {
	// Refusal says why Pulse or Node did not compile it.
	Refusal string
	// OverLimit says that it passed a limit of Pulse. Node, which has none, is then not asked.
	OverLimit bool
	// Line is the first line of the log, from 1, on which Pulse gave Got and Node gave Want.
	Line             int
	Input, Got, Want string
}

// Found reports whether there is a difference.
func (d Difference) Found() bool { return d != Difference{} }

// String describes the difference.
func (d Difference) String() string {
	if d.Refusal != "" {
		return "refused: " + d.Refusal
	}
	if d.OverLimit {
		return "passed a limit, for the input " + d.Input
	}
	return fmt.Sprintf("line %d of the log, for the input %s\n  pulse: %.600s\n  node:  %.600s", d.Line, d.Input, d.Got, d.Want)
}

// Compare gives a Difference for each program.
func (b Batch) Compare() ([]Difference, error) {
	differences := make([]Difference, len(b.Programs))
	got, err := b.runOnPulse(differences)
	if err != nil {
		return nil, err
	}
	want, err := b.runOnNode(differences)
	if err != nil {
		return nil, err
	}
	for i, program := range b.Programs {
		for j, input := range program.Inputs {
			if !differences[i].Found() && got[i][j] != want[i][j] {
				differences[i] = firstDifference(input, got[i][j], want[i][j])
			}
		}
	}
	return differences, nil
}

func firstDifference(input, got, want string) Difference {
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	line := 0
	for gotLines[line] == wantLines[line] {
		line++
	}
	return Difference{Line: line + 1, Input: input, Got: gotLines[line], Want: wantLines[line]}
}

func script(name string) string {
	text, _ := scripts.ReadFile("script/" + name)
	return string(text)
}

func (b Batch) describer() string {
	if b.Plain {
		return script("describe_plainly.ts")
	}
	return script("describe.ts")
}
