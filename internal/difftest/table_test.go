package difftest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/difftest/random"
)

// readTable gives a program for each entry of a table. An entry is an expression to log, or
// statements that call log. Its choices, as in ‹1¦2›, are all tried. "module" starts a whole program.
func readTable(t *testing.T, path string) (entries []string, programs []Program) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	entries = random.Entries(string(text))
	for _, entry := range entries {
		source, whole := strings.CutPrefix(entry, "module")
		if !whole {
			source = "export default async function (log, x, ctx) {\n" + strings.Join(attempts(entry), "") + "}"
		}
		programs = append(programs, Program{source, []string{`{"n": 7, "s": "é😀", "list": [1, "2", null]}`, `{"n": -0.5, "s": "", "list": []}`}})
	}
	return entries, programs
}

func attempts(entry string) []string {
	all := random.AllChoices(entry)
	for i, code := range all {
		if !strings.Contains(strings.ReplaceAll(code, "Math.log(", ""), "log(") {
			code = "log(" + code + ")"
		}
		all[i] = "try { " + code + " } catch (error) { log(error) }\n"
	}
	return all
}

func compareEntries(t *testing.T, entries []string, batch Batch) {
	differences, err := batch.Compare()
	if err != nil {
		t.Fatal(entries[0], err)
	}
	for i, difference := range differences {
		// The lean runtime copies a string at each addition, which a long loop cannot afford.
		if !difference.Found() || batch.Lean && difference.OverLimit {
			continue
		}
		entry := entries[i]
		if choices := random.AllChoices(entry); difference.Line > 0 && difference.Line <= len(choices) && !strings.Contains(entry, "log(") {
			entry = choices[difference.Line-1]
		}
		t.Errorf("%s\n%v", entry, difference)
	}
}

func eachTable(t *testing.T, test func(t *testing.T, entries []string, programs []Program)) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			t.Parallel()
			entries, programs := readTable(t, path)
			test(t, entries, programs)
		})
	}
}

func TestTables(t *testing.T) {
	eachTable(t, func(t *testing.T, entries []string, programs []Program) {
		compareEntries(t, entries, Batch{Programs: programs})
	})
}

func TestTablesBesidePooledCapabilities(t *testing.T) {
	eachTable(t, func(t *testing.T, entries []string, programs []Program) {
		compareEntries(t, entries, Batch{Programs: programs, Pooled: true})
	})
}

func TestTablesOnTheLeanRuntime(t *testing.T) {
	eachTable(t, func(t *testing.T, entries []string, programs []Program) {
		compareEntries(t, entries, Batch{Programs: programs, Lean: true})
	})
}

var aloneStride = flag.Int("alone", 25, "compile every so many of the table entries into a module of its own")

func TestTableEntriesAlone(t *testing.T) {
	eachTable(t, func(t *testing.T, entries []string, programs []Program) {
		for i := 0; i < len(entries); i += *aloneStride {
			compareEntries(t, entries[i:i+1], Batch{Programs: programs[i : i+1], Plain: true})
		}
	})
}
