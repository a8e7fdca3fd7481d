package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// readTarget checks the host, and splits and normalises the target. It reports false for a bad request.
func (r *Request) readTarget() bool {
	target := r.Target
	if !isAuthority(r.Host) {
		return false
	}
	if len(target) == 0 || target[0] != '/' {
		if _, r.Host, target = splitURL(target); !isAuthority(r.Host) {
			return false
		}
	}
	path, query := splitTarget(target)
	path = percent.ResolveDots(path)
	r.path, r.query = path, query

	if path[len(path)-1] == '/' {
		path = path[:len(path)-1]
	}
	count := 0
	for i := range len(path) {
		if path[i] == '/' {
			count++
		}
	}
	segments := mem.MakeRaw[string](count)
	for i := range segments {
		segment, _ := percent.Cut(path[1:], '/')
		path = path[1+len(segment):]
		if decoded, ok := percent.Decode(segment); ok {
			segment = decoded
		}
		segments[i] = segment
	}
	r.search.Segments = segments
	return true
}

// splitURL takes an absolute URL apart. The authority is empty if it is none.
func splitURL(url string) (scheme, authority, target string) {
	scheme, rest := percent.Cut(url, ':')
	if len(rest) < 2 || mem.Load16(rest, 0) != '/'|'/'<<8 {
		return "", "", ""
	}
	end := 2
	for end < len(rest) && rest[end] != '/' && rest[end] != '?' && rest[end] != '#' && rest[end] != '\\' {
		end++
	}
	return scheme, rest[2:end], rest[end:]
}

// splitTarget gives the path, encoded as in a URL but with its dot segments, and the query as it is.
func splitTarget(target string) (path, query string) {
	target, _ = percent.Cut(target, '#')
	path, _ = percent.Cut(target, '?')
	query = target[len(path):]
	if len(path) == 0 {
		return "/", query
	}
	if mem.IndexByte(path, '\\') >= 0 {
		slashed := mem.MakeRaw[byte](len(path))
		for i := range slashed {
			if slashed[i] = path[i]; path[i] == '\\' {
				slashed[i] = '/'
			}
		}
		path = mem.String(slashed)
	}
	return percent.Encode(path, &percent.Path), query
}

// isAuthority reports whether text is a name or an address, with or without a port.
func isAuthority(text string) bool {
	at, bracketed := 0, len(text) > 0 && text[0] == '['
	if bracketed {
		for at = 1; at < len(text) && (percent.Hex(text[at]) >= 0 || text[at] == ':' || text[at] == '.'); {
			at++
		}
		if at < 3 || at == len(text) || text[at] != ']' {
			return false
		}
		at++
	}
	for ; !bracketed && at < len(text); at++ {
		if c := text[at]; c|0x20-'a' >= 26 && c-'0' > 9 && c != '-' && c != '.' && c != '_' {
			break
		}
	}
	if at == 0 || at < len(text) && text[at] != ':' {
		return false
	}
	port := 0
	for at++; at < len(text); at++ {
		if port = port*10 + int(text[at]-'0'); text[at]-'0' > 9 || port > 0xFFFF {
			return false
		}
	}
	return true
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
	out.Append(lowerCase(authority))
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
func Path() *js.String { return js.ASCII(Current.path) }

// URL is ctx.req.url.
func URL() *js.String {
	r, out := Current, mem.NewBuffer()
	appendOrigin(out, r.Scheme, r.Host)
	appendTarget(out, r.path, r.query)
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
	_, pairs := percent.Cut(Current.query, '?')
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
