package fastly

// Binding gives Fastly's name for an origin or a KV store.
type Binding struct{ Own, Bound string }

// Settings, which the provider overrides when it links.
var (
	DurationMs = 30_000

	ConfigStore     string
	SecretStore     string
	KVStores        []Binding
	Backends        []Binding
	DynamicBackends bool

	// LogEndpoint takes the log if LogsToEndpoint is set. Else stdout does.
	LogEndpoint    string
	LogsToEndpoint bool

	// FanoutBackend takes GRIP holds that did not come through Fanout, if HandsOff is set.
	FanoutBackend string
	HandsOff      bool

	// Folders lists the asset stores that were made from folders.
	Folders []Folder
	// UploadsFolders says that some folder's bytes are in a KV store.
	UploadsFolders bool
	// ServesKV says that some asset store has no folder.
	ServesKV bool
)

// bound gives nothing for a name that has no binding.
func bound(bindings []Binding, own string) string {
	for i := range bindings {
		if bindings[i].Own == own {
			return bindings[i].Bound
		}
	}
	return ""
}
