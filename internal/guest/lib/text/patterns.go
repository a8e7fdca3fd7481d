package text

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/regexp"
	"pulse/internal/guest/mem"
)

// Match is String.prototype.match.
//
//pulse:method String.match
func Match(s *js.String, pattern js.Borrowed) js.Value {
	return regexp.Coerce(pattern, js.Undefined).Match(s)
}

// MatchAll is String.prototype.matchAll.
//
//pulse:method String.matchAll
func MatchAll(s *js.String, pattern js.Value) js.Value {
	return regexp.Coerce(pattern, js.Lit("g").Value()).MatchAll(s)
}

// Search is String.prototype.search.
//
//pulse:method String.search
func Search(s *js.String, pattern js.Borrowed) int {
	r := regexp.Coerce(pattern, js.Undefined)
	// Reading url.search links this method too, and should not link the matcher.
	if !mem.Linked(&regexp.Class) {
		return -1
	}
	return r.Search(s)
}

// Replace is String.prototype.replace.
//
//pulse:method String.replace
func Replace(s *js.String, pattern, replacement js.Borrowed) *js.String {
	return replace(s, pattern, replacement, false)
}

// ReplaceAll is String.prototype.replaceAll.
//
//pulse:method String.replaceAll
func ReplaceAll(s *js.String, pattern, replacement js.Borrowed) *js.String {
	return replace(s, pattern, replacement, true)
}

func replace(s *js.String, pattern, replacement js.Value, all bool) *js.String {
	if mem.Linked(&regexp.Class) {
		if r := regexp.From(pattern); r != nil {
			if all {
				r.RequireGlobal()
			}
			return r.Replace(s, replacement)
		}
	}
	needle := js.ToString(pattern).Text
	replacer := regexp.NewReplacer(s, replacement, "")
	for at := find(s.Text, needle, 0); at >= 0; at = find(s.Text, needle, after(s.Text, needle, at)) {
		if replacer.Match(at, at+len(needle)); !all {
			break
		}
	}
	return replacer.Finish()
}

// after gives the offset at which the search goes on: past the needle, or else past one unit.
func after(text, needle string, at int) int {
	if len(needle) > 0 {
		return at + len(needle)
	}
	for at++; at < len(text) && text[at]&0xC0 == 0x80; {
		at++
	}
	return at
}
