package engine

import (
	"time"

	"github.com/tetratelabs/wazero/api"
)

// patience is how long a call may compute before the requests that wait for its instance move to a copy.
const patience = 5 * time.Millisecond

// splitIfBlocking is called at each tick of the request's call. A limit could trap there, so the
// instance is sound for every other request, and they can go on in a copy of it.
func (r *request) splitIfBlocking() {
	in := r.in
	if in.waiting.Load() == 0 || in.successor != nil || time.Since(in.computingSince) < patience {
		return
	}
	successor, err := r.app.copyWithout(in, r.address)
	if err != nil {
		// Memory is short, so they wait.
		in.computingSince = time.Now()
		return
	}
	if in.retired.Swap(true) {
		successor.retired.Store(true)
	}
	r.app.pool.adopt(successor)
	in.successor, r.alone = successor, true
	in.mu.Unlock()
}

// copyWithout makes an instance in the state of another, less one request.
func (a *App) copyWithout(original *instance, request uint32) (*instance, error) {
	const pageSize = 64 << 10
	in, err := a.newInstance()
	if err != nil {
		return nil, err
	}
	err = errOverloaded
	if _, grown := in.module.Memory().Grow(uint32((len(original.memory.bytes) - len(in.memory.bytes)) / pageSize)); grown {
		copy(in.memory.bytes, original.memory.bytes)
		for _, name := range a.globals {
			in.module.ExportedGlobal(name).(api.MutableGlobal).Set(original.module.ExportedGlobal(name).Get())
		}
		_, err = in.call(in.close, request)
	}
	if err != nil {
		in.free()
		return nil, err
	}
	return in, nil
}

// lock takes the request's instance, following it to where it has moved.
func (r *request) lock() {
	for !r.alone {
		in := r.in
		if !in.mu.TryLock() {
			in.waiting.Add(1)
			in.mu.Lock()
			in.waiting.Add(-1)
		}
		if in.successor == nil {
			break
		}
		r.in = in.successor
		r.in.requests.Add(1)
		in.mu.Unlock()
		r.app.pool.release(in)
	}
	r.in.running, r.locked = r, true
}

func (r *request) unlock() {
	r.in.running, r.locked = nil, false
	if !r.alone {
		r.in.mu.Unlock()
	}
}
