//go:build unix

package kv

import (
	"bytes"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on file size stands in for a full disk: the system refuses to let the file grow.
func TestFileRecoversFromAFullDisk(t *testing.T) {
	file := open(t, "file:"+filepath.Join(t.TempDir(), "kv.db"))
	file.put("s", "before", Write{Value: []byte("1")})
	large := Write{Value: bytes.Repeat([]byte("1"), 4<<20)}

	var usual syscall.Rlimit
	file.check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	file.check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	stored, err := file.store.Put(t.Context(), "s", "large", large)
	file.check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if stored || err == nil || file.get("s", "large") != nil || file.get("s", "before") == nil {
		t.Fatalf("on a full disk: stored %v, error %v", stored, err)
	}
	if !file.put("s", "large", large) || !bytes.Equal(file.get("s", "large").Value, large.Value) {
		t.Error("the write fails even with room")
	}
}
