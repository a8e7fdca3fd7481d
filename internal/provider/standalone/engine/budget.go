package engine

import (
	"errors"
	"sync/atomic"

	"pulse/internal/host"
)

const minMemoryBudget = 1 << 30

var errOverloaded = errors.New("the requests in flight hold all the memory that they may")

// budget counts the memory of an app's instances, and of the bodies on their way into them.
type budget struct {
	limit int64
	used  atomic.Int64
}

// admits reports whether a new request may start. The rest of the budget is for those in flight.
func (b *budget) admits() bool { return b.used.Load() < b.limit/2 }

// isTight reports whether memory that no request is using should be given back.
func (b *budget) isTight() bool { return b.used.Load() > b.limit/8 }

func (b *budget) take(size int) bool {
	if b.used.Add(int64(size)) > b.limit {
		b.give(size)
		return false
	}
	return true
}

func (b *budget) give(size int) { b.used.Add(-int64(size)) }

// meteredBody charges the budget for each byte read.
type meteredBody struct {
	host.Body
	budget *budget
	taken  int
}

func (m *meteredBody) Read(p []byte) (int, error) {
	n, err := m.Body.Read(p)
	if !m.cover(m.taken + n) {
		return 0, errOverloaded
	}
	return n, err
}

// cover raises the charge to size.
func (m *meteredBody) cover(size int) bool {
	if size > m.taken {
		if !m.budget.take(size - m.taken) {
			return false
		}
		m.taken = size
	}
	return true
}

func (m *meteredBody) refund() {
	if m.taken > 0 {
		m.budget.give(m.taken)
		m.taken = 0
	}
}
