package host

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/valyala/fasthttp"

	"pulse/internal/project"
)

// App is a started application, in any mode.
type App interface {
	// Serve answers one request, drawing only on exchange.Env. It is called from many
	// goroutines at once. Before it returns it has called SendBytes, SendStream, Relay
	// or Refuse, and has reported the request's logs, effects and failure.
	Serve(exchange *Exchange)
	// Close frees the app, once no request is in flight.
	Close() error
}

// Exchange is one request and its response. It and the bytes that it hands out are
// valid until Serve returns or, after SendStream, until that body is closed.
type Exchange struct {
	Env *Environment
	// Scheme is "http", or "https" in a test case whose URL says so.
	Scheme string

	ctx        *fasthttp.RequestCtx
	deployment *deployment
	body       *RequestBody
	stream     Body
	untilClose bool // the stream ends with the connection
	watch      *hangUpWatch
	class      BodyClass
	closers    []io.Closer
	mu         sync.Mutex // guards effects
	effects    []Effect
}

// Method gives the request's method.
func (x *Exchange) Method() []byte { return x.ctx.Request.Header.Method() }

// Host gives the checked host and port of an absolute target, or else of the Host header, or else the listener's.
func (x *Exchange) Host() []byte {
	if host := x.ctx.Request.Header.Host(); len(host) > 0 {
		return host
	}
	return []byte(x.ctx.LocalAddr().String())
}

// Target gives the path and query as they were sent.
func (x *Exchange) Target() []byte {
	target := x.ctx.Request.Header.RequestURI()
	if target[0] == '/' {
		return target
	}
	// The absolute form, which a client uses for what it takes to be a proxy.
	_, rest, _ := bytes.Cut(target, []byte("://"))
	if start := bytes.IndexAny(rest, "/?#"); start >= 0 {
		return append([]byte("/"), bytes.TrimPrefix(rest[start:], []byte("/"))...)
	}
	return []byte("/")
}

// AppendHeaderBlock appends the request's headers in the order and case sent, as "Name: value\r\n" lines.
func (x *Exchange) AppendHeaderBlock(dst []byte) []byte {
	for line := range bytes.Lines(x.ctx.Request.Header.RawHeaders()) {
		if colon := bytes.IndexByte(line, ':'); colon > 0 {
			dst = append(append(dst, line[:colon]...), ": "...)
			dst = append(append(dst, trimBlanks(line[colon+1:])...), "\r\n"...)
		}
	}
	return dst
}

// Headers gives a copy of the request's headers, in the order sent.
func (x *Exchange) Headers() Headers {
	headers, _ := parseHeaderLines(bytes.Clone(x.ctx.Request.Header.RawHeaders()))
	return headers
}

// BodyLength gives the declared size of the request's body, or -1 for a chunked one.
func (x *Exchange) BodyLength() int64 {
	if length := x.ctx.Request.Header.ContentLength(); length >= -1 {
		return int64(length)
	}
	return 0
}

// Body gives the request's body, which may be read from another goroutine.
func (x *Exchange) Body() *RequestBody {
	if x.body == nil {
		x.body = &RequestBody{source: x.ctx.RequestBodyStream(), conn: x.ctx.Conn(), left: x.BodyLength()}
	}
	return x.body
}

// AppendSmallBody appends the request's body if all of it came with the head, and reports
// whether it did. Body then has nothing left to give.
func (x *Exchange) AppendSmallBody(dst []byte) ([]byte, bool) {
	length := int(x.BodyLength())
	if length <= 0 || length > readAhead {
		return dst, length == 0
	}
	dst = slices.Grow(dst, length)
	n, _ := io.ReadFull(x.ctx.RequestBodyStream(), dst[len(dst):len(dst)+length])
	return dst[:len(dst)+n], true
}

// Deadline gives the time at which the request has used up Limits.Duration.
func (x *Exchange) Deadline() time.Time { return x.ctx.Time().Add(x.Env.Limits.Duration) }

// Defer has closer closed when the response has been sent, or the client has gone.
func (x *Exchange) Defer(closer io.Closer) { x.closers = append(x.closers, closer) }

// Forwarded gives this request as a fetch to another server, such as "http://127.0.0.1:3000",
// with its host header, target and body unchanged. It has no deadline.
func (x *Exchange) Forwarded(origin string) *FetchRequest {
	request := &FetchRequest{Method: string(x.Method()), URL: origin + string(x.Target()), Headers: x.Headers().EndToEnd()}
	if length := x.BodyLength(); length != 0 {
		request.Stream, request.StreamLength = x.Body(), length
	}
	return request
}

// Log reports one ctx.log call.
func (x *Exchange) Log(level project.Level, message string) {
	if x.Env.Events.Log != nil {
		x.Env.Events.Log(level, message)
	}
}

// Fail reports the failure that ran out of the error lane, filling in its method and path.
func (x *Exchange) Fail(failure Failure) {
	if x.Env.Events.Failure != nil {
		path, _, _ := bytes.Cut(x.Target(), []byte("?"))
		failure.Method, failure.Path = string(x.Method()), x.Env.Redact(string(path))
		x.Env.Events.Failure(failure)
	}
}

// Tracing reports whether effects are wanted. When it is false, skip timing them.
func (x *Exchange) Tracing() bool { return x.Env.Events.Request != nil }

// Elapsed gives the time since the request began.
func (x *Exchange) Elapsed() time.Duration { return time.Since(x.ctx.Time()) }

// Record adds an effect to the trace, hiding any secret in it. Any goroutine may call it.
func (x *Exchange) Record(effect Effect) {
	effect.Subject, effect.Outcome = x.Env.Redact(effect.Subject), x.Env.Redact(effect.Outcome)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.effects = append(x.effects, effect)
}

var exchanges = sync.Pool{New: func() any { return new(Exchange) }}

// finish ends the exchange. After it nothing touches the connection's buffers.
func (x *Exchange) finish() {
	if x.body != nil {
		x.body.revoke()
	}
	for _, closer := range x.closers {
		_ = closer.Close()
	}
	if x.Tracing() {
		slices.SortStableFunc(x.effects, func(a, b Effect) int { return cmp.Compare(a.Start, b.Start) })
		x.Env.Events.Request(Trace{
			Method: string(x.Method()), Target: x.Env.Redact(string(x.Target())), Status: x.ctx.Response.StatusCode(),
			BodyClass: cmp.Or(x.class, Structured), Duration: x.Elapsed(), Effects: x.effects,
		})
	}
	x.deployment.inFlight.Add(-1)
	clear(x.closers)
	*x = Exchange{closers: x.closers[:0]}
	exchanges.Put(x)
}
