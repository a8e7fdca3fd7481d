package engine

import (
	"crypto/rand"
	"errors"
	"fmt"

	"pulse/internal/abi"
	"pulse/internal/host"
)

// operation is one member of a group. It holds copies, since the instance serves others meanwhile.
type operation struct {
	address          uint32
	kind             uint32
	name, key, extra string
	body             []byte
	limit            int
	time             uint32
	from, to         float64
	// source is the body that the operation's handle named.
	source *host.FetchResponse

	fetch   host.FetchRequest
	metered meteredBody

	outcome      uint32
	status       int
	meta, result []byte
	number       float64
	// opened is the body for which the result gets a handle.
	opened *host.FetchResponse
	// fatal ends the request without resuming it.
	fatal error
}

// kind says how to perform one kind of operation.
type kind struct {
	name    string
	perform func(*request, *operation)
	// waits is set for a kind that may block, and so runs beside the others of its group.
	waits bool
}

var kinds = [...]kind{
	abi.FetchHead:      {"fetch", (*request).fetch, true},
	abi.FetchBody:      {"fetch", (*request).fetch, true},
	abi.FetchPass:      {"fetch", (*request).fetch, true},
	abi.ReadBody:       {"read-body", (*request).readBody, true},
	abi.Config:         {"config", (*request).config, false},
	abi.Secret:         {"secret", (*request).secret, false},
	abi.KVGet:          {"kv-get", withStore(kvGet), true},
	abi.KVGetVersioned: {"kv-get-versioned", withStore(kvGet), true},
	abi.KVPut:          {"kv-put", withStore(kvPut), true},
	abi.KVInsert:       {"kv-insert-if-absent", withStore(kvPut), true},
	abi.KVSwap:         {"kv-compare-and-swap", withStore(kvPut), true},
	abi.KVDelete:       {"kv-delete", withStore(kvDelete), true},
	abi.KVList:         {"kv-list", withStore(kvList), true},
	abi.Time:           {"time", (*request).now, false},
	abi.Random:         {"random", (*request).random, false},
	abi.Asset:          {"assets-lookup", (*request).asset, true},
}

// Operations and their buffers are kept for the next request, up to these sizes.
const (
	maxKeptOperations = 16
	maxKeptBuffer     = 256 << 10
)

func (r *request) readGroup(first uint32) {
	in := r.in
	for address := first; address != 0; address = in.word(address, abi.OpNext) {
		if len(r.group) == len(r.operations) {
			r.operations = append(r.operations, new(operation))
		}
		op := r.operations[len(r.group)]
		r.group = r.operations[:len(r.group)+1]
		op.address, op.kind = address, in.word(address, abi.OpKind)
		op.name, op.key, op.extra = string(in.text(address, abi.OpName)), string(in.text(address, abi.OpKey)), string(in.text(address, abi.OpExtra))
		op.body = append(op.body, in.text(address, abi.OpBody)...)
		op.limit, op.time = int(in.word(address, abi.OpLimit)), in.word(address, abi.OpTime)
		op.from, op.to = in.number(address, abi.OpFrom), in.number(address, abi.OpTo)
		if handle := in.word(address, abi.OpHandle); handle != abi.NoHandle {
			op.source = r.takeBody(handle)
			// An upload may go on for as long as the response streams.
			r.exchange.Defer(op.source.Body)
		}
		if op.isFetch() {
			op.prepareFetch(r.exchange.Deadline())
		}
	}
}

// performGroup runs the operations together. Goroutines cost more than the rest of a small
// fetch, so fetches that can be sent at once are, and are then read in turn on this one.
func (r *request) performGroup() {
	var here [maxKeptOperations]*operation
	sent, own := here[:0], (*operation)(nil)
	for _, op := range r.group {
		switch {
		case !kinds[op.kind].waits:
			r.perform(op)
		case len(r.group) > 1 && r.sendAhead(op):
			sent = append(sent, op)
		case own == nil:
			own = op
		default:
			r.performBeside(op)
		}
	}
	if own != nil && len(sent) > 0 {
		r.performBeside(own)
	} else if own != nil {
		r.perform(own)
	}
	for _, op := range sent {
		r.perform(op)
	}
	r.running.Wait()
}

func (r *request) performBeside(op *operation) {
	r.running.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				op.fatal = fmt.Errorf("%s: %v", kinds[op.kind].name, fault)
			}
		}()
		r.perform(op)
	})
}

func (r *request) perform(op *operation) {
	x, kind := r.exchange, &kinds[op.kind]
	op.outcome = abi.Done
	if !x.Tracing() {
		kind.perform(r, op)
		return
	}
	start := x.Elapsed()
	kind.perform(r, op)
	x.Record(host.Effect{Kind: kind.name, Subject: op.subject(), Outcome: op.describeOutcome(), Start: start, Duration: x.Elapsed() - start})
}

func (op *operation) fail(outcome uint32, cause error) {
	if errors.Is(cause, errOverloaded) {
		op.fatal = cause
	}
	op.outcome, op.status, op.result, op.meta = outcome, 0, op.result[:0], append(op.meta[:0], cause.Error()...)
}

func (r *request) writeResult(op *operation) error {
	if op.fatal != nil {
		return op.fatal
	}
	in := r.in
	if size := uint32(len(op.meta) + len(op.result)); size > 0 {
		address, err := in.call(in.alloc, r.address, size)
		if err != nil {
			return err
		}
		metaSize := uint32(copy(in.bytes(address, size), op.meta))
		copy(in.bytes(address, size)[metaSize:], op.result)
		in.setWord(op.address, abi.OpResultMeta, address)
		in.setWord(op.address, abi.OpResultMeta+1, metaSize)
		in.setWord(op.address, abi.OpResultBody, address+metaSize)
		in.setWord(op.address, abi.OpResultBody+1, size-metaSize)
	}
	if op.opened != nil {
		in.setWord(op.address, abi.OpResultHandle, abi.FirstHandle+uint32(len(r.bodies)))
		r.bodies, op.opened = append(r.bodies, op.opened), nil
	}
	in.setWord(op.address, abi.OpOutcome, op.outcome)
	in.setWord(op.address, abi.OpStatus, uint32(op.status))
	in.setNumber(op.address, abi.OpResultNumber, op.number)
	return nil
}

func (r *request) clearGroup() {
	for _, op := range r.group {
		if op.opened != nil {
			_ = op.opened.Body.Close()
		}
		op.metered.refund()
		*op = operation{body: emptied(op.body), meta: emptied(op.meta), result: emptied(op.result)}
	}
	r.group = nil
	if len(r.operations) > maxKeptOperations {
		r.operations = nil
	}
}

func emptied(buffer []byte) []byte {
	if cap(buffer) > maxKeptBuffer {
		return nil
	}
	return buffer[:0]
}

func (r *request) config(op *operation) { op.lookUp(r.exchange.Env.Config) }
func (r *request) secret(op *operation) { op.lookUp(r.exchange.Env.Secrets) }

func (op *operation) lookUp(values map[string]string) {
	if value, found := values[op.name]; found {
		op.result = append(op.result, value...)
	} else {
		op.outcome = abi.Missing
	}
}

func (r *request) now(op *operation) { op.number = float64(r.exchange.Env.Now().UnixMilli()) }

func (r *request) random(op *operation) {
	op.result = append(op.result, make([]byte, abi.RandomBytes)...)
	_, _ = rand.Read(op.result)
}
