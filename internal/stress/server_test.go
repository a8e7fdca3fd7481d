//go:build conformance && linux

package stress

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// mode is one way to serve the test app. Its name is that of the profile and of the output folder.
type mode struct {
	name   string
	native bool
}

var (
	standalone = mode{"standalone", true}
	modes      = []mode{standalone, {"node", true}, {"node-js", false}}
)

// workspace holds the pulse binary and a copy of the app.
var workspace string

func TestMain(m *testing.M) {
	var err error
	if workspace, err = os.MkdirTemp("", "pulse-stress"); err == nil {
		err = os.CopyFS(workspace, os.DirFS("testdata/app"))
	}
	if err == nil {
		err = run("go", "build", "-o", filepath.Join(workspace, "pulse"), "pulse/cmd/pulse")
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(workspace)
	os.Exit(status)
}

func run(program string, arguments ...string) error {
	if output, err := exec.Command(program, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// command builds the app if that has not been done, and gives the command that serves it.
func (m mode) command(t *testing.T) *exec.Cmd {
	pulse, build := filepath.Join(workspace, "pulse"), filepath.Join(workspace, m.name)
	if _, err := os.Stat(build); err != nil {
		check(t, run(pulse, "build", workspace, "--profile", m.name))
	}
	if m == standalone {
		return exec.CommandContext(t.Context(), pulse, "serve", build)
	}
	return exec.CommandContext(t.Context(), "node", filepath.Join(build, "server.cjs"))
}

func forEachMode(t *testing.T, test func(*testing.T, mode)) {
	for _, m := range modes {
		t.Run(m.name, func(t *testing.T) { test(t, m) })
	}
}

// inEachMode runs a test against a new server of each mode, and a new origin.
func inEachMode(t *testing.T, test func(*testing.T, *server, *origin)) {
	forEachMode(t, func(t *testing.T, m mode) {
		server, origin := m.startWithOrigin(t)
		test(t, server, origin)
	})
}

func (m mode) startWithOrigin(t *testing.T) (*server, *origin) {
	origin := startOrigin(t)
	return m.start(t, "ORIGIN="+origin.URL, "PULSE_KV_URL=memory:"), origin
}

// server is a running process that serves the app.
type server struct {
	mode
	t       *testing.T
	address string
	process *exec.Cmd
	client  *http.Client
}

func (m mode) start(t *testing.T, variables ...string) *server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	s := &server{mode: m, t: t, address: listener.Addr().String(), process: m.command(t)}
	s.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: 2 * time.Minute}
	s.process.Env = append(variables, "HOST=127.0.0.1", "PORT="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	check(t, s.process.Start())
	t.Cleanup(s.kill)
	eventually(t, "the server answers", func() bool { return s.get("/hello/0") == "200 hello 0" })
	return s
}

// expectNoStart checks that the server exits with 4, and names the cause.
func (m mode) expectNoStart(t *testing.T, cause string, variables ...string) {
	t.Helper()
	command := m.command(t)
	command.Env = append(variables, "PORT=0")
	var said strings.Builder
	command.Stdout, command.Stderr = &said, &said
	check(t, command.Start())
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	if _ = command.Wait(); command.ProcessState.ExitCode() != 4 || !strings.Contains(said.String(), cause) {
		t.Errorf("%s and %q, want exit status 4 and %q", command.ProcessState, &said, cause)
	}
}

func (s *server) kill() {
	_ = s.process.Process.Signal(syscall.SIGKILL)
	_ = s.process.Wait()
	s.client.CloseIdleConnections()
}

var errorCode = regexp.MustCompile(`^\{"error":\{"code":"(\w+)"`)

// describe gives a reply as "STATUS BODY", with just the code for one of Pulse's errors, or as "broken: CAUSE".
func describe(response *http.Response, err error) string {
	if err != nil {
		return "broken: " + err.Error()
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return "broken: " + err.Error()
	}
	if code := errorCode.FindSubmatch(body); code != nil {
		body = code[1]
	}
	return strconv.Itoa(response.StatusCode) + " " + string(body)
}

func (s *server) url(path string) string { return "http://" + s.address + path }

func (s *server) get(path string) string { return describe(s.client.Get(s.url(path))) }

func (s *server) post(path, body string) string {
	return describe(s.client.Post(s.url(path), "application/json", strings.NewReader(body)))
}

// send opens a connection and writes to it, leaving the rest to the caller.
func (s *server) send(text string) net.Conn {
	conn, err := net.Dial("tcp", s.address)
	check(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, text)
	check(s.t, err)
	return conn
}

// megabytes reads a figure of the process's status, such as VmRSS.
func (s *server) megabytes(field string) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	check(s.t, err)
	kilobytes, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]))
	check(s.t, err)
	return kilobytes >> 10
}

func (s *server) openFiles() int {
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.process.Process.Pid))
	check(s.t, err)
	return len(files)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect reports whether a reply is the wanted one, and fails the test if not.
func expect(t *testing.T, got, want string) bool {
	t.Helper()
	if got != want {
		t.Errorf("got %.200q, want %.200q", got, want)
	}
	return got == want
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until", what)
		}
	}
}

// inParallel calls work with each number below count, from that many workers. A worker stops when work gives false.
func inParallel(workers, count int, work func(n int) bool) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for n := int(next.Add(1)) - 1; n < count && work(n); {
				n = int(next.Add(1)) - 1
			}
		})
	}
	group.Wait()
}
