package compiler_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

const config = `import { defineConfig } from '@pulse-compute/pulse'
export default defineConfig(() => ({
  pulse: { defaultProfile: 'native' },
  native: { host: 'standalone', target: 'native' },
  javascript: { host: 'node', target: 'javascript' },
}))`

// load makes a project of an app's source, which starts on line 2.
func load(t testing.TB, source, profile string) *project.Project {
	t.Helper()
	root := projecttest.Write(t, map[string]string{
		".pulse/config.ts": config,
		"src/index.ts":     "import { Pulse, Router } from '@pulse-compute/pulse'; const app = new Pulse({ auto: true })\n" + source + "\nexport default app\n",
	})
	p, err := project.Load(root, profile)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func numberedOrigins() project.LocalData {
	data := project.LocalData{Fetches: map[string]project.Fixture{}}
	for n := 1; n <= 3; n++ {
		data.Fetches[fmt.Sprintf("https://o.test/%d", n)] = project.Fixture{Status: 200, Chunks: [][]byte{fmt.Appendf(nil, `{"n":%d}`, n)}}
	}
	return data
}

func get(t *testing.T, source, profile, path string) *host.Result {
	t.Helper()
	p := load(t, source, profile)
	app, err := pipeline.Starter(t.Context(), new(diag.List))(p)
	if err != nil {
		t.Fatal(diagnostics(err))
	}
	defer app.Close()
	result, err := host.Send(app, *host.LocalEnvironment(numberedOrigins(), p.Profile.Limits, nil), host.Request{URL: path})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCapabilitiesAndAsyncFunctionsFlowAsInNode(t *testing.T) {
	apps := projecttest.Archive(t, "testdata/flow.txtar")
	for _, name := range slices.Sorted(maps.Keys(apps)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, got := get(t, apps[name], "javascript", "/"), get(t, apps[name], "native", "/")
			if want.Status != 200 {
				t.Fatalf("Node answers %d: %+v", want.Status, want.Failure)
			}
			if string(got.Body) != string(want.Body) {
				t.Errorf("native gives %s (%+v), and Node %s", got.Body, got.Failure, want.Body)
			}
		})
	}
}

func TestAFailureNamesItsLine(t *testing.T) {
	const source = `function inner(value) {
  const first = String(value)
  return value.missing.deeper + first
}
app.get('/type', async (ctx) => ctx.json(inner({})))
app.get('/finally', async (ctx) => {
  try {
    throw new Error('x')
  } finally {
    ctx.log.info('done')
  }
})
app.get('/effect', async (ctx) => {
  const a = await ctx.fetch('https://o.test/1').json()
  const b = await ctx.fetch('https://o.test/none').json()
  return ctx.json([a, b])
})
app.get('/next', (ctx, next) =>
  next(new Error('x')))
app.get('/runaway', (ctx) => {
  for (;;) {}
})`
	for path, want := range map[string]string{"/type": "src/index.ts:4", "/finally": "src/index.ts:9", "/effect": "src/index.ts:16", "/next": "src/index.ts:20", "/runaway": "src/index.ts:22"} {
		if got := get(t, source, "native", path).Failure; got == nil || got.Position != want {
			t.Errorf("%s fails with %+v, want the position %s", path, got, want)
		}
	}
}

func TestCallDepthIsLimitedWhateverMakesTheCall(t *testing.T) {
	const source = `const down = (n) => (n === 0 ? 0 : down(n - 1) + 1)
const looping = { get self() { return looping.self }, toString: () => ` + "`${looping}`" + ` }
async function wait(ctx, n) { await ctx.fetch('https://o.test/1'); return n === 0 ? 0 : (await wait(ctx, n - 1)) + 1 }
app.get('/call/:n', async (ctx) => ctx.json(down(Number(ctx.param('n')))))
app.get('/await/:n', async (ctx) => ctx.json(await wait(ctx, Number(ctx.param('n')))))
app.get('/getter', async (ctx) => ctx.json(looping.self))
app.get('/conversion', async (ctx) => ctx.text(looping))`
	for path, want := range map[string]int{"/call/990": 200, "/call/1010": 500, "/await/990": 200, "/await/1010": 500, "/getter": 500, "/conversion": 500} {
		got := get(t, source, "native", path)
		if got.Status != want || want == 500 && got.Failure.Code != string(diag.LimitExceeded) {
			t.Errorf("%s gives %d (%+v), want %d", path, got.Status, got.Failure, want)
		}
	}
}

func TestTextIsNotCopiedAgainAndAgain(t *testing.T) {
	for want, source := range map[string]string{
		"50000":  `let rest = 'a b '.repeat(25000), n = 0; for (; rest; n++) rest = rest.replace(/^\w /, '')`,
		"404000": `const part = ctx.req.path + '` + strings.Repeat("x", 1009) + `', n = (part` + strings.Repeat(" + part", 399) + `).length`,
	} {
		if got := get(t, "app.get('/', (ctx) => { "+source+"; return ctx.json(n) })", "native", "/"); string(got.Body) != want {
			t.Errorf("got %s (%+v), want %s", got.Body, got.Failure, want)
		}
	}
}
