package project

import (
	"encoding/json"

	"pulse/internal/script"
)

// LocalData stands in for the outside world under `pulse dev` and in a test case.
type LocalData struct {
	Config  Variables `json:"config" doc:"What ctx.config reads."`
	Secrets Variables `json:"secrets" doc:"What ctx.secret reads."`
	// KV holds JSON text by store and key.
	KV map[string]map[string]json.RawMessage `json:"kv" doc:"The first contents of each KV store, as { store: { key: value } }."`
	// Fetches is keyed by "METHOD URL" or "URL", as written.
	Fetches map[string]Fixture `json:"fetches" doc:"Answers for ctx.fetch, keyed by METHOD URL or by URL."`
}

// Variables holds config values or secrets by name.
type Variables map[string]string

// DecodeScript reads an object of strings, numbers and booleans. A reference leaves its name unset.
func (variables *Variables) DecodeScript(v script.Value) {
	*variables = Variables{}
	if !v.IsObject() {
		v.Expected("an object of strings")
		return
	}
	for name, member := range v.Members() {
		if text, ok := member.Scalar(); ok {
			(*variables)[name] = text
		} else if _, ok := member.Reference(); !ok {
			member.Expected("a string")
		}
	}
}

// Headers holds name and value pairs in the order written.
type Headers [][2]string

// DecodeScript reads a record, whose values may be arrays, or an array of pairs.
func (h *Headers) DecodeScript(v script.Value) {
	if !v.IsObject() && !v.IsArray() {
		v.Expected("a record of headers or an array of [name, value] pairs")
		return
	}
	for name, member := range v.Members() {
		switch {
		case v.IsArray():
			if name, ok := member.Get("0").Text(); ok && member.IsArray() {
				h.add(name, member.Get("1"))
			} else {
				member.Expected("a [name, value] pair")
			}
		case member.IsArray():
			for _, repeat := range member.Members() {
				h.add(name, repeat)
			}
		default:
			h.add(name, member)
		}
	}
}

func (h *Headers) add(name string, v script.Value) {
	if text, ok := v.Scalar(); ok {
		*h = append(*h, [2]string{name, text})
	} else {
		v.Expected("a string")
	}
}

// Body is the content of a request or a fixture.
type Body struct {
	Bytes []byte
	// IsJSON is set when the body was written as a value to be serialised.
	IsJSON bool
}

// DecodeScript reads a string, a Uint8Array, or any other value as its JSON.
func (b *Body) DecodeScript(v script.Value) {
	if text, ok := v.Text(); ok {
		b.Bytes = []byte(text)
	} else if b.Bytes, ok = v.Bytes(); !ok {
		b.Bytes, b.IsJSON = v.JSON(), true
	}
}
