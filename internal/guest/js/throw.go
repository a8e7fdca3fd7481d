package js

import "pulse/internal/guest/mem"

// thrown is the value of the latest throw.
var thrown Value

// The place in the project's source of the latest throw. SiteFile is nil when that is not known.
var (
	SiteFile *String
	SiteLine int
)

// Running is the function or loop that was entered last: the address of its file's name, and above that its line.
// A limit ends a request without unwinding, so this is all that is known of the place. It is not kept with RunsOnce.
var Running uint64

// NoteRunning makes Running the site.
func NoteRunning() { SiteFile, SiteLine = mem.At[String](uint32(Running)), int(Running>>32) }

// Throw throws v: it unwinds to the nearest mem.Try or compiled `try`. Throwing the value that was just caught
// keeps its site.
//
//pulse:noinline
func Throw(v Value) {
	if v != thrown {
		thrown, SiteFile = v, nil
	}
	mem.Unwind(mem.Throwing)
}

// ThrowValue is Throw for anything but an error as NewError made it. Without it, a failure is simple to describe.
//
//pulse:noinline
func ThrowValue(v Value) { Throw(v) }

// Catch is the value whose unwinding was just stopped. The catcher also restores Depth.
//
//pulse:inline
func Catch() Value { return thrown }

// NoteSite is called by each compiled function that a throw leaves. The first call counts.
func NoteSite(file *String, line int) {
	if SiteFile == nil {
		SiteFile, SiteLine = file, line
	}
}

// ThrowError throws a new error of a built-in class.
//
//pulse:noinline
func ThrowError(class *Class, message *String) { Throw(NewError(class, message).Value()) }

// ThrowTypeError throws a TypeError with an ASCII message.
//
//pulse:noinline
func ThrowTypeError(message string) { ThrowError(&TypeErrorClass, ASCII(message)) }

// ThrowRangeError throws a RangeError with an ASCII message.
//
//pulse:noinline
func ThrowRangeError(message string) { ThrowError(&RangeErrorClass, ASCII(message)) }

// ThrowSyntaxError throws a SyntaxError with an ASCII message.
//
//pulse:noinline
func ThrowSyntaxError(message string) { ThrowError(&SyntaxErrorClass, ASCII(message)) }
