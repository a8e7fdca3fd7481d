package plan

// EffectType declares one kind of host operation.
type EffectType struct {
	Kind      string `json:"kind"`
	Operation string `json:"operation"`
	// Capability is what a provider must offer. It lowers the effect as `<provider>.<Kind>.<Operation>`.
	Capability string `json:"capability"`
	// Prefix starts the ids of its effects.
	Prefix string `json:"-"`
}

// The effects of the core API. A package declares its own.
var (
	Fetch            = EffectType{"fetch", "dispatch", "fetch", "fetch"}
	ConfigGet        = EffectType{"config", "get", "config.get", "config"}
	SecretGet        = EffectType{"secret", "get", "secret.get", "secret"}
	KVGet            = EffectType{"kv", "get", "kv.get", "kv-get"}
	KVPut            = EffectType{"kv", "put", "kv.put", "kv-put"}
	KVDelete         = EffectType{"kv", "delete", "kv.delete", "kv-delete"}
	KVList           = EffectType{"kv", "list", "kv.list", "kv-list"}
	KVGetVersioned   = EffectType{"kv", "getVersioned", "kv.getVersioned", "kv-get-versioned"}
	KVInsertIfAbsent = EffectType{"kv", "insertIfAbsent", "kv.insertIfAbsent", "kv-insert-if-absent"}
	KVCompareAndSwap = EffectType{"kv", "compareAndSwap", "kv.compareAndSwap", "kv-compare-and-swap"}
	TimeNow          = EffectType{"time", "now", "time.now", "time"}
	RandomUUID       = EffectType{"random", "uuid", "random.uuid", "random"}
)

// Effect is a place in the source that asks the host for something. Its index is its number.
type Effect struct {
	ID string `json:"id"`
	EffectType
	// Resource is a fetch's URL, or the name of a config value, secret or store. A place that can use several
	// stores has one Effect for each.
	Resource Resource `json:"resource,omitzero"`
	// Optional marks a secret that may be unset.
	Optional bool `json:"optional,omitempty"`
	// Secret names a secret that a package's effect reads.
	Secret   string `json:"secret,omitempty"`
	Grouped  bool   `json:"grouped"`
	GroupKey string `json:"groupKey,omitempty"`
	// Package names the package that lowered the effect, if any, and Contract its family of operations.
	Package             string   `json:"package,omitempty"`
	Contract            string   `json:"contract,omitempty"`
	RouterEntryStableID string   `json:"routerEntryStableId"`
	Position            Position `json:"position"`
}

// The kinds of Resource.
const (
	Literal = "literal"
	Dynamic = "dynamic"
)

// Resource is what an effect acts on, as far as the source fixes it.
type Resource struct {
	Kind  string `json:"kind"`
	Value string `json:"value,omitempty"`
	// Origin is set for a URL whose constant start fixes it.
	Origin string `json:"origin,omitempty"`
}

// The kinds of Continuation, besides an effect's own Kind.
const (
	SingleFetch       = "single-fetch"
	FetchGroup        = "fetch-group"
	ParallelGroup     = "parallel-group"
	OpaqueFetchReturn = "opaque-fetch-return"
)

// Continuation is where execution goes on once its effects have settled.
type Continuation struct {
	ID                  string   `json:"id"`
	Kind                string   `json:"kind"`
	EffectIDs           []string `json:"effectIds"`
	RouterEntryStableID string   `json:"routerEntryStableId"`
	Position            Position `json:"position"`
}

// Grouped reports whether the continuation waits for a group.
func (c Continuation) Grouped() bool { return c.Kind == FetchGroup || c.Kind == ParallelGroup }
