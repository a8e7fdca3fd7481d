package url

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/casing"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

const noPort = -1

// input converts a URL or a part of one, which loses its tabs and line breaks.
func input(s *js.String) string {
	js.Charge(len(s.Text))
	return ascii.Without(s.UTF8(), ascii.TabsAndBreaks)
}

//pulse:noinline
func join(a, b string) string {
	out := mem.MakeRaw[byte](len(a) + len(b))
	copy(out[copy(out, a):], b)
	return mem.String(out)
}

// cutAt splits text before its first byte that is among the stops.
//
//pulse:noinline
func cutAt(text, stops string) (before, rest string) {
	end := len(text)
	for i := range len(stops) {
		if at := mem.IndexByte(text[:end], stops[i]); at >= 0 {
			end = at
		}
	}
	return text[:end], text[end:]
}

// throughLast gives the length of text up to and including its last such byte, or 0.
func throughLast(text string, b byte) int {
	n := len(text)
	for n > 0 && text[n-1] != b {
		n--
	}
	return n
}

//pulse:noinline
func startsWith(text string, b byte) bool { return len(text) > 0 && text[0] == b }

func isLetter(b byte) bool { return b|0x20-'a' < 26 }

// cutScheme gives the scheme in lower case with its colon, or an empty text and all the input.
func cutScheme(text string) (protocol, rest string) {
	for i := range len(text) {
		b := text[i]
		if i > 0 && b == ':' {
			return casing.ShiftLetters(text[:i+1], 'A', 'a'), text[i+1:]
		}
		if !isLetter(b) && (i == 0 || mem.IndexByte("0123456789+-.", b) < 0) {
			break
		}
	}
	return "", text
}

// defaultPort is noPort for all but the special schemes other than file.
func defaultPort(protocol string) int {
	switch protocol {
	case "http:", "ws:":
		return 80
	case "https:", "wss:":
		return 443
	case "ftp:":
		return 21
	}
	return noPort
}

func (u *URL) isFile() bool { return u.protocol == "file:" }

func (u *URL) isSpecial() bool { return defaultPort(u.protocol) != noPort || u.isFile() }

// isOpaque reports a path that has no segments, as in mailto:a@b.
func (u *URL) isOpaque() bool { return !u.hasHost && !startsWith(u.path, '/') }

// slashes turns backslashes into slashes, where the scheme takes them as such.
func (u *URL) slashes(text string) string {
	if !u.isSpecial() {
		return text
	}
	out := mem.Bytes(mem.Clone(text))
	for i, b := range out {
		if b == '\\' {
			out[i] = '/'
		}
	}
	return mem.String(out)
}

// parse gives nil for what is not a URL. base may be nil.
func parse(s *js.String, base *URL) *URL {
	u := mem.New[URL]()
	u.Class, u.port = &Class, noPort
	text, fragment := cutAt(ascii.Trim(input(s)), "#")
	text, query := cutAt(text, "?")
	u.protocol, text = cutScheme(text)
	switch {
	case len(u.protocol) > 0:
		if base != nil && (base.protocol != u.protocol || !u.isSpecial()) {
			base = nil
		}
	case base == nil || base.isOpaque() && (len(text)+len(query) > 0 || len(fragment) == 0):
		return nil
	default:
		u.protocol = base.protocol
	}
	if !u.parseHierarchy(u.slashes(text), base) {
		return nil
	}
	if base != nil && len(text)+len(query) == 0 {
		query = base.currentQuery()
	}
	u.fragment = percent.Encode(fragment, &percent.Fragment)
	u.setQuery(query)
	return u
}

// parseHierarchy reads what lies between the scheme and the query.
func (u *URL) parseHierarchy(text string, base *URL) bool {
	network, twoSlashes := defaultPort(u.protocol) != noPort, mem.HasPrefix(text, "//")
	switch {
	case twoSlashes || network && base == nil:
		if !network {
			text = text[2:]
		}
		for network && startsWith(text, '/') {
			text = text[1:]
		}
		var authority string
		if authority, text = cutAt(text, "/"); !u.parseAuthority(authority) {
			return false
		}
	case base != nil:
		u.username, u.password, u.host, u.hasHost, u.port = base.username, base.password, base.host, base.hasHost, base.port
		if len(text) == 0 {
			u.path = base.path
			return true
		}
		if text[0] != '/' {
			u.refuseDrive(text)
			text = join(base.path[:throughLast(base.path, '/')], text)
		}
	case u.isFile():
		u.hasHost = true
	case !startsWith(text, '/'):
		u.path = percent.Encode(text, &percent.Control)
		return true
	}
	u.setPath(text)
	return true
}

func (u *URL) parseAuthority(authority string) bool {
	if u.isFile() {
		return u.setHost(authority)
	}
	at := throughLast(authority, '@')
	username, password := percent.Cut(authority[:max(at-1, 0)], ':')
	u.username, u.password = percent.Encode(username, &percent.Userinfo), percent.Encode(password, &percent.Userinfo)
	host, port := cutPort(authority[at:])
	if len(host) == 0 && len(authority) > 0 {
		return false
	}
	return (len(port) <= 1 || u.setPort(port[1:]) == len(port)-1) && u.setHost(host)
}

// cutPort splits before the first colon outside brackets.
func cutPort(text string) (host, port string) {
	inside := false
	for i := range len(text) {
		switch b := text[i]; {
		case b == '[' || b == ']':
			inside = b == '['
		case b == ':' && !inside:
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// setPort takes the leading digits of text, and counts them. It gives 0, and sets nothing, if they are no port.
func (u *URL) setPort(text string) (digits int) {
	port := 0
	for ; digits < len(text) && text[digits]-'0' < 10; digits++ {
		if port = port*10 + int(text[digits]-'0'); port > 0xFFFF {
			return 0
		}
	}
	if digits > 0 {
		u.port = port
		u.dropDefaultPort()
	}
	return digits
}

func (u *URL) dropDefaultPort() {
	if u.port == defaultPort(u.protocol) {
		u.port = noPort
	}
}

func (u *URL) setPath(path string) {
	if !startsWith(path, '/') && (len(path) > 0 || u.isSpecial() || !u.hasHost) {
		path = join("/", path)
	}
	for rest := path; u.isFile() && len(rest) > 0; {
		_, rest = percent.Cut(rest, '/')
		u.refuseDrive(rest)
	}
	u.path = percent.ResolveDots(percent.Encode(path, &percent.Path))
}

// refuseDrive throws if text starts with a segment such as "c:", which has rules of its own in a file URL.
func (u *URL) refuseDrive(text string) {
	if u.isFile() && len(text) >= 2 && isLetter(text[0]) && (text[1] == ':' || text[1] == '|') {
		js.ThrowTypeError("A file URL with a drive letter is not supported")
	}
}

// setQuery takes an empty text, or one that starts with a question mark.
func (u *URL) setQuery(query string) {
	escaped := &percent.Query
	if u.isSpecial() {
		escaped = &percent.SpecialQuery
	}
	u.query = percent.Encode(query, escaped)
	if mem.Linked(ParamsOf) {
		if u.params == nil {
			u.params = newParams()
		}
		u.params.parse(u.query)
	}
}
