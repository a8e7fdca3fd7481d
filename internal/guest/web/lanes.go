package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/router"
)

// handlers has the function of each entry.
var handlers []js.Value

// What a handler returns for next() and next(error). They are objects so that any operator can take them.
var (
	goOn     = js.Object{Class: &NextClass}
	goFailed = js.Object{Class: &NextClass}
	// passedError is the argument of the latest next(error), which no suspension can follow.
	passedError js.Value
)

// ModuleCode is what runs as the app's module code in a native test.
//
//pulse:extern app.init
var ModuleCode func()

// Init runs the module code. If that throws, it gives a request that has ended with the failure.
func Init(seed uint32) *Request {
	js.HashSeed = uint64(seed)
	mem.BeginModule(MemoryBytes)
	js.Resume(Steps)
	handlers = mem.Make[js.Value](router.Count(Routes))
	if mem.Try(func() { ModuleCode() }) && mem.Linked(js.Throw) {
		r := Open(0)
		r.fail(js.Catch())
		return r
	}
	mem.Seal()
	return nil
}

// Register gives an entry its handler.
func Register(entry int, handler js.Value) {
	if mem.Linked(js.Throw) &&
		(!handler.IsFunction() || mem.Linked(js.DefineClass) && handler.AsFunction().Kind&js.ClassConstructor != 0) {
		js.ThrowTypeError("a handler must be a function")
	}
	handlers[entry] = handler
}

// RegisterError gives an entry of the error lane its handler.
//
//pulse:noinline
func RegisterError(entry int, handler js.Value) { Register(entry, handler) }

// Next is next().
//
//pulse:noinline
func Next() js.Value { return goOn.Value() }

// NextError is next(error).
//
//pulse:noinline
func NextError(cause js.Value) js.Value {
	if cause == js.Undefined {
		return Next()
	}
	if cause != js.Catch() {
		js.SiteFile = nil
	}
	passedError = cause
	return goFailed.Value()
}

// Start runs the current request, whose head is filled in, to its first group or its end.
func (r *Request) Start() {
	if !r.readTarget() {
		r.finish(textResponse(400, "Bad Request"))
		return
	}
	search := &r.search
	search.Table = Routes
	search.Method = r.Method
	search.Index = -1
	if r.Method == "HEAD" {
		if !search.Next(router.HeadRoutes) {
			search.Method = "GET"
		}
		search.Index = -1
	}
	r.run()
}

// run calls suspended functions, innermost first, and then entries, until the request waits or ends.
func (r *Request) run() {
	js.Resume(r.stepsLeft)
	// value is what the last call gave or threw.
	value, threw := js.Undefined, false
	for r.Response == nil {
		callee, first, second, third, argc := js.Undefined, Context.Value(), NextFunction.Value(), js.Undefined, 2
		js.Depth = 0
		switch {
		case mem.Linked(SaveFrame) && r.frames != nil:
			callee, argc = r.popFrame(value, threw), -1
		case mem.Linked(Defer) && !threw && isDeferred(value):
			callee = js.As[deferred](value).handler
		case !threw && r.search.Next(router.Normal):
			callee = handlers[r.search.Index]
		case !threw:
			r.finish(textResponse(404, "Not Found"))
			return
		case mem.Linked(RegisterError) && r.search.Next(router.Errors):
			callee, first, second, third, argc = handlers[r.search.Index], value, first, second, 3
		default:
			r.fail(value)
			return
		}
		// Register has checked the handler, if anything can throw. A suspension unwinds as a throw does.
		value = js.Undefined
		threw = (mem.Linked(js.Throw) || callee.IsFunction()) &&
			mem.Try(func() { value = callee.AsFunction().Invoke(js.Undefined, first, second, third, argc) })
		if mem.Linked(SaveFrame) && r.Group != nil {
			r.stepsLeft = js.StepsLeft()
			return
		}
		if threw {
			value = js.Catch()
		} else if (!mem.Linked(SaveFrame) || r.frames == nil) && !(mem.Linked(Defer) && isDeferred(value)) {
			value, threw = r.accept(value)
		}
	}
}

// accept acts on what a handler returned. It gives the error, if that leads to the error lane.
//
//pulse:inline
func (r *Request) accept(result js.Value) (cause js.Value, failed bool) {
	if hasClass(result, &ResponseClass) {
		r.finish(js.As[Message](result))
		return js.Undefined, false
	}
	if mem.Linked(Next) && result == goOn.Value() {
		return js.Undefined, false
	}
	if mem.Linked(NextError) && result == goFailed.Value() {
		return passedError, true
	}
	if !mem.Linked(js.Throw) && !mem.Linked(RegisterError) {
		return js.Undefined, true
	}
	mem.Try(func() {
		if mem.Linked(&FetchedClass) && hasClass(result, &FetchedClass) {
			r.finish(js.As[Message](result).passOn())
		} else {
			js.ThrowTypeError("the handler returned no response")
		}
	})
	return js.Catch(), true
}
