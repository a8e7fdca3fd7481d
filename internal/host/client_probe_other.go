//go:build !unix

package host

import "net"

// isQuiet cannot ask this system, so a request that cannot be repeated gets a new connection.
func isQuiet(*net.TCPConn) bool { return false }
