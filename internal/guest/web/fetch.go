package web

import (
	"math"

	"pulse/internal/abi"
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

const (
	optionsMessage = "the fetch options are invalid"
	maxTime        = 1<<31 - 1
)

// FetchNormal is ctx.fetch for a constant URL that the compiler has found to be allowed and in normal form.
//
//pulse:noinline
func FetchNormal(effect int, url string) *Op {
	op := newOp(effect, abi.FetchHead, nil)
	op.Name, op.Key = "GET", url
	return op
}

// Fetch is ctx.fetch.
func Fetch(effect int, url *js.String) *Op {
	op := FetchNormal(effect, normalURL(url.UTF8()))
	if len(op.Key) == 0 && mem.Try(func() { throw(&FetchInvalid, "the fetch URL is invalid") }) {
		op.keepThrown()
	}
	return op
}

// WithMethod gives a fetch a method that the compiler has checked.
func WithMethod(op *Op, method string) *Op {
	op.Name = method
	return op
}

// WithTimeout gives a fetch a timeout that the compiler has checked.
//
//pulse:noinline
func WithTimeout(op *Op, milliseconds int) *Op {
	op.Time = milliseconds
	return op
}

// WithHeader gives a fetch a header whose name the compiler has checked: valid, in lower case and not the host's own.
//
//pulse:noinline
func WithHeader(op *Op, name string, value *js.String) *Op {
	if op.Outcome == 0 && mem.Try(func() {
		wireValue, block := checkValue(value, &FetchInvalid), mem.NewBuffer()
		block.Append(op.Extra)
		AppendHeader(block, name, wireValue)
		op.Extra = block.String()
	}) {
		op.keepThrown()
	}
	return op
}

// FetchWith is ctx.fetch with options that have no `json`.
func FetchWith(effect int, url *js.String, options js.Value) *Op {
	return FetchJSON(effect, url, options, nil)
}

// FetchJSON is ctx.fetch with options whose `json`, if it is not undefined, the encoder writes.
func FetchJSON(effect int, url *js.String, options js.Value, encoder Encoder) *Op {
	op := Fetch(effect, url)
	if op.Outcome == 0 && mem.Try(func() { op.applyOptions(options, encoder) }) {
		op.keepThrown()
	}
	return op
}

// FetchSchema is FetchJSON for a schema's encoder, whose text has a bound.
func FetchSchema(effect int, url *js.String, options js.Value, encoder Encoder) *Op {
	op := FetchJSON(effect, url, options, encoder)
	if op.sendsJSON && len(op.Body) > SchemaBytes && mem.Try(func() { throw(&SchemaEncode, tooLargeMessage) }) {
		op.keepThrown()
	}
	return op
}

// FetchDynamic is ctx.fetch with options that are known only at run time.
func FetchDynamic(effect int, url *js.String, options js.Value) *Op {
	var encoder Encoder
	if mem.Try(func() {
		if id := option(options, js.Lit("schema")); option(options, js.Lit("json")) != js.Undefined && namesSchema(id) {
			encoder = findEncoder(id)
		}
	}) {
		op := newOp(effect, abi.FetchHead, nil)
		op.keepThrown()
		return op
	}
	if encoder != nil {
		return FetchSchema(effect, url, options, encoder)
	}
	return FetchJSON(effect, url, options, PlainJSON)
}

// AsResponse makes a fetch give the response. Each fetch needs this, Pass, or AsText or one of its siblings.
func AsResponse(op *Op) *Op {
	op.result = fetchedResult
	return op
}

// Pass is AsResponse for a fetch whose body the app will not read.
func Pass(op *Op) *Op {
	op.Kind = abi.FetchPass
	return AsResponse(op)
}

func fetchedResult(op *Op) js.Value {
	response := newMessage(&FetchedClass, op.Status, op.Meta, "")
	response.Handle = op.ResultHandle
	return response.Value()
}

func (op *Op) applyOptions(options js.Value, encoder Encoder) {
	if method := option(options, js.Lit("method")); method != js.Undefined {
		op.Name = standardMethod(method)
	}
	if timeout := option(options, js.Lit("timeoutMs")); timeout != js.Undefined {
		requireOptions(timeout.IsNumber() && timeout.Float() > 0)
		op.Time = int(math.Ceil(min(timeout.Float(), maxTime)))
	}
	body, value, bodyType := option(options, js.Lit("body")), js.Undefined, ""
	if encoder != nil {
		value = option(options, js.Lit("json"))
	}
	// As in Fetch, a GET has no body, so a proxy may pass on that of any request.
	if PassesBodies() && hasClass(body, &BodyClass) && js.As[opaque](body).owner == &Current.Message && takesNoBody(op.Name) && takesNoBody(Current.Method) {
		body = js.Undefined
	}
	hasBody := !body.IsNullish()
	requireOptions(!hasBody || value == js.Undefined)
	requireOptions(!hasBody && value == js.Undefined || !takesNoBody(op.Name))
	if value != js.Undefined {
		bodyType = jsonType
	} else if hasBody && !hasClass(body, &BodyClass) {
		bodyType = stringType
	}
	op.Extra = headerBlock(option(options, js.Lit("headers")), bodyType, &FetchInvalid)
	if value != js.Undefined {
		op.Body, op.sendsJSON = js.ToUTF8(encoder(value)), true
	} else {
		op.Body, op.Handle = bodyOf(body)
	}
}

func takesNoBody(method string) bool { return method == "GET" || method == "HEAD" }

func requireOptions(valid bool) {
	if !valid {
		throw(&FetchInvalid, optionsMessage)
	}
}

// standardMethod gives the upper-case name of a method that may be sent.
func standardMethod(method js.Value) string {
	requireOptions(method.IsString())
	wanted := ascii.Lower(method.AsString().Text)
	for rest := "GET HEAD POST PUT PATCH DELETE OPTIONS"; len(rest) != 0; {
		var name string
		if name, rest = percent.Cut(rest, ' '); ascii.SameName(name, wanted) {
			return name
		}
	}
	requireOptions(false)
	return ""
}
