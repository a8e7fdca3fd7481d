// Package nodetest compares built-ins that take and give primitives, run as Wasm, with Node's.
package nodetest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"pulse/internal/guest"
)

//go:embed testdata/oracle.ts
var oracle string

// Call is a call of a built-in. An argument is a float64, a string, or nil for
// undefined. A method's first is its receiver, or the time of a Date.
type Call struct {
	guest.Builtin
	Args []any
}

// Builtins lists the built-ins, but for classes, that a guest package implements.
func Builtins(pkg string) []guest.Builtin {
	var found []guest.Builtin
	for _, b := range guest.Builtins() {
		if strings.HasPrefix(b.Symbol, pkg+".") && b.Kind != "class" {
			found = append(found, b)
		}
	}
	return found
}

// Compare fails the test for calls whose result differs from Node's, unless
// the two are neighbouring doubles and lastBit allows that for the call.
func Compare(t *testing.T, calls []Call, lastBit func(Call) bool) {
	t.Helper()
	const maxReports = 3
	caller := newCaller(t, calls)
	failures := map[string]int{}
	for i, want := range askNode(t, calls) {
		call := calls[i]
		got := caller.describe(call)
		if got == want || lastBit != nil && lastBit(call) && neighbours(got, want) {
			continue
		}
		if failures[call.Name]++; failures[call.Name] <= maxReports {
			t.Errorf("%s %#v gives %s, Node gives %s", call.Name, call.Args, got, want)
		}
	}
	if len(failures) > 0 {
		t.Errorf("differences in %d calls: %v", len(calls), failures)
	}
}

func neighbours(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && x != y && math.Nextafter(x, y) == y
}

// MarshalJSON gives the form that the oracle reads.
func (c Call) MarshalJSON() ([]byte, error) {
	args := make([]any, len(c.Args))
	for i, arg := range c.Args {
		if args[i] = arg; isNumber(arg) {
			args[i] = map[string]string{"number": strings.Replace(fmt.Sprint(arg), "Inf", "Infinity", 1)}
		}
	}
	name, _, _ := strings.Cut(c.Name, "/")
	return json.Marshal(map[string]any{"kind": c.Kind, "name": name, "args": args})
}

func isNumber(arg any) bool {
	_, ok := arg.(float64)
	return ok
}

func askNode(t *testing.T, calls []Call) []string {
	input, err := json.Marshal(calls)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", "-e", string(api.Transform(oracle, api.TransformOptions{Loader: api.LoaderTS}).Code))
	node.Stdin, node.Stderr, node.Env = bytes.NewReader(input), t.Output(), append(node.Environ(), "TZ=UTC", "LC_ALL=en_US")
	output, err := node.Output()
	var answers []string
	if err == nil {
		err = json.Unmarshal(output, &answers)
	}
	if err != nil || len(answers) != len(calls) || len(calls) == 0 {
		t.Fatalf("Node answered %d of %d calls: %v", len(answers), len(calls), err)
	}
	return answers
}
