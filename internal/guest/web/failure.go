package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

// Kind is one of Pulse's coded errors.
type Kind struct {
	Name, Code string
	Status     int
}

// The coded errors.
var (
	SchemaDecode        = Kind{"SchemaDecodeError", "PULSE_SCHEMA_DECODE", 400}
	SchemaMalformed     = Kind{"SchemaDecodeError", "PULSE_SCHEMA_JSON_MALFORMED", 400}
	BodyDecode          = Kind{"BodyDecodeError", "PULSE_BODY_DECODE", 400}
	InvalidUTF8         = Kind{"BodyDecodeError", "PULSE_REQUEST_BODY_INVALID_UTF8", 400}
	FetchInvalid        = Kind{"FetchRequestError", "PULSE_FETCH_URL_INVALID", 400}
	BodyTooLarge        = Kind{"BodyTooLargeError", "PULSE_BODY_TOO_LARGE", 413}
	SchemaContentType   = Kind{"SchemaDecodeError", "PULSE_SCHEMA_CONTENT_TYPE", 415}
	SchemaEncode        = Kind{"SchemaEncodeError", "PULSE_SCHEMA_ENCODE", 500}
	ResponseEncode      = Kind{"ResponseEncodeError", "PULSE_RESPONSE_ENCODE", 500}
	SecretMissing       = Kind{"BindingError", "PULSE_SECRET_MISSING", 500}
	FetchNetwork        = Kind{"FetchNetworkError", "PULSE_FETCH_NETWORK", 502}
	StoreUnavailable    = Kind{"BindingError", "PULSE_STORE_UNAVAILABLE", 503}
	FetchTimeout        = Kind{"FetchTimeoutError", "PULSE_FETCH_TIMEOUT", 504}
	ContinuationExpired = Kind{"ContinuationExpiredError", "PULSE_CONTINUATION_EXPIRED", 504}
)

// Failure describes an error in UTF-8. Once it has ended a request, its texts are redacted.
type Failure struct {
	Kind
	Message, Position string

	// cause is the host's account, which the app and the client never see.
	cause string
	// thrown is the Error that stands for it in the app, and earlier the one that was thrown before.
	thrown  js.Value
	earlier *Failure
}

const (
	internalError = "Internal Server Error"
	limitCode     = "PULSE_LIMIT_EXCEEDED"

	errorStart  = `{"error":{"code":"`
	errorMiddle = `","message":"`
	errorEnd    = `"}}`

	// abortRoom is the memory for the answer to a request that has used up its own.
	abortRoom = 1 << 20
)

var (
	errorKeys  = [4]*js.String{js.Lit("stack"), js.Lit("message"), js.Lit("name"), js.Lit("code")}
	errorShape = js.Shape{Keys: errorKeys[:]}
)

func newFailure(kind *Kind, message string) *Failure {
	failure := mem.New[Failure]()
	failure.Kind = *kind
	failure.Message = message
	return failure
}

// Fail throws a coded error whose CESU-8 message may hold text from outside.
//
//pulse:noinline
func Fail(kind *Kind, message string) { throw(kind, redact(js.ToUTF8(message))) }

//pulse:noinline
func throw(kind *Kind, message string) { newFailure(kind, message).throw() }

//pulse:noinline
func (f *Failure) throw() {
	message := js.ASCII(f.Message)
	if mem.Linked(Fail) || mem.Linked(bindingOp) {
		message = js.FromUTF8(f.Message)
	}
	e := js.NewObject(&errorShape)
	e.Class, e.Hidden = &js.ErrorClass, 3
	slots := e.Slots
	slots[0], slots[1] = message.Value(), message.Value()
	slots[2] = js.ASCII(f.Name).Value()
	slots[3] = js.ASCII(f.Code).Value()
	f.thrown = e.Value()
	f.earlier = Current.failures
	Current.failures = f
	js.Throw(f.thrown)
}

// fail ends the request with the value that ran out of the error lane.
func (r *Request) fail(thrown js.Value) {
	for failure := r.failures; mem.Linked((*Failure).throw) && failure != nil; failure = failure.earlier {
		if failure.thrown == thrown {
			r.report(failure)
			return
		}
	}
	failure := mem.New[Failure]()
	r.keepFailure(failure)
	if mem.Linked(js.ThrowValue) || mem.Linked(NextError) {
		failure.describe(thrown)
	} else if mem.Linked(js.Throw) {
		const messageSlot = 1
		failure.Name, failure.Message = thrown.AsObject().Class.Name.Text, textOf(thrown.AsObject().Slots[messageSlot])
	} else {
		failure.Message = "no response"
	}
	r.finish(textResponse(500, internalError))
}

// describe takes what can be said of any value. A getter that throws leaves a part empty.
func (f *Failure) describe(thrown js.Value) {
	js.Depth = 0
	mem.Try(func() {
		message := thrown
		if thrown.IsObject() {
			f.Name = textOf(js.Get(thrown, js.Lit("name")))
			f.Code = textOf(js.Get(thrown, js.Lit("code")))
			message = js.Get(thrown, js.Lit("message"))
		}
		f.Message = textOf(message)
	})
}

func textOf(v js.Value) string {
	if mem.Linked(js.NumberToString) && v.IsNumber() {
		v = js.NumberToString(v.Float()).Value()
	}
	if v.IsString() {
		return redact(v.AsString().UTF8())
	}
	return ""
}

func (r *Request) keepFailure(failure *Failure) {
	r.Failure = failure
	if (mem.Linked(js.NoteSite) || !js.RunsOnce) && js.SiteFile != nil {
		out := mem.NewBuffer()
		out.Append(js.SiteFile.UTF8())
		out.AppendByte(':')
		number.AppendPadded(out, uint64(js.SiteLine), 1)
		failure.Position = out.String()
	}
}

// report ends the request with a coded error.
func (r *Request) report(failure *Failure) {
	if mem.Linked((*Request).keepSecret) {
		failure.Message, failure.cause = redact(failure.Message), redact(failure.cause)
	}
	out := mem.NewBuffer()
	out.Append(errorStart)
	out.Append(failure.Code)
	if mem.Linked(Fail) {
		out.Append(errorMiddle[:len(errorMiddle)-1])
		json.WriteString(out, clientMessage(failure))
		out.Append(errorEnd[1:])
	} else {
		out.Append(errorMiddle)
		out.Append(clientMessage(failure))
		out.Append(errorEnd)
	}
	r.keepFailure(failure)
	r.finish(jsonResponse(failure.Status, out.String()))
	if len(failure.cause) != 0 {
		failure.Message = join(failure.Message, ": ", failure.cause)
	}
}

// clientMessage tells nothing of the cause of a 5xx.
func clientMessage(failure *Failure) string {
	switch status := failure.Status; {
	case status < 500:
		return failure.Message
	case status == 502:
		return "Bad Gateway"
	case mem.Linked(bindingOp) && status == 503:
		return "Service Unavailable"
	case status == 504:
		return "Gateway Timeout"
	}
	return internalError
}

// limitFailure is static, and its answer constant, because every app can pass a limit.
var limitFailure = Failure{Kind: Kind{"Error", limitCode, 500}}

// Abort ends the current request after mem.Abort. It reports false if no limit was passed.
func (r *Request) Abort() bool {
	if mem.Aborted == 0 {
		return false
	}
	limitFailure.Message = "out of memory"
	if mem.Linked(js.Refuel) && mem.Aborted == mem.OutOfSteps {
		limitFailure.Message = "out of steps"
	} else if mem.Aborted == mem.TooDeep {
		limitFailure.Message = "out of call depth"
	}
	mem.Aborted, mem.Pending, r.Group, r.Failure = 0, 0, nil, &limitFailure
	r.arena.Allow(abortRoom)
	if !js.RunsOnce {
		js.NoteRunning()
		failure := mem.New[Failure]()
		*failure = limitFailure
		r.keepFailure(failure)
	}
	r.finish(jsonResponse(500, errorStart+limitCode+errorMiddle+internalError+errorEnd))
	return true
}

// Refuse replaces the response of a request that has ended with a coded error, which it gives.
func (r *Request) Refuse(kind *Kind, message string) *Message {
	r.report(newFailure(kind, message))
	return r.Response
}
