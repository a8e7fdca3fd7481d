package javascript

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"testing"

	"pulse/internal/diag"
	"pulse/packages"
)

// find gives the matches of a pattern in an embedded source, of which there must be some.
func find(t *testing.T, source, pattern string) [][]string {
	text, _ := packages.Sources.ReadFile(source)
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
	if len(matches) == 0 {
		t.Fatalf("%s has no %s", source, pattern)
	}
	return matches
}

func TestTheNodeHostHasTheNumbersOfTheABI(t *testing.T) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "../../abi/abi.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	abi, err := new(types.Config).Check("abi", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range find(t, "node/abi.ts", `export const (\w+) = (\w+)`) {
		declared, ok := abi.Scope().Lookup(match[1]).(*types.Const)
		if !ok || !constant.Compare(declared.Val(), token.EQL, constant.MakeFromLiteral(match[2], token.INT, 0)) {
			t.Errorf("%s, but internal/abi has %v", match[0], declared)
		}
	}
}

func TestTheRuntimeHasTheErrorsOfTheCatalogue(t *testing.T) {
	for _, match := range find(t, "runtime/errors.ts", `(\w+): \[(\d+), '(\w+)'\]`) {
		if entry, _ := diag.Lookup(diag.Code("PULSE_" + match[1])); strconv.Itoa(entry.Status) != match[2] || entry.ErrorName != match[3] {
			t.Errorf("%s, but the catalogue has %+v", match[0], entry)
		}
	}
}
