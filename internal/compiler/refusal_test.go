package compiler_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/project/projecttest"
)

func diagnostics(err error) diag.List {
	if failure, ok := errors.AsType[*diag.Error](err); ok && len(failure.Diagnostics) > 0 {
		return failure.Diagnostics
	}
	return diag.List{{Message: fmt.Sprint(err)}}
}

func TestRefusalsHaveTheirCodesAndLines(t *testing.T) {
	for name, source := range projecttest.Archive(t, "testdata/refusals.txtar") {
		t.Run(name, func(t *testing.T) {
			var want, got []string
			for index, line := range strings.Split(source, "\n") {
				if _, code, ok := strings.Cut(line, "//! "); ok {
					want = append(want, fmt.Sprintf("%d PULSE_%s", index+2, code))
				}
			}
			_, err := compiler.Compile(load(t, source, "native"))
			for _, d := range diagnostics(err) {
				got = append(got, fmt.Sprintf("%d %s", d.Span.Position().Line, d.Code))
			}
			if difference := cmp.Diff(want, slices.Compact(got)); difference != "" {
				t.Errorf("%s\n%v", difference, diagnostics(err))
			}
		})
	}
}

func TestACallThatAnAsyncFunctionCanReachIsWarnedOf(t *testing.T) {
	const source = `const timed = (work) => [work()]
const plain = (work) => [work()]
app.get('/', (ctx) => ctx.json([plain(() => 1), timed(() => 1), timed(async () => 1)]))`
	program, err := compiler.Compile(load(t, source, "native"))
	if err != nil {
		t.Fatal(diagnostics(err))
	}
	if got := program.Warnings; len(got) != 1 || got[0].Span.Line() != 2 || !strings.Contains(got[0].Message, "src/index.ts:4") {
		t.Errorf("got %v, want one warning, on line 2 and of the function on line 4", got)
	}
}

func TestHintsSayWhatToWrite(t *testing.T) {
	for call, want := range map[string]string{
		"ctx.req.param('id')":          "ctx.param('name')",
		"ctx.status(201)":              "{ status: 201 }",
		"ctx.redirct('/')":             `"redirect"`,
		"ctx.time.elapsed()":           "It has now.",
		"await ctx.crypto.sha256('a')": "remove `await`",
	} {
		_, err := compiler.Compile(load(t, "app.get('/', async (ctx) => "+call+")", "native"))
		if got := diagnostics(err)[0].Hint; !strings.Contains(got, want) {
			t.Errorf("%s has the hint %q, want %s in it", call, got, want)
		}
	}
}
