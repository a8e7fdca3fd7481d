package engine

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"pulse/internal/abi"
	"pulse/internal/host"
	"pulse/internal/host/kv"
)

func withStore(perform func(context.Context, kv.Store, *operation) error) func(*request, *operation) {
	return func(r *request, op *operation) {
		err := host.ErrNoKV
		if store := r.exchange.Env.KV; store != nil {
			ctx := &lazyDeadline{Context: context.Background(), deadline: r.exchange.Deadline()}
			defer ctx.stop()
			err = perform(ctx, store, op)
		}
		if err != nil {
			op.fail(abi.Unavailable, err)
		}
	}
}

func kvGet(ctx context.Context, store kv.Store, op *operation) error {
	entry, err := store.Get(ctx, op.name, op.key, op.result)
	if entry == nil {
		op.outcome = abi.Missing
		return err
	}
	op.result = entry.Value
	if op.kind == abi.KVGetVersioned {
		op.meta = strconv.AppendUint(op.meta, entry.Generation, 10)
	}
	return nil
}

func kvPut(ctx context.Context, store kv.Store, op *operation) error {
	write := kv.Write{Value: op.body, TTL: time.Duration(op.time) * time.Second}
	switch op.kind {
	case abi.KVInsert:
		write.Condition = kv.IfAbsent
	case abi.KVSwap:
		write.Condition, write.Generation = kv.IfGeneration, kv.ParseGeneration(op.extra)
	}
	stored, err := store.Put(ctx, op.name, op.key, write)
	if write.Condition != kv.Always && errors.Is(err, kv.ErrUnknown) {
		op.outcome = abi.Unknown
		return nil
	}
	if !stored {
		op.outcome = abi.Conflict
	}
	return err
}

func kvDelete(ctx context.Context, store kv.Store, op *operation) error {
	return store.Delete(ctx, op.name, op.key)
}

func kvList(ctx context.Context, store kv.Store, op *operation) error {
	page, err := store.List(ctx, op.name, kv.Query{Prefix: op.key, Cursor: op.extra, Limit: op.limit})
	if err != nil {
		return err
	}
	op.meta = append(op.meta, page.Cursor...)
	op.result, err = json.Marshal(append([]string{}, page.Keys...))
	return err
}

func (r *request) asset(op *operation) {
	ctx, cancel := context.WithDeadline(context.Background(), r.exchange.Deadline())
	defer cancel()
	switch asset, err := r.app.assets.Lookup(ctx, r.exchange.Env.KV, op.name, op.key, op.from, op.to); {
	case err != nil:
		op.fail(abi.Unavailable, err)
	case asset == nil:
		op.outcome = abi.Missing
	default:
		op.number, op.meta = float64(asset.Size), append(op.meta, asset.Tag...)
		op.opened = &host.FetchResponse{Length: asset.Length, Body: asset.Body}
	}
}
