//go:build conformance && unix

package conformance_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// pushpin is a proxy of the test's own. It listens on loopback and on sockets in its own folder, and nowhere else.
type pushpin struct{ address, publishURL string }

// The package's internal.conf is copied in, because it names the sockets of the system's zurl.
const pushpinConfig = `[global]
include=FOLDER/internal.conf
rundir=FOLDER
ipc_prefix=pushpin-
[runner]
services=condure,pushpin-proxy,pushpin-handler
http_port=ADDRESS
logdir=FOLDER
client_buffer_size=8192
client_maxconn=100
[proxy]
routesfile=routes
accept_pushpin_route=true
sig_iss=pushpin
sig_key=test
updates_check=off
[handler]
push_in_spec=ipc://FOLDER/push
push_in_sub_specs=ipc://FOLDER/push-sub
push_in_http_addr=127.0.0.1
push_in_http_port=PUBLISH_PORT
push_in_http_max_headers_size=10000
push_in_http_max_body_size=1000000
stats_spec=ipc://FOLDER/stats
command_spec=ipc://FOLDER/command
`

const zurlConfig = `[General]
in_spec=ipc://FOLDER/zurl-in
in_stream_spec=ipc://FOLDER/zurl-in-stream
out_spec=ipc://FOLDER/zurl-out
defpolicy=deny
allow=127.0.0.1
`

// startPushpin starts a proxy with one route, such as `*`, to the app at an address.
func startPushpin(t *testing.T, route, app string) pushpin {
	// The path of a socket has to be short.
	folder, err := os.MkdirTemp("", "pushpin")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	internal, err := os.ReadFile("/usr/lib/pushpin/internal.conf")
	must(t, err)
	address, publish := freeAddress(t), freeAddress(t)
	_, publishPort, _ := net.SplitHostPort(publish)
	fill := strings.NewReplacer("FOLDER", folder, "/var/run/zurl", folder, "ADDRESS", address, "PUBLISH_PORT", publishPort)
	for name, text := range map[string]string{
		"pushpin.conf": pushpinConfig, "internal.conf": string(internal), "zurl.conf": zurlConfig,
		"routes": fmt.Sprintf("%s %s,over_http\n", route, app),
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(fill.Replace(text)), 0o600))
	}
	spawn(t, exec.Command("zurl", "--config="+filepath.Join(folder, "zurl.conf")))
	spawn(t, exec.Command("pushpin", "--config", filepath.Join(folder, "pushpin.conf")))
	awaitListener(t, address)
	awaitListener(t, publish)
	return pushpin{address, "http://" + publish + "/publish/"}
}

// spawn runs a program until the test ends, and then ends it and its children.
func spawn(t *testing.T, command *exec.Cmd) {
	command.Stdout, command.Stderr, command.WaitDelay = t.Output(), t.Output(), time.Second
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, command.Start())
	t.Cleanup(func() {
		// Pushpin's children have groups of their own, so it must be given the time to stop them.
		_ = command.Process.Signal(syscall.SIGTERM)
		patience := time.AfterFunc(15*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		patience.Stop()
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
	})
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().String()
}

func awaitListener(t *testing.T, address string) {
	eventually(t, address+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
