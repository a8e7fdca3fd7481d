package compute

import (
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
)

type head struct{ headers host.Headers }

func (h *head) lines() *host.Headers { return &h.headers }

// message is a *request or a *response.
type message interface{ lines() *host.Headers }

type request struct {
	head
	method, uri string
	// decodes asks for a gzip response to be decoded.
	decodes bool
}

type response struct {
	head
	status        int
	manualFraming bool
}

// answer is what the module sent to the client.
type answer struct {
	*response
	body *body
}

func (s *sandbox) downstream(a []uint32) {
	x := s.exchange
	if x == nil {
		panic(errNoRequest)
	}
	uri := x.Scheme + "://" + string(x.Host()) + string(x.Target())
	s.open(a[0], &request{head: head{x.Headers()}, method: string(x.Method()), uri: uri})
	s.open(a[1], &body{source: x.Body(), length: x.BodyLength()})
}

func (s *sandbox) setMethod(a []uint32) {
	r, method := borrow[*request](s, a[0]), s.text(a[1], a[2])
	require(host.IsToken(method), abi.Failed)
	r.method = method
}

func (s *sandbox) setURI(a []uint32) {
	const longest = 1<<16 - 2
	r, uri := borrow[*request](s, a[0]), s.text(a[1], a[2])
	require(uri != "" && len(uri) <= longest && !strings.ContainsFunc(uri, func(c rune) bool { return c <= ' ' || c == 0x7F || c == '<' || c == '>' }), abi.Failed)
	r.uri = uri
}

func (s *sandbox) getStatus(a []uint32) {
	binary.LittleEndian.PutUint16(s.aligned(a[1], 2), uint16(borrow[*response](s, a[0]).status))
}

func (s *sandbox) setStatus(a []uint32) {
	r := borrow[*response](s, a[0])
	require(a[1] >= 100 && a[1] <= 999, abi.Invalid)
	r.status = int(a[1])
}

func headerNames[M message](s *sandbox, a []uint32) {
	names := map[string]bool{}
	for _, header := range *borrow[M](s, a[0]).lines() {
		names[header.Name] = true
	}
	s.giveList(slices.Sorted(maps.Keys(names)), a[1:])
}

func (s *sandbox) headerName(at, length uint32) string {
	name := string(s.bytes(at, length))
	require(host.IsToken(name), abi.Failed)
	return strings.ToLower(name)
}

func headerValues[M message](s *sandbox, a []uint32) {
	s.giveList(borrow[M](s, a[0]).lines().Values(s.headerName(a[1], a[2])), a[3:])
}

func appendHeader[M message](s *sandbox, a []uint32) {
	lines, header := borrow[M](s, a[0]).lines(), host.Header{Name: s.headerName(a[1], a[2]), Value: string(s.bytes(a[3], a[4]))}
	require(!strings.ContainsFunc(header.Value, func(c rune) bool { return c < ' ' && c != '\t' || c == 0x7F }), abi.Failed)
	*lines = append(*lines, header)
}

func (s *sandbox) sendDownstream(a []uint32) {
	require(a[2] == 0, abi.Unsupported)
	require(s.answer == nil, abi.Failed)
	s.answer = &answer{take[*response](s, a[0]), take[*body](s, a[1])}
}

// deliver gives the client the answer, once the module has ended.
func (s *sandbox) deliver() {
	x, sent := s.exchange, s.answer
	for _, header := range sent.headers {
		x.AddHeader(header.Name, header.Value)
	}
	if length, err := strconv.ParseInt(sent.headers.Get("content-length"), 10, 64); sent.manualFraming && err == nil {
		x.SendStream(sent.status, sent.body.stream(), length)
	} else if sent.body.source != nil {
		x.SendStream(sent.status, sent.body.stream(), sent.body.remaining())
	} else {
		x.SendBytes(sent.status, sent.body.ahead)
	}
	if x.SetBodyClass(host.Structured); s.opaque {
		x.SetBodyClass(host.Opaque)
	}
	if failure := s.failure; failure != nil {
		// Fastly gives a module a number for a cause. Here there are words for it.
		if cause := s.causes[failure.Code]; cause != "" {
			failure.Message += ": " + x.Env.Redact(cause)
		}
		failure.Status = sent.status
		x.Fail(*failure)
	}
}
