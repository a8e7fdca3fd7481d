package fastly

import (
	"bytes"
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/BurntSushi/toml"

	"pulse/internal/provider/fastly/jscompute"
)

// localService is where `fastly compute serve` listens by default, and so where Fanout calls back in a local run.
const localService = "http://127.0.0.1:7676"

type (
	fields = map[string]any
	// resources holds a section's entries by kind, such as "backends", and then by name.
	resources map[string]fields
)

func (r resources) add(kind, name string, entry any) {
	if r[kind] == nil {
		r[kind] = fields{}
	}
	r[kind][name] = entry
}

// manifest gives fastly.toml. Its stores have no items but the uploads, since no value may reach a build.
func (s *service) manifest(uploads map[string]map[string][]byte) ([]byte, error) {
	local, setup := resources{}, resources{}
	if backend := s.fanoutBackend(); backend != "" {
		local.add("backends", backend, fields{"url": localService})
		setup.add("backends", backend, fields{"description": "This service's own domain, which Fanout calls back"})
		setup.add("products", "fanout", fields{"enable": true})
	}
	for _, origin := range slices.Backward(slices.Sorted(maps.Keys(s.bindings.Backends))) {
		address, err := url.Parse(origin)
		if err != nil {
			return nil, err
		}
		port, err := strconv.Atoi(cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme]))
		if err != nil {
			return nil, err
		}
		local.add("backends", s.bindings.Backends[origin], fields{"url": origin})
		setup.add("backends", s.bindings.Backends[origin], fields{"address": address.Hostname(), "port": port})
	}
	if len(s.needs.Config) > 0 {
		local.add("config_stores", s.bindings.ConfigStore, fields{"format": "inline-toml", "contents": fields{}})
		setup.add("config_stores", s.bindings.ConfigStore, fields{"description": "What ctx.config reads"})
	}
	if len(s.needs.Secrets)+len(s.needs.OptionalSecrets) > 0 {
		local.add("secret_stores", s.bindings.SecretStore, []fields{})
		setup.add("secret_stores", s.bindings.SecretStore, fields{"description": "What ctx.secret reads"})
	}
	for _, store := range s.bindings.KV {
		items := []fields{}
		for _, key := range slices.Sorted(maps.Keys(uploads[store])) {
			items = append(items, fields{"key": key, "file": uploadPath(store, key)})
		}
		local.add("kv_stores", store, items)
		setup.add("kv_stores", store, fields{"description": "A store of fastly.bindings.kv"})
	}
	if s.bindings.LogEndpoint != "" {
		setup.add("log_endpoints", s.bindings.LogEndpoint, fields{})
	}

	build := s.profile.Fastly.Build
	manifest := fields{
		"manifest_version": 3, "name": s.name(), "description": build.Description, "authors": append([]string{}, build.Authors...),
		"language": "other", "local_server": local, "setup": setup,
	}
	if isJavaScript(s.program) {
		manifest["language"], manifest["scripts"] = "javascript", fields{"build": jscompute.BuildScript}
	}
	var text bytes.Buffer
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(manifest)
	return text.Bytes(), err
}
