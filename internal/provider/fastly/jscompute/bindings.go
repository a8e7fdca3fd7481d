package jscompute

import (
	"maps"
	"path"
	"slices"

	"pulse/internal/project"
	"pulse/internal/provider"
	"pulse/internal/provider/fastly/assetstore"
	"pulse/internal/provider/javascript"
)

// embeddedFolder is where packages/fastly/assets.ts has js-compute include each embedded asset from.
const embeddedFolder = "assets"

// Service is what a closure is bound to.
type Service struct {
	project.FastlyBindings
	// FanoutBackend is empty unless holds are handed to Fanout.
	FanoutBackend string
	Folders       []assetstore.Store
}

func (s Service) module() javascript.Modules {
	assets := []map[string]any{}
	for _, store := range s.Folders {
		files := [][]any{}
		for _, file := range store.Files {
			files = append(files, []any{file.Key, file.Tag, len(file.Data)})
		}
		assets = append(assets, map[string]any{"name": store.Name, "kvStore": store.KVStore, "files": files})
	}
	return javascript.Modules{"fastly-bindings": javascript.Data(map[string]any{
		"configStore": s.ConfigStore, "secretStore": s.SecretStore, "logEndpoint": s.LogEndpoint,
		"kv": javascript.Pairs(s.KV), "backends": javascript.Pairs(s.Backends), "dynamicBackends": s.DynamicBackends,
		"fanoutBackend": s.FanoutBackend, "assets": assets,
	})}
}

// assetFiles gives each content of the embedded stores once, named by its tag, and if asked that of the uploaded ones.
func (s Service) assetFiles(folder string, uploadedToo bool) (files []provider.File) {
	contents := map[string][]byte{}
	for _, store := range s.Folders {
		for _, file := range store.Files {
			if store.KVStore == "" || uploadedToo {
				contents[file.Tag] = file.Data
			}
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(contents)) {
		files = append(files, provider.File{Path: path.Join(folder, tag), Data: contents[tag]})
	}
	return files
}
