// Package url is URL and URLSearchParams, as the WHATWG standard has them. What
// it cannot parse exactly, an international domain name or a drive letter, it
// refuses with a TypeError that says so.
package url

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/uri"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// URL holds the parts of a URL, encoded and so in ASCII. The protocol ends
// with its colon; a query or fragment, if there is one, starts with its mark.
type URL struct {
	js.Object
	protocol, username, password, host string
	hasHost                            bool
	port                               int
	path, query, fragment              string
	// params is nil in an app that never reads searchParams.
	params *Params
}

// Class is the class of URLs.
//
//pulse:class URL
var Class = js.Class{Name: js.Lit("URL"), ToString: toString, ToJSON: toJSON, Web: true}

func toString(v js.Value) *js.String { return Href(js.As[URL](v)) }

func toJSON(v js.Value) js.Value { return toString(v).Value() }

func resolve(text js.Optional, base js.Value) *URL {
	s := uri.Required(text)
	if base == js.Undefined {
		return parse(s, nil)
	}
	if from := parse(js.ToString(base), nil); from != nil {
		return parse(s, from)
	}
	return nil
}

// Construct parses a URL, against a base if there is one.
//
//pulse:construct URL
func Construct(text js.Optional, base js.Value) *URL {
	u := resolve(text, base)
	if u == nil {
		e := js.NewError(&js.TypeErrorClass, js.Lit("Invalid URL"))
		e.Append(js.Lit("code"), js.Lit("ERR_INVALID_URL").Value())
		js.ThrowValue(e.Value())
	}
	return u
}

// Parse is Construct that gives null for what is not a URL.
//
//pulse:function URL.parse
func Parse(text js.Optional, base js.Value) js.Value {
	if u := resolve(text, base); u != nil {
		return u.Value()
	}
	return js.Null
}

// CanParse reports whether Construct would give a URL.
//
//pulse:function URL.canParse
func CanParse(text js.Optional, base js.Value) bool { return resolve(text, base) != nil }

// currentQuery spells the parameters if they have changed, so that each change need not.
func (u *URL) currentQuery() string {
	if mem.Linked(ParamsOf) {
		if u.params.changed {
			if query := u.params.encode("?"); len(query) > 1 {
				return query
			}
			return ""
		}
	}
	return u.query
}

func (u *URL) appendHost(out *mem.Buffer) {
	out.Append(u.host)
	if u.port != noPort {
		out.AppendByte(':')
		appendNumber(out, u.port, 10)
	}
}

// Href is the whole URL.
//
//pulse:getter URL.href
//pulse:method URL.toJSON
func Href(u *URL) *js.String {
	out := mem.NewBuffer()
	out.Append(u.protocol)
	if u.hasHost {
		out.Append("//")
		out.Append(u.username)
		if len(u.password) > 0 {
			out.AppendByte(':')
			out.Append(u.password)
		}
		if u.hasCredentials() {
			out.AppendByte('@')
		}
		u.appendHost(out)
	} else if mem.HasPrefix(u.path, "//") {
		// Without this, the path would read as a host.
		out.Append("/.")
	}
	out.Append(u.path)
	out.Append(u.currentQuery())
	out.Append(u.fragment)
	js.Charge(out.Len() >> 5)
	return js.ASCII(out.Finish())
}

func (u *URL) hasCredentials() bool { return len(u.username)+len(u.password) > 0 }

// Origin is the scheme, host and port, or "null" for a scheme without origins.
//
//pulse:getter URL.origin
func Origin(u *URL) *js.String {
	if u.protocol == "blob:" {
		if inner := parse(js.ASCII(u.path), nil); inner != nil && mem.HasPrefix(inner.protocol, "http") {
			u = inner
		}
	}
	if defaultPort(u.protocol) == noPort {
		return js.Lit("null")
	}
	return js.ASCII(join(join(u.protocol, "//"), Host(u).Text))
}

// Host is the host and port.
//
//pulse:getter URL.host
func Host(u *URL) *js.String {
	out := mem.NewBuffer()
	u.appendHost(out)
	return js.ASCII(out.Finish())
}

// Port is empty for the scheme's default.
//
//pulse:getter URL.port
func Port(u *URL) *js.String {
	_, port := percent.Cut(Host(u).Text[len(u.host):], ':')
	return js.ASCII(port)
}

// marked gives a query or fragment, but nothing for its mark alone.
func marked(part string) *js.String {
	if len(part) == 1 {
		part = ""
	}
	return js.ASCII(part)
}

// Protocol is the scheme and its colon.
//
//pulse:getter URL.protocol
func Protocol(u *URL) *js.String { return js.ASCII(u.protocol) }

// Username is the encoded user name.
//
//pulse:getter URL.username
func Username(u *URL) *js.String { return js.ASCII(u.username) }

// Password is the encoded password.
//
//pulse:getter URL.password
func Password(u *URL) *js.String { return js.ASCII(u.password) }

// Hostname is the host without the port.
//
//pulse:getter URL.hostname
func Hostname(u *URL) *js.String { return js.ASCII(u.host) }

// Pathname is the encoded path.
//
//pulse:getter URL.pathname
func Pathname(u *URL) *js.String { return js.ASCII(u.path) }

// Search is the query.
//
//pulse:getter URL.search
func Search(u *URL) *js.String { return marked(u.currentQuery()) }

// Hash is the fragment.
//
//pulse:getter URL.hash
func Hash(u *URL) *js.String { return marked(u.fragment) }

// ParamsOf gives the query's parameters. Changing them changes the URL.
//
//pulse:getter URL.searchParams
//pulse:noinline
func ParamsOf(u *URL) *Params { return u.params }
