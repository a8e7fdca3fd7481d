// Package assetstore lays a profile's asset folders out for Fastly, on both targets. A folder is embedded in the
// module, unless fastly.bindings.kv names it too: then its files are uploaded to that KV store, each under its tag.
package assetstore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/host"
	"pulse/internal/project"
	"pulse/internal/provider"
)

const (
	maxEmbeddedBytes = 16 << 20
	// maxValueBytes is the KV Store's limit.
	maxValueBytes = 25_000_000
)

// Store is one folder.
type Store struct {
	Name string
	// KVStore is Fastly's name for the store that takes the files, or empty if they are embedded.
	KVStore string
	// Files is sorted by key.
	Files []File
}

// File is one asset. Its Tag is the entity tag without the quotes.
type File struct {
	Key, Tag string
	Data     []byte
}

// Read gives the profile's folders, sorted by name. It refuses those that Fastly cannot hold.
func Read(p *project.Project) ([]Store, error) {
	files, folders, err := provider.AssetFiles(p)
	if err != nil {
		return nil, err
	}
	var stores []Store
	embedded := 0
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		store := Store{Name: name, KVStore: p.Profile.Fastly.Bindings.KV[name]}
		for _, file := range files {
			key, inStore := strings.CutPrefix(file.Path, folders[name]+"/")
			if !inStore || !host.IsPublicPath(key) {
				continue
			}
			if store.KVStore == "" {
				embedded += len(file.Data)
			}
			if embedded > maxEmbeddedBytes {
				return nil, diag.Errorf(diag.FastlyStoreRequired, "With the asset store %q, more than %d MiB would be embedded in the module.", name, maxEmbeddedBytes>>20).
					WithHint(fmt.Sprintf("Have it served from a KV store: add kv: { %q: 'assets' } to fastly.bindings.", name))
			}
			if len(file.Data) > maxValueBytes {
				return nil, diag.Errorf(diag.ProviderCapabilityUnsupported, "The asset %q of the store %q is larger than the 25 MB that a value of Fastly's KV Store holds.", key, name).
					WithHint("Serve it from an origin, by returning ctx.fetch.")
			}
			store.Files = append(store.Files, File{key, strings.Trim(host.EntityTag(file.Data), `"`), file.Data})
		}
		slices.SortFunc(store.Files, func(a, b File) int { return strings.Compare(a.Key, b.Key) })
		stores = append(stores, store)
	}
	return stores, nil
}

// Uploads gives what each of Fastly's KV stores must hold, by key.
func Uploads(stores []Store) map[string]map[string][]byte {
	uploads := map[string]map[string][]byte{}
	for _, store := range stores {
		if store.KVStore == "" {
			continue
		}
		if uploads[store.KVStore] == nil {
			uploads[store.KVStore] = map[string][]byte{}
		}
		for _, file := range store.Files {
			uploads[store.KVStore][file.Tag] = file.Data
		}
	}
	return uploads
}
