//go:build unix

package host

import (
	"errors"
	"net"
	"syscall"
)

// isQuiet reports whether an idle connection is still open with nothing to read.
func isQuiet(socket *net.TCPConn) bool {
	raw, err := socket.SyscallConn()
	if err != nil {
		return false
	}
	var peekErr error
	err = raw.Control(func(fd uintptr) {
		var next [1]byte
		_, _, peekErr = syscall.Recvfrom(int(fd), next[:], syscall.MSG_PEEK)
	})
	return err == nil && errors.Is(peekErr, syscall.EAGAIN)
}
