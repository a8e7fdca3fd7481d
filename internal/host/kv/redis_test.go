//go:build conformance

package kv

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pulse/internal/host/kv/redistest"
)

func TestRedis(t *testing.T) {
	testContract(t, func(t *testing.T) string { return redistest.Start(t, "--appendonly", "no").URL() })
}

func (t tester) awaitRecovery() {
	t.Helper()
	var err error
	for range 500 {
		if _, err = t.store.Get(t.Context(), "s", "k", nil); err == nil {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatal(err)
}

func TestRedisRecoversAfterARestart(t *testing.T) {
	server := redistest.Start(t)
	shared := open(t, server.URL())
	shared.put("s", "k", Write{Value: []byte("1")})
	generation := shared.get("s", "k").Generation

	server.Kill()
	for range 100 {
		if stored, err := shared.store.Put(t.Context(), "s", "k", Write{Value: []byte("2")}); stored || err == nil || errors.Is(err, ErrUnknown) {
			t.Fatalf("with Redis down: stored %v, error %v", stored, err)
		}
	}
	late := open(t, server.URL())

	server.Resume()
	shared.awaitRecovery()
	late.awaitRecovery()
	if !shared.put("s", "k", Write{Value: []byte("3"), Condition: IfGeneration, Generation: generation}) || string(late.get("s", "k").Value) != "3" {
		t.Error("the entry did not outlast the restart")
	}
}

func TestRedisThatLostItsDataGivesNewGenerations(t *testing.T) {
	server := redistest.Start(t, "--appendonly", "no")
	shared := open(t, server.URL())
	shared.put("s", "k", Write{Value: []byte("1")})
	generation := shared.get("s", "k").Generation
	server.Kill()
	server.Resume()
	shared.awaitRecovery()
	shared.put("s", "k", Write{Value: []byte("2")})
	if shared.put("s", "k", Write{Value: []byte("3"), Condition: IfGeneration, Generation: generation}) {
		t.Error("a generation from before the restart matched")
	}
}

func TestRedisInANewerFormatIsRefused(t *testing.T) {
	server := redistest.Start(t)
	early := open(t, server.URL())
	client := early.store.(*redisStore).client
	early.check(client.Set(t.Context(), "pulse:format", "2", 0).Err())

	_, openErr := Open(t.Context(), server.URL())
	_, putErr := early.store.Put(t.Context(), "s", "k", Write{Value: []byte("1")})
	if keys := client.DBSize(t.Context()).Val(); !errors.Is(openErr, ErrFormat) || !errors.Is(putErr, ErrFormat) || keys != 1 {
		t.Errorf("opening gave %v, writing gave %v, and %d keys are left", openErr, putErr, keys)
	}
}

func TestRedisThatIsFullStoresNothing(t *testing.T) {
	full := open(t, redistest.Start(t, "--maxmemory", "1").URL())
	stored, err := full.store.Put(t.Context(), "s", "k", Write{Value: []byte("1")})
	if stored || err == nil || errors.Is(err, ErrUnknown) || len(full.listAll("s", "", 10)) > 0 {
		t.Errorf("stored %v, error %v", stored, err)
	}
}

func TestRedisPasswordStaysOutOfErrors(t *testing.T) {
	address := redistest.Start(t, "--requirepass", "right").Address()
	for _, url := range []string{"redis://:mistaken@" + address, "redis://:mistaken@" + address + "/x", "redis://:mistaken%@" + address, "redis://:right@" + address + "/99"} {
		if _, err := Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "mistaken") {
			t.Errorf("%s gave %v", url, err)
		}
	}
	open(t, "redis://:right@"+address).put("s", "k", Write{Value: []byte("1")})
}
