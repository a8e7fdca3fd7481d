// Package abi holds the constants of pulse_host, the interface between a portable module and its host.
// docs/abi.md describes it. The package has constants only, so that the guest can import it too.
package abi

// Version is the low byte of what ExportABI returns.
const Version = 1

// Margin is how many bytes at the end of its memory a module leaves alone, so that a host may check bounds ahead.
const Margin = 128

// Features, in the bits of ExportABI's result above the version.
const (
	VersionMask = 0xFF
	// ReadsHeaders is clear when the host may leave the request's header block empty.
	ReadsHeaders = 1 << 8
	// ReadsBody is clear when the module never reads a request body as text or JSON.
	ReadsBody = 1 << 9
)

// The functions that the module exports.
const (
	ExportABI    = "pulse_abi"
	ExportInit   = "pulse_init"
	ExportOpen   = "pulse_open"
	ExportAlloc  = "pulse_alloc"
	ExportStart  = "pulse_start"
	ExportResume = "pulse_resume"
	ExportAbort  = "pulse_abort"
	ExportClose  = "pulse_close"
)

// The module's imports, each present only if the app reaches it.
const (
	ImportModule = "pulse_host"
	ImportLog    = "pulse_log"
	ImportTick   = "pulse_tick"
	ImportSHA256 = "pulse_sha256"
)

// Levels of ImportLog.
const (
	LevelError = 1
	LevelWarn  = 2
	LevelInfo  = 3
	LevelDebug = 4
)

// None is an argument of ExportStart that says that no body follows the head, or keeps the compiled body limit.
const None = 0xFFFFFFFF

// Reasons for ExportAbort.
const (
	AbortTrapped = 0
	AbortExpired = 1
)

// Body handles. The host numbers all other bodies from FirstHandle up.
const (
	NoHandle      = 0
	RequestHandle = 1
	FirstHandle   = 2
)

// Kinds of step.
const (
	StepResponse   = 1
	StepOperations = 2
)

// Word offsets in a step. A text takes two words: address, then length.
const (
	StepKind = 0

	StepFirstOp = 1

	StepStatus  = 1
	StepHeaders = 2
	StepBody    = 4
	StepHandle  = 6
	StepFailure = 7

	StepWords = 8
)

// Word offsets of the texts in a failure.
const (
	FailureName     = 0
	FailureCode     = 2
	FailureMessage  = 4
	FailurePosition = 6

	FailureWords = 8
)

// Word offsets in an operation. The module writes those below OpOutcome; the host writes the rest, which start as zero.
const (
	OpNext   = 0
	OpKind   = 1
	OpEffect = 2
	OpName   = 3 // text: method, binding name or store
	OpKey    = 5 // text: URL, key or prefix
	OpExtra  = 7 // text: header block, generation or cursor
	OpBody   = 9 // text: fetch body or KV value
	OpHandle = 11
	OpLimit  = 12 // most bytes, or most keys
	OpTime   = 13 // timeout in milliseconds, or time to live in seconds; 0 for none
	OpFrom   = 14 // float64
	OpTo     = 16 // float64

	OpOutcome      = 18
	OpStatus       = 19
	OpResultMeta   = 20 // text: header block, generation, cursor, entity tag, or the cause of a failure
	OpResultBody   = 22 // text
	OpResultNumber = 24 // float64
	OpResultHandle = 26

	OpWords = 28
)

// Kinds of operation.
const (
	FetchHead      = 1
	FetchBody      = 2
	FetchPass      = 3
	ReadBody       = 4
	Config         = 5
	Secret         = 6
	KVGet          = 7
	KVGetVersioned = 8
	KVPut          = 9
	KVInsert       = 10
	KVSwap         = 11
	KVDelete       = 12
	KVList         = 13
	Time           = 14
	Random         = 15
	Asset          = 16
)

// Outcomes of an operation. Those from Network up are failures.
const (
	Done        = 1
	Missing     = 2
	Conflict    = 3
	Unknown     = 4
	Network     = 5
	Timeout     = 6
	TooLarge    = 7
	Undecodable = 8
	Unavailable = 9
)

// RandomBytes is how many bytes a Random operation gives.
const RandomBytes = 16

// The headers that a host sets itself, and so drops from what an app sends. Spaces set the names apart.
const (
	FramingHeaders  = "host content-length "
	HopByHopHeaders = "connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer transfer-encoding upgrade"
	HostsOwnHeaders = FramingHeaders + HopByHopHeaders
)
