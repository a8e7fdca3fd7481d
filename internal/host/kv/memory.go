package kv

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/btree"
)

// Seed is the first content of a store in memory: JSON values by store and key.
type Seed map[string]map[string]json.RawMessage

type memoryStore struct {
	mu      sync.RWMutex
	entries map[entryName]*memoryEntry
	// ordered has the keys of entries, for List.
	ordered    *btree.BTreeG[entryName]
	expiring   *btree.BTreeG[*memoryEntry]
	generation uint64
}

type entryName struct{ store, key string }

type memoryEntry struct {
	Entry
	name   entryName
	expiry int64
}

// hasExpired reads the clock only for an entry that expires.
func (e *memoryEntry) hasExpired() bool { return e.expiry != 0 && hasExpired(e.expiry, time.Now()) }

// NewMemory makes a Store that lasts as long as the process.
func NewMemory(seed Seed) Store {
	const degree = 32
	m := &memoryStore{
		entries: map[entryName]*memoryEntry{},
		ordered: btree.NewG(degree, func(a, b entryName) bool {
			return a.store < b.store || a.store == b.store && a.key < b.key
		}),
		expiring: btree.NewG(degree, func(a, b *memoryEntry) bool {
			return a.expiry < b.expiry || a.expiry == b.expiry && a.Generation < b.Generation
		}),
	}
	for _, store := range slices.Sorted(maps.Keys(seed)) {
		for _, key := range slices.Sorted(maps.Keys(seed[store])) {
			m.put(entryName{store, key}, Write{Value: seed[store][key]})
		}
	}
	return m
}

func (m *memoryStore) Get(_ context.Context, store, key string, buffer []byte) (*Entry, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	entry := m.entries[entryName{store, key}]
	if entry == nil || entry.hasExpired() {
		return nil, nil
	}
	return &Entry{append(buffer, entry.Value...), entry.Generation}, nil
}

func (m *memoryStore) Put(_ context.Context, store, key string, write Write) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for first, found := m.expiring.Min(); found && first.hasExpired(); first, found = m.expiring.Min() {
		m.remove(first)
	}
	return m.put(entryName{store, key}, write), nil
}

func (m *memoryStore) put(name entryName, write Write) bool {
	var generation uint64
	current := m.entries[name]
	if current != nil {
		generation = current.Generation
	}
	if !write.allows(generation) {
		return false
	}
	if current == nil {
		// The caller's strings may be views of memory that it reuses.
		current = &memoryEntry{name: entryName{strings.Clone(name.store), strings.Clone(name.key)}}
		m.entries[current.name] = current
		m.ordered.ReplaceOrInsert(current.name)
	} else if current.expiry != 0 {
		m.expiring.Delete(current)
	}
	// A value that is replaced by one of about its size leaves no garbage.
	if cap(current.Value) > 2*len(write.Value) {
		current.Value = nil
	}
	m.generation++
	current.Entry, current.expiry = Entry{append(current.Value[:0], write.Value...), m.generation}, write.expiry(time.Now())
	if current.expiry != 0 {
		m.expiring.ReplaceOrInsert(current)
	}
	return true
}

func (m *memoryStore) Delete(_ context.Context, store, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if entry := m.entries[entryName{store, key}]; entry != nil {
		m.remove(entry)
	}
	return nil
}

func (m *memoryStore) remove(entry *memoryEntry) {
	delete(m.entries, entry.name)
	m.ordered.Delete(entry.name)
	m.expiring.Delete(entry)
}

func (m *memoryStore) List(_ context.Context, store string, query Query) (Page, error) {
	from, limit, err := query.bounds()
	if err != nil {
		return Page{}, err
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	var keys []string
	m.ordered.AscendGreaterOrEqual(entryName{store, from}, func(name entryName) bool {
		if name.store != store || !strings.HasPrefix(name.key, query.Prefix) {
			return false
		}
		if !m.entries[name].hasExpired() {
			keys = append(keys, name.key)
		}
		return len(keys) <= limit
	})
	return pageOf(keys, limit), nil
}

func (m *memoryStore) Close() error { return nil }
