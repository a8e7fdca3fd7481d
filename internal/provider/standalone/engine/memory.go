package engine

import "sync/atomic"

// linearMemory backs one instance, out of the app's budget. Its bytes may move when it grows.
type linearMemory struct {
	budget *budget
	region []byte
	bytes  []byte
	size   atomic.Int64
	// starved is set when growth was refused, which the module takes for its own limit.
	starved bool
}

// Reallocate implements wazero's LinearMemory.
func (m *linearMemory) Reallocate(size uint64) []byte {
	growth := int(size) - len(m.bytes)
	if m.starved = !m.budget.take(growth); m.starved {
		return nil
	}
	if int(size) > len(m.region) {
		region, err := growRegion(m.region, 2*int(size))
		if m.starved = err != nil; m.starved {
			m.budget.give(growth)
			return nil
		}
		m.region = region
	}
	m.bytes = m.region[:size:size]
	m.size.Store(int64(size))
	return m.bytes
}

// Free implements wazero's LinearMemory.
func (m *linearMemory) Free() {
	m.budget.give(len(m.bytes))
	if m.region != nil {
		freeRegion(m.region)
	}
	m.region, m.bytes = nil, nil
}
