package typescript_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulse/internal/tree"
	"pulse/internal/typescript"
)

var conversions = []struct{ name, source, want string }{
	{"types leave nothing", "interface I {}; type T = 1; declare const d: T; function f(a: 1): void; namespace N { export type U = 1 }; (<any>d! as T satisfies T)", `(Global d)`},
	{"shadowing", "let a = 1; { a; let a = 2 } a", `(Declare 1 a) (Block a' (Declare 2 a')) a`},
	{"var is hoisted", "a; if (1) { var a = 2; var a }", `a (If 1 (Block (Declare 2 a)))`},
	{"a default does not see the body", "let x; (a = x) => { var x }", `(Declare x) (Function Arrow x a (Block))`},
	{"var over a parameter", "(a) => { var a; return a }", `(Function Arrow a (Block (Assign a a') (Return a')))`},
	{"function over a var", "() => { f(); var f; function f() {} }", `(Function Arrow (Block (Assign (Function f (Block)) f) (Call f)))`},
	{"chains", "a?.b!.c(); (a?.b).c", `(Chain (Call (Member c (Member b Optional (Global a))))) (Member c (Chain (Member b Optional (Global a))))`},
	{"literals", `0x10; 1_0e1; '😀\ud800'; ({ 1.0: 1, 1e21: 2 })`, `16 100 "\xed\xa0\xbd\xed\xb8\x80\xed\xa0\x80" (Object "1" 1 "1e+21" 2)`},
	{"tagged templates", "t`\\u${1}a\r\n`; t`\\xz`", `(Template ["\\u" "a\n"] (Undefined) "a\n" (Global t) 1) (Template ["\\xz"] (Undefined) (Global t))`},
	{"labels", "a: b: for (;;) switch (1) { case 1: continue a; default: break; break b }", `(Labeled (Labeled (Loop (Switch 1 1 continue@6 break@15 break@3))))`},
	{"function names", "let f = (() => {}) as any; f ??= function () {}", `(Declare (Function f Arrow (Block)) f) (Assign ?? (Function f (Block)) f)`},
	{"assignment patterns", "let a; [, { k: a = 1, ...a }, ...a.b] = 2", `(Declare a) (Assign 2 (ArrayPattern (ObjectPattern "k" 1 a a) (Member b a)))`},
	{"top-level await", "await (1)", `(Await 1)`},
	{"enums", "enum E { A, B = A + 4, C, S = 's' } E.C", `(Declare (Object "A" 0 "0" "A" "B" 4 "4" "B" "C" 5 "5" "C" "S" "s") E) 5`},
	{
		"namespaces merge", "namespace N { export let a = 1 } namespace N.M { export const b = a }",
		`(Declare (Object) N) (Block (Assign 1 (Member a N))) (Block (Declare (Object) M) (Assign Defines M (Member M N)) (Block (Declare (Member a N) b) (Assign Defines b (Member b M))))`,
	},
	{
		"parameter properties", "class A extends B { #p = 1; declare q: 1; constructor(readonly r: 1) { 0; super() } }",
		`(Declare (Class A (Global B) (Function A r (Block 0 (Call (Super)) (Assign r (Member r (This))))) (Function (Block (DefineField r) (DefineField ~1#p 1)))) A)`,
	},
	{
		"fields before ES2022", "class A { a; b = this.r; constructor(public r) {} }\n-- tsconfig.json\n{\"compilerOptions\":{\"target\":\"es2020\"}}",
		`(Declare (Class A (Function A r (Block (Assign r (Member r (This))) (Assign (Member r (This)) (Member b (This)))))) A)`,
	},
	{"generators", "function* g() { yield }", "g=(Function g (Block (Unsupported a generator) (Unsupported `yield`)))"},
	{"unused imports are dropped", "import { a } from './gone'; import type { T } from 'x'; import {} from './gone'; import './b.js'; let t: a\n-- b.ts\n1", `1 (Declare t)`},
	{"JavaScript keeps unused imports", "import './a.mjs'\n-- a.mjs\nimport { b } from './b'; /** @typedef {number} T */ 2\n-- b/index.js\nexport const b = 1", `(Declare 1 b) 2`},
	{
		"re-exports and cycles", "import * as n from './a'; import d, { c } from './a'; n.b; c; d; export const m = 0\n-- a.ts\nexport * from './b'; export { b as c, T } from './b'; export default 3\n-- b.ts\nimport { m } from './main'; export * from './a'; export const b = () => m; export type T = 1",
		`(Declare (Function b Arrow (Block (Return m))) b) (Declare 3 default) b b default (Declare 0 m)`,
	},
	{
		"a namespace as a value", "import * as n from './a'; n\n-- a.ts\nexport let z = 1; z++; export const y = 2",
		`(Declare 1 z) (Update ++ z) (Declare 2 y) (Declare (Object "y" y "z" (Function get z (Block (Return z)))) *) *`,
	},
	{"JSON", "import d, { a } from './d.json' with { type: 'json' }; d; a\n-- d.json\n\uFEFF{\"a\": [-1, null]}", `(Declare (Object "a" (Array (Unary - 1) (Null))) default) default (Member a default)`},
	{"packages", "import * as p from '@pulse-compute/pulse'; import { hold } from '@pulse-compute/grip'; import z from 'zod'; p.Pulse; hold; z", `(Declare 1 hold) @pulse-compute/pulse:Pulse hold zod:default`},
	{
		"tsconfig paths", "import '@/a'; import 'lib/b'\n-- tsconfig.json\n\uFEFF{ // note\n\"extends\": \"./conf/base\", }\n-- conf/base.json\n{\"compilerOptions\": {\"baseUrl\": \"..\", \"paths\": {\"@/*\": [\"none/*\", \"lib/*\"]}}}\n-- lib/a.ts\n1\n-- lib/b.ts\n2",
		`1 2`,
	},
	{
		"subpath imports", "import '#a'; import '#lib/b.js'; import '#host'\n-- package.json\n{\"imports\": {\"#a\": {\"types\": \"./a.d.ts\", \"default\": \"./a.ts\"}, \"#lib/*\": \"./lib/*\", \"#host\": {\"node\": \"./c.ts\", \"default\": \"./c.ts\"}}}\n-- a.ts\n1\n-- lib/b.ts\n2\n-- c.ts\n3",
		`1 2`,
	},
	{"UTF-16", "import './a'\n-- a.ts\n\xFF\xFE'\x00\xE9\x00'\x00", `"é"`},
}

func load(t *testing.T, options typescript.Options) *tree.Program {
	t.Helper()
	result := typescript.Load(options)
	if len(result.Diagnostics) > 0 {
		t.Fatal(describe(result.Diagnostics))
	}
	return result.Program
}

func TestConversion(t *testing.T) {
	for _, c := range conversions {
		t.Run(c.name, func(t *testing.T) {
			if got := dump(load(t, project(t, c.source))); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

var refusals = []struct{ source, want string }{
	{"let a = (", "main.ts:1:10 Expression expected"},
	{"let a; var a", `:1:5 "a" is already declared`},
	{"{ let a; { var a } }", `:1:16 "a" is already declared`},
	{"function f(a) { let a }", `:1:21 "a" is already declared`},
	{"function f() {} function f() {}", `:1:26 "f" is already declared`},
	{"try {} catch (e) { let e }", `:1:24 "e" is already declared`},
	{"const a = 1; [a] = []", `:1:15 "a" is a constant`},
	{"f() = 1", ":1:1 This cannot be assigned to"},
	{"a?.b = 1", ":1:1 This cannot be assigned to"},
	{"const a", ":1:7 This declaration needs a value"},
	{"break", ":1:1 `break` has no enclosing loop"},
	{"outer: for (;;) break outr", `Did you mean "outer"?`},
	{"a: { for (;;) continue a }", "needs the label of a loop"},
	{"function f() { await g() }", ":1:16 `await` belongs inside an async"},
	{"function f() { await (g) }", ":1:16 `await` belongs inside an async"},
	{"return", "`return` belongs inside"},
	{"class A { #total; f() { this.#totl } }", `Did you mean "#total"?`},
	{"class A { constructor() { super() } }", "`super()` belongs"},
	{"a ?? b || c", "cannot be mixed"},
	{"({ a = 1 })", "takes `:`"},
	{"if (a) const b = 1", "cannot be the whole body"},
	{"throw\n1", "An expression is expected"},
	{"export { a }", "exported but not declared"},
	{"export default 1; export default 2", "exported twice"},
	{"import { a } from './a'; a = 1\n-- a.ts\nexport let a", ":1:26 An import cannot be assigned"},
	{"import { totl } from './a'; totl\n-- a.ts\nexport const total = 1", `:1:10 a.ts has no export named "totl". Did you mean "total"?`},
	{"export { a } from './a'\n-- a.ts\nexport { a } from './main'", "has no export named"},
	{"import { a } from './a'; a\n-- a.ts\nexport * from './b'; export * from './c'\n-- b.ts\nexport let a\n-- c.ts\nexport let a", "different exports"},
	{"import { T } from './a'; T\n-- a.ts\nexport type T = 1", ":1:26 \"T\" is only a type"},
	{"import './rotes.js'\n-- routes.ts\n", `:1:8 No file matches "./rotes.js". Did you mean "./routes.js"?`},
	{"import { hold } from '@pulse-compute/grip/pulsewasm'; hold", "Import from '@pulse-compute/grip'"},
	{"import './a.json'\n-- a.json\n{\n\"a\": 1,}", "a.json:2:8 The file is not valid JSON"},
	{"import './a.js'\n-- a.js\nlet a: number", "a.js:1:8"},
	{"'caf\xE9'", ":1:5 The file is not valid UTF-8"},
	{"import './a'; )\n-- a.ts\nbreak", "a.ts:1:1 `break` has no enclosing loop.\nmain.ts:1:15"},
	{"1\n-- tsconfig.json\n{ \"compilerOptions\": ", "tsconfig.json:1:"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		result := typescript.Load(project(t, c.source))
		if got := describe(result.Diagnostics); result.Program != nil || !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot  %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestNesting(t *testing.T) {
	for _, unit := range []string{"(", "[", "`${", "!", "a=>", "new ", "a<", "a?b:", "if(a)", "1+", "a."} {
		result := typescript.Load(project(t, strings.Repeat(unit, 200_000)+"a"))
		if got := describe(result.Diagnostics); len(result.Diagnostics) != 1 || !strings.Contains(got, "nests too deeply") {
			t.Errorf("%s: got %.200s", unit, got)
		}
	}
	for _, unit := range []string{"+a", ".get('(', /[(']/)", "\nf(a < 1, `(${a}`) // ("} {
		load(t, project(t, "a"+strings.Repeat(unit, 10_000)))
	}
}

func TestSymbolicLinksNameOneModule(t *testing.T) {
	options := project(t, "import './a'; import './b'\n-- a.ts\n1")
	link := filepath.Join(t.TempDir(), "link")
	for target, name := range map[string]string{"a.ts": filepath.Join(options.Root, "b.ts"), options.Root: link} {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
	}
	options.Root = link
	if modules := load(t, options).Modules; len(modules) != 2 || modules[0].Source.Path != "a.ts" {
		t.Errorf("got %d modules, the first at %s", len(modules), modules[0].Source.Path)
	}
}

// Damaged source must give either errors or a tree in which every name is declared.
func TestDamagedSource(t *testing.T) {
	var sources [][]string
	for _, c := range conversions {
		sources = append(sources, strings.Split(c.source, " "))
	}
	for _, c := range refusals {
		sources = append(sources, strings.Split(c.source, " "))
	}
	random := rand.New(rand.NewPCG(1, 2))
	options := project(t, "\n-- a.ts\nexport * from './main'; export let a")
	for range 5000 {
		first, second := sources[random.IntN(len(sources))], sources[random.IntN(len(sources))]
		cut, from := random.IntN(len(first)+1), random.IntN(len(second))
		text := strings.Join(first[:cut], " ") + " " + strings.Join(second[from:from+1+random.IntN(len(second)-from)], " ") +
			" " + strings.Join(first[min(cut+random.IntN(2), len(first)):], " ")
		if err := os.WriteFile(filepath.Join(options.Root, "main.ts"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		func() {
			defer func() {
				if failure := recover(); failure != nil {
					t.Errorf("%s\n%v", text, failure)
				}
			}()
			if result := typescript.Load(options); result.Program != nil {
				dump(result.Program)
			} else if !result.Diagnostics.HasErrors() {
				t.Errorf("%s\ngave neither a tree nor an error", text)
			}
		}()
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, routes := range []int{10, 1000, 10_000} {
		text := "import { Router } from '@pulse-compute/runtime'\nconst app = new Router()\n"
		text += strings.Repeat("app.get('/a/:id', async (ctx) => ctx.json({ id: ctx.param('id') }))\n", routes)
		options := project(b, text+"export default app\n-- tsconfig.json\n{}")
		b.Run(fmt.Sprint(routes), func(b *testing.B) {
			for b.Loop() {
				typescript.Load(options)
			}
		})
	}
}
