package host

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"strings"
)

// Header is one header line. Names are lower-case wherever the host hands one out.
type Header struct{ Name, Value string }

// Headers is a list of header lines, in which a name may repeat.
type Headers []Header

// Get gives the first value of a lower-case name, or "".
func (h Headers) Get(name string) string {
	for _, header := range h {
		if header.Name == name {
			return header.Value
		}
	}
	return ""
}

// Values gives every value of a lower-case name.
func (h Headers) Values(name string) []string {
	var values []string
	for _, header := range h {
		if header.Name == name {
			values = append(values, header.Value)
		}
	}
	return values
}

// lists reports whether a comma-separated header holds the token.
func (h Headers) lists(name, token string) bool {
	for _, header := range h {
		if header.Name != name {
			continue
		}
		for item := range strings.SplitSeq(header.Value, ",") {
			if strings.EqualFold(strings.TrimSpace(item), token) {
				return true
			}
		}
	}
	return false
}

// EndToEnd gives the headers that may be passed on: all but the hop-by-hop ones,
// which include those that Connection names.
func (h Headers) EndToEnd() Headers {
	named := map[string]bool{}
	for _, value := range h.Values("connection") {
		for item := range strings.SplitSeq(value, ",") {
			named[strings.ToLower(strings.TrimSpace(item))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(h), func(header Header) bool {
		return IsHopByHop(header.Name) || named[header.Name]
	})
}

// AppendBlock appends the headers as "name: value\r\n" lines.
func (h Headers) AppendBlock(dst []byte) []byte {
	for _, header := range h {
		dst = appendHeaderLine(dst, header.Name, header.Value)
	}
	return dst
}

func appendHeaderLine(dst []byte, name, value string) []byte {
	return append(append(append(append(dst, name...), ": "...), value...), "\r\n"...)
}

// HeaderBlock yields the headers of a block that AppendBlock or a module wrote.
func HeaderBlock(block string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for line := range strings.Lines(block) {
			colon := strings.IndexByte(line, ':')
			if colon > 0 && !yield(line[:colon], trimBlanks(line[colon+1:])) {
				return
			}
		}
	}
}

// IsHopByHop reports whether a lower-case name is about one connection only.
func IsHopByHop(name string) bool {
	switch name {
	case "connection", "keep-alive", "proxy-authenticate", "proxy-authorization", "proxy-connection",
		"te", "trailer", "transfer-encoding", "upgrade":
		return true
	}
	return false
}

// HeadersOf makes Headers of name and value pairs, whose names may be in any case.
func HeadersOf(pairs [][2]string) Headers {
	headers := make(Headers, len(pairs))
	for i, pair := range pairs {
		headers[i] = Header{strings.ToLower(pair[0]), pair[1]}
	}
	return headers
}

// validate refuses any header that would not stay one line on the wire.
func (h Headers) validate() error {
	for _, header := range h {
		if !IsToken(header.Name) {
			return errors.New("a header name is empty or holds a character that is not allowed")
		}
		if hasLineBreak(header.Value) {
			return errors.New("the value of the header " + header.Name + " holds a line break")
		}
	}
	return nil
}

func hasLineBreak(text string) bool {
	return strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 || strings.IndexByte(text, 0) >= 0
}

// IsToken reports whether text may be a method or the name of a header.
func IsToken(text string) bool {
	for i := range len(text) {
		c := text[i]
		if c-'a' >= 26 && c-'A' >= 26 && c-'0' >= 10 && strings.IndexByte("-_.!#$%&'*+^`|~", c) < 0 {
			return false
		}
	}
	return text != ""
}

// parseHeaderLines reads "Name: value" lines, lower-casing the names in place. It refuses a folded value.
func parseHeaderLines(lines []byte) (Headers, bool) {
	count := 0
	for line := range bytes.Lines(lines) {
		count++
		for i := 0; i < len(line) && line[i] != ':'; i++ {
			if line[i]-'A' < 26 {
				line[i] += 'a' - 'A'
			}
		}
	}
	headers := make(Headers, 0, count)
	for line := range strings.Lines(string(lines)) {
		if line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"); line == "" {
			break
		}
		name, value, found := strings.Cut(line, ":")
		if !found {
			return nil, false
		}
		headers = append(headers, Header{name, trimBlanks(value)})
	}
	return headers, headers.validate() == nil
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// trimBlanks also takes off a line end.
func trimBlanks[Text string | []byte](text Text) Text {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}
