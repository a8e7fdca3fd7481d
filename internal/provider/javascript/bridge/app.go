// Package bridge runs a build in real Node for `pulse test` and `pulse dev`. Requests are forwarded to the
// child, and the child calls back over loopback for fetches, KV and the clock, so that fixtures and stores
// stay in Go. packages/bridge is the other end. None of it is part of a build.
package bridge

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/provider"
)

// MainFile is the file that Node runs.
const MainFile = "bridge.cjs"

const (
	// envelope is the header for a message that rides beside a streamed body.
	envelope = "pulse-bridge"
	// stuckAfter is how long past a request's deadline a Node that is still running has certainly answered.
	stuckAfter = 2 * time.Second
)

var errStuck = errors.New("the handler kept Node busy past limits.durationMs, so Node was restarted")

// App is a host.App whose requests run in Node. A child that has ended is replaced at the next request.
type App struct {
	node, root string
	files      []provider.File
	server     *http.Server
	origin     string
	client     *host.Client
	// Random ids name the requests and the starting children, so that no other local process can act for one.
	requests, starts sync.Map

	mu    sync.Mutex
	child *child
}

// Start runs MainFile among files, which have no folders, with root as the working folder.
func Start(ctx context.Context, root string, files []provider.File) (host.App, error) {
	node, _, err := FindNode(ctx)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, diag.Errorf(diag.ListenFailed, "No loopback port can be opened for Node: %w.", err)
	}
	a := &App{node: node, root: root, files: files, origin: "http://" + listener.Addr().String(), client: host.NewClient(nil)}
	a.server = &http.Server{Handler: a.routes(), ReadHeaderTimeout: time.Minute}
	go func() { _ = a.server.Serve(listener) }()
	if a.child, err = a.spawn(ctx); err != nil {
		_ = a.server.Close()
		return nil, err
	}
	return a, nil
}

// Close ends Node.
func (a *App) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.child.kill()
	_ = a.client.Close()
	return a.server.Close()
}

func (a *App) running() (*child, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.child.endedWithin(0) {
		replacement, err := a.spawn(context.Background())
		if err != nil {
			return nil, err
		}
		a.child = replacement
	}
	return a.child, nil
}

// Serve implements host.App.
func (a *App) Serve(x *host.Exchange) {
	c, err := a.running()
	if err != nil {
		x.Refuse(diag.ToolFailed, errors.New(diag.From(err).Message))
		return
	}
	id, r := rand.Text(), &request{exchange: x, env: x.Env, deadline: x.Deadline()}
	a.requests.Store(id, r)
	// An effect that the app does not wait for may still be on its way after the response.
	time.AfterFunc(x.Env.Limits.Duration+stuckAfter, func() { a.requests.Delete(id) })

	forwarded := x.Forwarded(c.origin)
	forwarded.Deadline = r.deadline.Add(stuckAfter)
	forwarded.Headers = host.Headers{{Name: envelope, Value: seal(map[string]any{
		"id": id, "scheme": x.Scheme, "host": string(x.Host()), "headers": toLines(x.Headers()),
		"config": x.Env.Config, "secrets": x.Env.Secrets, "bodyBytes": x.Env.Limits.BodyBytes, "durationMs": x.Env.Limits.Duration.Milliseconds(),
	})}}
	response, err := a.client.Fetch(forwarded)
	class := r.detach()
	switch {
	case err == nil:
		x.Relay(response)
		x.SetBodyClass(class)
	case host.IsTimeout(err):
		c.kill()
		x.Refuse(diag.ContinuationExpired, errStuck)
	case c.endedWithin(time.Second):
		x.Refuse(diag.ToolFailed, errors.New(c.death.Message))
	default:
		x.Refuse(diag.Internal, err)
	}
}

func seal(message any) string {
	text, _ := json.Marshal(message) // Messages hold only strings and numbers.
	return base64.StdEncoding.EncodeToString(text)
}

// toLines gives headers as JavaScript has them: names and values in turn, with one character for each byte.
func toLines(headers host.Headers) []string {
	lines := make([]string, 0, 2*len(headers))
	for _, header := range headers {
		value := make([]rune, len(header.Value))
		for i := range value {
			value[i] = rune(header.Value[i])
		}
		lines = append(lines, header.Name, string(value))
	}
	return lines
}

func fromLines(lines []string) (headers host.Headers) {
	for at := 0; at+1 < len(lines); at += 2 {
		var value []byte
		for _, character := range lines[at+1] {
			value = append(value, byte(character))
		}
		headers = append(headers, host.Header{Name: lines[at], Value: string(value)})
	}
	return headers
}
