package kv

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestMemory(t *testing.T) {
	testContract(t, func(*testing.T) string { return "memory:" })
}

func TestFile(t *testing.T) {
	testContract(t, func(t *testing.T) string { return "file:" + filepath.Join(t.TempDir(), "data", "kv.db") })
}

// testContract checks what every Store promises. Each call of emptyURL names new storage.
func testContract(t *testing.T, emptyURL func(*testing.T) string) {
	for name, check := range map[string]func(tester){
		"agrees with a model":     checkAgainstModel,
		"expiry":                  checkExpiry,
		"generations never recur": checkGenerations,
		"concurrent counting":     checkCounting,
		"cursors":                 checkCursors,
	} {
		t.Run(name, func(t *testing.T) { check(open(t, emptyURL(t))) })
	}
}

// tester is a Store whose errors fail the test.
type tester struct {
	*testing.T
	store Store
}

func open(t *testing.T, url string) tester {
	t.Helper()
	store, err := Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return tester{t, store}
}

func (t tester) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t tester) get(store, key string) *Entry {
	t.Helper()
	entry, err := t.store.Get(t.Context(), store, key, nil)
	t.check(err)
	return entry
}

func (t tester) put(store, key string, write Write) bool {
	t.Helper()
	stored, err := t.store.Put(t.Context(), store, key, write)
	t.check(err)
	return stored
}

func (t tester) listAll(store, prefix string, limit int) []string {
	t.Helper()
	var keys []string
	for query := (Query{Prefix: prefix, Limit: limit}); ; {
		page, err := t.store.List(t.Context(), store, query)
		t.check(err)
		if len(page.Keys) > limit || page.Cursor != "" && len(page.Keys) < limit || query.Cursor != "" && len(page.Keys) == 0 {
			t.Fatalf("page %+v under the limit %d", page, limit)
		}
		keys = append(keys, page.Keys...)
		if query.Cursor = page.Cursor; page.Cursor == "" {
			return keys
		}
	}
}

func checkAgainstModel(t tester) {
	random := rand.New(rand.NewPCG(1, 2))
	// Names that a careless layout would confuse with each other.
	stores := []string{"a", "a:b", "1:a", "ab"}
	pieces := []string{"a", "b", ":", "b:", "\x00", "é", "😀", "*", "[", " "}
	text := func(least int) (s string) {
		for range least + random.IntN(2) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	model := map[string]map[string]Entry{}
	for _, store := range stores {
		model[store] = map[string]Entry{}
	}
	for step := range 1200 {
		store, key := stores[random.IntN(len(stores))], text(1)
		held, present := model[store][key]
		switch action := random.IntN(8); action {
		case 0:
			t.check(t.store.Delete(t.Context(), store, key))
			delete(model[store], key)
		case 1:
			prefix := text(0)
			want := slices.DeleteFunc(slices.Sorted(maps.Keys(model[store])), func(key string) bool { return !strings.HasPrefix(key, prefix) })
			if got := t.listAll(store, prefix, 1+random.IntN(5)); !slices.Equal(got, want) {
				t.Fatalf("step %d: listed %q under %q, want %q", step, got, prefix, want)
			}
		default:
			write := Write{Value: fmt.Appendf(nil, `"%d:é"`, step), Condition: Condition(action % 3), Generation: held.Generation + random.Uint64N(2)}
			want := write.Condition == Always || write.Condition == IfAbsent && !present ||
				write.Condition == IfGeneration && present && write.Generation == held.Generation
			if got := t.put(store, key, write); got != want {
				t.Fatalf("step %d: %+v over %+v stored: %v", step, write, held, got)
			}
			if want {
				model[store][key] = Entry{write.Value, t.get(store, key).Generation}
			}
		}
		want, present := model[store][key]
		if got := t.get(store, key); present != (got != nil) || present && (string(got.Value) != string(want.Value) || got.Generation != want.Generation) {
			t.Fatalf("step %d: %q holds %+v, want %+v", step, key, got, want)
		}
	}
}

func checkExpiry(t tester) {
	const brief = 20 * time.Millisecond
	value := []byte("1")
	t.put("s", "kept", Write{Value: value, TTL: time.Hour})
	t.put("s", "renewed", Write{Value: value, TTL: brief})
	t.put("s", "renewed", Write{Value: value})
	for i := range 5 {
		t.put("s", "gone"+strconv.Itoa(i), Write{Value: value, TTL: brief})
	}
	time.Sleep(2 * brief)
	if entry := t.get("s", "gone0"); entry != nil {
		t.Errorf("an expired key holds %+v", entry)
	}
	if keys := t.listAll("s", "", 1); !slices.Equal(keys, []string{"kept", "renewed"}) {
		t.Errorf("listed %q", keys)
	}
	if !t.put("s", "gone1", Write{Value: value, Condition: IfAbsent}) {
		t.Error("an expired key is not absent")
	}
	if keys := t.listAll("s", "", 10); !slices.Equal(keys, []string{"gone1", "kept", "renewed"}) || t.get("s", "renewed") == nil {
		t.Errorf("after a write, listed %q", keys)
	}
}

func checkGenerations(t tester) {
	seen := map[uint64]bool{0: true}
	for range 20 {
		t.put("s", "k", Write{Value: []byte("1")})
		generation := t.get("s", "k").Generation
		if seen[generation] {
			t.Fatalf("the generation %d came twice", generation)
		}
		seen[generation] = true
		t.check(t.store.Delete(t.Context(), "s", "k"))
		for _, stale := range []uint64{generation, 0} {
			if t.put("s", "k", Write{Value: []byte("2"), Condition: IfGeneration, Generation: stale}) {
				t.Fatal("a swap on a deleted key was stored")
			}
		}
	}
}

func checkCounting(t tester) {
	const workers, each = 8, 15
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for counted := 0; counted < each; {
				write := Write{Value: []byte("1"), Condition: IfAbsent}
				if entry := t.get("s", "n"); entry != nil {
					n, _ := strconv.Atoi(string(entry.Value))
					write = Write{Value: []byte(strconv.Itoa(n + 1)), Condition: IfGeneration, Generation: entry.Generation}
				}
				if t.put("s", "n", write) {
					counted++
				}
			}
		})
	}
	group.Wait()
	if got := string(t.get("s", "n").Value); got != strconv.Itoa(workers*each) {
		t.Errorf("counted to %s", got)
	}
}

func checkCursors(t tester) {
	for _, key := range []string{"a1", "a2", "b1", "b2"} {
		t.put("s", key, Write{Value: []byte("1")})
	}
	first, err := t.store.List(t.Context(), "s", Query{Prefix: "a", Limit: 1})
	t.check(err)
	page, err := t.store.List(t.Context(), "s", Query{Prefix: "b", Cursor: first.Cursor})
	if err != nil || !slices.Equal(page.Keys, []string{"b1", "b2"}) {
		t.Errorf("another prefix's cursor gave %+v, %v", page, err)
	}
	if _, err := t.store.List(t.Context(), "s", Query{Cursor: "?"}); !errors.Is(err, ErrCursor) {
		t.Errorf("a made-up cursor gave %v", err)
	}
}

func TestAValueThatWasReadOutlivesTheNextWrite(t *testing.T) {
	s := tester{T: t, store: NewMemory(nil)}
	s.put("s", "k", Write{Value: []byte("first")})
	read, err := s.store.Get(t.Context(), "s", "k", []byte("the "))
	s.check(err)
	s.put("s", "k", Write{Value: []byte("later")})
	if string(read.Value) != "the first" || string(s.get("s", "k").Value) != "later" {
		t.Errorf("read %q, and then %q", read.Value, s.get("s", "k").Value)
	}
}
