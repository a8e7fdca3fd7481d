package host

import (
	"cmp"
	"io"

	"pulse/internal/diag"
)

// AddHeader adds a response header with a lower-case name. The host sets
// the framing itself, so host, content-length and the hop-by-hop headers are dropped.
func (x *Exchange) AddHeader(name, value string) {
	header := &x.ctx.Response.Header
	switch name {
	case "content-type":
		header.SetContentType(joinRepeat(header.ContentType(), value))
	case "content-encoding":
		header.SetContentEncoding(joinRepeat(header.ContentEncoding(), value))
	case "server":
		header.SetServer(joinRepeat(header.Server(), value))
	case "date":
		addDate(header, value)
	case "content-length", "host":
	default:
		if !IsHopByHop(name) {
			header.Add(name, value)
		}
	}
}

// joinRepeat serves the headers of which fasthttp keeps only one line.
func joinRepeat(earlier []byte, value string) string {
	if len(earlier) == 0 {
		return value
	}
	return string(earlier) + ", " + value
}

// SendBytes answers with a copy of body. In an answer to HEAD only its length is sent.
func (x *Exchange) SendBytes(status int, body []byte) {
	x.ctx.SetStatusCode(status)
	if statusHasNoBody(status) {
		body = nil
	}
	x.ctx.Response.SetBody(body)
	if len(body) == 0 {
		x.ctx.Response.Header.SetContentLength(0)
	}
}

// SendStream answers with an opaque body of the given length, or -1. Unless it is all in memory, the body
// is read after Serve returns, only as fast as the client takes it, and is closed at the end.
func (x *Exchange) SendStream(status int, body Body, length int64) {
	x.class = Opaque
	x.Defer(body)
	if statusHasNoBody(status) {
		x.SendBytes(status, nil)
		return
	}
	x.ctx.SetStatusCode(status)
	if x.sendIfWhole(body, length) {
		return
	}
	x.stream, x.watch = body, watchForHangUp(x.ctx.Conn(), body)
	if x.untilClose = length < 0 && !x.ctx.Request.Header.IsHTTP11(); x.untilClose {
		return
	}
	var stream io.Reader = (*responseStream)(x)
	if file, isFile := body.(*fileBody); isFile {
		stream = fileStream{(*responseStream)(x), file}
	} else if length < 0 {
		stream = chunkedStream{(*responseStream)(x)}
	}
	x.ctx.Response.SetBodyStream(stream, int(length))
	// A stream may be long in starting, as server-sent events are.
	x.ctx.Response.ImmediateHeaderFlush = length < 0 || length > smallStream
}

// sendIfWhole spares a body that is all in memory the timers and deadlines of a stream.
func (x *Exchange) sendIfWhole(body Body, length int64) bool {
	switch body := body.(type) {
	case bytesBody:
		if content := body.unread.Bytes(); length > 0 && int64(len(content)) == length {
			x.ctx.Response.SetBodyRaw(content)
			return true
		}
	case *responseBody:
		if content := body.arrived(); length > 0 && int64(len(content)) == length {
			x.ctx.Response.SetBody(content)
			return true
		}
	}
	return false
}

// SetBodyClass overrides the class that SendBytes (structured) or SendStream (opaque) implies.
func (x *Exchange) SetBodyClass(class BodyClass) { x.class = class }

// Relay answers with a fetched response, less its hop-by-hop headers.
func (x *Exchange) Relay(response *FetchResponse) {
	for _, header := range response.Headers.EndToEnd() {
		x.AddHeader(header.Name, header.Value)
	}
	x.SendStream(response.Status, response.Body, response.Length)
}

// Refuse answers for an app that could not, in the form of Pulse's own errors, and
// reports the failure. The client is told the code and nothing of the cause.
func (x *Exchange) Refuse(code diag.Code, cause error) {
	x.ctx.Response.Header.Reset()
	x.ctx.Response.Header.SetNoDefaultContentType(true)
	writeRefusal(x.ctx, code)
	x.Fail(Failure{Status: x.ctx.Response.StatusCode(), Name: cmp.Or(code.Entry().ErrorName, "Error"), Code: string(code), Message: x.Env.Redact(cause.Error())})
}

func statusHasNoBody(status int) bool { return status == 204 || status == 205 || status == 304 }
