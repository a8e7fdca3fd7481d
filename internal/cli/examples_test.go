package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const repository = "../.."

func typeScriptCompiler(t *testing.T, dir string) (output string, passed bool) {
	t.Helper()
	tsc, err := filepath.Abs(filepath.Join(repository, "node_modules/.bin/tsc"))
	if _, missing := os.Stat(tsc); err != nil || missing != nil {
		t.Fatal("tsc is not installed; `make test` installs it")
	}
	text, err := exec.Command(tsc, "--noEmit", "-p", dir).CombinedOutput()
	return string(text), err == nil
}

func TestEveryExamplePassesInEveryModeAndTypeChecks(t *testing.T) {
	configs, _ := filepath.Glob(filepath.Join(repository, "examples/*/.pulse/config.ts"))
	if len(configs) == 0 {
		t.Fatal("no examples")
	}
	for _, config := range configs {
		dir := filepath.Dir(filepath.Dir(config))
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			if _, err := os.Stat(filepath.Join(dir, "package.json")); err == nil {
				mustPass(t, "verify", dir, "--profile", "node-js,fastly-js") // native takes no npm package
			} else {
				mustPass(t, "verify", dir)
			}
			mustPass(t, "doctor", dir, "--strict")
			if output, passed := typeScriptCompiler(t, dir); !passed {
				t.Error(output)
			}
		})
	}
}

func TestTypesCatchAWrongParameterOrSchemaID(t *testing.T) {
	starter := t.TempDir()
	mustPass(t, "init", starter)
	if output, passed := typeScriptCompiler(t, starter); !passed {
		t.Fatal(output)
	}
	for _, mistake := range []struct{ example, right, wrong string }{
		{"01-hello-json", "ctx.param('name')", "ctx.param('nmae')"},
		{"05-validated-api", "'booking.Request'", "'booking.Requests'"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(repository, "examples", mistake.example))); err != nil {
			t.Fatal(err)
		}
		source, _ := os.ReadFile(filepath.Join(dir, entryFile))
		save(t, dir, entryFile, strings.Replace(string(source), mistake.right, mistake.wrong, 1))
		pulse(t, "inspect", dir) // any command writes the types
		if output, passed := typeScriptCompiler(t, dir); passed || !strings.Contains(output, entryFile) {
			t.Errorf("%s: tsc said %q", mistake.wrong, output)
		}
	}
}
