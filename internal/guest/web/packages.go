package web

import (
	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// This file is packages/runtime/intrinsics.ts for the native target.

// noEffect numbers an operation until Started gives it the number of the app's call.
const noEffect = -1

// Started gives the operation of a package's effect, from what its function returned: an operation, or the result.
func Started(effect int, returned js.Value) *Op {
	if hasClass(returned, &OpClass) {
		op := js.As[Op](returned)
		op.Effect = effect
		return op
	}
	op := newOp(effect, abi.Asset, readyResult)
	op.Outcome, op.kept = abi.Done, returned
	return op
}

func readyResult(op *Op) js.Value { return op.kept }

// Refused is Started for a function that threw. Like any failure of an effect, that waits for its group to settle.
func Refused(thrown js.Value) *Op {
	op := newOp(noEffect, abi.Asset, nil)
	op.Outcome, op.thrown = outcomeThrown, thrown
	return op
}

// Finish makes an operation give what a function makes of its result.
func Finish(operation, finish js.Value) js.Value {
	op := js.As[Op](operation)
	op.unfinished, op.result, op.kept = op.result, finishedResult, finish
	return operation
}

func finishedResult(op *Op) js.Value {
	return op.kept.AsFunction().Invoke(js.Undefined, op.unfinished(op), js.Undefined, js.Undefined, 1)
}

// Post sends text to a URL of the profile's, which `origins` does not bind. It gives {status, text}.
func Post(url *js.String, headers js.Value, body *js.String) *Op {
	op := FetchNormal(noEffect, url.Text)
	op.Name, op.Extra, op.Body = "POST", headerBlock(headers, "", &FetchInvalid), body.UTF8()
	requireOptions(len(op.Key) != 0)
	return op.readAs(postResult)
}

var (
	postKeys  = [2]*js.String{js.Lit("status"), js.Lit("text")}
	postShape = js.Shape{Keys: postKeys[:]}
)

func postResult(op *Op) js.Value {
	return record(&postShape, 2, js.Int(op.Status), outsideText(op.Data).Value(), js.Undefined)
}

// RequestBytes reads the request's body, as one character for each byte.
func RequestBytes() *Op { return ReadRequest(noEffect).readAs(bytesResult) }

func bytesResult(op *Op) js.Value { return js.FromLatin1(op.body()).Value() }

// Bytes gives the UTF-8 of a text, as one character for each byte.
func Bytes(text *js.String) *js.String { return js.FromLatin1(text.UTF8()) }

// BytesResponse is Response for a body that has one character for each byte.
func BytesResponse(options js.Value, body *js.String) js.Value {
	bytes, _ := body.Latin1()
	return withOptions(newMessage(&ResponseClass, 200, "", bytes).Value(), options)
}

// Received is Response for one that an app can look at, as it can at a fetched one.
func Received(init js.Value) js.Value {
	response := Response(init)
	response.AsObject().Class = &FetchedClass
	return response
}

// NewResponse is `new Response(body, init)`, which an app can only hand to a package.
func NewResponse(body, init js.Value) js.Value {
	if status := option(init, js.Lit("status")); status != js.Undefined && integerWithin(status, 200, 599) == 0 {
		js.ThrowRangeError("the status is invalid")
	}
	response := newMessage(&ResponseClass, 200, "", "")
	if !body.IsNullish() {
		response.Headers, response.Body = stringType, js.ToString(body).UTF8()
	}
	withOptions(response.Value(), init)
	if !body.IsNullish() && hasNoBody(response.Status) {
		js.ThrowTypeError("the status allows no body")
	}
	return response.Value()
}

// Amend gives a response with the body of another. The status and headers of options replace that one's.
func Amend(response, options js.Value) js.Value {
	original := js.As[Message](response)
	if hasClass(response, &FetchedClass) {
		original = original.passOn()
	} else if !hasClass(response, &ResponseClass) {
		js.ThrowTypeError("a response is needed")
	}
	amended := newMessage(&ResponseClass, original.Status, "", original.Body)
	amended.Handle = original.Handle
	withOptions(amended.Value(), options)
	block := mem.NewBuffer()
	for rest := original.Headers; len(rest) != 0; {
		var name, value string
		name, value, rest = NextHeader(rest)
		if name = ascii.Lower(name); !hasHeader(amended.Headers, name) {
			AppendHeader(block, name, value)
		}
	}
	block.Append(amended.Headers)
	amended.Headers = block.String()
	return amended.Value()
}

// HandOff marks a response as one for a proxy, to which a provider may pass the request instead.
//
//pulse:noinline
func HandOff(response js.Value) js.Value {
	js.As[Message](response).HandOff = true
	return response
}

// deferred is a response that a handler of its own completes.
type deferred struct {
	js.Object
	handler js.Value
}

var deferredClass = js.Class{Name: js.Lit("Object")}

// Defer gives a response that is made, once it has been returned, by a function of the context.
//
//pulse:noinline
func Defer(handler js.Value) js.Value {
	response := mem.New[deferred]()
	response.Class, response.handler = &deferredClass, handler
	return response.Value()
}

func isDeferred(value js.Value) bool { return hasClass(value, &deferredClass) }
