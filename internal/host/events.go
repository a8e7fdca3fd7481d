package host

import (
	"strings"
	"time"

	"pulse/internal/project"
)

// Events receives what a running app reports. Any member may be nil, and each is
// called from many goroutines at once.
type Events struct {
	// Log gets each ctx.log call. The app has redacted the message and made it one line.
	Log func(level project.Level, message string)
	// Failure gets each failure that ran out of the error lane, 4xx included.
	Failure func(Failure)
	// Request gets each finished request. Effects are timed only when it is set.
	Request func(Trace)
}

// Failure is an error that no handler caught. Its texts hold no secrets.
type Failure struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	Status int    `json:"status"`
	// Name is empty when the thrown value is not an Error, and Code unless it is one of Pulse's.
	Name    string `json:"name,omitempty"`
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
	// Position is "file:line:column", or empty where it is not known.
	Position string `json:"position,omitempty"`
}

// Describe gives the failure on one line: its name, code, message and position, as far as it has them.
func (f Failure) Describe() string {
	text := strings.TrimPrefix(strings.TrimSpace(f.Name+" "+f.Code)+": "+f.Message, ": ")
	if f.Position != "" {
		text += " (at " + f.Position + ")"
	}
	return text
}

// BodyClass says whether the app made a response's body or passed one through.
type BodyClass string

// The body classes.
const (
	Structured BodyClass = "structured"
	Opaque     BodyClass = "opaque"
)

// Trace is the record of one request.
type Trace struct {
	Method    string
	Target    string
	Status    int
	BodyClass BodyClass
	// Duration runs until the last byte of the response is handed to the connection.
	Duration time.Duration
	Effects  []Effect
}

// Effect is one host operation in a Trace.
type Effect struct {
	// Kind is such as "fetch" or "kv-get".
	Kind string
	// Subject is what it acted on, such as "GET https://example.test/a" or "notes/key".
	Subject string
	// Outcome is a status or a few words, such as "200", "not found" or "timeout".
	Outcome string
	// Start counts from the start of the request.
	Start    time.Duration
	Duration time.Duration
}
