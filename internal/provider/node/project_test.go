package node_test

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pulse/internal/pipeline"
	"pulse/internal/project"
)

// inBothTargets runs a test on a new project whose src/index.ts has the given routes.
func inBothTargets(t *testing.T, routes string, test func(*testing.T, *project.Project)) {
	for _, target := range []string{"native", "javascript"} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			test(t, newProject(t, target, routes, nil))
		})
	}
}

func newProject(t *testing.T, target, routes string, others map[string]string) *project.Project {
	t.Helper()
	files := map[string]string{
		".pulse/config.ts": fmt.Sprintf(`export default { node: { host: 'node', target: %q, limits: { durationMs: 1500 }, dev: { secrets: { TOKEN: 'only-for-dev' } } } }`, target),
		"src/index.ts":     "import { Pulse } from '@pulse-compute/pulse'\nconst app = new Pulse({ auto: true })\n" + routes + "\nexport default app\n",
	}
	maps.Copy(files, others)
	root := filepath.Join(t.TempDir(), "my äpp")
	for name, text := range files {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	p, err := project.Load(root, "")
	must(t, err)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// build gives a folder that holds the build and is far from its sources.
func build(t *testing.T, p *project.Project) string {
	t.Helper()
	report, err := pipeline.WriteBuild(p, pipeline.BuildOptions{})
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(report.OutDir)))
	return folder
}

// server is a running Node program that has logged where it listens.
type server struct {
	t       *testing.T
	command *exec.Cmd
	url     string
	lines   chan string
}

func nodeCommand(t *testing.T, script string, variables ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "node", script)
	command.Env = append([]string{"PORT=0", "TZ=Asia/Tokyo"}, variables...)
	return command
}

func serve(t *testing.T, script string, variables ...string) *server {
	t.Helper()
	s := &server{t: t, command: nodeCommand(t, script, variables...), lines: make(chan string, 1000)}
	output, err := s.command.StdoutPipe()
	must(t, err)
	s.command.Stderr = os.Stderr
	must(t, s.command.Start())
	t.Cleanup(func() { _ = s.command.Wait() })
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			s.lines <- lines.Text()
		}
		close(s.lines)
	}()
	_, s.url, _ = strings.Cut(s.logged("listening on "), "listening on ")
	return s
}

// logged waits for the next line that holds the text.
func (s *server) logged(text string) string {
	s.t.Helper()
	for {
		select {
		case line, open := <-s.lines:
			if !open {
				s.t.Fatalf("the server ended before it logged %q", text)
			} else if strings.Contains(line, text) {
				return line
			}
		case <-time.After(time.Minute):
			s.t.Fatalf("the server did not log %q", text)
		}
	}
}

// send gives the status and the body, or the error.
func (s *server) send(method, path string, body io.Reader) string {
	request, _ := http.NewRequest(method, s.url+path, body)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%d %s", response.StatusCode, text)
}

func (s *server) expect(path, want string) {
	s.t.Helper()
	if got := s.send("GET", path, nil); !strings.HasPrefix(got, want) {
		s.t.Errorf("GET %s: got %.200q, want %q", path, got, want)
	}
}

// refusesToStart checks that the server exits with 4 and says why.
func refusesToStart(t *testing.T, script, cause string, variables ...string) {
	t.Helper()
	command := nodeCommand(t, script, variables...)
	if said, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 4 || !strings.Contains(string(said), cause) {
		t.Errorf("%s and %q, want exit status 4 and %q", command.ProcessState, said, cause)
	}
}
