package regexp

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/regex"
)

// Replacer builds the result of replace, for a RegExp or for plain text.
type Replacer struct {
	out     mem.Buffer
	subject *js.String
	// kept is how much of the subject has been dealt with.
	kept int
	// units is the index of the byte offset counted.
	counted, units int
	template       string
	// expands says that the template holds a dollar sign.
	expands  bool
	function *js.Function
	// program is empty in a search for plain text.
	program string
	// arguments is reused, since a function that keeps its arguments copies them.
	arguments *js.Array
}

// NewReplacer starts to replace parts of s with a template, or with what a function gives.
func NewReplacer(s *js.String, replacement js.Value, program string) *Replacer {
	p := mem.New[Replacer]()
	p.subject, p.program = s, program
	if replacement.IsFunction() {
		p.function = js.Callback(replacement)
	} else {
		p.template = js.ToString(replacement).Text
		p.expands = mem.IndexByte(p.template, '$') >= 0
	}
	return p
}

// Replace is String.prototype.replace.
func (r *RegExp) Replace(s *js.String, replacement js.Value) *js.String {
	if !replacement.IsFunction() && !replacement.IsString() {
		replacement = js.ToString(replacement).Value()
	}
	if !r.has(regex.Global) {
		if !Test(r, s) {
			return s
		}
		p := NewReplacer(s, replacement, r.program)
		p.Match(regex.Group(0))
		return p.Finish()
	}
	r.rewind()
	if set, ok := regex.MatchesBytes(r.program); ok {
		text := s.Text
		js.Charge(len(text) >> 4)
		for at := 0; at < len(text); at += mem.VectorSize {
			if found := mem.LoadVector(text, at).Among(set); found != 0 && at+bits.TrailingZeros32(found) < len(text) {
				if replacement == answers.function && mem.Current().Cursors == nil {
					if replaced := replaceAnswered(s, set, at); replaced != nil {
						return replaced
					}
				}
				return NewReplacer(s, replacement, r.program).replaceBytes(at)
			}
		}
		return s
	}
	if !r.search(s, 0) {
		return s
	}
	return NewReplacer(s, replacement, r.program).replaceFound(r)
}

// replaceBytes replaces each match from an offset on, for a program that MatchesBytes.
//
//pulse:noinline
func (p *Replacer) replaceBytes(at int) *js.String {
	text := p.subject.Text
	for ; at < len(text); at += mem.VectorSize {
		set, _ := regex.MatchesBytes(p.program)
		found := mem.LoadVector(text, at).Among(set) & mem.Within(text, at)
		js.Charge(bits.OnesCount32(found))
		for ; found != 0; found &= found - 1 {
			start := at + bits.TrailingZeros32(found)
			p.Match(start, start+1)
		}
	}
	return p.Finish()
}

// replaceFound replaces the match that has just been found, and all that follow.
//
//pulse:noinline
func (p *Replacer) replaceFound(r *RegExp) *js.String {
	s := p.subject
	if p.function == nil && !p.expands && regex.ReplaceClass(&p.out, r.program, s.Text, p.template) {
		p.kept = len(s.Text)
		return p.Finish()
	}
	for more := true; more; {
		start, end := regex.Group(0)
		p.Match(start, end)
		more = r.search(s, r.after(s, start, end))
	}
	return p.Finish()
}

// Match replaces the part between two byte offsets.
func (p *Replacer) Match(start, end int) {
	if start < p.kept {
		return
	}
	text, replacement := p.subject.Text, p.template
	before := text[p.kept:start]
	p.kept = end
	if p.expands {
		p.out.Append(before)
		p.expand(start, end)
		return
	}
	if p.function != nil {
		replacement = p.call(start, end).Text
	}
	size := len(before) + len(replacement)
	if p.out.Len() == 0 && size != 0 {
		// One block will hold the result, unless that is much longer than the subject.
		size += len(text) - end + min(len(text)-end, 256)
	}
	p.out.AdvanceTo(mem.Put(mem.Put(p.out.Room(size), before), replacement))
}

// Finish gives the result.
func (p *Replacer) Finish() *js.String {
	if p.kept == 0 && p.out.Len() == 0 {
		return p.subject
	}
	// A lexer strips one token after another from the front, and must not copy the rest each time.
	if p.out.Len() == 0 {
		return p.subject.SliceBytes(p.kept, len(p.subject.Text))
	}
	p.out.Append(p.subject.Text[p.kept:])
	js.Charge(p.out.Len() >> 4)
	return js.FromCESU8(p.out.Finish())
}

//pulse:inline
func (p *Replacer) groups() int {
	if mem.Linked(&Class) {
		if len(p.program) != 0 {
			return regex.Groups(p.program)
		}
	}
	return 1
}

func (p *Replacer) call(start, end int) *js.String {
	s := p.subject
	index := js.Int(start)
	if !s.IsASCII() {
		p.counted, p.units = start, p.units+js.CountUnits(s.Text[p.counted:start])
		index = js.Int(p.units)
	}
	if end-start == 1 && p.groups() == 1 {
		return askAbout(p.function, s.Text[start], index, s)
	}
	match := s.SliceBytes(start, end).Value()
	if mem.Linked(&Class) && p.groups() > 1 {
		return p.callWithGroups(match, index)
	}
	return js.QuickString(p.function.Invoke(js.Undefined, match, index, s.Value(), 3))
}

//pulse:noinline
func (p *Replacer) callWithGroups(match, index js.Value) *js.String {
	if p.arguments == nil {
		p.arguments = js.NewArray(0)
	}
	arguments := p.arguments
	arguments.Items = arguments.Items[:0]
	arguments.Push(match)
	for group := 1; group < p.groups(); group++ {
		arguments.Push(capture(p.subject, group))
	}
	named := namedGroups(p.program, arguments.Items)
	arguments.Push(index)
	arguments.Push(p.subject.Value())
	if named != js.Undefined {
		arguments.Push(named)
	}
	a, b, c, argc := js.Unpack(arguments)
	return js.ToString(p.function.Invoke(js.Undefined, a, b, c, argc))
}
