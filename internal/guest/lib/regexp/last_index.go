package regexp

import (
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// cursor is one request's lastIndex for a RegExp of module code.
type cursor struct {
	lastIndex js.Value
	regexp    *RegExp
	next      *cursor
}

// slot gives the place of lastIndex for the running request.
func (r *RegExp) slot() *js.Value {
	if !mem.Permanent(r) {
		return &r.lastIndex
	}
	arena := mem.Current()
	for c := (*cursor)(arena.Cursors); c != nil; c = c.next {
		if c.regexp == r {
			return &c.lastIndex
		}
	}
	c := mem.New[cursor]()
	c.lastIndex, c.regexp, c.next = r.lastIndex, r, (*cursor)(arena.Cursors)
	arena.Cursors = unsafe.Pointer(c)
	return &c.lastIndex
}

// LastIndex is where the next global or sticky search starts.
//
//pulse:getter RegExp.lastIndex
func LastIndex(r *RegExp) js.Value { return *r.slot() }

// SetLastIndex sets it, to any value.
//
//pulse:setter RegExp.lastIndex
//pulse:noinline
func SetLastIndex(r *RegExp, index js.Value) { *r.writableSlot() = index }

func (r *RegExp) moveTo(index int) { *r.writableSlot() = js.Int(index) }

// rewind is moveTo(0), for which a RegExp of module code seldom needs a cursor.
//
//pulse:inline
func (r *RegExp) rewind() {
	if r.lastIndex != js.Int(0) || r.Flags != 0 || mem.Permanent(r) && mem.Current().Cursors != nil {
		r.moveTo(0)
	}
}

func (r *RegExp) writableSlot() *js.Value {
	if r.Flags&js.Frozen == js.Frozen {
		js.ThrowTypeError("Cannot change the lastIndex of a frozen RegExp")
	}
	return r.slot()
}

// startOffset gives the byte offset of lastIndex in s, which may be one past its end.
func (r *RegExp) startOffset(s *js.String) int {
	last := LastIndex(r)
	position := last.Float()
	// Only the setter can have stored anything but a number.
	if mem.Linked(SetLastIndex) {
		position = js.ToNumber(last)
	}
	index := js.Clamp(position, s.Len()+1)
	if index > s.Len() {
		return len(s.Text) + 1
	}
	return s.Offset(index)
}
