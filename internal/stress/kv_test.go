//go:build conformance && linux

package stress

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"pulse/internal/host/kv/redistest"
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

// The partner is always `pulse serve`, so this also shows that the hosts agree on the layout.
func TestTwoProcessesCountOnOneRedis(t *testing.T) {
	const goal = 10_000
	for _, m := range modes {
		t.Run(m.name, func(t *testing.T) {
			storage := "PULSE_KV_URL=" + redistest.Start(t, "--appendonly", "no").URL()
			servers := []*server{m.start(t, storage), standalone.start(t, storage)}
			inParallel(4, goal, func(n int) bool {
				reply := "200 conflict"
				for reply == "200 conflict" {
					reply = servers[n%2].post("/count", "")
				}
				return expect(t, reply, "200 stored")
			})
			for _, server := range servers {
				expect(t, server.get("/kv/count"), "200 "+strconv.Itoa(goal))
			}
		})
	}
}

func TestServersOutliveARedisRestart(t *testing.T) {
	for _, m := range modes {
		t.Run(m.name, func(t *testing.T) {
			redis := redistest.Start(t)
			server := m.start(t, "PULSE_KV_URL="+redis.URL())
			expect(t, server.post("/kv/a", "1"), "200 true")
			redis.Kill()
			expect(t, server.post("/kv/a", "2"), "503 PULSE_STORE_UNAVAILABLE")
			expect(t, server.get("/hello/1"), "200 hello 1")
			redis.Resume()
			eventually(t, "the old value is back", func() bool { return server.get("/kv/a") == "200 1" })
		})
	}
}
