package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// Requests and fetches need so little of a URL parser that they do without lib/url, and its bytes.

// authorityEnd gives the position of the path in an absolute URL, or else of its query, fragment or end.
func authorityEnd(url string) int {
	at := 0
	for slashes := 0; at < len(url); at++ {
		c := url[at]
		if c == '/' {
			slashes++
		}
		if slashes > 2 || c == '?' || c == '#' || c == '\\' {
			break
		}
	}
	return at
}

// splitTarget gives the path, encoded as in a URL but with its dot segments, and the query as it is.
func splitTarget(target string) (path, query string) {
	target, _ = percent.Cut(target, '#')
	path, _ = percent.Cut(target, '?')
	slashed := mem.MakeRaw[byte](max(len(path), 1))
	for i := range slashed {
		c := byte('/')
		if i != 0 && path[i] != '\\' {
			c = path[i]
		}
		slashed[i] = c
	}
	return percent.Encode(mem.String(slashed), &percent.Path), target[len(path):]
}

// isAuthority reports whether text is a name or an address, with or without a port.
func isAuthority(text string) bool {
	const name, address, bracket, port = 0, 1, 2, 3
	state, number := name, 0
	for at := range len(text) {
		c := int(text[at])
		digit := c - '0'
		switch {
		case state == address:
			if c == ']' && at > 2 {
				state = bracket
			} else if c != ':' && c != '.' && percent.Hex(byte(c)) < 0 {
				return false
			}
		case state == port:
			if number = number*10 + digit; uint(digit) > 9 || number > 0xFFFF {
				return false
			}
		case at == 0 && c == '[':
			state = address
		case at != 0 && c == ':':
			state = port
		case state == bracket || uint(c|0x20-'a') >= 26 && uint(digit) > 9 && uint(c-'-') > 1 && c != '_':
			return false
		}
	}
	return len(text) != 0 && state != address
}

// appendOrigin writes the normal form of a lower-case scheme and an authority that isAuthority took.
func appendOrigin(out *mem.Buffer, scheme, authority string) {
	end := len(authority)
	for end > 0 && authority[end-1]-'0' <= 9 {
		end--
	}
	port := ""
	if end > 0 && authority[end-1] == ':' {
		authority, port = authority[:end-1], authority[end:]
	}
	for len(port) > 1 && port[0] == '0' {
		port = port[1:]
	}
	usualPort := "80"
	if len(scheme) == len("https") {
		usualPort = "443"
	}
	out.Append(scheme)
	out.Append("://")
	out.Append(ascii.Lower(authority))
	if len(port) != 0 && port != usualPort {
		out.AppendByte(':')
		out.Append(port)
	}
}

func appendTarget(out *mem.Buffer, path, query string) {
	out.Append(path)
	out.Append(percent.Encode(query, &percent.SpecialQuery))
}

// normalURL gives a URL as it is sent, or nothing if it may not be fetched.
func normalURL(url string) string {
	js.Charge(len(url) >> 2)
	url = ascii.Without(ascii.Trim(url), ascii.TabsAndBreaks)
	scheme, _ := percent.Cut(url, ':')
	scheme = ascii.Lower(scheme)
	start, end := len(scheme)+len("://"), authorityEnd(url)
	if scheme != "http" && scheme != "https" || end < start || url[start-2:start] != "//" || !isAuthority(url[start:end]) {
		return ""
	}
	authority := url[start:end]
	path, query := splitTarget(url[end:])
	for rest := path; len(rest) != 0; {
		var segment string
		if segment, rest = percent.Cut(rest, '/'); percent.Dots(segment) != 0 {
			return ""
		}
	}
	out := mem.NewBuffer()
	appendOrigin(out, scheme, authority)
	allowed := len(Origins) == 0
	for rest := Origins; !allowed && len(rest) != 0; {
		var origin string
		origin, rest = percent.Cut(rest, '\n')
		allowed = origin == out.String()
	}
	if !allowed {
		return ""
	}
	appendTarget(out, path, query)
	return out.Finish()
}
