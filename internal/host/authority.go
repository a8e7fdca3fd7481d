package host

import "net/netip"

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
