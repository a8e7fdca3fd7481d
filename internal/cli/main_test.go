package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"pulse/internal/diag"
)

var update = flag.Bool("update", false, "rewrite the generated reference pages and the scripts' expected output")

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "pulse" {
		_ = os.Unsetenv("PULSE_PROFILE") // the developer's own choice, not a script's
	}
	testscript.Main(m, map[string]func(){"pulse": func() { os.Exit(Run(os.Args[1:], os.Stdout, os.Stderr)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command `exits STATUS program args...`.
func exits(script *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := script.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		script.Fatalf("got %s, want %s", got, args[0])
	}
}

type finding struct {
	Code     diag.Code
	Message  string
	File     string
	Position diag.Position
}

// answer is the JSON that a command printed.
type answer struct {
	exit int
	text string

	Error struct {
		finding
		Diagnostics []finding
	}
}

// pulse runs a command in this process, with --json.
func pulse(t *testing.T, args ...string) answer {
	t.Helper()
	var stdout, stderr strings.Builder
	a := answer{exit: Run(append(args, "--json"), &stdout, &stderr)}
	a.text = stdout.String()
	if err := json.Unmarshal([]byte(a.text), &a); err != nil || stderr.Len() > 0 {
		t.Fatalf("pulse %v: %v\n%s%s", args, err, a.text, stderr.String())
	}
	return a
}

func mustPass(t *testing.T, args ...string) answer {
	t.Helper()
	a := pulse(t, args...)
	if a.exit != 0 {
		t.Fatalf("pulse %v exited with %d:\n%.4000s", args, a.exit, a.text)
	}
	return a
}

// save replaces a file in one step, as many editors do.
func save(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path+"~", []byte(text), 0o666), os.Rename(path+"~", path)); err != nil {
		t.Fatal(err)
	}
}
