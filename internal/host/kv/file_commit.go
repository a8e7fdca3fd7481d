package kv

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	maxChangesPerCommit = 1024
	// Each commit removes this many expired keys beyond one for each of its changes, so they cannot pile up.
	sweepPerCommit = 64
)

// change is a put or a delete on its way to a commit.
type change struct {
	key    []byte
	record []byte // nil for a delete
	write  Write
	stored bool
	done   chan error
}

func (f *fileStore) Put(ctx context.Context, store, key string, write Write) (bool, error) {
	record := make([]byte, recordHead, recordHead+len(write.Value))
	record, write.Value = append(record, write.Value...), nil
	return f.submit(ctx, &change{key: entryKey(store, key), record: record, write: write})
}

func (f *fileStore) Delete(ctx context.Context, store, key string) error {
	_, err := f.submit(ctx, &change{key: entryKey(store, key)})
	return err
}

func (f *fileStore) submit(ctx context.Context, c *change) (bool, error) {
	// Refused here, since in the commit it would fail the other changes too.
	if len(c.key) > bolt.MaxKeySize-8 {
		return false, bolterrors.ErrKeyTooLarge
	}
	c.done = make(chan error, 1)
	select {
	case f.changes <- c:
	case <-f.closing:
		return false, bolterrors.ErrDatabaseNotOpen
	case <-ctx.Done():
		return false, ctx.Err()
	}
	select {
	case err := <-c.done:
		return c.stored && err == nil, err
	case <-ctx.Done():
		return false, fmt.Errorf("%w: %w", ErrUnknown, ctx.Err())
	}
}

// commitChanges commits all that has queued up during the commit before. Unlike bbolt's
// own batching it has no timer, so a lone write does not wait.
func (f *fileStore) commitChanges() {
	defer close(f.closed)
	for {
		var batch []*change
		select {
		case first := <-f.changes:
			batch = f.gather(first)
		case <-f.closing:
			return
		}
		err := f.commit(batch)
		for _, c := range batch {
			c.done <- err
		}
	}
}

func (f *fileStore) gather(first *change) []*change {
	batch := []*change{first}
	for len(batch) < maxChangesPerCommit {
		select {
		case next := <-f.changes:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

// errUnchanged rolls back a transaction that has nothing to make durable.
var errUnchanged = errors.New("unchanged")

func (f *fileStore) commit(batch []*change) error {
	err := guarded(f.db.Update, func(tx *bolt.Tx) error {
		layout := fileLayout{tx.Bucket([]byte(entriesBucket)), tx.Bucket([]byte(expiryBucket)), time.Now()}
		changed := false
		for _, c := range batch {
			if err := layout.apply(c); err != nil {
				return err
			}
			changed = changed || c.stored
		}
		if !changed {
			return errUnchanged
		}
		return layout.sweep(len(batch) + sweepPerCommit)
	})
	switch {
	case errors.Is(err, errUnchanged):
		return nil
	case errors.Is(err, syscall.EIO):
		// The last sync may be what failed.
		return fmt.Errorf("%w: %w", ErrUnknown, err)
	}
	return err
}

type fileLayout struct {
	entries, expiry *bolt.Bucket
	now             time.Time
}

func expiryKey(expiry int64, key []byte) []byte {
	return append(binary.BigEndian.AppendUint64(nil, uint64(expiry)), key...)
}

func (l fileLayout) apply(c *change) error {
	old := l.entries.Get(c.key)
	var generation uint64
	if old != nil && !hasExpired(recordExpiry(old), l.now) {
		generation = recordGeneration(old)
	}
	if !c.write.allows(generation) || c.record == nil && old == nil {
		return nil
	}
	c.stored = true
	if old != nil && recordExpiry(old) != 0 {
		if err := l.expiry.Delete(expiryKey(recordExpiry(old), c.key)); err != nil {
			return err
		}
	}
	if c.record == nil {
		return l.entries.Delete(c.key)
	}
	generation, err := l.entries.NextSequence()
	if err != nil {
		return err
	}
	expiry := c.write.expiry(l.now)
	binary.BigEndian.PutUint64(c.record, generation)
	binary.BigEndian.PutUint64(c.record[8:], uint64(expiry))
	if expiry != 0 {
		if err := l.expiry.Put(expiryKey(expiry, c.key), []byte{}); err != nil {
			return err
		}
	}
	return l.entries.Put(c.key, c.record)
}

// sweep removes up to limit expired keys.
func (l fileLayout) sweep(limit int) error {
	var expired [][]byte
	cursor := l.expiry.Cursor()
	for name, _ := cursor.First(); name != nil && len(expired) < limit; name, _ = cursor.Next() {
		if !hasExpired(int64(binary.BigEndian.Uint64(name)), l.now) {
			break
		}
		expired = append(expired, bytes.Clone(name))
	}
	for _, name := range expired {
		if err := errors.Join(l.entries.Delete(name[8:]), l.expiry.Delete(name)); err != nil {
			return err
		}
	}
	return nil
}
