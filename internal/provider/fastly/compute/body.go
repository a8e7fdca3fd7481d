package compute

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"time"

	abi "pulse/internal/guest/fastly"
	"pulse/internal/host"
)

// body is the bytes at hand, followed by those of a source.
type body struct {
	ahead []byte
	// source is nil for a body that is all at hand. length is what is left of it, or -1.
	source host.Body
	length int64
	// bodiless marks an answer to HEAD, whose length is of bytes that do not follow.
	bodiless bool
	// end is why the source gives no more.
	end error
	// reading is the read under way, if any.
	reading *piece
}

// piece is one read of a source. Its fields are set when done is closed.
type piece struct {
	done  chan struct{}
	bytes []byte
	err   error
}

// waitable is an item that select takes.
type waitable interface {
	// ready gives nil if the next call on the item will not wait, and else a channel that is closed when that is so.
	ready() <-chan struct{}
}

func (b *body) ready() <-chan struct{} {
	const pieceBytes = 64 << 10
	if len(b.ahead) > 0 || b.source == nil || b.end != nil {
		return nil
	}
	if b.reading == nil {
		next, source := &piece{done: make(chan struct{})}, b.source
		b.reading = next
		go func() {
			defer close(next.done)
			room := make([]byte, pieceBytes)
			n, err := 0, error(nil)
			for n == 0 && err == nil {
				n, err = source.Read(room)
			}
			next.bytes, next.err = room[:n], err
		}()
	}
	return b.reading.done
}

// Read implements io.Reader.
func (b *body) Read(p []byte) (int, error) {
	if done := b.ready(); done != nil {
		<-done
		b.ahead, b.end, b.reading = b.reading.bytes, b.reading.err, nil
		if b.length > 0 {
			b.length -= int64(len(b.ahead))
		}
	}
	n := copy(p, b.ahead)
	switch b.ahead = b.ahead[n:]; {
	case n > 0 || len(p) == 0:
		return n, nil
	case b.end != nil:
		return 0, b.end
	}
	return 0, io.EOF
}

// remaining gives how many bytes are left, or -1.
func (b *body) remaining() int64 {
	if b.length < 0 {
		return -1
	}
	return b.length + int64(len(b.ahead))
}

// stream gives up what is left of the body.
func (b *body) stream() host.Body {
	if b.source == nil {
		return host.ReadyBody(bytes.NewReader(b.ahead))
	}
	// The deadline that a fetched body had was for its request.
	_ = b.source.SetReadDeadline(time.Time{})
	if len(b.ahead) == 0 && b.reading == nil && b.end == nil {
		return b.source
	}
	return readThrough{b.source, b}
}

// readThrough is a Body whose bytes come by way of another reader.
type readThrough struct {
	host.Body
	reader io.Reader
}

func (r readThrough) Read(p []byte) (int, error) { return r.reader.Read(p) }

func (b *body) close() {
	source, reading := b.source, b.reading
	if source == nil {
		return
	}
	if reading == nil {
		_ = source.Close()
		return
	}
	_ = source.SetReadDeadline(time.Now())
	go func() {
		<-reading.done
		_ = source.Close()
	}()
}

func (s *sandbox) readBody(a []uint32) {
	n, err := borrow[*body](s, a[0]).Read(s.bytes(a[1], a[2]))
	require(!errors.Is(err, host.ErrBodyEncoding), abi.Failed)
	require(err == nil || errors.Is(err, io.EOF), abi.Incomplete)
	s.setWord(a[3], uint32(n))
}

func (s *sandbox) writeBody(a []uint32) {
	const atBack = 0
	b := borrow[*body](s, a[0])
	require(b.source == nil && a[3] == atBack, abi.Unsupported)
	b.ahead = append(b.ahead, s.bytes(a[1], a[2])...)
	s.setWord(a[4], a[2])
}

func (s *sandbox) knownLength(a []uint32) {
	b := borrow[*body](s, a[0])
	length := b.remaining()
	if b.bodiless {
		length = 0
	}
	require(length >= 0, abi.None)
	s.setLong(a[1], uint64(length))
}

func (s *sandbox) selectReady(a []uint32) {
	count, timeoutMs := a[1], a[2]
	require(count > 0 || timeoutMs > 0, abi.Invalid)
	var cases []reflect.SelectCase
	wait := func(channel any) {
		cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(channel)})
	}
	chosen := uint32(abi.NoneReady)
	for i := range count {
		done := borrow[waitable](s, s.word(a[0]+4*i)).ready()
		if wait(done); done == nil {
			chosen = min(chosen, i)
		}
	}
	if chosen == abi.NoneReady {
		if timeoutMs > 0 {
			wait(time.After(time.Duration(timeoutMs) * time.Millisecond))
		}
		if index, _, _ := reflect.Select(cases); uint32(index) < count {
			chosen = uint32(index)
		}
	}
	s.setWord(a[3], chosen)
}
