package host

import (
	"bytes"
	"net/netip"

	"github.com/valyala/fasthttp"
)

// isAcceptable refuses what fasthttp lets through: a tunnel, a bad host, and headers that a proxy
// in front may read otherwise (RFC 9112, 2.2, 5.1, 5.2 and 6.3). packages/node/request-head.ts is the same for Node.
func isAcceptable(header *fasthttp.RequestHeader) bool {
	contradiction := "transfer-encoding"
	if header.ContentLength() == -1 {
		contradiction = "content-length"
	}
	for line := range bytes.Lines(header.RawHeaders()) {
		name := line[:max(bytes.IndexByte(line, ':'), 0)]
		if isBlank(line[0]) || !bytes.HasSuffix(line, []byte("\r\n")) {
			return false
		}
		if bytes.IndexByte(name, ' ') > 0 || len(name) == len(contradiction) && bytes.EqualFold(name, []byte(contradiction)) {
			return false
		}
	}
	return !header.IsConnect() && isHostAndPort(header.Host())
}

// isHostAndPort reports whether a Host header is a name or an address with an optional port.
// It is empty only in HTTP/1.0.
func isHostAndPort(header []byte) bool {
	name := header
	for i, port, scale := len(header)-1, 0, 1; i >= 0 && scale <= 100_000; i, scale = i-1, scale*10 {
		if header[i] == ':' && i > 0 && port <= 65535 {
			name = header[:i]
		}
		if header[i]-'0' >= 10 {
			break
		}
		port += int(header[i]-'0') * scale
	}
	if last := len(name) - 1; last > 0 && name[0] == '[' && name[last] == ']' {
		address, err := netip.ParseAddr(string(name[1:last]))
		return err == nil && address.Is6() && address.Zone() == ""
	}
	for _, c := range name {
		if (c|0x20)-'a' >= 26 && c-'0' >= 10 && c != '.' && c != '-' && c != '_' {
			return false
		}
	}
	return true
}
