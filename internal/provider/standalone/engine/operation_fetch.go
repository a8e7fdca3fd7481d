package engine

import (
	"errors"
	"time"

	"pulse/internal/abi"
	"pulse/internal/host"
)

func (op *operation) isFetch() bool {
	return op.kind == abi.FetchHead || op.kind == abi.FetchBody || op.kind == abi.FetchPass
}

// deadline is the end of the operation's own timeout, or of its request if that comes first.
func (op *operation) deadline(ofRequest time.Time) time.Time {
	if op.time != 0 {
		if own := time.Now().Add(time.Duration(op.time) * time.Millisecond); own.Before(ofRequest) {
			return own
		}
	}
	return ofRequest
}

func (op *operation) prepareFetch(requestDeadline time.Time) {
	op.fetch = host.FetchRequest{Method: op.name, URL: op.key, Body: op.body, Deadline: op.deadline(requestDeadline)}
	for name, value := range host.HeaderBlock(op.extra) {
		if name != "host" {
			op.fetch.Headers = append(op.fetch.Headers, host.Header{Name: name, Value: value})
		}
	}
	if op.source != nil {
		// The deadline that a fetched body had was for its head.
		_ = op.source.Body.SetReadDeadline(time.Time{})
		op.fetch.Stream, op.fetch.StreamLength = op.source.Body, op.source.Length
	}
}

// sendAhead leaves out any fetch for which it matters when the answer is read.
func (r *request) sendAhead(op *operation) bool {
	sender, able := r.exchange.Env.Fetcher.(host.AheadSender)
	return able && op.isFetch() && op.time == 0 && !r.exchange.Tracing() && sender.SendAhead(&op.fetch)
}

func (r *request) fetch(op *operation) {
	response, err := r.exchange.Env.Fetcher.Fetch(&op.fetch)
	if err != nil {
		op.failTransfer(err)
		return
	}
	// The length in an answer to HEAD is of a body that is not there.
	if op.name == "HEAD" && string(r.exchange.Method()) != "HEAD" {
		response.Length = 0
	}
	op.status = response.Status
	if op.kind != abi.FetchBody {
		op.meta, op.opened = response.Headers.EndToEnd().AppendBlock(op.meta), response
		return
	}
	for i, header := range response.Headers {
		if header.Name == "content-type" {
			op.meta = response.Headers[i : i+1].AppendBlock(op.meta)
		}
	}
	r.readWhole(op, response)
}

func (r *request) readBody(op *operation) {
	_ = op.source.Body.SetReadDeadline(op.deadline(r.exchange.Deadline()))
	r.readWhole(op, op.source)
}

func (r *request) readWhole(op *operation, source *host.FetchResponse) {
	op.metered = meteredBody{Body: source.Body, budget: &r.app.budget}
	source.Body = &op.metered
	var err error
	if op.result, err = source.AppendBody(op.result, op.limit); err == nil && !op.metered.cover(len(op.result)) {
		err = errOverloaded
	}
	_ = source.Body.Close()
	if err != nil {
		op.failTransfer(err)
	}
}

func (op *operation) failTransfer(err error) {
	switch {
	case errors.Is(err, host.ErrBodyTooLarge):
		op.fail(abi.TooLarge, err)
	case errors.Is(err, host.ErrBodyEncoding):
		op.fail(abi.Undecodable, err)
	case host.IsTimeout(err):
		op.fail(abi.Timeout, err)
	default:
		op.fail(abi.Network, err)
	}
}
