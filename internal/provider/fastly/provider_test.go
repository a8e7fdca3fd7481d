package fastly_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"pulse/internal/compiler"
	"pulse/internal/diag"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
	"pulse/internal/provider/fastly"
)

const bound = `fastly: { bindings: { backends: { 'https://api.example.test': 'api' }, kv: { notes: 'notes_store' } } }`

// compile puts the routes on line 3.
func compile(t *testing.T, profile, routes string, more ...string) *compiler.Program {
	t.Helper()
	files := map[string]string{
		".pulse/config.ts": "import { defineConfig } from '@pulse-compute/pulse'\nexport default defineConfig(() => ({ edge: { host: 'fastly', " + profile + " } }))",
		"src/index.ts":     "import { Pulse } from '@pulse-compute/pulse'\nconst app = new Pulse({ auto: true })\n" + routes + "\nexport default app",
	}
	for file := range slices.Chunk(more, 2) {
		files[file[0]] = file[1]
	}
	p, err := project.Load(projecttest.Write(t, files), "")
	if err != nil {
		t.Fatal(err)
	}
	program, err := compiler.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func build(t *testing.T, program *compiler.Program) map[string][]byte {
	t.Helper()
	built, err := fastly.Provider{}.Build(program)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, file := range built {
		files[file.Path] = file.Data
	}
	return files
}

func route(body string) string { return "app.all('/*', async (ctx) => { " + body + " })" }

func TestLoweringFailsClosed(t *testing.T) {
	const anyURL = "return ctx.fetch(ctx.req.query('url') ?? '')"
	for _, c := range []struct {
		profile, body string
		code          diag.Code
		hint          string
	}{
		{bound, "return ctx.fetch('https://other.test:8443/')", diag.FastlyBackendRequired, "'https://other.test:8443': 'other_test_8443'"},
		{bound, "return ctx.fetch(`http://api.example.test/${ctx.req.path}`)", diag.FastlyBackendRequired, "'http://api.example.test'"},
		{"", anyURL, diag.FastlyBackendRequired, "dynamicBackends"},
		{bound + ", origins: ['https://api.example.test', 'https://b.test']", anyURL, diag.FastlyBackendRequired, "https://b.test"},
		{bound, "return ctx.json(await ctx.kv('carts').get('a'))", diag.FastlyStoreRequired, `kv: { "carts": "carts" }`},
		{"fastly: { bindings: { secretStore: '' } }", "return ctx.text(await ctx.secret.get('A'))", diag.FastlyStoreRequired, "secretStore"},
		{bound + ", target: 'javascript'", "return ctx.json(await ctx.kv('notes').getVersioned('a'))", diag.ProviderCapabilityUnsupported, "native"},
		{bound, anyURL, "", ""},
		{bound + ", origins: []", "return ctx.fetch('https://other.test/')", "", ""},
		{"fastly: { bindings: { dynamicBackends: true } }", "return ctx.fetch('https://other.test/')", "", ""},
	} {
		_, found := fastly.Provider{}.Lower(compile(t, c.profile, route(c.body)))
		if c.code == "" && len(found) == 0 {
			continue
		}
		if len(found) != 1 || found[0].Code != c.code || found[0].Span.Position().Line != 3 || !strings.Contains(found[0].Hint, c.hint) {
			t.Errorf("%s with {%s}: got %v, want %s on line 3 with %q", c.body, c.profile, found, c.code, c.hint)
		}
	}
}

func TestNamesThatFastlyRefusesAreRefused(t *testing.T) {
	for _, bindings := range []string{"kv: { a: '../b' }", "kv: { a: '..' }", "logEndpoint: 'Stdout'"} {
		if _, found := (fastly.Provider{}).Lower(compile(t, "fastly: { bindings: { "+bindings+" } }", route("return ctx.text('')"))); !found.HasErrors() {
			t.Errorf("%s was taken", bindings)
		}
	}
}

const withAllStores = `const region = await ctx.config.get('REGION')
	const token = await ctx.secret.get('TOKEN')
	const note = await ctx.kv('notes').get('latest')
	const user = await ctx.fetch('https://api.example.test/users/7', { headers: { authorization: 'Bearer ' + token } }).json()
	return ctx.json({ region, note, user })`

func TestEachOperationNamesItsBinding(t *testing.T) {
	lowering, _ := fastly.Provider{}.Lower(compile(t, bound, route(withAllStores)))
	var got []string
	for _, operation := range lowering.Operations {
		got = append(got, operation.Lowering+" "+operation.Binding)
	}
	if want := []string{"fastly.config.get pulse_config", "fastly.secret.get pulse_secrets", "fastly.kv.get notes_store", "fastly.fetch.dispatch api"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestThePackageHoldsTheManifestAndTheModuleAndNoValues(t *testing.T) {
	const profile = `dev: { config: { REGION: 'private-value' }, secrets: { TOKEN: 'private-value' } },
		fastly: { build: { name: '../a "b"' }, bindings: { backends: { 'https://api.example.test': 'a.b' }, kv: { notes: 'notes_store' } } }`
	files := build(t, compile(t, profile, route(withAllStores)))
	if again := build(t, compile(t, profile, route(withAllStores))); !reflect.DeepEqual(files, again) {
		t.Error("two folders gave different bytes")
	}
	for path, data := range files {
		if bytes.Contains(data, []byte("private-value")) {
			t.Errorf("%s holds a value", path)
		}
	}
	var manifest struct {
		Name  string
		Setup struct {
			Backends map[string]struct {
				Address string
				Port    int
			}
		}
	}
	if err := toml.Unmarshal(files[fastly.ManifestFile], &manifest); err != nil {
		t.Fatal(err)
	}
	if backend := manifest.Setup.Backends["a.b"]; manifest.Name != `../a "b"` || backend.Address != "api.example.test" || backend.Port != 443 {
		t.Errorf("got %+v", manifest)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(files["pkg/---a--b-.tar.gz"]))
	if err != nil {
		t.Fatal(err, slices.Collect(maps.Keys(files)))
	}
	entries := tar.NewReader(unpacked)
	for _, path := range []string{fastly.ManifestFile, fastly.ModuleFile} {
		header, err := entries.Next()
		if data, _ := io.ReadAll(entries); err != nil || header.Name != "---a--b-/"+path || !bytes.Equal(data, files[path]) {
			t.Errorf("%s: got %+v, %v", path, header, err)
		}
	}
}

func TestALargeFolderMustBeUploaded(t *testing.T) {
	routes := "import { assets } from '@pulse-compute/assets'\n" + route("return assets.respond(await assets.lookup(ctx, 'site', ctx.req.path))")
	large := strings.Repeat("x", 16<<20+1)
	_, err := fastly.Provider{}.Build(compile(t, "assets: { site: { dir: 'public' } }", routes, "public/large.txt", large))
	if err == nil || diag.From(err).Code != diag.FastlyStoreRequired {
		t.Errorf("embedding gave %v", err)
	}
	files := build(t, compile(t, "assets: { site: { dir: 'public' } }, fastly: { bindings: { kv: { site: 'files' } } }", routes, "public/large.txt", large))
	uploads := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(path string) bool { return !strings.HasPrefix(path, "kv/files/") })
	if len(uploads) != 1 || string(files[uploads[0]]) != large || len(files[fastly.ModuleFile]) > 100_000 {
		t.Errorf("got the uploads %q, and a module of %d bytes", uploads, len(files[fastly.ModuleFile]))
	}
}

func TestModuleCodeThatFailsStopsTheStart(t *testing.T) {
	for source, want := range map[string]string{
		"JSON.parse('{')": "SyntaxError",
		"for (;;) {}":     "out of steps",
	} {
		_, err := fastly.Provider{}.Start(t.Context(), compile(t, "limits: { steps: 1000 }", source+"\n"+route("return ctx.text('')")))
		if err == nil || diag.From(err).Code != diag.ModuleCodeFailed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestSizeAndImportsFollowWhatTheAppUses(t *testing.T) {
	for _, c := range []struct {
		body   string
		most   int
		absent []string
	}{
		{"return ctx.text('hello')", 6000, []string{"header_names_get", "clock_time_get", "random_get", "fastly_async_io"}},
		{"return ctx.fetch('https://api.example.test/')", 12_000, []string{"fastly_kv_store", "register_dynamic_backend", "known_length"}},
		{"return ctx.fetch('https://api.example.test' + ctx.req.path)", 14_000, []string{"fastly_config_store", "fastly_secret_store"}},
		{withAllStores, 26_000, []string{"insert_wait", "list_wait", "fastly_log"}},
		{strings.NewReplacer("/7'", "/' + ctx.req.query('id')", "return", "await ctx.kv('notes').put('user', user); return").Replace(withAllStores), 30_000, nil},
	} {
		module := build(t, compile(t, bound, route(c.body)))[fastly.ModuleFile]
		if t.Log(len(module), "bytes"); len(module) > c.most {
			t.Errorf("%s: %d bytes, want at most %d", c.body, len(module), c.most)
		}
		for _, name := range c.absent {
			if bytes.Contains(module, []byte(name)) {
				t.Errorf("%s: imports %s", c.body, name)
			}
		}
	}
}
