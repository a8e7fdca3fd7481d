package server

import (
	"errors"
	"net"
	"strconv"

	"pulse/internal/diag"
)

// Address is where to listen. A nil member leaves the choice to the config or the environment.
type Address struct {
	Host *string
	Port *int
}

// listen opens the address, with host and port for what it leaves out.
func (a Address) listen(host string, port int) (net.Listener, error) {
	if a.Host != nil {
		host = *a.Host
	}
	if a.Port != nil {
		port = *a.Port
	}
	if port < 0 || port > 65535 {
		return nil, diag.Errorf(diag.Usage, "The port must be from 0 to 65535, not %d.", port)
	}
	address := net.JoinHostPort(host, strconv.Itoa(port))
	listener, err := net.Listen("tcp", address)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, diag.Errorf(diag.ListenFailed, "Cannot listen on %s: %w.", address, failure.Err)
	}
	return listener, err
}
