//go:build conformance && unix

package conformance_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"pulse/conformance"
	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/pipeline"
	"pulse/internal/project"
	"pulse/internal/provider/fastly"
	"pulse/internal/provider/fastly/jscompute"
)

const chatConfig = `import { defineConfig } from '@pulse-compute/pulse'
const grip = { publishEndpoint: %q, publishBackend: 'publish', fanoutBackend: 'self' }
const profile = { host: %q, target: %q, assets: { site: { dir: 'public' } }, grip, fastly: { bindings: { grip } } }
export default defineConfig(() => ({ profile }))
`

// startChat runs the chat example with a Pushpin, and gives the address that clients use. On Fastly that is
// Viceroy's, which hands requests to Pushpin as Fastly does to Fanout.
func startChat(t *testing.T, mode string) string {
	hostName, target, _ := strings.Cut(mode, "-")
	address, route := freeAddress(t), "*"
	if hostName == "fastly" {
		route = "id=self"
	}
	proxy, root := startPushpin(t, route, address), t.TempDir()
	must(t, os.CopyFS(root, os.DirFS("../examples/12-chat")))
	must(t, os.WriteFile(filepath.Join(root, project.ConfigFile), fmt.Appendf(nil, chatConfig, proxy.publishURL, hostName, target), 0o600))
	p, err := project.Load(root, "profile")
	must(t, err)
	if hostName == "fastly" {
		serveOnViceroy(t, p, address, proxy)
		return awaitHolds(t, address)
	}
	app, err := pipeline.Starter(t.Context(), new(diag.List))(p)
	must(t, err)
	listener, err := net.Listen("tcp", address)
	must(t, err)
	server := host.NewServer(app, host.LocalEnvironment(project.LocalData{}, p.Profile.Limits, host.NewClient(nil)))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Shutdown(context.Background()) })
	return awaitHolds(t, proxy.address)
}

// awaitHolds gives the address once a stream can be held behind it. Pushpin listens before its processes have
// subscribed to each other, and loses what they send until then.
func awaitHolds(t *testing.T, address string) string {
	eventually(t, "Pushpin holds a stream", func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		stream, err := get(ctx, "http://"+address+"/rooms/lobby/events")
		return err == nil && stream.Body.Close() == nil && stream.StatusCode == http.StatusOK
	})
	return address
}

func serveOnViceroy(t *testing.T, p *project.Project, address string, proxy pushpin) {
	built, err := pipeline.WriteBuild(p, pipeline.BuildOptions{})
	must(t, err)
	if p.Profile.Target == project.TargetJavaScript {
		_, err = jscompute.Gate(t.Context(), built.OutDir)
		must(t, err)
	}
	manifest := filepath.Join(built.OutDir, fastly.ManifestFile)
	text, err := os.ReadFile(manifest)
	must(t, err)
	must(t, os.WriteFile(manifest, bytes.ReplaceAll(text, []byte("127.0.0.1:7676"), []byte(address)), 0o600))
	_, port, _ := net.SplitHostPort(proxy.address)
	spawn(t, exec.Command("viceroy", "serve", "--addr", address, "--config", manifest, "--local-pushpin-proxy-port", port,
		filepath.Join(built.OutDir, fastly.ModuleFile)))
	awaitListener(t, address)
}

func get(ctx context.Context, url string) (*http.Response, error) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	return http.DefaultClient.Do(request)
}

func poll(ctx context.Context, url string) string {
	response, err := get(ctx, url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", response.Header.Get("grip-hold"), string(body))
}

func TestEveryKindOfClientGetsABroadcastThroughPushpin(t *testing.T) {
	for _, mode := range conformance.Modes() {
		t.Run(mode, func(t *testing.T) {
			rooms := "http://" + startChat(t, mode) + "/rooms/"
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()

			stream, err := get(ctx, rooms+"café/events")
			must(t, err)
			defer stream.Body.Close()
			socket, _, err := websocket.Dial(ctx, rooms+"café/events", nil) //nolint:bodyclose // The socket owns the body.
			must(t, err)
			started, quiet, polled := time.Now(), make(chan string, 1), make(chan string, 1)
			go func() { quiet <- poll(ctx, rooms+"quiet/next") }()
			go func() { polled <- poll(ctx, rooms+"café/next") }()

			// Nothing shows when a long poll is held, so the message is repeated until it has come.
			eventually(t, "the long poll ends", func() bool {
				sent, err := http.Post(rooms+"café/messages", "text/plain", strings.NewReader("hé\nllo"))
				must(t, err)
				if must(t, sent.Body.Close()); sent.StatusCode != http.StatusNoContent {
					t.Fatalf("the broadcast got %d", sent.StatusCode)
				}
				return len(polled) > 0
			})
			const message = `{"text":"hé\nllo"}`
			expect(t, "the long poll", <-polled, "200 "+message)
			events := ": joined\n\nevent: said\ndata: " + message + "\n\n"
			streamed, _ := bufio.NewReader(stream.Body).Peek(len(events))
			expect(t, "the stream", string(streamed), events)
			_, received, err := socket.Read(ctx)
			must(t, err)
			expect(t, "the WebSocket", string(received), message)

			// A second OPEN would end the connection, and Close waits for the echo of its code.
			must(t, socket.Write(ctx, websocket.MessageBinary, []byte{0xff, '\r', '\n'}))
			must(t, socket.Close(websocket.StatusNormalClosure, "bye"))

			expect(t, "the poll of a quiet room", <-quiet, "200 null")
			// The app asks for 5 seconds. Without the header, Pushpin would wait 55.
			if waited := time.Since(started); waited < 4*time.Second || waited > 45*time.Second {
				t.Errorf("the poll was held for %s", waited)
			}
		})
	}
}

func expect(t *testing.T, who, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s got %q, want %q", who, got, want)
	}
}

func TestAMessageTypedInOneTabAppearsInAnother(t *testing.T) {
	page := "http://" + startChat(t, "standalone-native") + "/"
	browser := startChromium(t)
	reader, writer := browser.open(page), browser.open(page)
	for _, tab := range []string{reader, writer} {
		eventually(t, "the tab is connected", func() bool { return browser.text(tab, "[role=status]") == "Connected" })
	}
	const message = "<b>Hello</b> é"
	browser.call(writer, "Runtime.evaluate", fields{"expression": "document.querySelector('input').focus()"})
	browser.call(writer, "Input.insertText", fields{"text": message})
	browser.call(writer, "Input.dispatchKeyEvent", fields{"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13})
	eventually(t, "the other tab shows the message", func() bool { return browser.text(reader, "li") == message })
}
