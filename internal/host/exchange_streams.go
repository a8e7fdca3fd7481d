package host

import (
	"io"
	"net"
	"sync"
	"time"
)

// smallStream is the size up to which a streamed body leaves together with its head.
const smallStream = 16 << 10

// RequestBody is the body of an incoming request, read from the connection as it is asked for.
type RequestBody struct {
	source io.Reader
	conn   net.Conn
	left   int64 // -1 for a chunked body

	reading  sync.Mutex // held during Read
	mu       sync.Mutex // guards what follows
	deadline time.Time
	waiting  bool
	revoked  bool
}

// Read fails with io.ErrUnexpectedEOF when the client hangs up early, and as a timeout when it stalls.
func (b *RequestBody) Read(p []byte) (int, error) {
	b.reading.Lock()
	defer b.reading.Unlock()
	if b.left == 0 {
		return 0, io.EOF
	}
	if !b.beginRead() {
		return 0, net.ErrClosed
	}
	n, err := b.source.Read(p)
	b.mu.Lock()
	b.waiting = false
	b.mu.Unlock()
	if b.left > 0 {
		if b.left -= int64(n); b.left > 0 && err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
	}
	return n, err
}

func (b *RequestBody) beginRead() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.revoked {
		return false
	}
	b.waiting = true
	deadline := time.Now().Add(readTimeout)
	if !b.deadline.IsZero() && b.deadline.Before(deadline) {
		deadline = b.deadline
	}
	_ = b.conn.SetReadDeadline(deadline)
	return true
}

// SetReadDeadline implements Body for the reads that follow.
func (b *RequestBody) SetReadDeadline(t time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deadline = t
	return nil
}

// Close implements Body. What is left unread is the server's to skip.
func (b *RequestBody) Close() error { return nil }

// revoke ends a read in progress and refuses later ones, since the server is about to reuse the buffers.
func (b *RequestBody) revoke() {
	b.mu.Lock()
	b.revoked = true
	if b.waiting {
		_ = b.conn.SetReadDeadline(longAgo())
	}
	b.mu.Unlock()
	b.reading.Lock()
	defer b.reading.Unlock()
	b.source = nil
}

// responseStream is an Exchange as fasthttp reads its streamed body. The timeouts bound
// each wait and not the whole, so a stream may last for as long as it moves.
type responseStream Exchange

func (s *responseStream) Read(p []byte) (int, error) {
	_ = s.stream.SetReadDeadline(time.Now().Add(streamIdleTimeout))
	n, err := s.stream.Read(p)
	s.watch.noteProgress()
	_ = s.ctx.Conn().SetWriteDeadline(time.Now().Add(writeTimeout))
	return n, err
}

func (s *responseStream) Close() error {
	defer startTurn(s.ctx)
	s.watch.stop()
	(*Exchange)(s).finish()
	return nil
}

// chunkedStream is a responseStream of unknown length, which fasthttp would copy 4 KiB at a time.
type chunkedStream struct{ *responseStream }

func (chunkedStream) SupportsBodyWriteTo() bool { return true }

func (s chunkedStream) WriteTo(w io.Writer) (int64, error) { return copyStream(w, s) }

// fileStream is a responseStream over a file, which the system sends without a copy.
type fileStream struct {
	*responseStream
	file *fileBody
}

func (s fileStream) WriteTo(w io.Writer) (total int64, err error) {
	const piece = 1 << 20
	for s.file.N > 0 && err == nil {
		_ = s.ctx.Conn().SetWriteDeadline(time.Now().Add(writeTimeout))
		var n int64
		n, err = io.CopyN(w, s.file.R, min(s.file.N, piece))
		s.file.N, total = s.file.N-n, total+n
	}
	return total, err
}
