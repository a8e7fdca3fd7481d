package typescript_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pulse/internal/diag"
	"pulse/internal/tree"
	"pulse/internal/typescript"
)

// project writes text as main.ts; a line `-- name` starts another file.
func project(t testing.TB, text string) typescript.Options {
	t.Helper()
	root := filepath.Join(t.TempDir(), "my café")
	for _, part := range strings.Split("main.ts\n"+text, "\n-- ") {
		name, content, _ := strings.Cut(part, "\n")
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return typescript.Options{
		Root:  root,
		Entry: "main.ts",
		Packages: fstest.MapFS{
			"grip/index.ts": {Data: []byte("export { hold } from './hold.js'")},
			"grip/hold.ts":  {Data: []byte("export const hold = 1")},
		},
		PackageEntry: func(specifier string) (string, bool) { return "grip/index.ts", specifier == "@pulse-compute/grip" },
	}
}

func describe(list diag.List) string {
	var lines []string
	for _, d := range list {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", d.Span, d.Message, d.Hint)))
	}
	return strings.Join(lines, "\n")
}

// dumper prints a tree as S-expressions. Bindings that share a name are told apart by primes.
type dumper struct {
	names map[*tree.Binding]string
	taken map[string]int
}

func dump(program *tree.Program) string {
	d := dumper{map[*tree.Binding]string{}, map[string]int{}}
	var parts []string
	for _, module := range program.Modules {
		for _, binding := range module.Body.Bindings {
			if binding.Kind == tree.Hoisted {
				parts = append(parts, d.name(binding)+"="+d.node(binding.Init))
			}
		}
		for _, statement := range module.Body.Body {
			parts = append(parts, d.node(statement))
		}
	}
	return strings.Join(parts, " ")
}

func (d dumper) name(b *tree.Binding) string {
	if d.names[b] == "" {
		d.names[b] = b.Name + strings.Repeat("'", d.taken[b.Name])
		d.taken[b.Name]++
	}
	return d.names[b]
}

func (d dumper) node(n tree.Node) string {
	value := reflect.ValueOf(n).Elem()
	parts := []string{value.Type().Name()}
	switch n := n.(type) {
	case *tree.Name:
		return d.name(n.Binding)
	case *tree.String:
		return fmt.Sprintf("%q", n.Value)
	case *tree.Number:
		return fmt.Sprint(n.Value)
	case *tree.Evaluate:
		return d.node(n.Value)
	case *tree.Imported:
		return n.From.Specifier + ":" + n.Name
	case *tree.Break:
		return fmt.Sprintf("break@%d", n.Target.Where().Start)
	case *tree.Continue:
		return fmt.Sprintf("continue@%d", n.Target.Where().Start)
	case *tree.Template:
		parts = append(parts, fmt.Sprintf("%q", n.Raw))
		for _, text := range n.Texts {
			parts = append(parts, d.node(text))
		}
	}
	for field, content := range value.Fields() {
		if field.Name == "WayOut" {
			continue
		}
		switch {
		case content.IsZero():
		case content.Kind() == reflect.String:
			parts = append(parts, strings.ToValidUTF8(content.String(), "~"))
		case content.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		}
	}
	tree.Children(n, func(child tree.Node) { parts = append(parts, d.node(child)) })
	return "(" + strings.Join(parts, " ") + ")"
}
