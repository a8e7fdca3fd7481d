package host

import (
	"net"
	"sync"
	"time"
)

const hangUpInterval = time.Second

// hangUpWatch ends a stream whose client has gone while its source is silent. Only a write
// would show that otherwise, and an event stream may not make one for minutes.
type hangUpWatch struct {
	client net.Conn
	source Body

	mu      sync.Mutex
	timer   *time.Timer
	moved   bool
	stopped bool
}

func watchForHangUp(client net.Conn, source Body) *hangUpWatch {
	w := &hangUpWatch{client: client, source: source}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(hangUpInterval, w.look)
	return w
}

// noteProgress spares a client that has only closed its sending side, while the stream moves.
func (w *hangUpWatch) noteProgress() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.moved = true
}

func (w *hangUpWatch) look() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return
	}
	if !w.moved && peek(w.client) == peerGone {
		_ = w.source.SetReadDeadline(longAgo())
	}
	w.moved = false
	w.timer.Reset(hangUpInterval)
}

func (w *hangUpWatch) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.timer.Stop()
}

// longAgo is a deadline that ends a read in progress.
func longAgo() time.Time { return time.Unix(1, 0) }
