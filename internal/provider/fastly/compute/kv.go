package compute

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"pulse/internal/diag"
	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
	"pulse/internal/host/kv"
)

// kvStore is one of Fastly's stores. The environment holds it under the app's name for it, with keys unescaped.
type kvStore struct {
	name    string
	uploads map[string][]byte
}

// settled is a KV operation. The local stores answer at once.
type settled struct {
	result     uint32
	value      []byte
	generation uint64
}

func (settled) ready() <-chan struct{} { return nil }

type (
	pendingLookup struct{ settled }
	pendingInsert struct{ settled }
	pendingDelete struct{ settled }
	pendingList   struct{ settled }
)

func (s *sandbox) openKV(a []uint32) {
	wanted := s.text(a[0], a[1])
	for _, name := range slices.Sorted(maps.Keys(s.service.KV)) {
		if s.service.KV[name] == wanted {
			s.open(a[2], kvStore{name, s.service.Uploads[wanted]})
			return
		}
	}
	require(false, abi.Invalid)
}

// isKey has the rules of the KV Store.
func isKey(key string) bool {
	dotted := key == "." || key == ".." || strings.Contains(key, "./") || strings.HasSuffix(key, "/.") || strings.HasSuffix(key, "/..")
	return key != "" && len(key) <= abi.MaxKeyBytes && !dotted && (len(key) > 1 || key[0] > ' ') &&
		!strings.ContainsAny(key, "\r\n#;?^|") && !strings.HasPrefix(key, ".well-known/acme-challenge")
}

func unescaped(stored string) string {
	key, err := url.PathUnescape(stored)
	require(err == nil, abi.Invalid)
	return key
}

func escaped(key string) string {
	var stored []byte
	for at := range len(key) {
		if abi.Escapes(key, at) {
			stored = fmt.Appendf(stored, "%%%02X", key[at])
		} else {
			stored = append(stored, key[at])
		}
	}
	return string(stored)
}

// storeAndKey takes the first three arguments of a call on a key.
func (s *sandbox) storeAndKey(a []uint32) (kvStore, string) {
	store, key := borrow[kvStore](s, a[0]), s.text(a[1], a[2])
	require(isKey(key), abi.Invalid)
	return store, unescaped(key)
}

// perform runs an operation on the environment's stores, and traces it.
func (s *sandbox) perform(kind string, store kvStore, key string, operation func(context.Context, kv.Store) (settled, error)) settled {
	x := s.exchange
	start, outcome, err := x.Elapsed(), settled{}, host.ErrNoKV
	if x.Env.KV != nil {
		ctx, cancel := context.WithDeadline(context.Background(), x.Deadline())
		defer cancel()
		outcome, err = operation(ctx, x.Env.KV)
	}
	words := map[uint32]string{abi.KVOK: "ok", abi.KVNotFound: "not found", abi.KVPreconditionFailed: "conflict"}[outcome.result]
	if err != nil {
		s.noteCause(diag.StoreUnavailable, err)
		if outcome, words = (settled{result: abi.KVInternalError}), "unavailable"; errors.Is(err, kv.ErrCursor) {
			outcome.result = abi.KVBadRequest
		}
	}
	s.record(kind, strings.TrimSuffix(store.name+"/"+key, "/"), words, start)
	return outcome
}

func (s *sandbox) lookup(a []uint32) {
	store, key := s.storeAndKey(a)
	s.open(a[5], pendingLookup{s.perform("kv-get", store, key, func(ctx context.Context, stores kv.Store) (settled, error) {
		if value, found := store.uploads[key]; found {
			return settled{abi.KVOK, value, 1}, nil
		}
		entry, err := stores.Get(ctx, store.name, key, nil)
		if entry == nil {
			return settled{result: abi.KVNotFound}, err
		}
		return settled{abi.KVOK, entry.Value, entry.Generation}, err
	})})
}

func (s *sandbox) awaitLookup(a []uint32) {
	found := take[pendingLookup](s, a[0])
	if s.setWord(a[6], found.result); found.result == abi.KVOK {
		// The bytes are the store's own, so a write to the body must not reach them.
		s.open(a[1], &body{ahead: slices.Clip(found.value)})
		s.giveText("", a[2:])
		s.setLong(a[5], found.generation)
	}
}

func (s *sandbox) insert(a []uint32) {
	const maxValueBytes = 25_000_000
	store, key := s.storeAndKey(a)
	content, mask := take[*body](s, a[3]), a[4]
	defer content.close()
	value, err := io.ReadAll(content)
	require(err == nil, abi.Failed)
	kind, write, mode := "kv-put", kv.Write{Value: value}, s.word(field[abi.InsertConfig](a[5], "Mode"))
	require(mode <= abi.InsertModeAdd && mask&^(abi.InsertTTL|abi.InsertIfGeneration) == 0, abi.Unsupported)
	if mode == abi.InsertModeAdd {
		kind, write.Condition = "kv-insert-if-absent", kv.IfAbsent
	}
	if mask&abi.InsertIfGeneration != 0 {
		kind, write.Condition = "kv-compare-and-swap", kv.IfGeneration
		write.Generation = binary.LittleEndian.Uint64(s.aligned(field[abi.InsertConfig](a[5], "IfGeneration"), 8))
	}
	if mask&abi.InsertTTL != 0 {
		write.TTL = time.Duration(s.word(field[abi.InsertConfig](a[5], "TTLSeconds"))) * time.Second
	}
	s.open(a[6], pendingInsert{s.perform(kind, store, key, func(ctx context.Context, stores kv.Store) (settled, error) {
		if len(value) > maxValueBytes {
			return settled{result: abi.KVPayloadTooLarge}, nil
		}
		stored, err := stores.Put(ctx, store.name, key, write)
		if !stored {
			return settled{result: abi.KVPreconditionFailed}, err
		}
		return settled{result: abi.KVOK}, err
	})})
}

func (s *sandbox) delete(a []uint32) {
	store, key := s.storeAndKey(a)
	s.open(a[5], pendingDelete{s.perform("kv-delete", store, key, func(ctx context.Context, stores kv.Store) (settled, error) {
		if entry, err := stores.Get(ctx, store.name, key, nil); entry == nil {
			return settled{result: abi.KVNotFound}, err
		}
		return settled{result: abi.KVOK}, stores.Delete(ctx, store.name, key)
	})})
}

func (s *sandbox) list(a []uint32) {
	store, mask := borrow[kvStore](s, a[0]), a[1]
	option := func(flag uint32, name string) (text string) {
		if mask&flag != 0 {
			text = s.textAt(field[abi.ListConfig](a[2], name))
			require(text != "", abi.Invalid)
		}
		return text
	}
	query := kv.Query{Prefix: unescaped(option(abi.ListPrefix, "Prefix")), Cursor: option(abi.ListCursor, "Cursor"), Limit: kv.MaxPage}
	if mask&abi.ListLimit != 0 {
		query.Limit = int(s.word(field[abi.ListConfig](a[2], "Limit")))
	}
	s.open(a[3], pendingList{s.perform("kv-list", store, query.Prefix, func(ctx context.Context, stores kv.Store) (settled, error) {
		page, err := stores.List(ctx, store.name, query)
		if err != nil {
			return settled{}, err
		}
		keys, meta := []string{}, map[string]any{"limit": query.Limit}
		for _, key := range page.Keys {
			keys = append(keys, escaped(key))
		}
		if page.Cursor != "" {
			meta["next_cursor"] = page.Cursor
		}
		text, err := json.Marshal(map[string]any{"data": keys, "meta": meta})
		return settled{result: abi.KVOK, value: text}, err
	})})
}

func (s *sandbox) awaitList(a []uint32) {
	page := take[pendingList](s, a[0])
	if s.setWord(a[2], page.result); page.result == abi.KVOK {
		s.open(a[1], &body{ahead: page.value})
	}
}
