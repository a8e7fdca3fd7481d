package host

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"

	"github.com/valyala/fasthttp/fasthttputil"

	"pulse/internal/project"
)

// Request is a request for Send.
type Request struct {
	// Method defaults to GET.
	Method string
	// URL is absolute, or a path with its query, which goes to the host "localhost".
	// Spaces and non-ASCII characters are percent-encoded; the rest is sent as it stands.
	URL     string
	Headers Headers
	Body    []byte
}

// Result is all that one request brought about.
type Result struct {
	Status int
	// Headers have lower-case names and are in the order sent.
	Headers   Headers
	Body      []byte
	BodyClass BodyClass
	Logs      []LogLine
	// Failure is what ran out of the error lane, or nil.
	Failure *Failure
	Effects []Effect
}

// LogLine is one ctx.log call.
type LogLine struct {
	Level   project.Level
	Message string
}

// Send puts one request to app, through the same HTTP server as in production but over
// a connection in memory. It collects the events itself, in place of env.Events, and leaves app open.
func Send(app App, env Environment, request Request) (*Result, error) {
	wire, method, err := request.encode()
	if err != nil {
		return nil, err
	}
	result := &Result{BodyClass: Structured}
	env.Events = result.collector()
	pipe := fasthttputil.NewPipeConns()
	var running sync.WaitGroup
	server := NewServer(app, &env)
	if scheme, _, _ := strings.Cut(request.URL, ":"); strings.EqualFold(scheme, "https") {
		server.scheme = "https"
	}
	running.Go(func() { _ = server.http.ServeConn(pipe.Conn1()) })
	running.Go(func() { _, _ = pipe.Conn2().Write(wire) })
	err = result.read(pipe.Conn2(), method)
	_ = pipe.Close()
	running.Wait()
	if err != nil {
		return nil, fmt.Errorf("reading the response: %w", err)
	}
	return result, nil
}

func (r Request) encode() (wire []byte, method string, err error) {
	fetch := FetchRequest{Method: strings.ToUpper(cmp.Or(r.Method, "GET")), Headers: r.Headers, Body: r.Body}
	address := cmp.Or(r.URL, "/")
	if address[0] == '/' {
		address = "http://localhost" + address
	}
	origin, target, err := splitURL(address)
	if err != nil {
		return nil, "", err
	}
	target = percentEncode(target, " ")
	if err := fetch.validate(target); err != nil {
		return nil, "", err
	}
	head := appendRequestHead(nil, &fetch, origin, target)
	// A fetch drops this hop-by-hop header, but it is how an app knows a WebSocket.
	if protocol := r.Headers.Get("upgrade"); protocol != "" {
		head = append(appendHeaderLine(head[:len(head)-len("\r\n")], "upgrade", protocol), "\r\n"...)
	}
	return append(head, r.Body...), fetch.Method, nil
}

func (r *Result) collector() Events {
	var mu sync.Mutex
	return Events{
		Log: func(level project.Level, message string) {
			mu.Lock()
			defer mu.Unlock()
			r.Logs = append(r.Logs, LogLine{level, message})
		},
		Failure: func(failure Failure) { r.Failure = &failure },
		Request: func(trace Trace) { r.BodyClass, r.Effects = trace.BodyClass, trace.Effects },
	}
}

func (r *Result) read(conn net.Conn, method string) error {
	// A closed client keeps no connection.
	client := NewClient(nil)
	_ = client.Close()
	response, err := readResponse(&originConn{client: client, socket: conn, conn: conn, reader: bufio.NewReader(conn)}, method)
	if err != nil {
		return err
	}
	r.Status, r.Headers = response.Status, response.Headers
	r.Body, err = io.ReadAll(response.Body)
	return err
}
