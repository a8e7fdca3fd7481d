package regexp

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/regex"
)

// search finds a match from a byte offset on, which may be one past the end of s.
func (r *RegExp) search(s *js.String, from int) bool {
	if from > len(s.Text) {
		return false
	}
	if r.has(regex.Unicode) && regex.InsidePair(s.Text, from) {
		from -= 3
	}
	return regex.Search(r.program, s.Text, from, r.has(regex.Sticky))
}

// after gives the offset at which the search for all matches goes on.
func (r *RegExp) after(s *js.String, start, end int) int {
	if start == end {
		return regex.Advance(r.program, s.Text, end)
	}
	return end
}

// Test searches from lastIndex, and moves it.
//
//pulse:method RegExp.test
func Test(r *RegExp, s *js.String) bool {
	if !r.has(regex.Global | regex.Sticky) {
		return regex.Test(r.program, s.Text)
	}
	found, index := r.search(s, r.startOffset(s)), 0
	if found {
		_, end := regex.Group(0)
		index = s.Index(end)
	}
	r.moveTo(index)
	return found
}

// Exec is Test that gives the match, or null.
//
//pulse:method RegExp.exec
func Exec(r *RegExp, s *js.String) js.Value {
	if !Test(r, s) {
		return js.Null
	}
	return r.result(s)
}

var (
	resultKeys  = [3]*js.String{js.Lit("index"), js.Lit("input"), js.Lit("groups")}
	resultShape = js.Shape{Keys: resultKeys[:]}
)

// result describes the last match.
func (r *RegExp) result(s *js.String) js.Value {
	match := js.NewArray(regex.Groups(r.program))
	for i := range match.Items {
		match.Items[i] = capture(s, i)
	}
	start, _ := regex.Group(0)
	slots := mem.MakeRaw[js.Value](len(resultKeys))
	slots[0], slots[1], slots[2] = js.Int(s.Index(start)), s.Value(), namedGroups(r.program, match.Items)
	match.Shape, match.Slots = &resultShape, slots
	return match.Value()
}

func capture(s *js.String, group int) js.Value {
	start, end := regex.Group(group)
	if start < 0 {
		return js.Undefined
	}
	js.Charge((end - start) >> 6)
	return s.SliceBytes(start, end).Value()
}

func namedGroups(program string, captures []js.Value) js.Value {
	names := regex.Names(program)
	if len(names) == 0 {
		return js.Undefined
	}
	groups := js.NewInstance(&js.BareClass, regex.Groups(program)-1)
	for group := 1; len(names) > 0; group++ {
		var name string
		if name, names = percent.Cut(names, '>'); len(name) > 0 {
			groups.Append(js.FromCESU8(name), captures[group])
		}
	}
	return groups.Value()
}

// Match is String.prototype.match.
func (r *RegExp) Match(s *js.String) js.Value {
	if !r.has(regex.Global) {
		return Exec(r, s)
	}
	r.rewind()
	if !r.search(s, 0) {
		return js.Null
	}
	all := js.NewArray(0)
	for more := true; more; {
		all.Push(capture(s, 0))
		start, end := regex.Group(0)
		more = r.search(s, r.after(s, start, end))
	}
	return all.Value()
}

type matchIterator struct {
	js.Iterator
	regexp *RegExp
}

// RequireGlobal throws unless r has the flag g.
func (r *RegExp) RequireGlobal() {
	if !r.has(regex.Global) {
		js.ThrowTypeError("The RegExp must be global")
	}
}

// MatchAll is String.prototype.matchAll.
func (r *RegExp) MatchAll(s *js.String) js.Value {
	r.RequireGlobal()
	it := mem.New[matchIterator]()
	it.Class, it.Step, it.Source, it.Position, it.regexp = &js.IteratorClass, nextMatch, s.Value(), r.startOffset(s), r
	it.Kind = js.Lit("RegExp String")
	return it.Value()
}

func nextMatch(it *js.Iterator) js.Value {
	r, s := mem.Cast[matchIterator](it).regexp, it.Source.AsString()
	if !r.search(s, it.Position) {
		return js.Hole
	}
	start, end := regex.Group(0)
	it.Position = r.after(s, start, end)
	return r.result(s)
}

// Search is String.prototype.search.
func (r *RegExp) Search(s *js.String) int {
	if !r.search(s, 0) {
		return -1
	}
	start, _ := regex.Group(0)
	return s.Index(start)
}

// Split is String.prototype.split, but may give more parts than the limit.
func (r *RegExp) Split(s *js.String, parts *js.Array, limit int) {
	text, kept := s.Text, 0
	if len(text) == 0 && regex.Test(r.program, text) {
		return
	}
	for from := 0; from < len(text) && len(parts.Items) < limit && regex.Search(r.program, text, from, false); {
		start, end := regex.Group(0)
		if start == len(text) {
			break
		}
		if from = r.after(s, start, end); end == kept {
			continue
		}
		parts.Push(s.SliceBytes(kept, start).Value())
		for group := 1; group < regex.Groups(r.program); group++ {
			parts.Push(capture(s, group))
		}
		kept = end
	}
	parts.Push(s.SliceBytes(kept, len(text)).Value())
}
