//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"pulse/internal/explain"
	"pulse/internal/project"
	"pulse/internal/project/projecttest"
)

// served is a running `pulse dev` or `pulse serve`.
type served struct {
	t       *testing.T
	process *exec.Cmd
	lines   chan string
	url     string
}

func startServer(t *testing.T, environment []string, args ...string) *served {
	t.Helper()
	s := &served{t: t, process: exec.Command("pulse", append(args, "--json", "--port", "0")...), lines: make(chan string, 100_000)}
	s.process.Env, s.process.Stderr = append(os.Environ(), environment...), os.Stderr
	stdout, err := s.process.StdoutPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.process.Process.Kill(); _ = s.process.Wait() })
	go func() {
		defer close(s.lines)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			s.lines <- lines.Text()
		}
	}()
	return s
}

// await skips to the next event of this name that holds the text, and returns its line.
func (s *served) await(name, text string) string {
	s.t.Helper()
	var last string
	for deadline := time.After(30 * time.Second); ; {
		select {
		case line, open := <-s.lines:
			var event struct{ Event, URL string }
			if !open || json.Unmarshal([]byte(line), &event) != nil {
				s.t.Fatalf("waiting for %s, got %q after %s", name, line, last)
			}
			if last = line; event.Event == "ready" {
				s.url = event.URL
			}
			if event.Event == name && strings.Contains(line, text) {
				return line
			}
		case <-deadline:
			s.t.Fatalf("no %s with %q; the last line was %s", name, text, last)
		}
	}
}

func (s *served) get(path string) string {
	response, err := http.Get(s.url + path)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// eventually waits for the reloads that bring an answer about.
func (s *served) eventually(path, want string) {
	s.t.Helper()
	for s.get(path) != want {
		s.await("reloaded", "")
	}
}

func (s *served) mustExitCleanly() {
	s.t.Helper()
	for range s.lines {
	}
	if err := s.process.Wait(); err != nil {
		s.t.Error(err)
	}
}

func TestDevReloadsWithoutDroppingARequestOrItsData(t *testing.T) {
	files := projecttest.Archive(t, "testdata/parts/served.txtar")
	dir := projecttest.Write(t, files)
	dev := startServer(t, []string{"REGION=from the environment"}, "dev", dir)
	dev.await("ready", "")
	if got := dev.get("/region") + dev.get("/count") + dev.get("/count"); got != "from the config4142" {
		t.Fatalf("got %q", got)
	}
	dev.await("request", `"subject":"counts/visits"`)

	var reader sync.WaitGroup
	edited := make(chan struct{})
	reader.Go(func() {
		for range 5000 {
			select {
			case <-edited:
				return
			case <-time.After(time.Millisecond):
			}
			if got := dev.get("/word"); got != "one" && got != "two" && got != "three" {
				t.Errorf("during a reload, got %q", got)
			}
		}
	})
	save(t, dir, "src/word.ts", strings.Replace(files["src/word.ts"], "one", "two", 1))
	dev.eventually("/word", "two")

	save(t, dir, "src/word.ts", files["later/word.ts"])
	dev.await("compile-error", "PULSE_IMPORT_UNRESOLVED")
	if got := dev.get("/word"); got != "two" {
		t.Errorf("after an error, got %q", got)
	}
	save(t, dir, "src/new/folder/word.ts", strings.Replace(files["src/word.ts"], "one", "three", 1))
	dev.eventually("/word", "three")

	save(t, dir, project.ConfigFile, "}")
	dev.await("compile-error", "PULSE_CONFIG_INVALID")
	save(t, dir, project.ConfigFile, files[project.ConfigFile])
	save(t, dir, project.EnvFile, "REGION=from the file")
	dev.eventually("/region", "from the file")
	close(edited)
	reader.Wait()

	if got := dev.get("/count"); got != "43" {
		t.Errorf("after the reloads, the count is %s", got)
	}
	_ = dev.process.Process.Signal(os.Interrupt)
	dev.mustExitCleanly()
}

func TestDevWaitsForABrokenProjectToBeMended(t *testing.T) {
	dir := projectAround(t, map[string]string{explain.Routes: "("})
	dev := startServer(t, nil, "dev", dir, "--once")
	dev.await("compile-error", "PULSE_SYNTAX_ERROR")
	save(t, dir, entryFile, wrap(t, explain.Routes, ""))
	dev.await("ready", "")
	if got := dev.get("/"); got != "Hello" {
		t.Errorf("got %q", got)
	}
	dev.mustExitCleanly()
}

func TestDevDoesNotRemakeAFolderThatWasMoved(t *testing.T) {
	dir := projecttest.Write(t, projecttest.Archive(t, "testdata/parts/served.txtar"))
	dev := startServer(t, nil, "dev", dir)
	dev.await("ready", "")
	save(t, dir, project.ConfigFile, "}")
	dev.await("compile-error", "")
	folder := filepath.Join(dir, ".pulse")
	if err := os.Rename(folder, filepath.Join(dir, "aside")); err != nil {
		t.Fatal(err)
	}
	dev.await("compile-error", "Could not resolve")
	_ = dev.process.Process.Signal(os.Interrupt)
	dev.mustExitCleanly()
	if _, err := os.Stat(folder); err == nil {
		t.Error(".pulse is back")
	}
}

func TestServeRunsABuildWithoutItsSources(t *testing.T) {
	dir := projecttest.Write(t, projecttest.Archive(t, "testdata/parts/served.txtar"))
	mustPass(t, "build", dir)
	moved := filepath.Join(t.TempDir(), "release")
	if err := os.Rename(filepath.Join(dir, "dist"), moved); err != nil {
		t.Fatal(err)
	}
	server := startServer(t, []string{"REGION=north"}, "serve", moved)
	server.await("ready", "")
	if got := server.get("/region") + server.get("/count"); got != "north1" {
		t.Errorf("got %q", got)
	}
	server.get("/throw")
	server.await("request-error", "src/index.ts:")

	address, _ := url.Parse(server.url)
	for _, command := range []string{"dev", "serve"} {
		if got := exec.Command("pulse", command, dir, "--port", address.Port()); !strings.Contains(combinedOutput(got), "address already in use") || got.ProcessState.ExitCode() != 4 {
			t.Errorf("%s on a port in use: %v", command, got.ProcessState)
		}
	}
	_ = server.process.Process.Signal(syscall.SIGTERM)
	server.mustExitCleanly()
}

func combinedOutput(command *exec.Cmd) string {
	text, _ := command.CombinedOutput()
	return string(text)
}
