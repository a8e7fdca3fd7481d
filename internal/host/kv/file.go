package kv

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// formatVersion is that of the layouts in docs/kv.md.
const formatVersion = "1"

// The names in the file.
const (
	metaBucket    = "pulse"
	formatKey     = "format"
	entriesBucket = "entries"
	expiryBucket  = "expiry"
)

// recordHead is the size of the generation and expiry that precede a stored value.
const recordHead = 16

// The reasons for which storage is refused, before anything is written to it.
var (
	ErrForeign = errors.New("it is not a Pulse KV file, or is damaged")
	ErrFormat  = errors.New("its data is in a format that this version of Pulse does not read")
	ErrLocked  = errors.New("another process has it open")
)

type fileStore struct {
	db      *bolt.DB
	changes chan *change
	closing chan struct{}
	closed  chan struct{}
}

// OpenFile opens the Store in a file, which it makes if there is none. One process may have it open.
func OpenFile(path string) (Store, error) {
	db, err := openDatabase(path)
	if err != nil {
		return nil, fmt.Errorf("the KV file %s cannot be used: %w", path, err)
	}
	f := &fileStore{db: db, changes: make(chan *change), closing: make(chan struct{}), closed: make(chan struct{})}
	go f.commitChanges()
	return f, nil
}

func openDatabase(path string) (*bolt.DB, error) {
	fresh, err := inspectFile(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	db, err := openBolt(path, false)
	if err != nil || !fresh {
		return db, err
	}
	if err := errors.Join(db.Update(createLayout), syncFolder(filepath.Dir(path))); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func openBolt(path string, readOnly bool) (db *bolt.DB, err error) {
	defer recoverDamage(&err)
	// The wait covers a process that is just ending.
	db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: 500 * time.Millisecond, ReadOnly: readOnly, FreelistType: bolt.FreelistMapType})
	var system *fs.PathError
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case err != nil && readOnly && !errors.As(err, &system):
		return nil, ErrForeign
	}
	return db, err
}

// inspectFile looks at a file without the right to write, so that one which is refused stays as it was.
func inspectFile(path string) (fresh bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return true, nil
	} else if err != nil {
		return false, err
	} else if !info.Mode().IsRegular() {
		return false, ErrForeign
	}
	db, err := openBolt(path, true)
	if err != nil {
		return false, err
	}
	defer db.Close()
	err = guarded(db.View, func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() {
			return ErrForeign
		}
		first, _ := tx.Cursor().First()
		// A process that died before its first commit leaves no bucket.
		if fresh = first == nil; fresh {
			return nil
		}
		meta := tx.Bucket([]byte(metaBucket))
		if meta == nil {
			return ErrForeign
		}
		if version := meta.Get([]byte(formatKey)); string(version) != formatVersion {
			return fmt.Errorf("%w (%q)", ErrFormat, version)
		}
		return nil
	})
	return fresh, err
}

// guarded runs a transaction that may meet a damaged page.
func guarded(run func(func(*bolt.Tx) error) error, body func(*bolt.Tx) error) (err error) {
	defer recoverDamage(&err)
	return run(body)
}

// recoverDamage, deferred, turns the panic with which bbolt meets a damaged page into an error.
func recoverDamage(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%w: %v", ErrForeign, fault)
	}
}

func createLayout(tx *bolt.Tx) error {
	for _, name := range []string{metaBucket, entriesBucket, expiryBucket} {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte(formatVersion))
}

// syncFolder makes the name of a new file durable. Windows does so by itself.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func entryKey(store, key string) []byte {
	name := binary.AppendUvarint(make([]byte, 0, 2+len(store)+len(key)), uint64(len(store)))
	return append(append(name, store...), key...)
}

func recordGeneration(record []byte) uint64 { return binary.BigEndian.Uint64(record) }
func recordExpiry(record []byte) int64      { return int64(binary.BigEndian.Uint64(record[8:])) }

func (f *fileStore) Get(_ context.Context, store, key string, buffer []byte) (entry *Entry, err error) {
	err = guarded(f.db.View, func(tx *bolt.Tx) error {
		record := tx.Bucket([]byte(entriesBucket)).Get(entryKey(store, key))
		if record != nil && !hasExpired(recordExpiry(record), time.Now()) {
			entry = &Entry{Value: append(buffer, record[recordHead:]...), Generation: recordGeneration(record)}
		}
		return nil
	})
	return entry, err
}

func (f *fileStore) List(_ context.Context, store string, query Query) (Page, error) {
	from, limit, err := query.bounds()
	if err != nil {
		return Page{}, err
	}
	var keys []string
	err = guarded(f.db.View, func(tx *bolt.Tx) error {
		prefix, now := entryKey(store, query.Prefix), time.Now()
		cursor := tx.Bucket([]byte(entriesBucket)).Cursor()
		for name, record := cursor.Seek(entryKey(store, from)); bytes.HasPrefix(name, prefix) && len(keys) <= limit; name, record = cursor.Next() {
			if !hasExpired(recordExpiry(record), now) {
				keys = append(keys, string(name[len(prefix)-len(query.Prefix):]))
			}
		}
		return nil
	})
	return pageOf(keys, limit), err
}

func (f *fileStore) Close() error {
	close(f.closing)
	<-f.closed
	return f.db.Close()
}
