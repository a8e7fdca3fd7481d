package bridge

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"

	"pulse/internal/abi"
	"pulse/internal/host"
)

type fetchCall struct {
	Method, URL string
	Headers     []string
	TimeoutMs   int64
}

// fetch performs one of the app's fetches. The bodies of the call and of its answer are those of the fetch.
func (r *request) fetch(w http.ResponseWriter, call *http.Request) {
	var message fetchCall
	sealed, err := base64.StdEncoding.DecodeString(call.Header.Get(envelope))
	if err != nil || json.Unmarshal(sealed, &message) != nil {
		http.Error(w, "the call is malformed", http.StatusBadRequest)
		return
	}
	start := time.Now()
	// The child keeps the request's own clock, so it must be the first to see that run out.
	outbound := &host.FetchRequest{Method: message.Method, URL: message.URL, Headers: fromLines(message.Headers), Deadline: r.deadline.Add(stuckAfter)}
	if timeout := start.Add(time.Duration(message.TimeoutMs) * time.Millisecond); message.TimeoutMs > 0 && timeout.Before(outbound.Deadline) {
		outbound.Deadline = timeout
	}
	if call.ContentLength != 0 {
		outbound.Stream, outbound.StreamLength = call.Body, call.ContentLength
		// An origin may answer before it has the whole upload, and leave the rest on this connection.
		w.Header().Set("connection", "close")
	}
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex()

	subject := message.Method + " " + message.URL
	response, err := r.env.Fetcher.Fetch(outbound)
	if err != nil {
		fault, outcome := abi.Network, "network error"
		if host.IsTimeout(err) {
			fault, outcome = abi.Timeout, "timeout"
		}
		r.record("fetch", subject, outcome, start)
		w.Header().Set(envelope, seal(map[string]any{"fault": fault, "detail": err.Error()}))
		return
	}
	defer func() { _ = response.Body.Close() }()
	r.record("fetch", subject, strconv.Itoa(response.Status), start)
	w.Header().Set(envelope, seal(map[string]any{"status": response.Status, "headers": toLines(response.Headers.EndToEnd()), "length": response.Length}))
	_ = control.Flush()

	_ = response.Body.SetReadDeadline(time.Time{})
	defer context.AfterFunc(call.Context(), func() { _ = response.Body.SetReadDeadline(time.Now()) })()
	if _, err := io.Copy(flushing{w, control}, response.Body); err != nil {
		panic(http.ErrAbortHandler) // This is how net/http cuts a body short.
	}
}

// flushing passes each piece on as it comes, as an event stream needs.
type flushing struct {
	writer  io.Writer
	control *http.ResponseController
}

func (f flushing) Write(p []byte) (int, error) {
	n, err := f.writer.Write(p)
	if err == nil {
		err = f.control.Flush()
	}
	return n, err
}
