package host

import (
	"errors"
	"io"
	"os"
	"strings"
	"time"
)

// Fetcher sends requests to origins. Redirects are not followed and any status is a response.
type Fetcher interface {
	// Fetch returns once the response's head has arrived. The caller closes its Body.
	// A failure for which IsTimeout is false is a network failure.
	Fetch(*FetchRequest) (*FetchResponse, error)
}

// AheadSender is a Fetcher that lets one goroutine have several requests under way.
type AheadSender interface {
	// SendAhead sends the request if that takes no waiting, and reports whether it did.
	// If so, Fetch must follow with the same request, and only reads the response.
	SendAhead(*FetchRequest) bool
}

// FetchRequest is an outbound request.
type FetchRequest struct {
	Method string
	// URL is absolute and already percent-encoded; it is sent as it stands.
	URL string
	// Headers have lower-case names. The fetcher sets content-length and the
	// hop-by-hop headers itself, and host unless it is among these.
	Headers Headers
	Body    []byte
	// Stream replaces Body when it is not nil. StreamLength is its size, or -1.
	// It may still be read after Fetch returns, until it ends or fails: an origin may answer before it has read all.
	Stream       io.Reader
	StreamLength int64
	// Deadline is when to stop waiting for the response's head. Zero waits for ever.
	Deadline time.Time

	sentOn *originConn
}

// FetchResponse is an origin's answer.
type FetchResponse struct {
	Status int
	// Headers are as the origin sent them, hop-by-hop ones included.
	Headers Headers
	// Length is the declared size of the body, or -1. In an answer to HEAD no body follows it.
	Length int64
	Body   Body
}

// IsTimeout reports whether a fetch or a read failed because its deadline passed.
func IsTimeout(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.Is(err, os.ErrDeadlineExceeded) || errors.As(err, &timeout) && timeout.Timeout()
}

// IsGzip reports whether the body is gzip-encoded.
func (r *FetchResponse) IsGzip() bool {
	encoding := r.Headers.Get("content-encoding")
	return strings.EqualFold(encoding, "gzip") || strings.EqualFold(encoding, "x-gzip")
}

// AppendBody appends the whole body to dst, decoding gzip. It gives ErrBodyTooLarge
// as soon as more than limit bytes would be appended.
func (r *FetchResponse) AppendBody(dst []byte, limit int) ([]byte, error) {
	if !r.IsGzip() {
		return appendAll(dst, r.Body, r.Length, limit)
	}
	// The encoded side is bounded too, since empty blocks decode to nothing.
	encoded, err := appendAll(nil, r.Body, r.Length, limit+limit/8+1024)
	if err != nil || len(encoded) == 0 {
		return dst, err
	}
	return appendGunzipped(dst, encoded, limit)
}
