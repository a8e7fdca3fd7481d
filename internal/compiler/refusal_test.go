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
			profile := "native"
			if strings.HasPrefix(name, "javascript/") {
				profile = "javascript"
			}
			_, err := compiler.Compile(load(t, source, profile))
			for _, d := range diagnostics(err) {
				got = append(got, fmt.Sprintf("%d %s", d.Span.Position().Line, d.Code))
			}
			if difference := cmp.Diff(want, slices.Compact(got)); difference != "" {
				t.Errorf("%s\n%v", difference, diagnostics(err))
			}
		})
	}
}
