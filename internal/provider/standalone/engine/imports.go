package engine

import (
	"context"
	"crypto/sha256"
	"runtime"
	"time"

	"pulse/internal/project"
)

func importLog(ctx context.Context, arguments []uint64) {
	in := ctx.Value(instanceKey{}).(*instance)
	if in.running != nil {
		in.running.exchange.Log(project.Level(uint32(arguments[0])), string(in.bytes(uint32(arguments[1]), uint32(arguments[2]))))
	}
}

func importSHA256(ctx context.Context, arguments []uint64) {
	in, hash := ctx.Value(instanceKey{}).(*instance), sha256.New()
	hash.Write(in.bytes(uint32(arguments[0]), uint32(arguments[1])))
	hash.Write(in.bytes(uint32(arguments[2]), uint32(arguments[3])))
	hash.Sum(in.bytes(uint32(arguments[4]), sha256.Size)[:0])
}

// importTick lets Go's scheduler and collector run, which cannot interrupt Wasm.
func importTick(ctx context.Context, _ []uint64) {
	// An error handler may still run after the deadline.
	const grace = time.Second
	// A call that yields finds its data gone from the caches, so a short one runs to its end.
	const turn = time.Millisecond
	in, now := ctx.Value(instanceKey{}).(*instance), time.Now()
	if !in.computing.Swap(true) {
		in.computingSince = now
	}
	if r := in.running; r != nil {
		if now.Sub(r.exchange.Deadline()) > grace {
			panic(errOverdue)
		}
		r.splitIfBlocking()
	}
	if now.Sub(in.computingSince) > turn {
		runtime.Gosched()
	}
}
