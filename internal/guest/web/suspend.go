package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Frame is a suspended call. The function's own state follows it in memory.
type Frame struct {
	next     *Frame
	function *js.Function
}

var (
	// Resuming is the frame of the function that is called with an argc of -1.
	Resuming *Frame
	// Resumed is what that function's await gives, unless mem.Pending is Throwing.
	Resumed js.Value
	// nextFrame is where the frame of the next function that unwinds belongs.
	nextFrame **Frame
)

// Submit adds an operation to the group that Wait waits for, unless it has its outcome already.
func Submit(op *Op) {
	if op.Outcome != 0 || mem.Linked(readMessage) && op.source != nil && op.source.reader != op {
		return
	}
	r := Current
	if r.Group == nil {
		r.groupEnd = &r.Group
	}
	*r.groupEnd = op
	r.groupEnd = &op.Next
}

// Wait suspends the request until the submitted operations have settled.
func Wait() {
	if r := Current; r.Group != nil {
		nextFrame = &r.frames
		mem.Unwind(mem.Suspending)
	}
}

// SaveFrame gives a suspending function room for its state, in 8-byte words.
//
//pulse:noinline
func SaveFrame(function *js.Function, words int) *Frame {
	frame := (*Frame)(mem.Alloc(mem.SizeOf[Frame]() + 8*words))
	frame.next, frame.function = *nextFrame, function
	*nextFrame = frame
	nextFrame = &frame.next
	Current.frameCount++
	return frame
}

// Resume goes on with the current request, once each operation of its group has an outcome.
func (r *Request) Resume() {
	r.Group = nil
	r.run()
}

// Expire fails the group of the current request, whose time has run out, and ends the request.
func (r *Request) Expire() {
	for op := r.Group; op != nil; op = op.Next {
		op.Outcome = outcomeExpired
	}
	r.Resume()
	if r.Group != nil {
		r.Group = nil
		r.report(newFailure(&ContinuationExpired, expiredMessage))
	}
}

// popFrame gives the innermost suspended function, ready to take what its await gave or threw.
//
//pulse:inline
func (r *Request) popFrame(value js.Value, threw bool) js.Value {
	frame := r.frames
	r.frames = frame.next
	r.frameCount--
	Resuming, Resumed, js.Depth = frame, value, r.frameCount
	if threw {
		mem.Pending = mem.Throwing
	}
	return frame.function.Value()
}
