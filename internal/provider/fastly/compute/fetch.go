package compute

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/klauspost/compress/gzip"

	"pulse/internal/diag"
	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
)

// grace lets the module be the one to see that its time has run out, and lets its error handlers run after that.
const grace = time.Second

// pendingFetch is a request that has been sent. Its response and err are set when done is closed.
type pendingFetch struct {
	request  *request
	subject  string
	start    time.Duration
	done     chan struct{}
	response *host.FetchResponse
	err      error
}

func (p *pendingFetch) ready() <-chan struct{} { return p.done }

func (p *pendingFetch) discard() {
	if <-p.done; p.err == nil {
		_ = p.response.Body.Close()
	}
}

func (s *sandbox) hasBackend(name string) bool {
	return slices.Contains(s.dynamicBackends, name) || slices.Contains(slices.Collect(maps.Values(s.service.Backends)), name)
}

func (s *sandbox) registerBackend(a []uint32) {
	const reserved = 1
	name, mask := s.text(a[0], a[1]), a[4]
	require(s.service.DynamicBackends, abi.Unsupported)
	require(s.text(a[2], a[3]) != "" && !s.hasBackend(name), abi.Failed)
	require(mask&reserved == 0, abi.Invalid)
	require(mask&abi.BackendCertHostname == 0 || s.textAt(field[abi.BackendConfig](a[5], "CertHostname")) != "", abi.Invalid)
	s.dynamicBackends = append(s.dynamicBackends, name)
}

func (s *sandbox) send(a []uint32) {
	r, content := take[*request](s, a[0]), take[*body](s, a[1])
	x := s.exchange
	if content.source != nil {
		x.Defer(content.source)
	}
	require(a[4] == 0, abi.Unsupported)
	require(s.hasBackend(s.text(a[2], a[3])), abi.Invalid)
	// A backend's address is its origin's, so the URL says where the request goes.
	outbound := &host.FetchRequest{Method: r.method, URL: r.uri, Deadline: x.Deadline().Add(grace)}
	outbound.Headers = slices.DeleteFunc(r.headers, func(h host.Header) bool { return h.Name == "host" })
	if content.source == nil || content.bodiless {
		outbound.Body = content.ahead
	} else {
		outbound.StreamLength, outbound.Stream = content.remaining(), content.stream()
	}
	pending := &pendingFetch{request: r, subject: r.method + " " + r.uri, start: x.Elapsed(), done: make(chan struct{})}
	fetcher := x.Env.Fetcher
	go func() {
		defer close(pending.done)
		pending.response, pending.err = fetcher.Fetch(outbound)
	}()
	s.open(a[5], pending)
}

func (s *sandbox) awaitResponse(a []uint32) {
	pending := take[*pendingFetch](s, a[0])
	if <-pending.done; pending.err != nil {
		code, detail, outcome := diag.FetchNetwork, uint32(abi.SendConnectionTerminated), "network error"
		if host.IsTimeout(pending.err) {
			code, detail, outcome = diag.FetchTimeout, abi.SendResponseTimeout, "timeout"
		}
		s.noteCause(code, pending.err)
		s.record("fetch", pending.subject, outcome, pending.start)
		s.setWord(field[abi.SendErrorDetail](a[1], "Tag"), detail)
		require(false, abi.Failed)
	}
	fetched := pending.response
	s.record("fetch", pending.subject, strconv.Itoa(fetched.Status), pending.start)
	headers := fetched.Headers
	content := &body{source: fetched.Body, length: fetched.Length, bodiless: pending.request.method == "HEAD" || fetched.Status == 304}
	if content.bodiless && string(s.exchange.Method()) != "HEAD" {
		content.length = 0
	}
	if pending.request.decodes && fetched.IsGzip() {
		headers = slices.DeleteFunc(slices.Clone(headers), func(h host.Header) bool { return h.Name == "content-encoding" || h.Name == "content-length" })
		content.source, content.length = readThrough{fetched.Body, &gunzipper{source: fetched.Body}}, -1
	}
	s.open(a[2], &response{head: head{headers}, status: fetched.Status})
	s.open(a[3], content)
}

func (s *sandbox) noteCause(code diag.Code, err error) {
	if s.causes == nil {
		s.causes = map[string]string{}
	}
	s.causes[string(code)] = err.Error()
}

// gunzipper tells the failures of its source from those of the encoding.
type gunzipper struct {
	source    io.Reader
	sourceErr error
	decoder   *gzip.Reader
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (g *gunzipper) Read(p []byte) (n int, err error) {
	if g.decoder == nil {
		g.decoder, err = gzip.NewReader(readerFunc(func(p []byte) (n int, _ error) {
			n, g.sourceErr = g.source.Read(p)
			return n, g.sourceErr
		}))
	}
	if err == nil {
		n, err = g.decoder.Read(p)
	}
	if err != nil && !errors.Is(err, io.EOF) && (g.sourceErr == nil || errors.Is(g.sourceErr, io.EOF)) {
		err = fmt.Errorf("%w: %s", host.ErrBodyEncoding, err.Error())
	}
	return n, err
}
