package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// launch says how to start a child. In command, $ADDRESS and $PORT stand for where it should listen.
type launch struct {
	folder  string
	command []string
	env     []string
	// cpu is the core to pin it to, if any.
	cpu string
}

// process is a running child, which leads a process group of its own.
type process struct {
	*exec.Cmd
	address string
	log     *os.File
	started time.Time
	ended   chan struct{}
}

func (r *run) prepare(l launch) (*process, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &process{address: listener.Addr().String(), ended: make(chan struct{})}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	if err := listener.Close(); err != nil {
		return nil, err
	}
	var command []string
	if l.cpu != "" {
		command = []string{"taskset", "-c", l.cpu}
	}
	for _, word := range l.command {
		command = append(command, strings.NewReplacer("$ADDRESS", p.address, "$PORT", port).Replace(word))
	}
	if p.log, err = os.CreateTemp(r.folder, "log-"); err != nil {
		return nil, err
	}
	p.Cmd = exec.CommandContext(r.ctx, command[0], command[1:]...)
	p.Dir, p.Stdout, p.Stderr = l.folder, p.log, p.log
	p.Env = append(append(os.Environ(), "HOST=127.0.0.1", "PORT="+port), l.env...)
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return p, nil
}

func (p *process) start() error {
	p.started = time.Now()
	if err := p.Start(); err != nil {
		return err
	}
	go func() {
		_ = p.Wait() // Whoever needed the child reports its log.
		close(p.ended)
	}()
	return nil
}

// serve starts a child and waits until it listens.
func (r *run) serve(l launch) (*process, error) {
	p, err := r.prepare(l)
	if err != nil {
		return nil, err
	}
	if err := p.start(); err != nil {
		return nil, err
	}
	err = p.await(func() error {
		connection, err := net.Dial("tcp", p.address)
		if err != nil {
			return err
		}
		return connection.Close()
	})
	if err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

// await tries until it succeeds, for as long as the child lives and at most five minutes.
func (p *process) await(try func() error) error {
	for began := time.Now(); ; {
		err := try()
		if err == nil || time.Since(began) > 5*time.Minute {
			return p.explain(err)
		}
		select {
		case <-p.ended:
			return p.explain(errors.New("it ended"))
		case <-time.After(max(300*time.Microsecond, time.Since(began)/100)):
		}
	}
}

// explain adds the child's command and output to an error.
func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	said, _ := os.ReadFile(p.log.Name())
	return fmt.Errorf("%s: %w\n%.2000s", p.Cmd, err, said)
}

func (p *process) stop() {
	_ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL) // It may have ended already.
	<-p.ended
	_ = p.log.Close()
}

// cpu is the user and system time of all its threads. /proc/PID/stat has the same sum, but in steps of 10 ms.
func (p *process) cpu() time.Duration {
	const schedulerClock = 2
	var spent unix.Timespec
	_ = unix.ClockGettime(int32(^p.Process.Pid<<3|schedulerClock), &spent) // The replies show that a child has ended.
	return time.Duration(spent.Nano())
}

// settledCPU is cpu once the child has finished what it was doing, or after two seconds.
func (p *process) settledCPU() time.Duration {
	const pause = 20 * time.Millisecond
	spent := p.cpu()
	for range 100 {
		time.Sleep(pause)
		before := spent
		if spent = p.cpu(); spent-before < pause/20 {
			break
		}
	}
	return spent
}

// peakMegabytes is the largest resident size since resetPeak.
func (p *process) peakMegabytes() (float64, error) {
	field, err := procField(fmt.Sprintf("/proc/%d/status", p.Process.Pid), "VmHWM")
	if err != nil {
		return 0, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSuffix(field, " kB"), 64)
	return kibibytes * 1024 / 1e6, err
}

func (p *process) resetPeak() error {
	return os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", p.Process.Pid), []byte("5"), 0)
}

// procField reads the first "name: value" line of that name.
func procField(path, name string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value), nil
		}
	}
	return "", fmt.Errorf("%s has no %s", path, name)
}
