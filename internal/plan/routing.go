package plan

// EntryKind is the role of an entry.
type EntryKind string

// The roles. Routes and middleware are on the normal lane.
const (
	Route        EntryKind = "route"
	Middleware   EntryKind = "middleware"
	ErrorHandler EntryKind = "error"
)

// AnyMethod is the Method of an entry that takes every method.
const AnyMethod = "ALL"

// Entry is one handler in the flat, ordered list that a request walks. Its index is its number.
type Entry struct {
	// StableID depends only on the kind, the method, the path and the entry's rank among its equals.
	StableID string    `json:"stableId"`
	Kind     EntryKind `json:"kind"`
	Method   string    `json:"method"`
	// Path is the whole pattern, mounts included, without a trailing slash: "/" or "/a/:b/*".
	// Middleware and error handlers cover that path and all under it, and their Path never ends in "*".
	Path     string   `json:"path"`
	Params   []string `json:"params"`
	Position Position `json:"position"`
	// EffectIDs lists the effects that the handler's code can reach.
	EffectIDs []string `json:"effectIds"`
	// Reads and Replies say what the handler's code is seen to take from the request and to answer.
	Reads   []Read  `json:"reads,omitempty"`
	Replies []Reply `json:"replies,omitempty"`
}

// Read is a use of the request under a constant name.
type Read struct {
	// Kind is "query", "queries", "header", "cookie", "json", "text" or "body".
	Kind string `json:"kind"`
	// Name is the parameter's name, or for "json" the schema's id, if any.
	Name string `json:"name,omitempty"`
}

// Reply is a place that makes a response.
type Reply struct {
	// Kind is "json", "text", "response", "redirect" or "opaque".
	Kind string `json:"kind"`
	// Status is 0 when it is not a constant.
	Status int    `json:"status,omitempty"`
	Schema string `json:"schema,omitempty"`
}
