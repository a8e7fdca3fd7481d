//go:build unix

package host

import (
	"errors"
	"net"
	"syscall"
)

func peek(conn net.Conn) peerState {
	socket, isSocket := conn.(syscall.Conn)
	if !isSocket {
		return peerUnknown
	}
	state := peerGone
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			var next [1]byte
			if n, _, err := syscall.Recvfrom(int(fd), next[:], syscall.MSG_PEEK); errors.Is(err, syscall.EAGAIN) {
				state = peerQuiet
			} else if n > 0 {
				state = peerSending
			}
		})
	}
	return state
}
