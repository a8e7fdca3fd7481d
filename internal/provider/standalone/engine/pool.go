package engine

import (
	"math"
	"runtime"
	"slices"
	"sync"
)

const (
	// Instances are cheap, and a request that has one to itself never waits for another's
	// computing. Requests share instances only beyond this many, or this much memory at rest.
	wantedInstances = 64
	restingMemory   = 64 << 20

	// An instance is replaced when it has grown by more than this: at once, or when memory is tight.
	maxGrowth   = 256 << 20
	smallGrowth = 1 << 20
)

// pool hands out an app's instances.
type pool struct {
	app *App
	// recent holds instances that were empty when put there. It only hints, but by core,
	// so that a request mostly finds its instance in its own cache and takes no lock.
	recent   sync.Pool
	baseSize int64
	wanted   int

	mu        sync.Mutex
	instances []*instance
	starting  int
}

func (p *pool) start(app *App, first *instance) {
	p.app, p.instances, p.baseSize = app, []*instance{first}, first.memory.size.Load()
	p.wanted = max(2*runtime.GOMAXPROCS(0), min(wantedInstances, int(restingMemory/max(p.baseSize, 1))))
}

// acquire gives an instance that counts the new request.
func (p *pool) acquire() (*instance, error) {
	if !p.app.budget.admits() {
		return nil, errOverloaded
	}
	for {
		in, _ := p.recent.Get().(*instance)
		if in == nil {
			break
		}
		if !in.retired.Load() && in.requests.CompareAndSwap(0, 1) {
			return in, nil
		}
	}
	if in := p.share(); in != nil {
		return in, nil
	}
	in, err := p.app.instantiate()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.starting--
	if err != nil {
		return nil, err
	}
	in.requests.Store(1)
	p.instances = append(p.instances, in)
	return in, nil
}

// adopt adds a successor.
func (p *pool) adopt(in *instance) {
	in.requests.Store(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.instances = append(p.instances, in)
}

// share joins the least used instance, or gives nil when the caller should start another.
func (p *pool) share() *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		in, load, live := p.leastLoaded()
		room := p.wanted
		if load > math.MaxInt32 {
			room *= 2
		}
		if in == nil || load > 0 && live+p.starting < room {
			p.starting++
			return nil
		}
		if held := in.requests.Load(); held >= 0 && in.requests.CompareAndSwap(held, held+1) {
			return in
		}
	}
}

// leastLoaded counts an instance in a long computation as fuller than any other.
func (p *pool) leastLoaded() (best *instance, least int64, live int) {
	for _, in := range p.instances {
		load := int64(in.requests.Load())
		if load < 0 || in.retired.Load() {
			continue
		}
		if live++; in.computing.Load() {
			load += math.MaxInt32
		}
		if best == nil || load < least {
			best, least = in, load
		}
	}
	return best, least, live
}

// release ends a request's use of an instance.
func (p *pool) release(in *instance) {
	if growth := in.memory.size.Load() - p.baseSize; growth > maxGrowth || growth > smallGrowth && p.app.budget.isTight() {
		in.retired.Store(true)
	}
	if in.requests.Add(-1) > 0 {
		return
	}
	if in.retired.Load() {
		p.closeIfEmpty(in)
	} else {
		p.recent.Put(in)
	}
}

func (p *pool) closeIfEmpty(in *instance) bool {
	if !in.requests.CompareAndSwap(0, -1) {
		return false
	}
	p.mu.Lock()
	p.instances = slices.DeleteFunc(p.instances, func(other *instance) bool { return other == in })
	p.mu.Unlock()
	in.free()
	if in.successor != nil {
		p.release(in.successor)
	}
	return true
}

// retireAll reports whether that has closed every instance.
func (p *pool) retireAll() bool {
	p.mu.Lock()
	instances := slices.Clone(p.instances)
	all := p.starting == 0
	p.mu.Unlock()
	for _, in := range instances {
		in.retired.Store(true)
		all = p.closeIfEmpty(in) && all
	}
	return all
}
