//go:build conformance

package node_test

import (
	"strings"
	"testing"
	"time"

	"pulse/internal/host/kv"
	"pulse/internal/host/kv/redistest"
	"pulse/internal/project"
)

func TestRedisIsSharedWithStandaloneAndOutlastsARestart(t *testing.T) {
	inBothTargets(t, kvRoutes, func(t *testing.T, p *project.Project) {
		redis := redistest.Start(t, "--requirepass", "p@ss")
		address := strings.Replace(redis.URL(), "://", "://:p%40ss@", 1) + "/3"
		server := script(t, p)
		refusesToStart(t, server, "WRONGPASS", "PULSE_KV_URL="+strings.Replace(address, "p%40ss", "wrong", 1))
		s := serve(t, server, "PULSE_KV_URL="+address)
		s.expect("/", kvAnswer)

		store, err := kv.Open(t.Context(), address)
		must(t, err)
		defer func() { _ = store.Close() }()
		if entry, err := store.Get(t.Context(), "nötes", "ka", nil); err != nil || entry == nil || string(entry.Value) != "2" {
			t.Errorf("standalone read %v, %v", entry, err)
		}
		large := `"` + strings.Repeat("é\\r\\n", 200_000) + `"`
		_, err = store.Put(t.Context(), "nötes", "large", kv.Write{Value: []byte(large)})
		must(t, err)
		s.expect("/read/large", "200 "+large)

		redis.Kill()
		s.expect("/", `503 {"error":{"code":"PULSE_STORE_UNAVAILABLE"`)
		startedMeanwhile := serve(t, server, "PULSE_KV_URL="+address)
		redis.Resume()
		// Redis refuses commands while it loads its data.
		for range 100 {
			if s.send("GET", "/read/ka", nil) == "200 2" {
				break
			}
			s.logged("LOADING")
			time.Sleep(20 * time.Millisecond)
		}
		s.expect("/read/ka", "200 2")
		startedMeanwhile.expect("/read/ka", "200 2")
	})
}
