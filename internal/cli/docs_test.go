package cli

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/explain"
	"pulse/internal/project"
)

// pages returns the text of the README and of each page of the manual, by path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	texts := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md"), filepath.Join(repository, "examples/README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// Each ```ts block is compiled as what it looks like: a config, a registry, a harness, an entry, routes,
// or a handler's body. It sees the registry before it on its page, and a harness is run on the app before it.
// Blocks with more after the "ts", such as "```ts hono", are not Pulse code.
func TestTheCodeInTheDocsCompiles(t *testing.T) {
	block := regexp.MustCompile("(?s)\n```ts\n(.*?)```")
	for path, text := range pages(t) {
		if filepath.Base(path) == "errors.md" {
			continue // its examples have their own test
		}
		earlier := map[string]string{}
		for _, at := range block.FindAllStringSubmatchIndex(text, -1) {
			line := strings.Count(text[:at[2]], "\n") + 1
			t.Run(filepath.Base(path)+":"+strconv.Itoa(line), func(t *testing.T) { checkBlock(t, text[at[2]:at[3]], earlier) })
		}
	}
}

func checkBlock(t *testing.T, code string, earlier map[string]string) {
	has := func(pattern string) bool { return regexp.MustCompile("(?m)" + pattern).MatchString(code) }
	parts := map[string]string{schemaFile: earlier[schemaFile]}
	command := "compile"
	switch {
	case has(`defineConfig\(`):
		config, err := project.LoadConfig(projectAround(t, map[string]string{project.ConfigFile: code}))
		if err != nil || len(config.Warnings) > 0 {
			t.Error(err, config.Warnings)
		}
		return
	case has(`defineSchemaRegistry\(`):
		parts[schemaFile], earlier[schemaFile] = code, code
	case has(`^export default (\[|\{)`):
		parts[entryFile], parts[harnessFile], command = earlier[entryFile], code, "test"
	case has(`^export default `):
		parts[entryFile], earlier[entryFile] = code, code
	case has(`^(app\.|import |export )`):
		parts[entryFile] = wrap(t, explain.Routes, code)
		earlier[entryFile] = parts[entryFile]
	default:
		// A handler's body may use values that it does not declare. They are given the request's path.
		parts[entryFile] = wrap(t, explain.Routes, wrap(t, "handler", code))
		lines, free := strings.Split(parts[entryFile], "\n"), map[string]bool{}
		for _, d := range pulse(t, command, projectAround(t, parts)).Error.Diagnostics {
			if d.Code == diag.NameUnknown {
				free["const "+regexp.MustCompile(`\w+`).FindString(lines[d.Position.Line-1][d.Position.Column-1:])+" = ctx.req.path\n"] = true
			}
		}
		parts[entryFile] = wrap(t, explain.Routes, wrap(t, "handler", strings.Join(slices.Sorted(maps.Keys(free)), "")+code))
	}
	mustPass(t, command, projectAround(t, parts))
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", path, match[1])
			}
		}
	}
}
