// Package web is the framework at run time: requests, routing, the context, effects and failures.
//
// It knows no provider. A provider opens a Request, fills in its head, and calls Start. Until the request has
// a Response, the provider performs the operations of its Group and calls Resume.
package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/router"
)

// Settings, which the compiler overrides when it links.
var (
	// Routes is the table from internal/routing.
	Routes string
	// LiteralPercent says that a literal segment of some pattern holds a percent sign once it is decoded.
	LiteralPercent bool
	// Origins lists the origins that a fetch may reach, each between line feeds. If empty, it may reach any.
	Origins string

	BodyBytes         = 1 << 20
	SchemaBytes       = 1 << 20
	MemoryBytes       = 64 << 20
	Steps       int64 = 200_000_000

	// RequireJSON refuses a schema read of a body that has no content type.
	RequireJSON bool
	// Strict refuses JSON that is read or written without a schema.
	Strict bool
)

// Request is all the state of one request.
type Request struct {
	// Message holds the request's headers and body.
	Message
	// The rest of the head, as it was sent.
	Method, Scheme, Host, Target string
	// BodyLimit starts as BodyBytes.
	BodyLimit int

	// Group is the first operation that the request waits for, or nil.
	Group *Op
	// Response is set when the request has ended, and Failure with it if the error lane ran out.
	Response *Message
	Failure  *Failure

	arena     *mem.Arena
	stepsLeft int64
	path      *js.String
	search    router.Search

	groupEnd   **Op
	frames     *Frame
	frameCount int32

	state    *js.Object
	staged   *stagedHeader
	secrets  *secret
	failures *Failure

	wantsFetch bool
}

// Current is the request whose code runs.
var Current *Request

// Open makes a request current, in a new arena. The extra bytes follow it in memory.
func Open(extra int) *Request {
	arena := mem.Open(MemoryBytes + extra)
	r := (*Request)(mem.AllocZeroed(mem.SizeOf[Request]() + extra))
	r.arena, r.stepsLeft, r.BodyLimit = arena, Steps, BodyBytes
	Current = r
	return r
}

// Enter makes r the current request.
func (r *Request) Enter() {
	Current = r
	mem.Switch(r.arena)
}

// Close frees the request.
func (r *Request) Close() { r.arena.Release() }

// ReadsHeaders reports whether the app can see the request's headers.
//
//pulse:inline
func ReadsHeaders() bool {
	return mem.Linked(requestMessage) || mem.Linked(schemaResult) && ReadsBody()
}

// ReadsBody reports whether the app can read the request's body.
//
//pulse:inline
func ReadsBody() bool { return mem.Linked(ReadRequest) }

// PassesBodies reports whether the app can hold an opaque body.
//
//pulse:inline
func PassesBodies() bool { return mem.Linked((*Message).opaqueBody) }

// SetsHeaders reports whether the app can choose the name of a header.
//
//pulse:inline
func SetsHeaders() bool { return mem.Linked(checkHeader) }

// requestMessage is the app's way to the request's headers.
//
//pulse:noinline
func requestMessage() *Message { return &Current.Message }

// Method is ctx.req.method.
func Method() *js.String { return js.ASCII(Current.Method) }

// RequestHeader is ctx.req.header.
func RequestHeader(name *js.String) js.Value { return requestMessage().header(name) }

// RequestHeaders is ctx.req.headers.
func RequestHeaders() js.Value { return requestMessage().headerPairs() }

// RequestBody is ctx.req.body.
func RequestBody() js.Value { return Current.opaqueBody() }

// Cookie is ctx.req.cookie. The value is as it was sent.
func Cookie(name *js.String) js.Value {
	wanted, ok := name.Latin1()
	for rest, _ := FindHeader(requestMessage().Headers, "cookie"); len(rest) != 0; {
		var pair string
		pair, rest = percent.Cut(rest, ';')
		if key, value := percent.Cut(pair, '='); len(key) < len(pair) && ok && ascii.Trim(key) == wanted {
			return js.FromLatin1(ascii.Trim(value)).Value()
		}
	}
	return js.Undefined
}

// Param is ctx.param.
func Param(name *js.String) js.Value {
	if segment, found := Current.search.Param(name.Text); found {
		return js.FromUTF8(segment).Value()
	}
	return js.Undefined
}

// StateGet is ctx.state.get.
func StateGet(name *js.String) js.Value {
	if Current.state == nil {
		return js.Undefined
	}
	return Current.state.Own(name).Or(js.Undefined)
}

// StateSet is ctx.state.set.
func StateSet(name, value *js.String) {
	if Current.state == nil {
		Current.state = js.NewInstance(nil, 4)
	}
	if slot := Current.state.Find(name); slot >= 0 {
		Current.state.Slots[slot] = value.Value()
	} else {
		Current.state.Append(name, value.Value())
	}
}
