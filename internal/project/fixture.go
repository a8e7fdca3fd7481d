package project

import (
	"encoding/json"
	"slices"
	"strings"

	"pulse/internal/script"
)

// The ways in which a fixture can fail.
const (
	FixtureNetworkError = "network-error"
	FixtureTimeout      = "timeout"
)

// Fixture is the answer to a fetch, whichever form it was written in.
type Fixture struct {
	Status int
	// Headers includes the content type that a JSON or text body implies, unless one was given.
	Headers Headers
	// Chunks is the body, in the pieces in which it arrives.
	Chunks  [][]byte
	Opaque  bool
	DelayMs int
	// Kind is FixtureNetworkError, FixtureTimeout, or "" for an answer.
	Kind string
}

// WrittenFixture is a fixture as users write it.
type WrittenFixture struct {
	Status  int             `json:"status" min:"200" max:"599" doc:"The status; 200 by default."`
	Headers Headers         `json:"headers" doc:"The headers."`
	Value   json.RawMessage `json:"value" doc:"A body, sent as JSON."`
	JSON    json.RawMessage `json:"json" doc:"Another name for value."`
	Text    *string         `json:"text" doc:"A body, sent as plain text."`
	Body    *Body           `json:"body" doc:"A body, sent as it is."`
	Chunks  []Body          `json:"chunks" doc:"A body that arrives in these pieces."`
	Opaque  bool            `json:"opaque" doc:"Marks a body that is meant to be passed through."`
	DelayMs int             `json:"delayMs" doc:"How long the answer takes."`
	Kind    string          `json:"kind" oneof:"network-error timeout" doc:"Fail in this way instead of answering."`
}

// DecodeScript reads a WrittenFixture.
func (f *Fixture) DecodeScript(v script.Value) {
	written := WrittenFixture{Status: 200}
	v.Decode(&written)
	*f = Fixture{Status: written.Status, Headers: written.Headers, Opaque: written.Opaque, DelayMs: written.DelayMs, Kind: written.Kind}

	bodies := slices.DeleteFunc([]string{"value", "json", "text", "body", "chunks"}, func(key string) bool { return v.Get(key).IsUndefined() })
	if len(bodies) > 1 {
		v.Errorf("has more than one body: %s", strings.Join(bodies, " and ")).Hint = "Keep one of them."
	}
	switch {
	case written.Value != nil:
		written.Body = &Body{Bytes: written.Value, IsJSON: true}
	case written.JSON != nil:
		written.Body = &Body{Bytes: written.JSON, IsJSON: true}
	case written.Text != nil:
		written.Body = &Body{Bytes: []byte(*written.Text)}
		f.Headers = f.Headers.WithDefault("content-type", "text/plain; charset=utf-8")
	}
	if written.Body != nil {
		f.Headers = written.Body.Describe(f.Headers)
		written.Chunks = []Body{*written.Body}
	}
	for _, chunk := range written.Chunks {
		f.Chunks = append(f.Chunks, chunk.Bytes)
	}
}

// WithDefault returns the headers with one more, unless they have that name already.
func (h Headers) WithDefault(name, value string) Headers {
	if slices.ContainsFunc(h, func(pair [2]string) bool { return strings.EqualFold(pair[0], name) }) {
		return h
	}
	return append(slices.Clip(h), [2]string{name, value})
}

// Describe returns the headers with the content type that the body implies, unless they give one.
func (b *Body) Describe(headers Headers) Headers {
	if b.IsJSON {
		return headers.WithDefault("content-type", "application/json; charset=utf-8")
	}
	return headers
}
