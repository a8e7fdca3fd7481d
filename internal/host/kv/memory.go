package kv

import (
	"bytes"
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
	mu         sync.RWMutex
	entries    *btree.BTreeG[*memoryEntry]
	expiring   *btree.BTreeG[*memoryEntry]
	generation uint64
}

type memoryEntry struct {
	Entry
	store, key string
	expiry     int64
}

// NewMemory makes a Store that lasts as long as the process.
func NewMemory(seed Seed) Store {
	const degree = 32
	m := &memoryStore{
		entries: btree.NewG(degree, func(a, b *memoryEntry) bool {
			return a.store < b.store || a.store == b.store && a.key < b.key
		}),
		expiring: btree.NewG(degree, func(a, b *memoryEntry) bool {
			return a.expiry < b.expiry || a.expiry == b.expiry && a.Generation < b.Generation
		}),
	}
	for _, store := range slices.Sorted(maps.Keys(seed)) {
		for _, key := range slices.Sorted(maps.Keys(seed[store])) {
			m.insert(store, key, seed[store][key], 0)
		}
	}
	return m
}

func (m *memoryStore) Get(_ context.Context, store, key string) (*Entry, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	entry, found := m.entries.Get(&memoryEntry{store: store, key: key})
	if !found || hasExpired(entry.expiry, time.Now()) {
		return nil, nil
	}
	return &entry.Entry, nil
}

func (m *memoryStore) Put(_ context.Context, store, key string, write Write) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	for first, found := m.expiring.Min(); found && hasExpired(first.expiry, now); first, found = m.expiring.Min() {
		m.remove(first)
	}
	var generation uint64
	current, found := m.entries.Get(&memoryEntry{store: store, key: key})
	if found {
		generation = current.Generation
	}
	if !write.allows(generation) {
		return false, nil
	}
	if found {
		m.expiring.Delete(current)
	}
	m.insert(store, key, write.Value, write.expiry(now))
	return true, nil
}

func (m *memoryStore) insert(store, key string, value []byte, expiry int64) {
	m.generation++
	entry := &memoryEntry{Entry{bytes.Clone(value), m.generation}, strings.Clone(store), strings.Clone(key), expiry}
	m.entries.ReplaceOrInsert(entry)
	if expiry != 0 {
		m.expiring.ReplaceOrInsert(entry)
	}
}

func (m *memoryStore) Delete(_ context.Context, store, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.remove(&memoryEntry{store: store, key: key})
	return nil
}

func (m *memoryStore) remove(probe *memoryEntry) {
	if entry, found := m.entries.Delete(probe); found {
		m.expiring.Delete(entry)
	}
}

func (m *memoryStore) List(_ context.Context, store string, query Query) (Page, error) {
	from, limit, err := query.bounds()
	if err != nil {
		return Page{}, err
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	var keys []string
	now := time.Now()
	m.entries.AscendGreaterOrEqual(&memoryEntry{store: store, key: from}, func(entry *memoryEntry) bool {
		if entry.store != store || !strings.HasPrefix(entry.key, query.Prefix) {
			return false
		}
		if !hasExpired(entry.expiry, now) {
			keys = append(keys, entry.key)
		}
		return len(keys) <= limit
	})
	return pageOf(keys, limit), nil
}

func (m *memoryStore) Close() error { return nil }
