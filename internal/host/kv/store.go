// Package kv is the key-value storage behind ctx.kv: one interface, kept in memory, in a
// file or in Redis. docs/kv.md has the stored layouts.
package kv

import (
	"context"
	"encoding/base64"
	"errors"
	"strconv"
	"time"
)

// Store holds any number of named stores. Its methods may be called from many goroutines.
// An error means that the storage is unavailable, unless it is ErrUnknown or ErrCursor.
type Store interface {
	// Get gives nil for a key that is missing or has expired. It appends the value to buffer, which may be nil.
	Get(ctx context.Context, store, key string, buffer []byte) (*Entry, error)
	// Put reports false when the write's condition does not hold. It returns once the write is durable.
	Put(ctx context.Context, store, key string, write Write) (stored bool, err error)
	// Delete removes a key, which may be missing.
	Delete(ctx context.Context, store, key string) error
	// List gives one page of keys, in the order of their bytes.
	List(ctx context.Context, store string, query Query) (Page, error)
	Close() error
}

// Entry is a stored value.
type Entry struct {
	Value []byte
	// Generation is not zero, and no other write to the key has had or will have it.
	Generation uint64
}

// ParseGeneration reads a generation in decimal. Any other text gives zero, which matches no key.
func ParseGeneration(text string) uint64 {
	generation, err := strconv.ParseUint(text, 10, 64)
	if err != nil || text[0] == '0' {
		return 0
	}
	return generation
}

// Condition says when a Write takes place.
type Condition int

// The conditions.
const (
	Always Condition = iota
	IfAbsent
	IfGeneration
)

// Write is a new value for a key. The store keeps no reference to Value.
type Write struct {
	Value []byte
	// TTL is the time until the key expires, or zero for never.
	TTL       time.Duration
	Condition Condition
	// Generation is the one that the key must have under IfGeneration.
	Generation uint64
}

// allows reports whether the condition holds for a key whose generation is current, or zero if absent.
func (w Write) allows(current uint64) bool {
	switch w.Condition {
	case IfAbsent:
		return current == 0
	case IfGeneration:
		return current != 0 && current == w.Generation
	default:
		return true
	}
}

// expiry gives the Unix time in milliseconds at which the write expires, or zero.
func (w Write) expiry(now time.Time) int64 {
	if w.TTL == 0 {
		return 0
	}
	return now.UnixMilli() + w.TTL.Milliseconds()
}

func hasExpired(expiry int64, now time.Time) bool { return expiry != 0 && expiry <= now.UnixMilli() }

// MaxPage is the most keys that one page holds, and the number when a Query gives none.
const MaxPage = 1000

// Query selects a page of keys.
type Query struct {
	Prefix string
	// Cursor is from the page before, or empty.
	Cursor string
	Limit  int
}

// Page is part of a listing. Its Cursor is empty when no more keys follow.
type Page struct {
	Keys   []string
	Cursor string
}

var (
	// ErrUnknown marks a write that failed in such a way that it may have taken place.
	ErrUnknown = errors.New("the write may or may not have taken place")
	// ErrCursor is the answer to a cursor that no listing gave.
	ErrCursor = errors.New("the cursor is not one that list gave")
)

// bounds gives the first key that the page may hold, and the page's size.
func (q Query) bounds() (from string, limit int, err error) {
	last, err := base64.RawURLEncoding.DecodeString(q.Cursor)
	if err != nil {
		return "", 0, ErrCursor
	}
	from, limit = q.Prefix, q.Limit
	if len(last) > 0 {
		from = max(from, string(last)+"\x00")
	}
	if limit <= 0 || limit > MaxPage {
		limit = MaxPage
	}
	return from, limit, nil
}

// pageOf makes a page of up to limit+1 keys, where the extra one shows that more follow.
func pageOf(keys []string, limit int) Page {
	if len(keys) <= limit {
		return Page{Keys: keys}
	}
	return Page{Keys: keys[:limit], Cursor: base64.RawURLEncoding.EncodeToString([]byte(keys[limit-1]))}
}
