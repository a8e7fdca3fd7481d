package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// readTarget checks the host, and splits the target into decoded segments. It reports false for a bad request.
//
// It does not go by way of Path, so that an app which only routes links none of the URL code.
func (r *Request) readTarget() bool {
	target := r.Target
	if len(target) != 0 && target[0] != '/' {
		target = target[authorityEnd(target):]
		r.Target = target
	}
	size := 0
	for size < len(target) && target[size] != '?' && target[size] != '#' {
		size++
	}
	segments, count := mem.MakeRaw[string](size), 0
	decoded := mem.MakeRaw[byte](size)
	for at := 1; at <= size; at++ {
		start, n, out := at, 0, decoded[at-1:]
		for ; at < size; at++ {
			c := int(target[at])
			if c == '/' || c == '\\' {
				break
			}
			if escaped := percent.Escaped(target, at); escaped >= 0 {
				c = escaped
				at += 2
			}
			out[n] = byte(c)
			n++
		}
		segment := mem.String(out[:n])
		if (mem.Linked(Param) || LiteralPercent) && !isPlain(target[start:at]) {
			segment = decodeOrKeep(target[start:at])
		}
		if segment == ".." {
			count = max(count-1, 0)
		} else if segment != "." && (n != 0 || at < size) {
			segments[count] = segment
			count++
		}
	}
	r.search.Segments = segments[:count]
	return isAuthority(r.Host)
}

func isPlain(segment string) bool {
	for i := range len(segment) {
		if c := segment[i]; c == '%' || c >= 0x80 {
			return false
		}
	}
	return true
}

// decodeOrKeep gives a segment that does not decode as a URL has it. Decoding it in part is as good, unless it is
// read as a parameter or a literal holds a percent sign: either way it matches no literal.
func decodeOrKeep(segment string) string {
	segment = percent.Encode(segment, &percent.Path)
	if decoded, ok := percent.Decode(segment); ok {
		return decoded
	}
	return segment
}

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
	out.Append(LowerCase(authority))
	if len(port) != 0 && port != usualPort {
		out.AppendByte(':')
		out.Append(port)
	}
}

func appendTarget(out *mem.Buffer, path, query string) {
	out.Append(path)
	out.Append(percent.Encode(query, &percent.SpecialQuery))
}

// Path is ctx.req.path.
func Path() *js.String {
	r := Current
	if r.path == nil {
		path, _ := splitTarget(r.Target)
		r.path = js.ASCII(percent.ResolveDots(path))
	}
	return r.path
}

// URL is ctx.req.url.
func URL() *js.String {
	r, out := Current, mem.NewBuffer()
	appendOrigin(out, r.Scheme, r.Host)
	_, query := splitTarget(r.Target)
	appendTarget(out, Path().Text, query)
	return js.ASCII(out.Finish())
}

// Query is ctx.req.query.
func Query(name *js.String) js.Value {
	value, _ := nextQueryValue(queryPairs(), name.UTF8())
	return value
}

// Queries is ctx.req.queries.
func Queries(name *js.String) js.Value {
	values, wanted := js.NewArray(0), name.UTF8()
	for value, rest := nextQueryValue(queryPairs(), wanted); value != js.Undefined; value, rest = nextQueryValue(rest, wanted) {
		values.Push(value)
	}
	return values.Value()
}

func queryPairs() string {
	target, _ := percent.Cut(Current.Target, '#')
	_, pairs := percent.Cut(target, '?')
	js.Charge(len(pairs) >> 3)
	return pairs
}

func nextQueryValue(pairs, wanted string) (js.Value, string) {
	for {
		name, value, rest, ok := percent.NextPair(pairs)
		if !ok {
			return js.Undefined, ""
		}
		if percent.DecodeForm(name) == wanted {
			return js.FromUTF8(percent.DecodeForm(value)).Value(), rest
		}
		pairs = rest
	}
}
