package bridge

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"pulse/internal/diag"
)

// OldestNode is the lowest major version of Node that runs a build.
const OldestNode = 20

const startTimeout = time.Minute

// FindNode gives the path and the version of the node on PATH, or says why it will not do.
func FindNode(ctx context.Context) (path, version string, err error) {
	hint := fmt.Sprintf("Install Node %d or later and put it on PATH, or use a standalone profile, which needs none.", OldestNode)
	if path, err = exec.LookPath("node"); err != nil {
		return "", "", diag.Errorf(diag.ToolFailed, "This profile runs on Node, and there is no node on PATH.").WithHint(hint)
	}
	printed, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return "", "", diag.Errorf(diag.ToolFailed, "The node at %s does not run: %w.", path, err).WithHint(hint)
	}
	version = strings.TrimSpace(string(printed))
	digits, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if major, _ := strconv.Atoi(digits); major < OldestNode {
		return "", "", diag.Errorf(diag.ToolFailed, "The node at %s is %q, and Pulse needs Node %d or later.", path, version, OldestNode).WithHint(hint)
	}
	return path, version, nil
}

// child is one Node process.
type child struct {
	process *os.Process
	origin  string
	// exited is closed once the process has ended, and death set.
	exited chan struct{}
	death  *diag.Error
}

// started is what a child says once it has loaded the app.
type started struct {
	Port    int
	Failure string
}

// spawn starts Node and waits until it listens. The files are on disk only until then, so that none is left
// behind however pulse ends.
func (a *App) spawn(ctx context.Context) (*child, error) {
	folder, err := os.MkdirTemp("", "pulse-node-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	for _, file := range a.files {
		if err := os.WriteFile(filepath.Join(folder, file.Path), file.Data, 0o600); err != nil {
			return nil, err
		}
	}
	id, report := rand.Text(), make(chan started, 1)
	a.starts.Store(id, report)
	defer a.starts.Delete(id)

	command := exec.Command(a.node, filepath.Join(folder, MainFile))
	command.Dir = a.root
	command.Env = append(os.Environ(), "TZ=UTC", "PULSE_BRIDGE_ORIGIN="+a.origin, "PULSE_BRIDGE_START="+id)
	c, err := run(command)
	if err != nil {
		return nil, diag.Errorf(diag.ToolFailed, "Node cannot be started: %w.", err)
	}
	select {
	case s := <-report:
		if c.origin = "http://127.0.0.1:" + strconv.Itoa(s.Port); s.Port != 0 {
			return c, nil
		}
		err = diag.Errorf(diag.ModuleCodeFailed, "The app failed to load: %s", s.Failure)
	case <-c.exited:
		err = c.death
	case <-time.After(startTimeout):
		err = diag.Errorf(diag.ModuleCodeFailed, "The module code did not finish within %s.", startTimeout)
	case <-ctx.Done():
		err = ctx.Err()
	}
	c.kill()
	return nil, err
}

func run(command *exec.Cmd) (*child, error) {
	// The child ends when this pipe does, which the system sees to even if pulse is killed.
	if _, err := command.StdinPipe(); err != nil {
		return nil, err
	}
	// What packages print goes to stderr, because stdout may be one JSON object.
	var last lastWords
	output := io.MultiWriter(&last, os.Stderr)
	command.Stdout, command.Stderr, command.WaitDelay = output, output, time.Second
	if err := command.Start(); err != nil {
		return nil, err
	}
	c := &child{process: command.Process, exited: make(chan struct{})}
	go func() {
		_ = command.Wait()
		c.death = diag.Errorf(diag.ToolFailed, "%s", strings.TrimSpace(fmt.Sprintf("Node ended unexpectedly (%s).\n%s", command.ProcessState, bytes.TrimSpace(last)))).
			WithHint("An npm package may have called process.exit or thrown from a callback, or Node may have run out of memory.")
		close(c.exited)
	}()
	return c, nil
}

func (c *child) kill() {
	_ = c.process.Kill()
	<-c.exited
}

// endedWithin reports whether the process has ended, or does so soon.
func (c *child) endedWithin(patience time.Duration) bool {
	select {
	case <-c.exited:
		return true
	default:
	}
	select {
	case <-c.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// lastWords keeps the end of what is written to it.
type lastWords []byte

func (w *lastWords) Write(p []byte) (int, error) {
	const kept = 2000
	*w = append(*w, p...)
	*w = (*w)[max(0, len(*w)-kept):]
	return len(p), nil
}
