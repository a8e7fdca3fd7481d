package host

import (
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/valyala/fasthttp"
)

// patientListener waits out a lack of file descriptors or memory, which would end fasthttp's
// serving, and gives each connection a deadline for its first request.
type patientListener struct{ net.Listener }

func (l patientListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if _, fromSystem := errors.AsType[*os.SyscallError](err); fromSystem {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		if err == nil {
			_ = conn.SetDeadline(time.Now().Add(readTimeout))
		}
		if socket, isTCP := conn.(*net.TCPConn); isTCP {
			return &clientConn{TCPConn: socket}, nil
		}
		return conn, err
	}
}

// clientConn is a connection from a client.
type clientConn struct {
	*net.TCPConn
	lingers   atomic.Bool
	turnBegan time.Time
	// deadlineMoved says that the deadline is no longer the turn's.
	deadlineMoved atomic.Bool
	// joinsNext has the next write held, in first, until the one after it.
	joinsNext bool
	first     []byte
}

// startTurn sets the one deadline of a request. fasthttp's own timeouts would set three,
// at a twentieth of the cost of a small request.
func startTurn(ctx *fasthttp.RequestCtx) { _ = ctx.Conn().SetDeadline(time.Now().Add(turnTimeout)) }

// continueTurn is startTurn, but keeps a deadline that is under a second old. fasthttp lifts it after an HTTP/1.0 request.
func continueTurn(ctx *fasthttp.RequestCtx) {
	if client, isClient := ctx.Conn().(*clientConn); isClient {
		if !client.deadlineMoved.Swap(false) && ctx.Request.Header.IsHTTP11() && time.Since(client.turnBegan) < time.Second {
			return
		}
		client.turnBegan = time.Now()
	}
	startTurn(ctx)
}

func (c *clientConn) SetReadDeadline(t time.Time) error {
	c.deadlineMoved.Store(true)
	return c.TCPConn.SetReadDeadline(t)
}

func (c *clientConn) SetWriteDeadline(t time.Time) error {
	c.deadlineMoved.Store(true)
	return c.TCPConn.SetWriteDeadline(t)
}

// joinWrites makes one write of a response that is larger than fasthttp's buffer. fasthttp does so only
// on a bare TCP connection, and else sends the full buffer and then the rest, waking the client twice.
func joinWrites(ctx *fasthttp.RequestCtx) {
	if client, isClient := ctx.Conn().(*clientConn); isClient && len(ctx.Response.Body()) > smallStream && !ctx.IsHead() {
		client.joinsNext = true
	}
}

func (c *clientConn) Write(p []byte) (int, error) {
	switch {
	case c.first != nil:
		first := c.first
		c.first, c.joinsNext = nil, false
		defer streamBuffers.Put((*[streamBufferSize]byte)(first[:streamBufferSize]))
		n, err := (&net.Buffers{first, p}).WriteTo(c.TCPConn)
		return max(int(n)-len(first), 0), err
	case c.joinsNext:
		c.joinsNext = false
		c.first = append(streamBuffers.Get().(*[streamBufferSize]byte)[:0], p...)
		return len(p), nil
	}
	return c.TCPConn.Write(p)
}

// ReadFrom leaves only files to the TCP connection, which would allocate a buffer for any other source.
func (c *clientConn) ReadFrom(source io.Reader) (int64, error) {
	if limited, isLimited := source.(*io.LimitedReader); isLimited {
		if _, isFile := limited.R.(*os.File); isFile {
			return c.TCPConn.ReadFrom(source)
		}
	}
	return copyStream(c, source)
}

// lingerOnClose has the connection close in stages (RFC 9112, 9.6), as part of a request may be left unread. Closing on
// a client that is still sending resets the connection, and most clients then report that in place of the answer.
func lingerOnClose(conn net.Conn) {
	if client, isClient := conn.(*clientConn); isClient {
		client.lingers.Store(true)
	}
}

func (c *clientConn) Close() error {
	if !c.lingers.Swap(false) {
		return c.TCPConn.Close()
	}
	go c.discardAndClose()
	return nil
}

func (c *clientConn) discardAndClose() {
	const maxPause = time.Second
	defer c.TCPConn.Close()
	err, buffer := c.CloseWrite(), make([]byte, streamBufferSize)
	for start := time.Now(); err == nil && time.Since(start) < readTimeout; {
		_ = c.SetReadDeadline(time.Now().Add(maxPause))
		_, err = c.Read(buffer)
	}
}
