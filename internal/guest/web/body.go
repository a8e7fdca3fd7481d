package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Message is the head and body of a request or a response.
type Message struct {
	js.Object
	Status int
	// Headers is a header block.
	Headers string
	// Body is the bytes, where the module has them. Handle names a body that the host holds.
	Body   string
	Handle uint32
	// Loaded says that Body is a received body, whole and decoded.
	Loaded bool
	// HandOff says that a response holds instructions for a GRIP proxy.
	HandOff bool

	// used says that the body has been read or passed on.
	used bool
	// reader is the first operation that reads the body.
	reader *Op
	pairs  *js.Array
	text   *js.String
	parsed *parsedBody
}

// FetchedClass is the class of a fetched response.
//
//pulse:class FetchResponse
var FetchedClass = js.Class{Name: js.Lit("Object")}

// StatusCode is response.status.
//
//pulse:getter FetchResponse.status
func (m *Message) StatusCode() int { return m.Status }

// OK is response.ok.
//
//pulse:getter FetchResponse.ok
func (m *Message) OK() bool { return m.Status/100 == 2 }

// opaque is a body that an app can only pass on.
type opaque struct {
	js.Object
	owner *Message
}

//pulse:method FetchResponse.body
//pulse:noinline
func (m *Message) opaqueBody() js.Value {
	body := mem.New[opaque]()
	body.Class, body.owner = &BodyClass, m
	return body.Value()
}

// bodyOf gives the bytes or the handle for the `body` option of a response or a fetch.
func bodyOf(body js.Value) (bytes string, handle uint32) {
	if mem.Linked((*Message).opaqueBody) {
		if hasClass(body, &BodyClass) {
			return "", js.As[opaque](body).owner.takeBody()
		}
	}
	if body.IsNullish() {
		return "", abi.NoHandle
	}
	return js.ToString(body).UTF8(), abi.NoHandle
}

// takeBody gives up the body, which can be done once.
func (m *Message) takeBody() uint32 {
	if m.used {
		js.ThrowTypeError("the body is already used")
	}
	m.used = true
	return m.Handle
}

// passOn gives the response for a fetched one that a handler returns.
func (m *Message) passOn() *Message {
	response := newMessage(&ResponseClass, m.Status, m.Headers, "")
	if m.Status < 200 || m.Status > 599 {
		throw(&FetchNetwork, networkMessage)
	}
	response.Handle = m.takeBody()
	return response
}
