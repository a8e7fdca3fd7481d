package compiler_test

import (
	"testing"

	"pulse/internal/compiler"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

func TestTypicalAppsStayUnder20KB(t *testing.T) {
	for name, root := range map[string]string{
		"three fetches": "../../examples/03-fetch-composition",
		"two schemas":   projecttest.Write(t, projecttest.Archive(t, "testdata/two-schemas.txtar")),
	} {
		p, err := project.Load(root, "local")
		if err != nil {
			t.Fatal(err)
		}
		program, err := compiler.Compile(p)
		if err != nil {
			t.Fatal(diagnostics(err))
		}
		module, err := program.Portable()
		if err != nil {
			t.Fatal(err)
		}
		if size := len(module.Binary); size > 20_000 {
			t.Errorf("the app with %s takes %d bytes", name, size)
		}
	}
}
