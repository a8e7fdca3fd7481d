// Package fastly is the module's side of Fastly Compute. It serves the one request of an instance, and performs
// its operations with Fastly's host calls.
package fastly

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/web"
)

// Report is what a local host can learn of a request, and a client cannot.
type Report struct {
	Failure *web.Failure
	// Body is not 0 for a response that passes a body on.
	Body uint32
}

var (
	// downstream is the handle of the client's request.
	downstream uint32
	// observed is set under `pulse test` and `pulse dev`.
	observed bool
	report   Report
)

// Observe is what the built-in host calls before Start. The failure then goes to the report and not to the log,
// and no request goes to Fanout.
//
//pulse:export pulse_observe
func Observe(durationMs, bodyBytes int) *Report {
	observed, DurationMs, web.BodyBytes = true, durationMs, bodyBytes
	return &report
}

// Start runs the module code and serves the request.
//
//pulse:export _start
func Start() {
	if mem.Linked(js.Hash) {
		randomGet(mem.SliceAt[byte](mem.AddressOf(&out.first), 4))
	}
	r := web.Init(out.first)
	if r == nil {
		r = web.Open(0)
		serve(r)
	}
	respond(r)
}

func serve(r *web.Request) {
	downstreamGet(&out.first, &out.second)
	downstream = out.first
	if web.ReadsBody() || web.PassesBodies() {
		r.Handle = mem.AddressOf(hostBody(out.second))
	}
	r.Method = getText(getMethod, downstream, "")
	r.Target = getText(getURI, downstream, "")
	r.Scheme, r.Host = splitOrigin(r.Target)
	if web.ReadsHeaders() {
		r.Headers = headerBlock(getRequestNames, getRequestValues, downstream, false)
	}
	if mem.Linked(web.Submit) {
		requestDeadline = now() + int64(DurationMs)
	}
	r.Start()
	for mem.Linked(web.Submit) && r.Group != nil {
		if perform(r.Group) {
			r.Resume()
		} else {
			r.Expire()
		}
	}
}

func getMethod(request uint32, _ string, to uint32, room int, _ uint32) Status {
	return methodGet(request, to, room, &out.written)
}

func getURI(request uint32, _ string, to uint32, room int, _ uint32) Status {
	return uriGet(request, to, room, &out.written)
}

// splitOrigin takes an absolute URL whose path starts with a slash.
func splitOrigin(url string) (scheme, authority string) {
	scheme, rest := percent.Cut(url, ':')
	authority, _ = percent.Cut(rest[min(len(rest), len("//")):], '/')
	return scheme, authority
}

// AnswerAbort sends the 500 of a request that has passed a limit, since the instance ends with the trap.
func AnswerAbort() {
	if web.Current == nil {
		web.Open(0)
	}
	web.Current.Abort()
	respond(web.Current)
}

func respond(r *web.Request) {
	response := r.Response
	if mem.Linked(web.HandOff) && HandsOff && response.HandOff && !observed && len(getText(getRequestValues, downstream, "grip-sig")) == 0 {
		// Fanout makes the request again, with that header, and holds the connection.
		if redirectToGripProxy(downstream, FanoutBackend) == OK {
			return
		}
		response = r.Refuse(&web.FetchNetwork, "Fanout did not take the request")
	}
	report.Failure, report.Body = r.Failure, response.Handle
	if r.Failure != nil && response.Status >= 500 && !observed {
		logFailure(r)
	}
	responseNew(&out.first)
	handle := out.first
	if response.Status != 200 {
		statusSet(handle, response.Status)
	}
	sendHeaders(handle, response.Headers, false)
	text, source := response.Body, response.Handle
	if r.Method == "HEAD" {
		// Fastly would give the length of the body that is sent.
		if length := lengthOf(response); len(length) != 0 {
			responseHeaderAppend(handle, contentLength, length)
			framingModeSet(handle, ManualFraming)
			text, source = "", 0
		}
	}
	sendDownstream(handle, outgoingBody(text, source), 0)
}

// lengthOf gives the length of a response's body in decimal, if it is known.
func lengthOf(response *web.Message) string {
	if (web.Fetches() || mem.Linked(web.Asset)) && response.Handle != 0 {
		return mem.At[body](response.Handle).length
	}
	if response.Status == 204 || response.Status == 304 {
		return ""
	}
	return decimal(len(response.Body))
}

func decimal(n int) string {
	text := mem.NewBuffer()
	number.AppendInt(text, n)
	return text.String()
}
