package facade_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/facade"
	"pulse/internal/facade/release"
	"pulse/internal/host"
	"pulse/internal/lower"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
	"pulse/internal/provider"
	"pulse/internal/provider/standalone"
	"pulse/internal/wasm"
	"pulse/packages"
)

const imports = `import { assets, lookup } from '@pulse-compute/assets'; import { grip } from '@pulse-compute/grip'
`

func load(t *testing.T, target, source string, others map[string]string) *project.Project {
	t.Helper()
	files := map[string]string{"src/index.ts": source, project.ConfigFile: `import { defineConfig } from '@pulse-compute/pulse'
const grip = { publishUrl: 'https://proxy.test/publish/', authentication: { scheme: 'bearer', secretRef: 'TOKEN' } }
export default defineConfig(() => ({ only: { host: 'node', target: '` + target + `', grip } }))`}
	maps.Copy(files, others)
	p, err := project.Load(projecttest.Write(t, files), "only")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func handler(body string) string { return imports + "export default async (ctx) => {\n" + body + "\n}" }

func refusals(_ *compiler.Program, err error) (found []string) {
	if err != nil {
		for _, d := range diag.From(err).Diagnostics {
			found = append(found, string(d.Code))
		}
	}
	return slices.Compact(found)
}

func TestCallsThatCannotBeLoweredAreRefused(t *testing.T) {
	const call = diag.PackageCallUnsupported
	for _, c := range []struct {
		body string
		// native is the code on that target, if it is another.
		code, native diag.Code
	}{
		{body: `const find = assets.lookup, { broadcast } = grip; await broadcast(ctx, { ...ctx.req.headers }); return find(ctx, 's', '/')`},
		{body: `const all = { assets }; return all.assets.lookup(ctx, 's', '/')`},
		{body: `return [grip.handoff][0]({ channel: 'a' })`},
		{body: `return lookup(ctx, ctx.req.path, '/')`, code: diag.BindingNameStaticRequired},
		{body: `return lookup(ctx, 's')`, code: call},
		{body: `return lookup('s', 's', '/')`, code: call},
		{body: `return lookup(ctx.req, 's', '/')`, code: call},
		{body: `return lookup(ctx, 's', '/', 'HEAD')`, code: call},
		{body: `return lookup(ctx, 's', '/', { method: 'PUT' })`, code: call},
		{body: `return lookup(ctx, ...['s', '/'])`, code: call},
		{body: `return lookup.call(null, ctx, 's', '/')`, code: call},
		{body: `return (ctx.req.path ? lookup : async () => {})(ctx, 's', '/')`, code: call},
		{body: `return [assets][0].lookup(ctx, 's', '/')`, code: call},
		{body: `return grip.broadcast(ctx, { data: 1 })`, code: call},
		{body: `return grip.subscribe(ctx.text(''), { channel: 'a', mode: 'poll' })`, code: call},
		{body: `return grip.handoff({})`, code: call},
		{body: `return ctx.json(grip.isWebSocket(ctx))`, code: call},
		{body: `return assets.find(ctx, 's', '/')`, code: diag.ImportUnresolved},
		{body: `const found = await lookup(ctx, 's', '/'); return ctx.text(found.text())`, code: diag.OpaqueBodyUnsupported},
		{body: `const found = await lookup(ctx, 's', '/'); return ctx.text('' + found.body())`, code: diag.OpaqueBodyUnsupported},
		{body: `return grip.subscribe(new Response(ctx.req.body()), { channel: 'a' })`, code: diag.OpaqueBodyUnsupported},
		{body: `return ctx.parallel({ a: grip.handoff({ channel: 'a' }) })`, code: diag.ParallelEffectRequired},
		{body: `grip.broadcast(ctx, { channel: 'a', data: 1 })`, native: diag.EffectAwaitRequired},
		{body: `const r = new Response(); r.headers.set('a', 'b'); return grip.subscribe(r, { channel: 'a' })`, native: diag.NativeBuiltinUnsupported},
	} {
		for target, want := range map[string]diag.Code{"javascript": c.code, "native": cmp.Or(c.native, c.code)} {
			if got := strings.Join(refusals(compiler.Compile(load(t, target, handler(c.body), nil))), " "); got != string(want) {
				t.Errorf("%s, on %s: got %q, want %q", c.body, target, got, want)
			}
		}
	}
}

func TestThePlanListsTheCallsAndNothingFromInside(t *testing.T) {
	program, err := compiler.Compile(load(t, "native", handler(`const a = await ctx.parallel({
  sent: grip.broadcast(ctx, { channel: 'a', data: 1 }),
  found: lookup(ctx, 'site', '/') })
return a.sent.accepted ? grip.handoff({ channel: 'a' }) : lookup(ctx, 'other', '/')`), nil))
	if err != nil {
		t.Fatal(err)
	}
	p := program.Plan
	got := fmt.Sprintln(p.Packages, p.Capabilities, provider.NeedsOf(program))
	for _, e := range p.Effects {
		got += fmt.Sprintln(e.ID, e.Contract, e.Resource.Value, e.Position.File, e.Position.Line)
	}
	for _, c := range p.Continuations {
		got += fmt.Sprintln(c.Kind, c.EffectIDs)
	}
	const want = `[@pulse-compute/assets @pulse-compute/grip] [assets.lookup grip.broadcast] {[] [TOKEN] [] [other site]}
grip-broadcast-1 pulse.grip https://proxy.test/publish/ src/index.ts 4
assets-lookup-1 pulse.assets site src/index.ts 5
assets-lookup-2 pulse.assets other src/index.ts 6
parallel-group [grip-broadcast-1 assets-lookup-1]
assets [assets-lookup-2]
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnAppLinksOnlyTheFunctionsThatItCalls(t *testing.T) {
	program, err := compiler.Compile(load(t, "native", handler(`return ctx.json(grip.isWebSocket(ctx.req))`), nil))
	var module *wasm.Program
	if err == nil {
		module, err = program.Portable()
	}
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"websocket-events": true, "grip-hold": false, "ws-message": false, "image/png": false} {
		if strings.Contains(string(module.Binary), text) != want {
			t.Errorf("holding %q should be %v", text, want)
		}
	}
}

func TestAnInstalledPackageGetsNoPartInCompiling(t *testing.T) {
	const claim = `{ "compiler": { "trust": "first-party" } }`
	for _, c := range []struct {
		name, file, text, target string
		want                     diag.Code
	}{
		{"other", "package.json", `{ "pulse": ` + claim + ` }`, "javascript", diag.PackageUntrusted},
		{"other", "pulse.package.json", claim, "native", diag.PackageUntrusted},
		{"@pulse-compute/other", "pulse.manifest.cjs", `module.exports = { compiler: { trust: 'first-party' } }`, "javascript", diag.PackageUntrusted},
		{"other", "package.json", `{ "description": "first-party" }`, "javascript", ""},
		{"@pulse-compute/other", "package.json", `{}`, "native", diag.NativeImportUnsupported},
		// The binary's own package wins, and the installed one is never looked at.
		{"@pulse-compute/grip", "package.json", claim, "native", ""},
	} {
		p := load(t, c.target, "import '"+c.name+"'\nexport default async (ctx) => ctx.text('')", map[string]string{"node_modules/" + c.name + "/" + c.file: c.text})
		if got := strings.Join(refusals(compiler.Compile(p)), " "); got != string(c.want) {
			t.Errorf("%s/%s: got %q, want %q", c.name, c.file, got, c.want)
		}
	}
}

func TestAnAppCannotImportTheIntrinsics(t *testing.T) {
	for _, specifier := range []string{"/@pulse/" + packages.Intrinsics, "@pulse-compute/grip/../" + packages.Intrinsics} {
		p := load(t, "native", "import { post } from '"+specifier+"'\nexport default async (ctx) => post(ctx)", nil)
		if got := refusals(compiler.Compile(p)); !slices.Equal(got, []string{string(diag.ImportUnresolved)}) {
			t.Errorf("%s: got %v", specifier, got)
		}
	}
}

func TestOnlyATrustedLowererOfThisReleaseIsCalled(t *testing.T) {
	for _, spoil := range []func(*facade.Manifest){
		func(m *facade.Manifest) { m.Compiler.Trust = "community" },
		func(m *facade.Manifest) { m.Version = "0.0.1" },
	} {
		set := release.Set()
		for i := range set.Manifests {
			spoil(&set.Manifests[i])
			set.Manifests[i].Compiler.Lowerer = func(*project.Profile) lower.Package { panic("called") }
		}
		p := load(t, "native", handler(`return lookup(ctx, 's', '/')`), nil)
		if got := refusals(compiler.CompileWith(p, set)); !slices.Equal(got, []string{string(diag.PackageUntrusted)}) {
			t.Errorf("got %v", got)
		}
	}
}

// The page's TypeScript is compiled as it stands, and its Go is notify_test.go.
func TestAddingAPackageAsTheManualSays(t *testing.T) {
	page, _ := os.ReadFile("../../docs/adding-a-package.md")
	block := func(kind string) []byte {
		return regexp.MustCompile("(?s)```" + kind + "\n(.*?)```").FindSubmatch(page)[1]
	}
	if code, _ := os.ReadFile("notify_test.go"); !strings.HasSuffix(string(code), string(block("go"))) {
		t.Error("notify_test.go is not the page's code")
	}
	set := facade.Set{Manifests: []facade.Manifest{Manifest()}, Sources: fstest.MapFS{
		"notify/index.ts": {Data: block("ts package")}, packages.Intrinsics: {},
	}}
	p := load(t, "native", "import { send } from '@pulse-compute/notify'\nexport default async (ctx) => ctx.json(await send(ctx, 'hi'))", nil)
	program, err := compiler.CompileWith(p, set)
	if err != nil {
		t.Fatal(err)
	}
	if effects := program.Plan.Effects; len(effects) != 1 || effects[0].ID != "notify-send-1" {
		t.Errorf("the effects are %+v", effects)
	}
	app, err := standalone.Provider{}.Start(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	data := project.LocalData{Fetches: map[string]project.Fixture{"POST https://notify.example.com/": {Status: 200}}}
	result, err := host.Send(app, *host.LocalEnvironment(data, p.Profile.Limits, nil), host.Request{})
	if err != nil || string(result.Body) != "true" {
		t.Errorf("got %+v, %v", result, err)
	}
}
