// Package portable is the module's side of the pulse_host ABI, which docs/abi.md describes.
package portable

import (
	"pulse/internal/abi"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

// step is the latest step, followed by its failure.
var step [abi.StepWords + abi.FailureWords]uint32

// ABI gives the version and the features.
//
//pulse:export pulse_abi
func ABI() uint32 {
	bits := uint32(abi.Version)
	if web.ReadsHeaders() {
		bits |= abi.ReadsHeaders
	}
	if web.ReadsBody() {
		bits |= abi.ReadsBody
	}
	return bits
}

// Init runs the module code.
//
//pulse:export pulse_init
func Init(seed uint32) uint32 {
	if failed := web.Init(seed); failed != nil {
		return stepOf(failed)
	}
	return 0
}

// Open gives the address of a new request's head, which follows the web.Request.
//
//pulse:export pulse_open
func Open(size int) uint32 { return mem.AddressOf(web.Open(size)) + uint32(mem.SizeOf[web.Request]()) }

func enter(request uint32) *web.Request {
	r := mem.At[web.Request](request - uint32(mem.SizeOf[web.Request]()))
	r.Enter()
	return r
}

// Start runs a request, given the lengths of the parts of its head.
//
//pulse:export pulse_start
func Start(request, method, scheme, host, target, headers, body, bodyLimit uint32) uint32 {
	r, at := enter(request), request
	r.Method = mem.StringAt(at, int(method))
	at += method
	r.Scheme = mem.StringAt(at, int(scheme))
	at += scheme
	r.Host = mem.StringAt(at, int(host))
	at += host
	r.Target = mem.StringAt(at, int(target))
	at += target
	r.Headers, r.Handle = mem.StringAt(at, int(headers)), abi.RequestHandle
	if web.ReadsBody() && body != abi.None {
		r.Body, r.Loaded = mem.StringAt(at+headers, int(body)), true
	}
	if web.Reads() && bodyLimit != abi.None {
		r.BodyLimit = int(min(bodyLimit, mem.MaxLimit))
	}
	r.Start()
	return stepOf(r)
}

// Alloc gives the host room for a result.
//
//pulse:export pulse_alloc
func Alloc(request uint32, size int) uint32 {
	enter(request)
	return mem.Address(mem.Alloc(size))
}

// Resume goes on with a request whose operations have their outcomes.
//
//pulse:export pulse_resume
func Resume(request uint32) uint32 {
	if !mem.Linked(web.Submit) {
		return 0
	}
	r := enter(request)
	for op := r.Group; op != nil; op = op.Next {
		readResult(op)
	}
	r.Resume()
	return stepOf(r)
}

// Abort ends a request that has trapped or expired.
//
//pulse:export pulse_abort
func Abort(request, reason uint32) uint32 {
	r := enter(request)
	if mem.Linked(web.Submit) && reason == abi.AbortExpired {
		r.Expire()
	} else if !r.Abort() {
		return 0
	}
	return stepOf(r)
}

// Close frees a request, also one whose call was stopped at a tick.
//
//pulse:export pulse_close
func Close(request uint32) {
	mem.Pending = 0
	enter(request).Close()
}

// Log is the sink of ctx.log.
func Log(level int, line string) { hostLog(level, mem.StringAddress(line), len(line)) }

//pulse:import pulse_host pulse_log
func hostLog(level int, address uint32, length int) {}

// Tick lets the host's scheduler run.
func Tick() { hostTick() }

//pulse:import pulse_host pulse_tick
func hostTick() {}
