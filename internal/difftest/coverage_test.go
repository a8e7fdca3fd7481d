package difftest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pulse/internal/difftest/random"
	"pulse/internal/guest"
)

// A use is a global, a member of one, or a member of a generated value of some class, with what follows it.
var use = regexp.MustCompile(`(new )?(?:\(?@([A-Z]\w+)\)?|\b([A-Za-z]+))(?:\.([A-Za-z]\w*))?(\(| = )?`)

// noteUses records the rows of the table of built-ins that a template uses.
func noteUses(template string, rows map[string]bool) {
	for _, at := range use.FindAllStringSubmatchIndex(template, -1) {
		group := func(i int) string {
			if at[2*i] < 0 {
				return ""
			}
			return template[at[2*i]:at[2*i+1]]
		}
		class, name := group(2), strings.TrimSuffix(group(2)+group(3)+"."+group(4), ".")
		kind := "const"
		switch called := group(5) == "("; {
		case group(1) != "":
			kind = "construct"
		case class != "" && called:
			kind = "method"
		case class != "" && group(5) != "":
			kind = "setter"
		case class != "":
			kind = "getter"
		case called:
			kind = "function"
		}
		rows[kind+" "+name] = true
		rows[fmt.Sprintf("%s %s/%d", kind, name, countArguments(template[at[1]:]))] = true
	}
}

func countArguments(rest string) int {
	count, depth := 0, 0
	for _, c := range rest {
		switch {
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			if depth--; depth < 0 {
				return count
			}
		case c == ',' && depth == 0:
			count++
		}
		count = max(count, 1)
	}
	return count
}

func TestRandomProgramsReachEveryBuiltin(t *testing.T) {
	templates, rows := map[string]bool{}, map[string]bool{}
	for seed := range usualPrograms {
		code, _ := generate(seed)
		code.Walk(func(part *random.Code) { templates[part.Template] = true })
	}
	for template := range templates {
		noteUses(template, rows)
	}
	for _, row := range guest.Builtins() {
		// A fetched response is part of the API, not of the language.
		if row.Kind != "class" && !strings.HasPrefix(row.Name, "FetchResponse.") && !rows[row.Kind+" "+row.Name] {
			t.Errorf("no program uses the %s %s", row.Kind, row.Name)
		}
	}
}
