package url

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// edit checks that u may change, and converts the new part.
//
//pulse:noinline
func (u *URL) edit(part *js.String) string {
	u.CheckWritable()
	return input(part)
}

// SetHref replaces the whole URL.
//
//pulse:setter URL.href
func SetHref(u *URL, href *js.String) {
	u.CheckWritable()
	from := Construct(href.Value(), js.Undefined)
	u.protocol, u.username, u.password, u.host, u.hasHost = from.protocol, from.username, from.password, from.host, from.hasHost
	u.port, u.path, u.fragment = from.port, from.path, from.fragment
	u.setQuery(from.query)
}

// SetProtocol changes the scheme to another of its kind. Like the setters below, it ignores what does not fit.
//
//pulse:setter URL.protocol
func SetProtocol(u *URL, s *js.String) {
	protocol, _ := cutScheme(join(u.edit(s), ":"))
	old, special := u.protocol, u.isSpecial()
	if len(protocol) == 0 || u.isFile() && len(u.host) == 0 {
		return
	}
	u.protocol = protocol
	if u.isSpecial() != special || u.isFile() && (u.hasCredentials() || u.port != noPort) {
		u.protocol = old
	}
	u.dropDefaultPort()
}

func (u *URL) takesCredentials() bool {
	u.CheckWritable()
	return len(u.host) > 0 && !u.isFile()
}

// SetUsername sets the user name.
//
//pulse:setter URL.username
func SetUsername(u *URL, s *js.String) { u.setCredential(&u.username, s) }

// SetPassword sets the password.
//
//pulse:setter URL.password
func SetPassword(u *URL, s *js.String) { u.setCredential(&u.password, s) }

func (u *URL) setCredential(part *string, s *js.String) {
	if js.Charge(len(s.Text)); u.takesCredentials() {
		*part = percent.Encode(s.UTF8(), &percent.Userinfo)
	}
}

// SetHost sets the host, and the port if one is given.
//
//pulse:setter URL.host
func SetHost(u *URL, s *js.String) { u.changeHost(s, true) }

// SetHostname sets the host alone.
//
//pulse:setter URL.hostname
func SetHostname(u *URL, s *js.String) { u.changeHost(s, false) }

func (u *URL) changeHost(s *js.String, withPort bool) {
	text, _ := cutAt(u.slashes(u.edit(s)), "/?#")
	host, port := cutPort(text)
	switch {
	case u.isOpaque():
	case u.isFile():
		u.setHost(text)
	case len(port) > 0 && !withPort:
	case len(host) == 0 && (len(port) > 0 || u.hasCredentials() || u.port != noPort):
	case u.setHost(host) && len(port) > 0:
		u.setPort(port[1:])
	}
}

// SetPort sets the port from leading digits. An empty text removes it.
//
//pulse:setter URL.port
func SetPort(u *URL, s *js.String) {
	switch text := u.edit(s); {
	case !u.takesCredentials():
	case len(text) == 0:
		u.port = noPort
	default:
		u.setPort(text)
	}
}

// SetPathname sets the path.
//
//pulse:setter URL.pathname
func SetPathname(u *URL, s *js.String) {
	if text := u.edit(s); !u.isOpaque() {
		u.setPath(u.slashes(text))
	}
}

// SetSearch sets the query.
//
//pulse:setter URL.search
func SetSearch(u *URL, s *js.String) {
	u.setQuery(u.withMark("?", s))
	u.trimOpaquePath()
}

// SetHash sets the fragment.
//
//pulse:setter URL.hash
func SetHash(u *URL, s *js.String) {
	u.fragment = percent.Encode(u.withMark("#", s), &percent.Fragment)
	u.trimOpaquePath()
}

func (u *URL) withMark(mark string, s *js.String) string {
	text := u.edit(s)
	if s.Len() == 0 || mem.HasPrefix(s.Text, mark) {
		return text
	}
	return join(mark, text)
}

// trimOpaquePath drops the spaces that would end the URL, since parsing it again would lose them.
func (u *URL) trimOpaquePath() {
	if !u.isOpaque() || len(u.currentQuery())+len(u.fragment) > 0 {
		return
	}
	for len(u.path) > 0 && u.path[len(u.path)-1] == ' ' {
		u.path = u.path[:len(u.path)-1]
	}
}
