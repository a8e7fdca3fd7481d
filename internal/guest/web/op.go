package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Op is one effect. Its exported fields are those of an operation in docs/abi.md.
//
// A provider tests which kinds an app has with mem.Linked on their constructors, such as ConfigGet or KVList,
// or with Fetches and Reads.
type Op struct {
	js.Object
	// Next is the next operation of the group.
	Next                   *Op
	Kind, Effect           int
	Name, Key, Extra, Body string
	Handle                 uint32
	Limit, Time            int
	From, To               float64

	// The provider sets these.
	Outcome, Status int
	Meta, Data      string
	Number          float64
	ResultHandle    uint32
	// Record is the provider's own, for its state of the operation.
	Record uint32

	// result makes the value of an operation that has not failed.
	result func(op *Op) js.Value
	// thrown is what the constructor threw, and depth the call depth at which it ran.
	thrown js.Value
	depth  int32
	// unfinished is the result that Finish replaced, and kept a package's function or its ready value.
	unfinished func(op *Op) js.Value
	kept       js.Value
	// source is the message whose body a read takes.
	source    *Message
	schema    int
	decoder   Decoder
	sendsJSON bool
}

// These follow the outcomes that a host gives.
const (
	outcomeExpired = abi.Unavailable + 1 + iota
	// outcomeThrown is that of an operation whose arguments were refused.
	outcomeThrown
)

const (
	networkMessage = "the origin could not be reached"
	expiredMessage = "the request took too long"
)

// Fetches reports whether the app has a fetch of any kind.
//
//pulse:inline
func Fetches() bool { return mem.Linked(FetchNormal) }

// Reads reports whether the app takes any body into the module, by a fetch or a read.
//
//pulse:inline
func Reads() bool { return mem.Linked((*Op).readAs) }

func newOp(effect, kind int, result func(op *Op) js.Value) *Op {
	op := mem.New[Op]()
	op.Class, op.Effect, op.Kind, op.result = &OpClass, effect, kind, result
	if mem.Linked((*Op).keepThrown) {
		op.depth = js.Depth
	}
	return op
}

// keepThrown settles the operation with the value that mem.Try just caught, unless it has one.
//
//pulse:noinline
func (op *Op) keepThrown() {
	js.Depth = op.depth
	if op.Outcome != outcomeThrown {
		op.Outcome, op.thrown = outcomeThrown, js.Catch()
	}
}

// Result gives the value of a settled operation, or throws its failure.
func Result(op *Op) js.Value {
	if !Reads() || !Fetches() {
		return op.value()
	}
	earlier := Current.failures
	var value js.Value
	if mem.Try(func() { value = op.value() }) {
		// A body that an origin sent is not the client's fault.
		if failure := Current.failures; failure != earlier && failure.Status < 500 && !op.readsRequest() {
			failure.Status = 502
		}
		mem.Unwind(mem.Throwing)
	}
	return value
}

func (op *Op) value() js.Value {
	// A read checks its body's first reader, once it has checked the content type.
	if !mem.Linked(readMessage) || op.source == nil || op.Outcome == outcomeThrown {
		op.check()
	}
	return op.result(op)
}

//pulse:inline
func (op *Op) readsRequest() bool { return ReadsBody() && op.source == &Current.Message }

// check throws if the operation has failed.
func (op *Op) check() {
	if op.Outcome < abi.Network {
		return
	}
	kind, message := &ContinuationExpired, expiredMessage
	switch outcome := op.Outcome; {
	case mem.Linked((*Op).keepThrown) && outcome == outcomeThrown:
		js.Throw(op.thrown)
	case outcome == outcomeExpired:
	case mem.Linked(bindingOp) && outcome == abi.Unavailable:
		kind, message = &StoreUnavailable, join("the store ", op.Name, " is unavailable")
	case Reads() && outcome == abi.TooLarge:
		kind, message = &BodyTooLarge, tooLargeMessage
	case Reads() && Fetches() && outcome == abi.Undecodable:
		kind, message = &BodyDecode, "the body is not valid gzip"
	case op.readsRequest():
		kind, message = &BodyDecode, "the body could not be read"
	case Fetches() && outcome == abi.Timeout:
		kind, message = &FetchTimeout, "the origin did not answer in time"
	case Fetches():
		kind, message = &FetchNetwork, networkMessage
	}
	failure := newFailure(kind, message)
	failure.cause = op.Meta
	failure.throw()
}

func join(first, second, third string) string {
	out := mem.NewBuffer()
	out.Append(first)
	out.Append(second)
	out.Append(third)
	return out.String()
}
