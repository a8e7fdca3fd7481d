package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

// task is an operation under way. It has ended once its operation has an outcome.
type task struct {
	op *web.Op
	// step goes on once handle is ready.
	handle uint32
	step   stepper
	// failure is the outcome if a host call fails.
	failure  int
	deadline int64

	// A read has bytes so far, of at most limit and, if that is not negative, exactly size.
	bytes       mem.Buffer
	limit, size int
	gzipped     bool
	// file is the uploaded asset that a lookup is for.
	file *File
}

//pulse:nounwind
type stepper func(t *task)

// requestDeadline is when the request's time runs out, on the clock of now.
var requestDeadline int64

func milliseconds(clock uint32) int64 {
	const millisecond = 1_000_000
	clockGet(clock, millisecond, &out.long)
	return int64(out.long / millisecond)
}

func now() int64 { return milliseconds(MonotonicClock) }

// Tick calls the host, which lets the scheduler of the built-in one run.
func Tick() { now() }

// perform gives each operation of a group its outcome. It reports false if the request's time ran out first.
// Fastly cannot cancel a call, so one whose time has run out is only no longer waited for.
func perform(group *web.Op) bool {
	count := 0
	for op := group; op != nil; op = op.Next {
		t := mem.New[task]()
		t.op, t.deadline, t.failure, op.Record = op, requestDeadline, abi.Network, mem.AddressOf(t)
		t.start()
		count++
	}
	handles, waiting := mem.MakeRaw[uint32](count), mem.MakeRaw[*task](count)
	for {
		time, soonest := now(), requestDeadline
		if time >= soonest {
			return false
		}
		count = 0
		for op := group; op != nil; op = op.Next {
			t := mem.At[task](op.Record)
			if timesFetches() && op.Outcome == 0 {
				if t.deadline <= time {
					op.Outcome = abi.Timeout
				} else {
					soonest = min(soonest, t.deadline)
				}
			}
			if op.Outcome == 0 {
				handles[count], waiting[count] = t.handle, t
				count++
			}
		}
		if count == 0 {
			return true
		}
		if asyncSelect(handles[:count], uint32(soonest-time), &out.first) != OK {
			mem.Trap()
		}
		if out.first != NoneReady {
			t := waiting[out.first]
			t.step(t)
		}
	}
}

func (t *task) start() {
	switch op := t.op; {
	case web.Fetches() && op.Kind <= abi.FetchPass:
		t.startFetch()
	case web.ReadsBody() && op.Kind == abi.ReadBody:
		t.readBody(mem.At[body](op.Handle))
	case mem.Linked(web.ConfigGet) && op.Kind == abi.Config, mem.Linked(web.SecretGet) && op.Kind == abi.Secret:
		readSetting(op)
	case mem.Linked(web.Now) && op.Kind == abi.Time:
		op.Outcome, op.Number = abi.Done, float64(milliseconds(WallClock))
	case mem.Linked(web.UUID) && op.Kind == abi.Random:
		bytes := mem.MakeRaw[byte](abi.RandomBytes)
		if randomGet(bytes) != OK {
			mem.Trap()
		}
		op.Outcome, op.Data = abi.Done, mem.String(bytes)
	case mem.Linked(web.Asset) && op.Kind == abi.Asset:
		t.startAsset()
	case looksUp() || writes() || mem.Linked(web.KVDelete) || mem.Linked(web.KVList):
		t.startKV(escapeKey(op.Key))
	}
}
