package js

import "pulse/internal/guest/mem"

const (
	// MaxDepth is how deep calls, and built-ins that recurse over data, may nest.
	MaxDepth = 1000
	// tickSteps is how many steps run between two calls of the host.
	tickSteps = 100_000
)

var (
	// Fuel is the steps until the next tick. Compiled code subtracts from it, and calls Refuel below zero.
	Fuel int32 = tickSteps
	// reserve is the steps that the running request has left besides Fuel.
	reserve int64 = 1 << 62
	// Depth is the number of calls under way. Unwinding skips Leave, so a `try` saves it and its `catch` restores it.
	Depth int32
)

// RunsOnce is set at link time for a program without loops, recursion or callbacks. It cannot join or index
// one string over and over, so it goes without the code that makes that quick.
var RunsOnce bool

// Resume starts a stretch of one request's work, or of module code, which may take so many more steps.
func Resume(steps int64) {
	reserve, Fuel, Depth = steps, 0, 0
	thrown, SiteFile, ranAccessor = Hole, nil, false
	fill()
}

// StepsLeft is what to pass to Resume when the running request goes on.
func StepsLeft() int64 { return reserve + int64(Fuel) }

// Charge counts n steps.
//
//pulse:inline
func Charge(n int) {
	if Fuel -= int32(n); Fuel < 0 {
		Refuel()
	}
}

// Refuel ends the request when it is out of steps, and otherwise lets the host run.
//
//pulse:noinline
func Refuel() {
	if StepsLeft() < 0 {
		mem.Abort(mem.OutOfSteps)
	}
	fill()
	tick()
}

func fill() {
	left := StepsLeft()
	Fuel = int32(min(left, tickSteps))
	reserve = left - int64(Fuel)
}

// tick lets a host that cannot preempt Wasm do its other work.
//
//pulse:extern js.hostTick
func tick() {}

// Enter counts one more level of depth.
//
//pulse:inline
func Enter() {
	if Depth++; Depth > MaxDepth {
		mem.Abort(mem.TooDeep)
	}
}

// Leave undoes Enter.
//
//pulse:inline
func Leave() { Depth-- }
