package engine

import (
	"bytes"
	"errors"
	"sync"
	"time"

	"pulse/internal/abi"
	"pulse/internal/diag"
	"pulse/internal/host"
)

// request drives one request through the module. Requests are reused, with their buffers.
type request struct {
	app      *App
	exchange *host.Exchange
	in       *instance
	address  uint32
	locked   bool
	// alone is set once the other requests of the instance have moved to a copy.
	alone bool
	// expired is set once the module has been told that the time is up.
	expired bool

	head []byte
	// smallBody is the request's body within head, or nil if it is still to be read.
	smallBody []byte
	// bodies holds what the handles from abi.FirstHandle up name.
	bodies     []*host.FetchResponse
	operations []*operation
	group      []*operation
	running    sync.WaitGroup
}

var requests = sync.Pool{New: func() any { return new(request) }}

// Serve implements host.App.
func (a *App) Serve(exchange *host.Exchange) {
	in, err := a.pool.acquire()
	if err != nil {
		refuse(exchange, err)
		return
	}
	r := requests.Get().(*request)
	r.app, r.exchange, r.in = a, exchange, in
	sound := false
	defer func() { r.finish(sound) }()
	if err := r.run(); err != nil {
		refuse(exchange, err)
	}
	sound = true
}

func refuse(exchange *host.Exchange, err error) {
	switch {
	case errors.Is(err, errOverloaded):
		exchange.Refuse(diag.Overloaded, errOverloaded)
	case errors.Is(err, errOverdue):
		exchange.Refuse(diag.ContinuationExpired, errOverdue)
	default:
		exchange.Refuse(diag.Internal, err)
	}
}

func (r *request) run() error {
	step, err := r.start()
	for {
		if err != nil {
			if step, err = r.afterTrap(err); err != nil {
				return err
			}
		}
		if r.in.word(step, abi.StepKind) == abi.StepResponse {
			r.respond(step)
			return nil
		}
		r.readGroup(r.in.word(step, abi.StepFirstOp))
		r.unlock()
		r.performGroup()
		r.lock()
		step, err = r.resume()
	}
}

func (r *request) start() (uint32, error) {
	x := r.exchange
	method, authority, target := x.Method(), x.Host(), x.Target()
	head := append(append(append(append(r.head[:0], method...), x.Scheme...), authority...), target...)
	lineEnd := len(head)
	if r.app.features&abi.ReadsHeaders != 0 {
		head = x.AppendHeaderBlock(head)
	}
	headersEnd, bodyLength := len(head), uint32(abi.None)
	if r.app.features&abi.ReadsBody != 0 {
		var whole bool
		if head, whole = x.AppendSmallBody(head); whole {
			r.smallBody, bodyLength = head[headersEnd:], uint32(len(head)-headersEnd)
		}
	}
	r.head = head

	r.lock()
	in := r.in
	address, err := in.call(in.open, uint32(len(head)))
	if err != nil {
		return 0, err
	}
	r.address = address
	copy(in.bytes(address, uint32(len(head))), head)
	return in.call(in.start, address, uint32(len(method)), uint32(len(x.Scheme)), uint32(len(authority)), uint32(len(target)),
		uint32(headersEnd-lineEnd), bodyLength, uint32(min(x.Env.Limits.BodyBytes, 1<<31-1)))
}

// afterTrap gives the module's 500 if the trap was a limit. After any other, the instance is not trusted.
func (r *request) afterTrap(trap error) (uint32, error) {
	in := r.in
	if errors.Is(trap, errOverloaded) {
		return 0, trap
	}
	if in.memory.starved {
		in.memory.starved, trap = false, errOverloaded
	} else if r.address != 0 && !errors.Is(trap, errOverdue) {
		if step, err := in.call(in.abort, r.address, abi.AbortTrapped); err == nil && step != 0 {
			return step, nil
		}
	}
	in.retired.Store(true)
	r.address = 0
	return 0, trap
}

func (r *request) resume() (uint32, error) {
	in := r.in
	defer r.clearGroup()
	if r.expired {
		return 0, errOverdue
	}
	if r.expired = time.Until(r.exchange.Deadline()) <= 0; r.expired {
		return in.call(in.abort, r.address, abi.AbortExpired)
	}
	for _, op := range r.group {
		if err := r.writeResult(op); err != nil {
			return 0, err
		}
	}
	return in.call(in.resume, r.address)
}

func (r *request) respond(step uint32) {
	x, in := r.exchange, r.in
	status := int(in.word(step, abi.StepStatus))
	for name, value := range host.HeaderBlock(in.textView(step, abi.StepHeaders)) {
		x.AddHeader(name, value)
	}
	if handle := in.word(step, abi.StepHandle); handle != abi.NoHandle {
		source := r.takeBody(handle)
		x.SendStream(status, source.Body, source.Length)
	} else {
		x.SendBytes(status, in.text(step, abi.StepBody))
	}
	if record := in.word(step, abi.StepFailure); record != 0 {
		failure := in.failure(record)
		failure.Status = status
		x.Fail(failure)
	}
}

// takeBody gives the body that a handle names. The caller closes it.
func (r *request) takeBody(handle uint32) *host.FetchResponse {
	if handle != abi.RequestHandle {
		source := r.bodies[handle-abi.FirstHandle]
		r.bodies[handle-abi.FirstHandle] = nil
		return source
	}
	if r.smallBody != nil {
		// A stream may outlive this request's buffers.
		return &host.FetchResponse{Length: int64(len(r.smallBody)), Body: host.ReadyBody(bytes.NewReader(bytes.Clone(r.smallBody)))}
	}
	return &host.FetchResponse{Length: r.exchange.BodyLength(), Body: r.exchange.Body()}
}

// finish frees all that the request holds. It is not sound after a panic in the host.
func (r *request) finish(sound bool) {
	in := r.in
	if sound && r.address != 0 {
		_, err := in.call(in.close, r.address)
		sound = err == nil
	}
	if !sound {
		in.retired.Store(true)
	}
	if r.locked {
		r.unlock()
	}
	if r.alone {
		// A request that is still suspended may be long in leaving, and needs none of the memory.
		in.free()
	}
	r.app.pool.release(in)
	r.running.Wait()
	r.clearGroup()
	for _, source := range r.bodies {
		if source != nil {
			_ = source.Body.Close()
		}
	}
	clear(r.bodies)
	r.app, r.exchange, r.in, r.address, r.alone, r.expired, r.smallBody, r.bodies = nil, nil, nil, 0, false, false, nil, r.bodies[:0]
	requests.Put(r)
}
