package compute

import (
	"encoding/binary"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/tetratelabs/wazero/api"

	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
)

// sandbox is the host's side of one instance. Only the goroutine that runs the instance touches it.
type sandbox struct {
	service  *Service
	exchange *host.Exchange
	memory   api.Memory

	// items holds what each handle names, or nil once a call has used it up.
	items           []any
	dynamicBackends []string
	// stdout is the start of a line.
	stdout []byte
	// causes has the host's latest account of each kind of failure, by its code.
	causes map[string]string

	answer  *answer
	failure *host.Failure
	opaque  bool
}

type sandboxKey struct{}

// require ends the current host call with a status, unless holds is set.
func require(holds bool, otherwise abi.Status) {
	if !holds {
		panic(otherwise)
	}
}

// open gives an item a handle, and writes that at an address.
func (s *sandbox) open(at uint32, item any) {
	s.items = append(s.items, item)
	s.setWord(at, uint32(len(s.items)-1))
}

// borrow gives the T that a handle names.
func borrow[T any](s *sandbox, handle uint32) T {
	require(handle < uint32(len(s.items)), abi.BadHandle)
	item, ok := s.items[handle].(T)
	require(ok, abi.BadHandle)
	return item
}

// take is borrow for a call that uses the handle up.
func take[T any](s *sandbox, handle uint32) T {
	item := borrow[T](s, handle)
	s.items[handle] = nil
	return item
}

// release frees what the module left open.
func (s *sandbox) release() {
	for _, item := range s.items {
		switch item := item.(type) {
		case *body:
			item.close()
		case *pendingFetch:
			s.record("fetch", item.subject, "abandoned", item.start)
			go item.discard()
		}
	}
}

func (s *sandbox) record(kind, subject, outcome string, start time.Duration) {
	if x := s.exchange; x.Tracing() {
		x.Record(host.Effect{Kind: kind, Subject: subject, Outcome: outcome, Start: start, Duration: x.Elapsed() - start})
	}
}

// bytes views the module's memory.
func (s *sandbox) bytes(at, length uint32) []byte {
	view, ok := s.memory.Read(at, length)
	require(ok, abi.Invalid)
	return view
}

func (s *sandbox) aligned(at, size uint32) []byte {
	require(at%size == 0, abi.BadAlignment)
	return s.bytes(at, size)
}

func (s *sandbox) text(at, length uint32) string {
	view := s.bytes(at, length)
	require(utf8.Valid(view), abi.Invalid)
	return string(view)
}

// textAt reads an address and a length, and gives those bytes.
func (s *sandbox) textAt(at uint32) string { return string(s.bytes(s.word(at), s.word(at+4))) }

func (s *sandbox) word(at uint32) uint32 { return binary.LittleEndian.Uint32(s.aligned(at, 4)) }

func (s *sandbox) setWord(at, value uint32) { binary.LittleEndian.PutUint32(s.aligned(at, 4), value) }

func (s *sandbox) setLong(at uint32, value uint64) {
	binary.LittleEndian.PutUint64(s.aligned(at, 8), value)
}

// giveText takes the arguments buffer, room and written. If the text does not fit, written is what it needs.
func (s *sandbox) giveText(text string, a []uint32) {
	s.setWord(a[2], uint32(len(text)))
	require(uint32(len(text)) <= a[1], abi.BufferTooSmall)
	copy(s.bytes(a[0], a[1]), text)
}

// giveList takes the arguments buffer, room, cursor, next cursor and written. It gives the items that fit.
func (s *sandbox) giveList(items []string, a []uint32) {
	const noMore = 1<<64 - 1
	room, cursor, written := s.bytes(a[0], a[1]), int(a[2]), 0
	s.setLong(a[3], noMore)
	for item := range slices.Values(items[min(cursor, len(items)):]) {
		if written+len(item) >= len(room) {
			s.setWord(a[4], uint32(len(item)+1))
			require(written > 0, abi.BufferTooSmall)
			s.setLong(a[3], uint64(cursor))
			break
		}
		written += copy(room[written:], item+"\x00")
		cursor++
	}
	s.setWord(a[4], uint32(written))
}
