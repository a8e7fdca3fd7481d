package project

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"pulse/internal/diag"
	"pulse/internal/project/projecttest"
	"pulse/internal/script"
)

func fullProfile() Profile {
	want := DefaultProfile()
	want.Name, want.Host, want.Reporting, want.Limits.Steps, want.Dev.Port = "edge", HostFastly, LevelDebug, 5e9, 0
	want.Origins = Origins{"https://api.example.test", "http://shop.test:8080"}
	want.Dev.LocalData = LocalData{
		Config:  Variables{"RETRIES": "3"},
		Secrets: Variables{"TOKEN": "from-config", "KEPT": "kept"},
		KV:      map[string]map[string]json.RawMessage{"notes": {"a": []byte(`{"z":1,"b":null}`)}},
		Fetches: map[string]Fixture{
			"GET https://a.test/json": {
				Status: 200, Chunks: [][]byte{[]byte(`{"z":1,"a":2}`)},
				Headers: Headers{{"set-cookie", "a=1"}, {"set-cookie", "b=2"}, {"content-type", "application/json; charset=utf-8"}},
			},
			"https://a.test/bytes": {Status: 206, Chunks: [][]byte{[]byte("ab"), {0, 255}}},
		},
	}
	want.Fastly.Bindings.Backends = Backends{"http://shop.test:8080": "shop"}
	want.Fastly.Bindings.Grip = &Grip{
		PublishEndpoint: "https://hub.test/publish/", PublishURL: "https://hub.test/publish/",
		Authentication: &GripAuthentication{Scheme: "bearer", SecretRef: "HUB"},
	}
	want.References = map[string]script.Reference{
		"edge.apiBase":             {Kind: "config", Name: "API_BASE"},
		"edge.dev.config.API_BASE": {Kind: "config", Name: "API_BASE"},
		"edge.fastly.bindings.grip.authentication.secretRef": {Kind: "secret", Name: "HUB"},
	}
	return want
}

func TestEveryWayOfSavingGivesTheSameProject(t *testing.T) {
	for name, save := range map[string]func(name, text string) string{
		"as written": func(_, text string) string { return text },
		"BOM":        func(_, text string) string { return "\uFEFF" + text },
		"CRLF":       func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16 .env": func(name, text string) string {
			if name == EnvFile {
				text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			}
			return text
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for name, text := range projecttest.Archive(t, "testdata/full.txtar") {
				files["café app/"+name] = save(name, text)
			}
			outer := projecttest.Write(t, files)
			if err := os.Symlink("café app", filepath.Join(outer, "link")); err != nil {
				t.Fatal(err)
			}
			p, err := Load(filepath.Join(outer, "link/src"), "")
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(fullProfile(), *p.Profile); diff != "" || len(p.Warnings) > 0 {
				t.Errorf("%s\nwarnings: %v", diff, p.Warnings)
			}
			if p.Settings.Entry != "src/main.ts" || p.Profiles[0].Reporting != LevelWarn || p.Profile.NetworkFetch() {
				t.Errorf("settings %+v, first profile %+v", p.Settings, p.Profiles[0])
			}
			if !slices.Contains(p.Files, filepath.Join(outer, "café app/src/shared.ts")) {
				t.Errorf("files read: %v", p.Files)
			}
			data, err := p.DevData()
			if diff := cmp.Diff(Variables{"TOKEN": "from env", "KEPT": "kept", "PRICE": "$5"}, data.Secrets); diff != "" || err != nil {
				t.Errorf("%s %v", diff, err)
			}
		})
	}
}

func TestBadConfigsNameTheCauseAndThePlace(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"export default {\n p: { host: 'nod' } }", ":2:7: error PULSE_CONFIG_INVALID: p.host must be one of 'standalone', "},
		{"export default { a: { dev: {} },\n b: { dev: { port: 70000 } } }", ":2:14: error PULSE_CONFIG_INVALID: b.dev.port must be a whole number from 0 to 65535."},
		{"export default { p: { limits: { steps: 1.5 } } }", "p.limits.steps must be a whole number"},
		{"export default { p: { target: 'javascript' } }", "which the host 'standalone' cannot run"},
		{"export default { p: { origins: ['https://a.test/v1'] } }", "p.origins[0] must be an origin"},
		{"export default { p: { dev: { fetches: { u: { text: '', json: 1 } } } } }", "more than one body: json and text"},
		{"const a: any = {}; a.a = a\nexport default { p: { dev: { kv: { s: a } } } }", "p.dev.kv.s.a must be a value that JSON can hold"},
		{"export default { pulse: {} }", "The default export has no profile."},
		{"export const config = {}", "The default export must be defineConfig"},
		{"export default async () => ({ p: {} })", "The default export must be defineConfig"},
		{"\uFEFFexport default { p: ) }", ":1:21: error PULSE_CONFIG_INVALID: Unexpected \")\"."},
		{"import 'node:fs'\nexport default {}", ":1:8: error PULSE_CONFIG_INVALID: Could not resolve \"node:fs\"."},
		{"type T = 1\n\nexport default { p: { outDir: process.env.OUT } }", ":3:31: error PULSE_CONFIG_INVALID: The module threw ReferenceError: process is not defined."},
		{"export default { get p() { throw new Error('late') } }", "The module threw Error: late."},
		{"const f = (): any => f()\nexport default f()", "The module recurses too deeply."},
		{"\xFF\xFEe\x00x\x00", "The file is saved as UTF-16."},
		{"export default { p: { outDir: 'caf\xE9' } }", ":1:35: error PULSE_CONFIG_INVALID: The file is not valid UTF-8."},
		{"export default " + strings.Repeat("[", 1_000_000), "The code nests too deeply."},
	} {
		_, err := Load(projecttest.Write(t, map[string]string{ConfigFile: test.source}), "")
		if err == nil || !strings.Contains(err.Error(), test.want) || diag.From(err).Exit() != diag.ExitUsage {
			t.Errorf("%.200s\n got %v\nwant %s", test.source, err, test.want)
		}
	}
}

func TestUnknownKeysWarnWithTheNearest(t *testing.T) {
	p, err := Load(projecttest.Write(t, map[string]string{ConfigFile: "export default { p: { outdir: 'x', dev: { secret: {} } } }"}), "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, warning := range p.Warnings {
		got = append(got, warning.Message)
	}
	want := []string{`p.outdir is not a known key; the nearest is "outDir".`, `p.dev.secret is not a known key; the nearest is "secrets".`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnknownProfileSuggestsAKnownOne(t *testing.T) {
	_, err := Load(projecttest.Write(t, map[string]string{ConfigFile: "export default { local: {}, node: {} }"}), "locla")
	if failure := diag.From(err); failure.Code != diag.ProfileUnknown || failure.Hint != `Did you mean "local"?` {
		t.Errorf("got %v, hint %q", failure, failure.Hint)
	}
}

func TestAConfigThatMayNotBeReadIsNotPassedOver(t *testing.T) {
	outer := projecttest.Write(t, map[string]string{ConfigFile: "", "inner/" + ConfigFile: ""})
	folder := filepath.Join(outer, "inner/.pulse")
	_ = os.Chmod(folder, 0)
	defer func() { _ = os.Chmod(folder, 0o700) }()
	if _, err := os.ReadDir(folder); err == nil {
		t.Skip("permissions do not bind this user")
	}
	if root, err := FindRoot(filepath.Dir(folder)); err == nil || diag.From(err).Code != diag.FileAccess {
		t.Errorf("got %q, %v", root, err)
	}
}

func TestAnOutDirMayBeWrittenAsOnWindows(t *testing.T) {
	p, err := Load(projecttest.Write(t, map[string]string{ConfigFile: `export default { p: { outDir: '.\\out\\edge' } }`}), "")
	if err != nil || p.Profile.OutDir != "out/edge" {
		t.Errorf("got %+v, %v", p, err)
	}
}
