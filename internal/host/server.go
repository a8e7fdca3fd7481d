package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/valyala/fasthttp"

	"pulse/internal/diag"
)

const (
	// MaxInFlight bounds the requests that one app is working on or streaming.
	MaxInFlight = 10_000

	maxConnections = 3 * MaxInFlight
	maxRequestHead = 16 << 10
	readAhead      = 8 << 10 // how much of a body fasthttp reads before it calls the handler
	readTimeout    = 30 * time.Second
	writeTimeout   = 60 * time.Second
	// turnTimeout is how long a client has to take a response and send the head of its next
	// request. It is longer than the 60 s for which common load balancers keep a connection.
	turnTimeout       = 75 * time.Second
	streamIdleTimeout = 5 * time.Minute
)

// Server serves one app at a time over HTTP/1.1, and owns it: it closes an app that is
// replaced or shut down.
type Server struct {
	http     fasthttp.Server
	current  atomic.Pointer[deployment]
	retiring sync.WaitGroup
	gaveUp   atomic.Bool
	scheme   string
}

// deployment is an app with its environment and the count of its requests.
type deployment struct {
	app      App
	env      *Environment
	inFlight atomic.Int64
}

// NewServer makes a server for app.
func NewServer(app App, env *Environment) *Server {
	s := &Server{scheme: "http", http: fasthttp.Server{
		Concurrency:                   maxConnections,
		ReadBufferSize:                maxRequestHead,
		WriteBufferSize:               smallStream,
		StreamRequestBody:             true,
		DisablePreParseMultipartForm:  true,
		DisableHeaderNamesNormalizing: true,
		NoDefaultServerHeader:         true,
		NoDefaultContentType:          true,
		CloseOnShutdown:               true,
		Logger:                        silentLogger{},
	}}
	s.http.Handler, s.http.ErrorHandler = s.handle, refuseMalformed
	s.current.Store(&deployment{app: app, env: env})
	return s
}

// Serve accepts connections until Shutdown, and then returns nil.
func (s *Server) Serve(listener net.Listener) error { return s.http.Serve(patientListener{listener}) }

// Run serves until ctx ends, and then drains: the requests in flight get their full
// time limit and a little more to finish. Streams that are still open after that are cut.
func (s *Server) Run(ctx context.Context, listener net.Listener) error {
	const drainGrace = 5 * time.Second
	stopped := make(chan error, 1)
	go func() { stopped <- s.Serve(listener) }()
	var err error
	select {
	case <-ctx.Done():
	case err = <-stopped:
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.current.Load().env.Limits.Duration+drainGrace)
	defer cancel()
	_ = s.Shutdown(draining)
	// Shutdown does not know of a listener that Serve has yet to reach.
	_ = listener.Close()
	return err
}

// Swap sends new requests to app. The old app finishes the ones that it has, and is then closed.
func (s *Server) Swap(app App, env *Environment) {
	s.retire(s.current.Swap(&deployment{app: app, env: env}))
}

// Shutdown stops listening, waits for the requests in flight until ctx ends, and closes the app.
func (s *Server) Shutdown(ctx context.Context) error {
	err := s.http.ShutdownWithContext(ctx)
	s.gaveUp.Store(true)
	s.retire(s.current.Load())
	s.retiring.Wait()
	return err
}

func (s *Server) retire(old *deployment) {
	s.retiring.Go(func() {
		for old.inFlight.Load() > 0 && !s.gaveUp.Load() {
			time.Sleep(20 * time.Millisecond)
		}
		_ = old.app.Close()
	})
}

// admit counts a request against the current deployment, or gives nil when that is full.
func (s *Server) admit() *deployment {
	for {
		current := s.current.Load()
		full := current.inFlight.Add(1) > MaxInFlight
		if !full && s.current.Load() == current {
			return current
		}
		current.inFlight.Add(-1)
		if full {
			return nil
		}
	}
}

func (s *Server) handle(ctx *fasthttp.RequestCtx) {
	defer continueTurn(ctx)
	if length := ctx.Request.Header.ContentLength(); length == -1 || length > readAhead {
		lingerOnClose(ctx.Conn())
	}
	if !isAcceptable(&ctx.Request.Header) {
		refuseMalformed(ctx, nil)
		ctx.SetConnectionClose()
		return
	}
	if !ctx.Request.Header.IsHTTP11() {
		flushEachResponse(ctx)
	}
	current := s.admit()
	if current == nil {
		writeRefusal(ctx, diag.Overloaded)
		return
	}
	x := exchanges.Get().(*Exchange)
	x.Env, x.Scheme, x.ctx, x.deployment = current.env, s.scheme, ctx, current
	defer x.afterServe()
	current.app.Serve(x)
}

// afterServe keeps a fault in a host from costing more than its request.
func (x *Exchange) afterServe() {
	if fault := recover(); fault != nil && x.stream == nil {
		x.Refuse(diag.Internal, fmt.Errorf("%v\n%s", fault, debug.Stack()))
	}
	if x.stream == nil {
		joinWrites(x.ctx)
		x.finish()
	} else if x.untilClose {
		x.sendUntilClose()
	}
}

func writeRefusal(ctx *fasthttp.RequestCtx, code diag.Code) {
	status := cmp.Or(code.Entry().Status, fasthttp.StatusInternalServerError)
	ctx.SetStatusCode(status)
	ctx.SetContentType("application/json; charset=utf-8")
	if status == fasthttp.StatusServiceUnavailable {
		ctx.Response.Header.Set("retry-after", "1")
	}
	ctx.SetBodyString(`{"error":{"code":"` + string(code) + `","message":"` + fasthttp.StatusMessage(status) + `"}}`)
}

// refuseMalformed answers what could not be read as a request.
func refuseMalformed(ctx *fasthttp.RequestCtx, err error) {
	lingerOnClose(ctx.Conn())
	status := fasthttp.StatusBadRequest
	if _, tooLarge := errors.AsType[*fasthttp.ErrSmallBuffer](err); tooLarge {
		status = fasthttp.StatusRequestHeaderFieldsTooLarge
	}
	ctx.Error(fasthttp.StatusMessage(status), status)
}

// silentLogger drops fasthttp's remarks on broken connections, which are the client's affair.
type silentLogger struct{}

func (silentLogger) Printf(string, ...any) {}
