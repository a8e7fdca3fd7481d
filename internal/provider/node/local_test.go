//go:build unix

package node_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
)

func start(t *testing.T, p *project.Project) (host.App, error) {
	app, err := pipeline.Starter(t.Context(), new(diag.List))(p)
	if err == nil {
		t.Cleanup(func() { _ = app.Close() })
	}
	return app, err
}

func get(t *testing.T, app host.App, p *project.Project, path string) *host.Result {
	result, err := host.Send(app, *host.LocalEnvironment(project.LocalData{}, p.Profile.Limits, nil), host.Request{URL: path})
	must(t, err)
	return result
}

func wantFailure(t *testing.T, err error, exit diag.ExitClass, cause string) {
	t.Helper()
	if err == nil || diag.From(err).Exit() != exit || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want exit status %d and %q", err, exit, cause)
	}
}

func TestANodeThatWillNotDoIsNamed(t *testing.T) {
	p, folder := newProject(t, "native", "", nil), t.TempDir()
	t.Setenv("PATH", folder)
	_, err := start(t, p)
	wantFailure(t, err, diag.ExitTool, "no node on PATH")
	for version, cause := range map[string]string{"v18.19.0": "Node 20 or later", "v22.0.0": "out of order"} {
		fake := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = --version ] && echo %s && exit\necho out of order >&2\nexit 9\n", version)
		must(t, os.WriteFile(filepath.Join(folder, "node"), []byte(fake), 0o755))
		_, err = start(t, p)
		wantFailure(t, err, diag.ExitTool, cause)
	}
}

func TestAnAppThatCannotLoadSaysWhere(t *testing.T) {
	_, err := start(t, newProject(t, "javascript", "import { x } from 'absent'\napp.get('/', async (ctx) => ctx.text(x))", nil))
	wantFailure(t, err, diag.ExitCompile, "absent")
	inBothTargets(t, "JSON.parse('{')", func(t *testing.T, p *project.Project) {
		_, err := start(t, p)
		wantFailure(t, err, diag.ExitRuntime, "src/index.ts:3")
	})
}

const unrulyRoutes = `import { exit } from 'node:process'
app.get('/', async (ctx) => ctx.text('fine'))
app.get('/exit', async () => exit(7))
app.get('/spin', async () => {
  for (;;);
})`

func TestACrashedOrStuckNodeIsReplaced(t *testing.T) {
	t.Parallel()
	p := newProject(t, "javascript", unrulyRoutes, nil)
	app, err := start(t, p)
	must(t, err)
	for path, cause := range map[string]string{"/exit": "exit status 7", "/spin": "limits.durationMs"} {
		if failure := get(t, app, p, path).Failure; failure == nil || !strings.Contains(failure.Message, cause) {
			t.Errorf("%s failed with %+v", path, failure)
		}
		if body := get(t, app, p, "/").Body; string(body) != "fine" {
			t.Errorf("after %s: %s", path, body)
		}
	}
}

// The test runs itself as the parent, which is killed while its child is in a loop.
func TestNodeEndsWhenItsParentIsKilled(t *testing.T) {
	const role = "PULSE_TEST_PARENT_OF"
	if root := os.Getenv(role); root != "" {
		p, err := project.Load(root, "")
		must(t, err)
		p.Profile.Limits.DurationMs = 60_000
		app, err := start(t, p)
		must(t, err)
		get(t, app, p, "/spin")
		return
	}
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "held")
	must(t, syscall.Mkfifo(pipe, 0o600))
	routes := fmt.Sprintf(`import { openSync, writeSync } from 'node:fs'
app.get('/spin', async () => {
  writeSync(openSync(%q, 'w'), 'spinning\n')
  for (;;);
})`, pipe)
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"="+newProject(t, "javascript", routes, nil).Root)
	must(t, parent.Start())
	held, err := os.Open(pipe)
	must(t, err)
	defer func() { _ = held.Close() }()
	_, err = bufio.NewReader(held).ReadString('\n')
	must(t, err)
	must(t, parent.Process.Kill())
	_ = parent.Wait()
	// The pipe ends only when Node has.
	_ = held.SetReadDeadline(time.Now().Add(time.Minute))
	_, err = io.ReadAll(held)
	must(t, err)
}
