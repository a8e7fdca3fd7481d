package fastly

import (
	"maps"
	"slices"

	"pulse/internal/guest"
	adapter "pulse/internal/guest/fastly"
	"pulse/internal/plan"
	"pulse/internal/provider"
	"pulse/internal/provider/fastly/assetstore"
	"pulse/internal/wasm"
)

// link gives main.wasm: the app with the adapter, which has the service's names compiled in.
func (s *service) link(stores []assetstore.Store) (*wasm.Program, error) {
	var folders []adapter.Folder
	for _, store := range stores {
		folder := adapter.Folder{Name: store.Name, Uploaded: store.KVStore != ""}
		for _, file := range store.Files {
			entry := adapter.File{Key: file.Key, Tag: `"` + file.Tag + `"`, Size: len(file.Data)}
			if !folder.Uploaded {
				entry.Bytes = string(file.Data)
			}
			folder.Files = append(folder.Files, entry)
		}
		folders = append(folders, folder)
	}
	return s.program.Link(func(module *wasm.Module) {
		module.Alias("web.log", "fastly.Log")
		module.Alias("js.hostTick", "fastly.Tick")
		module.Alias("hook.abort", "fastly.AnswerAbort")
		module.Keep("fastly.AnswerAbort")
		for _, export := range guest.Exports("fastly") {
			module.Export(export.Name, export.Symbol)
		}
		module.Set("fastly.DurationMs", min(s.profile.Limits.DurationMs, 1<<31-1))
		module.Set("fastly.ConfigStore", s.bindings.ConfigStore)
		module.Set("fastly.SecretStore", s.bindings.SecretStore)
		module.Set("fastly.KVStores", table(s.bindings.KV))
		module.Set("fastly.Backends", table(s.bindings.Backends))
		module.Set("fastly.DynamicBackends", s.bindings.DynamicBackends)
		module.Set("fastly.LogEndpoint", s.bindings.LogEndpoint)
		module.Set("fastly.LogsToEndpoint", s.bindings.LogEndpoint != "")
		module.Set("fastly.FanoutBackend", s.fanoutBackend())
		module.Set("fastly.HandsOff", s.fanoutBackend() != "")
		module.Set("fastly.Folders", folders)
		module.Set("fastly.UploadsFolders", slices.ContainsFunc(folders, func(f adapter.Folder) bool { return f.Uploaded }))
		module.Set("fastly.ServesKV", slices.ContainsFunc(s.program.Plan.Effects, func(e plan.Effect) bool {
			_, isFolder := s.profile.Assets[e.Resource.Value]
			return e.Kind == provider.AssetsKind && !isFolder
		}))
	})
}

func table(names map[string]string) (bindings []adapter.Binding) {
	for _, own := range slices.Sorted(maps.Keys(names)) {
		bindings = append(bindings, adapter.Binding{Own: own, Bound: names[own]})
	}
	return bindings
}
