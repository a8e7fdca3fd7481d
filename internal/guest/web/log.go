package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Sink takes the lines that an app logs. The provider defines it.
//
//pulse:extern web.log
var Sink func(level int, line string)

// WriteLog is a method of ctx.log.
func WriteLog(level int, text *js.String) {
	js.Charge(len(text.Text) >> 2)
	Sink(level, OneLine(redact(text.UTF8())))
}

// WriteLogAt is `ctx.log[name](text)`, which writes only up to the level reporting.
func WriteLogAt(name *js.String, reporting int, text js.Value) {
	for index, known := range levelNames {
		if name.Text == known {
			if index < reporting {
				WriteLog(index+1, js.ToString(text))
			}
			return
		}
	}
	js.ThrowTypeError("Not a log level")
}

var levelNames = [...]string{"error", "warn", "info", "debug"}

// OneLine escapes the control characters of text, but for tabs.
func OneLine(text string) string {
	out, start := mem.NewBuffer(), 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != 0x7F || c == '\t' {
			continue
		}
		out.Append(text[start:i])
		start = i + 1
		switch c {
		case '\n':
			out.Append(`\n`)
		case '\r':
			out.Append(`\r`)
		default:
			out.Append(`\x`)
			ascii.AppendHex(out, text[i:start])
		}
	}
	out.Append(text[start:])
	return out.Finish()
}

// secret is one that the request has read, in UTF-8.
type secret struct {
	next *secret
	text string
}

//pulse:noinline
func (r *Request) keepSecret(text string) {
	for known := r.secrets; known != nil; known = known.next {
		if known.text == text {
			return
		}
	}
	added := mem.New[secret]()
	added.next, added.text = r.secrets, text
	r.secrets = added
}

//pulse:inline
func redact(text string) string {
	if mem.Linked((*Request).keepSecret) {
		return Current.hideSecrets(text)
	}
	return text
}

// hideSecrets looks for each secret at each position, so that nothing is left of secrets that overlap.
func (r *Request) hideSecrets(text string) string {
	if r.secrets == nil {
		return text
	}
	out, hiddenUntil := mem.NewBuffer(), -1
	for at := range len(text) {
		for known := r.secrets; known != nil; known = known.next {
			if text[at] == known.text[0] && mem.HasPrefix(text[at:], known.text) {
				if at > hiddenUntil {
					out.Append("<redacted>")
				}
				hiddenUntil = max(hiddenUntil, at+len(known.text))
			}
		}
		if at >= hiddenUntil {
			out.AppendByte(text[at])
		}
	}
	return out.Finish()
}
