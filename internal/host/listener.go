package host

import (
	"errors"
	"net"
	"os"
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
		return conn, err
	}
}
