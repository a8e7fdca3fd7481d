package compiler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pulse/internal/compiler"
	"pulse/internal/plan"
)

func compile(t testing.TB, source string) *compiler.Program {
	t.Helper()
	program, err := compiler.Compile(load(t, source, "native"))
	if err != nil {
		t.Fatal(diagnostics(err))
	}
	return program
}

func TestOnlyIndependentAdjacentReadsAreGrouped(t *testing.T) {
	const first = "const a = await ctx.fetch('https://o.test/1').json()\n"
	for second, want := range map[string]string{
		"const b = await ctx.fetch(`https://o.test/${ctx.req.query('q').trim()}`)":               "fetch-group",
		"const { b } = await ctx.fetch('https://o.test/2', { method: 'head' }).text()":           "fetch-group",
		"const b = await ctx.fetch('https://o.test/' + encodeURIComponent(ctx.req.path)).json()": "fetch-group",
		"const b = await ctx.fetch('https://o.test/' + a.n)":                                     "single-fetch single-fetch",
		"const b = await ctx.fetch(url())":                                                       "single-fetch single-fetch",
		"const b = await ctx.fetch('https://o.test/2', { method: 'POST' })":                      "single-fetch single-fetch",
		"const b = await ctx.fetch('https://o.test/2', { ...ctx.req.headers })":                  "single-fetch single-fetch",
		"const b = await ctx.fetch('https://o.test/2', kept)":                                    "fetch-group",
		"const b = await ctx.fetch('https://o.test/2', changed)":                                 "single-fetch single-fetch",
		"ctx.log.info('x'); const b = await ctx.fetch('https://o.test/2')":                       "single-fetch single-fetch",
		"const b = await ctx.config.get('B')":                                                    "single-fetch config",
		"if (a) return ctx.fetch('https://o.test/2')":                                            "single-fetch opaque-fetch-return",
	} {
		source := "const kept = { headers: {} }, changed = {}\nchanged.method = 'POST'\n" +
			"const url = () => 'https://o.test/2'\napp.get('/', async (ctx) => {\n" + first + second + "\nreturn ctx.text('')\n})"
		var kinds []string
		for _, continuation := range compile(t, source).Plan.Continuations {
			kinds = append(kinds, continuation.Kind)
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s: the continuations are %q, want %q", second, got, want)
		}
	}
}

func TestAConstantPrefixFixesTheOrigin(t *testing.T) {
	for url, want := range map[string]plan.Resource{
		"`${api.base}/v${2}`":               {Kind: plan.Literal, Value: "https://API.test:443/v2", Origin: "https://api.test"},
		"api.base + '/' + ctx.req.path":     {Kind: plan.Dynamic, Origin: "https://api.test"},
		"`https://api.test${ctx.req.path}`": {Kind: plan.Dynamic},
		"ctx.req.query('u')":                {Kind: plan.Dynamic},
	} {
		program := compile(t, "const api = { base: 'https://API.test:443' }\napp.get('/', async (ctx) => ctx.fetch("+url+"))")
		if got := program.Plan.Effects[0].Resource; got != want {
			t.Errorf("%s: got %+v, want %+v", url, got, want)
		}
	}
}

func TestEntriesOwnTheEffectsThatTheyMention(t *testing.T) {
	const source = `const withAuth = (handler) => async (ctx) => ((await ctx.secret.get('KEY')) ? handler(ctx) : ctx.text('no'))
app.get('/a', withAuth(async (ctx) => ctx.json(await ctx.kv('a').get('k'))))
app.get('/b', withAuth(async (ctx) => ctx.json(await ctx.kv('b').get('k'))))`
	before := compile(t, source).Plan
	var got [][]string
	for _, entry := range before.Entries {
		got = append(got, entry.EffectIDs)
	}
	if difference := cmp.Diff([][]string{{"secret-1", "kv-get-1"}, {"secret-1", "kv-get-2"}}, got); difference != "" {
		t.Error(difference)
	}
	after := compile(t, "app.get('/new', async (ctx) => ctx.text(''))\n"+source).Plan
	if owner := after.Effects[2].RouterEntryStableID; owner != before.Entries[1].StableID {
		t.Errorf("an unrelated route moved the effect from %s to %s", before.Entries[1].StableID, owner)
	}
}

func TestAnEntryOwnsTheEffectsOfADestructuredDependency(t *testing.T) {
	const source = `const deps = { read: (ctx) => ctx.config.get('A'), write: (ctx) => ctx.kv.put('k', 1) }
const route = ({ read }) => async (ctx) => ctx.text(await read(ctx))
app.get('/', route(deps))
app.put('/', async (ctx) => ctx.json(await deps.write(ctx)))`
	if difference := cmp.Diff([]string{"config-1"}, compile(t, source).Plan.Entries[0].EffectIDs); difference != "" {
		t.Error(difference)
	}
}

func TestReadingABodyIsNoReply(t *testing.T) {
	replies := compile(t, `app.get('/', async (ctx) => {
  const [fetched] = [await ctx.fetch('https://o.test/1'), { ctx }]
  return ctx.json(await fetched.text())
})`).Plan.Entries[0].Replies
	if len(replies) != 1 || replies[0].Kind != "json" {
		t.Errorf("the replies are %+v, want only the JSON", replies)
	}
}

func TestAnAppPaysOnlyForWhatItReaches(t *testing.T) {
	const hello = "app.get('/', async (ctx) => ctx.text('Hello'))\n"
	size := func(source string) int {
		module, err := compile(t, source).Portable()
		if err != nil {
			t.Fatal(err)
		}
		return len(module.Binary)
	}
	plain := size(hello)
	if plain > 5000 {
		t.Errorf("a constant text takes %d bytes", plain)
	}
	if unused := size(hello + "export function unused(s) { return new URL(s).host.match(/a/) }"); unused != plain {
		t.Errorf("a function that nothing calls adds %d bytes", unused-plain)
	}
}

func manyRoutes(count int) string {
	var source strings.Builder
	source.WriteString("const wrap = (handler) => handler\nconst reply = (ctx, value) => ctx.json(value)\n")
	for index := range count {
		fmt.Fprintf(&source, "app.get('/r%d/:id', wrap(async (ctx) => reply(ctx, { route: %[1]d, id: ctx.param('id') })))\n", index)
	}
	return source.String()
}

func TestTheLastOfManyRoutesAnswers(t *testing.T) {
	if got := string(get(t, manyRoutes(500), "native", "/r499/x").Body); got != `{"route":499,"id":"x"}` {
		t.Errorf("got %s", got)
	}
}

func BenchmarkManyRoutes(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			p := load(b, manyRoutes(count), "native")
			for b.Loop() {
				program, err := compiler.Compile(p)
				if err == nil {
					_, err = program.Portable()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
