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

// checkMarks compiles each app of an archive, and compares what it reports with the app's `//! CODE` comments.
func checkMarks(t *testing.T, archive string, reported func(*compiler.Program, error) diag.List) {
	for name, source := range projecttest.Archive(t, archive) {
		t.Run(name, func(t *testing.T) {
			var want, got []string
			for index, line := range strings.Split(source, "\n") {
				if _, code, ok := strings.Cut(line, "//! "); ok {
					want = append(want, fmt.Sprintf("%d PULSE_%s", index+2, code))
				}
			}
			found := reported(compiler.Compile(load(t, source, "native")))
			for _, d := range found {
				got = append(got, fmt.Sprintf("%d %s", d.Span.Position().Line, d.Code))
			}
			if difference := cmp.Diff(want, slices.Compact(got)); difference != "" {
				t.Errorf("%s\n%v", difference, found)
			}
		})
	}
}

func TestRefusalsHaveTheirCodesAndLines(t *testing.T) {
	checkMarks(t, "testdata/refusals.txtar", func(_ *compiler.Program, err error) diag.List { return diagnostics(err) })
}

func TestWarningsHaveTheirCodesAndLines(t *testing.T) {
	checkMarks(t, "testdata/warnings.txtar", func(program *compiler.Program, _ error) diag.List { return program.Warnings.Sorted() })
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
