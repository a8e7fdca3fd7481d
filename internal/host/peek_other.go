//go:build !unix

package host

import "net"

func peek(net.Conn) peerState { return peerUnknown }
