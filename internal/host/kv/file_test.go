package kv

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func writeBolt(t *testing.T, path, bucket, key, value string) {
	t.Helper()
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoFreelistSync: true})
	if err == nil {
		err = errors.Join(db.Update(func(tx *bolt.Tx) error {
			created, err := tx.CreateBucket([]byte(bucket))
			return errors.Join(err, created.Put([]byte(key), []byte(value)))
		}), db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestFileIsRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(t *testing.T, path string)
		want    error
	}{
		"short text":     {func(_ *testing.T, path string) { _ = os.WriteFile(path, []byte("notes"), 0o600) }, ErrForeign},
		"long text":      {func(_ *testing.T, path string) { _ = os.WriteFile(path, bytes.Repeat([]byte("notes"), 1e5), 0o600) }, ErrForeign},
		"other database": {func(t *testing.T, path string) { writeBolt(t, path, "users", "a", "b") }, ErrForeign},
		"newer":          {func(t *testing.T, path string) { writeBolt(t, path, metaBucket, formatKey, "2") }, ErrFormat},
		"locked":         {func(t *testing.T, path string) { open(t, "file:"+path) }, ErrLocked},
		"damaged list of free pages": {func(t *testing.T, path string) {
			store, err := OpenFile(path)
			tester{t, store}.check(errors.Join(err, store.Close()))
			content, _ := os.ReadFile(path)
			const flagsAt, freelistFlag = 8, 0x10
			for page := range slices.Chunk(content, os.Getpagesize()) {
				page[flagsAt] &^= freelistFlag
			}
			_ = os.WriteFile(path, content, 0o600)
		}, ErrForeign},
		"cut short": {func(t *testing.T, path string) {
			writeBolt(t, path, metaBucket, formatKey, formatVersion)
			_ = os.Truncate(path, int64(3*os.Getpagesize()))
		}, ErrForeign},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "kv.db")
			c.prepare(t, path)
			before, _ := os.ReadFile(path)
			if _, err := OpenFile(path); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file changed")
			}
		})
	}
}

func TestFileKeepsDataAndGenerationsWhenReopened(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kv.db")
	store, err := OpenFile(path)
	before := tester{t, store}
	before.check(err)
	before.put("s", "kept", Write{Value: []byte("1")})
	before.put("s", "deleted", Write{Value: []byte("2")})
	generation := before.get("s", "deleted").Generation
	before.check(errors.Join(store.Delete(t.Context(), "s", "deleted"), store.Close()))

	after := open(t, "file:"+path)
	after.put("s", "deleted", Write{Value: []byte("3")})
	if string(after.get("s", "kept").Value) != "1" || after.get("s", "deleted").Generation <= generation {
		t.Errorf("reopened to %+v and %+v", after.get("s", "kept"), after.get("s", "deleted"))
	}
}

func (t tester) view(body func(*bolt.Tx)) {
	t.check(t.store.(*fileStore).db.View(func(tx *bolt.Tx) error { body(tx); return nil }))
}

func TestConcurrentWritesShareCommits(t *testing.T) {
	const writes = 200
	file := open(t, "file:"+filepath.Join(t.TempDir(), "kv.db"))
	// An open transaction stands in for a slow disk.
	slow, err := file.store.(*fileStore).db.Begin(true)
	file.check(err)
	var started, group sync.WaitGroup
	started.Add(writes)
	for i := range writes {
		group.Go(func() {
			started.Done()
			file.put("s", strconv.Itoa(i), Write{Value: []byte("1")})
		})
	}
	started.Wait()
	file.check(slow.Rollback())
	group.Wait()
	file.view(func(tx *bolt.Tx) {
		if commits := tx.ID(); commits >= writes/2 {
			t.Errorf("%d writes took %d commits", writes, commits)
		}
	})
}

func TestExpiredKeysLeaveTheFile(t *testing.T) {
	file := open(t, "file:"+filepath.Join(t.TempDir(), "kv.db"))
	for i := range 10 {
		file.put("s", strconv.Itoa(i), Write{Value: []byte("1"), TTL: time.Millisecond})
	}
	time.Sleep(5 * time.Millisecond)
	file.put("s", "kept", Write{Value: []byte("1")})
	file.view(func(tx *bolt.Tx) {
		entries, expiring := tx.Bucket([]byte(entriesBucket)).Stats().KeyN, tx.Bucket([]byte(expiryBucket)).Stats().KeyN
		if entries != 1 || expiring != 0 {
			t.Errorf("the file has %d entries, %d of them expiring", entries, expiring)
		}
	})
}
