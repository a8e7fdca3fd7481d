package cli

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pulse/internal/diag"
	"pulse/internal/explain"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

const (
	entryFile   = "src/index.ts"
	schemaFile  = "src/schemas.ts"
	harnessFile = "tests/pulse.harness.ts"
)

func wrap(t *testing.T, part, snippet string) string {
	t.Helper()
	parts := projecttest.Archive(t, "testdata/parts/parts.txtar")
	return strings.Replace(parts[part], "SNIPPET", cmp.Or(snippet, parts["default "+part]), 1)
}

// projectAround writes a project that holds the parts, which are named as in internal/explain.
func projectAround(t *testing.T, parts map[string]string) string {
	t.Helper()
	files := map[string]string{entryFile: wrap(t, explain.Routes, parts[explain.Routes])}
	if parts[explain.Case] != "" {
		files[harnessFile] = wrap(t, explain.Case, parts[explain.Case])
	}
	for path, text := range parts {
		if strings.Contains(path, ".") {
			files[path] = text
		}
	}
	settings := map[string]string{}
	for key, path := range map[string]string{"schema": schemaFile, "tests": harnessFile} {
		if files[path] != "" {
			settings[key] = path
		}
	}
	settingsText, _ := json.Marshal(settings)
	around := strings.Replace(wrap(t, explain.Profile, parts[explain.Profile]), "SETTINGS", string(settingsText), 1)
	files[project.ConfigFile] = cmp.Or(files[project.ConfigFile], around)
	return projecttest.Write(t, files)
}

// runExample returns what the example's last command printed.
func runExample(t *testing.T, snippets []explain.Snippet) (last answer) {
	t.Helper()
	parts := map[string]string{explain.Shell: "pulse build"}
	for _, snippet := range snippets {
		if parts[snippet.Part] = snippet.Text; snippet.Part == explain.Case {
			parts[explain.Shell] = "pulse test"
		}
	}
	t.Chdir(projectAround(t, parts))
	for line := range strings.Lines(parts[explain.Shell]) {
		last = pulse(t, strings.Fields(line)[1:]...)
	}
	return last
}

func TestEachWrongExampleCausesItsCodeAndEachRightOneWorks(t *testing.T) {
	// These come of the machine's state, and not of anything that a user writes.
	noExample := []diag.Code{diag.BuildInvalid, diag.ListenFailed, diag.ToolFailed, diag.Internal, diag.StoreUnavailable, diag.Overloaded}
	for _, entry := range diag.Catalogue() {
		e, err := explain.Code(string(entry.Code))
		if err != nil || slices.Contains(noExample, entry.Code) != (len(e.Wrong) == 0 || len(e.Right) == 0) {
			t.Errorf("%s must have both examples, or be listed as having none (%v)", entry.Code, err)
		}
		if len(e.Wrong) == 0 {
			continue
		}
		t.Run(string(entry.Code)+"/wrong", func(t *testing.T) {
			got := runExample(t, slices.Concat(e.Given, e.Wrong))
			if !strings.Contains(got.text, `"code": `+strconv.Quote(string(entry.Code))) {
				t.Errorf("exit %d:\n%s", got.exit, got.text)
			}
			if entry.Status == 0 && entry.Warning != (got.exit == 0) {
				t.Errorf("exit %d, but the catalogue says: %s", got.exit, e.Consequence())
			}
			if entry.Status != 0 && !strings.Contains(got.text, `"status": `+strconv.Itoa(entry.Status)) {
				t.Errorf("the status is not %d:\n%s", entry.Status, got.text)
			}
		})
		t.Run(string(entry.Code)+"/right", func(t *testing.T) {
			if got := runExample(t, slices.Concat(e.Given, e.Right)); got.exit != 0 || strings.Contains(got.text, `"code": "PULSE_`) {
				t.Errorf("exit %d:\n%s", got.exit, got.text)
			}
		})
	}
}
