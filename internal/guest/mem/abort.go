package mem

// Reason says which limit a request passed.
type Reason int32

// The limits.
const (
	OutOfMemory Reason = iota + 1
	OutOfSteps
	TooDeep
)

// Aborted is the reason given to the last Abort. Whoever reports it clears it.
var Aborted Reason

// Abort ends the current request with a trap that no code can catch. The
// instance lives on.
//
//pulse:noinline
func Abort(reason Reason) {
	Aborted = reason
	if Linked(beforeAbort) {
		beforeAbort()
	}
	Trap()
}

// beforeAbort lets a provider whose instance dies with the trap answer first.
// The provider aliases the symbol to its function, and keeps that linked.
//
//pulse:extern hook.abort
//pulse:nounwind
func beforeAbort() {}
