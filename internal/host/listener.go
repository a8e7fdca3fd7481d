package host

import (
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"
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

// clientConn can close in stages (RFC 9112, 9.6). Closing on a client that is still sending
// resets the connection, and most clients then report that in place of the answer.
type clientConn struct {
	*net.TCPConn
	lingers   atomic.Bool
	turnBegan time.Time
}

// lingerOnClose notes that part of a request may be left unread.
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
