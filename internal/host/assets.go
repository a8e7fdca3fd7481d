package host

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"pulse/internal/host/kv"
)

const (
	// A file up to this size is served from memory, while the cache has room.
	maxCachedFile  = 256 << 10
	maxCachedBytes = 32 << 20
)

// Assets serves an app's asset stores: its folders, and else the KV stores.
type Assets struct {
	folders map[string]*os.Root
	mu      sync.RWMutex
	known   map[assetKey]*knownFile
	cached  int
}

type assetKey struct{ store, key string }

// knownFile is what was learnt from a file, which holds for as long as it stays the same.
type knownFile struct {
	info    fs.FileInfo
	tag     string
	content []byte // nil when not cached
}

// Asset is a found asset.
type Asset struct {
	// Size is that of the whole asset, and Length that of Body.
	Size, Length int64
	// Tag is the EntityTag of the whole asset.
	Tag  string
	Body Body
}

// OpenAssets opens the folder of each store. No path can lead out of one, not even through a link.
func OpenAssets(folders map[string]string) (*Assets, error) {
	assets := &Assets{folders: map[string]*os.Root{}, known: map[assetKey]*knownFile{}}
	for store, path := range folders {
		folder, err := os.OpenRoot(path)
		if err != nil {
			return nil, errors.Join(err, assets.Close())
		}
		assets.folders[store] = folder
	}
	return assets, nil
}

// Close closes the folders.
func (a *Assets) Close() (err error) {
	for _, folder := range a.folders {
		err = errors.Join(err, folder.Close())
	}
	return err
}

// IsPublicPath reports whether a slash-separated path in a store may be served: it has
// no empty segment and no dot file other than .well-known.
func IsPublicPath(path string) bool {
	for segment := range strings.SplitSeq(path, "/") {
		if segment == "" || segment[0] == '.' && segment != ".well-known" || strings.Contains(segment, `\`) {
			return false
		}
	}
	return true
}

// Lookup gives nil for a miss. The body holds the bytes that slice(from, to) would in JavaScript.
func (a *Assets) Lookup(ctx context.Context, stores kv.Store, store, key string, from, to float64) (*Asset, error) {
	if !IsPublicPath(key) {
		return nil, nil
	}
	if folder := a.folders[store]; folder != nil {
		return a.lookupFile(folder, assetKey{store, key}, from, to)
	}
	if stores == nil {
		return nil, ErrNoKV
	}
	entry, err := stores.Get(ctx, store, key, nil)
	if entry == nil {
		return nil, err
	}
	// A string is served as its text, and any other value as its JSON.
	content := entry.Value
	if text := ""; bytes.HasPrefix(content, []byte(`"`)) && json.Unmarshal(content, &text) == nil {
		content = []byte(text)
	}
	return assetInMemory(content, EntityTag(content), from, to), nil
}

func (a *Assets) lookupFile(folder *os.Root, name assetKey, from, to float64) (*Asset, error) {
	info, err := folder.Stat(name.key)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	a.mu.RLock()
	known := a.known[name]
	a.mu.RUnlock()
	if known.describes(info) && known.content != nil {
		return assetInMemory(known.content, known.tag, from, to), nil
	}
	if known == nil && doublesBack(folder, name.key) {
		return nil, nil
	}
	file, err := folder.Open(name.key)
	if err != nil {
		return nil, err
	}
	if info, err = file.Stat(); err == nil && !known.describes(info) {
		known, err = a.learn(name, file, info)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	start, end := sliceBounds(info.Size(), from, to)
	if _, err := file.Seek(start, io.SeekStart); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Asset{info.Size(), end - start, known.tag, &fileBody{io.LimitedReader{R: file, N: end - start}, file}}, nil
}

// doublesBack reports whether links lead a key through one folder twice. There is no end to such keys, so a build has none.
func doublesBack(root *os.Root, key string) bool {
	var passed []fs.FileInfo
	for folder := key; folder != "."; {
		folder = path.Dir(folder)
		info, err := root.Stat(folder)
		if err != nil || slices.ContainsFunc(passed, func(other fs.FileInfo) bool { return os.SameFile(other, info) }) {
			return true
		}
		passed = append(passed, info)
	}
	return false
}

func (k *knownFile) describes(info fs.FileInfo) bool {
	return k != nil && os.SameFile(k.info, info) && k.info.Size() == info.Size() && k.info.ModTime().Equal(info.ModTime())
}

func (a *Assets) learn(name assetKey, file *os.File, info fs.FileInfo) (*knownFile, error) {
	known, sum := &knownFile{info: info}, sha256.New()
	var source io.Reader = file
	if info.Size() <= maxCachedFile {
		known.content = make([]byte, info.Size())
		if _, err := io.ReadFull(file, known.content); err != nil {
			return nil, err
		}
		source = bytes.NewReader(known.content)
	}
	if _, err := copyStream(sum, source); err != nil {
		return nil, err
	}
	known.tag = tagOfSum(sum.Sum(nil))

	a.mu.Lock()
	defer a.mu.Unlock()
	if old := a.known[name]; old != nil {
		a.cached -= len(old.content)
	}
	if a.cached+len(known.content) > maxCachedBytes {
		known.content = nil
	}
	a.cached += len(known.content)
	a.known[assetKey{strings.Clone(name.store), strings.Clone(name.key)}] = known
	return known, nil
}

// EntityTag gives the tag of an asset's content, in quotes: the first 16 bytes of its SHA-256, in hex.
func EntityTag(content []byte) string {
	sum := sha256.Sum256(content)
	return tagOfSum(sum[:])
}

func tagOfSum(sum []byte) string { return `"` + hex.EncodeToString(sum[:16]) + `"` }

func assetInMemory(content []byte, tag string, from, to float64) *Asset {
	start, end := sliceBounds(int64(len(content)), from, to)
	return &Asset{int64(len(content)), end - start, tag, newBytesBody(content[start:end])}
}

func sliceBounds(size int64, from, to float64) (start, end int64) {
	index := func(at float64) int64 {
		if at < 0 {
			at += float64(size)
		}
		if at > 0 {
			return int64(min(at, float64(size)))
		}
		return 0
	}
	return index(from), max(index(from), index(to))
}

// fileBody is part of a file.
type fileBody struct {
	io.LimitedReader
	io.Closer
}

func (*fileBody) SetReadDeadline(time.Time) error { return nil }
