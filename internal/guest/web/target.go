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
