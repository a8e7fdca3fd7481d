//go:build conformance && linux

package stress

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func TestKillLosesNoAcknowledgedWrite(t *testing.T) {
	const rounds, writers = 50, 16
	storage := "PULSE_KV_URL=file:" + filepath.Join(t.TempDir(), "kv.db")
	random := rand.New(rand.NewPCG(1, 2))
	var acknowledged []string
	for round := range rounds {
		server := standalone.start(t, storage)
		killAt := len(acknowledged) + 1 + random.IntN(200)
		var mu sync.Mutex
		inParallel(writers, math.MaxInt, func(n int) bool {
			key := strconv.Itoa(1 + round + n*rounds)
			if server.post("/kv/"+key, key) != "200 true" {
				return false
			}
			mu.Lock()
			defer mu.Unlock()
			if acknowledged = append(acknowledged, key); len(acknowledged) == killAt {
				server.kill()
			}
			return true
		})
		if len(acknowledged) < killAt {
			t.Fatalf("in round %d, writes failed before the kill", round)
		}
	}
	server := standalone.start(t, storage)
	inParallel(writers, len(acknowledged), func(n int) bool {
		return expect(t, server.get("/kv/"+acknowledged[n]), "200 "+acknowledged[n])
	})
}
