package js

import "pulse/internal/guest/mem"

// stringExtra is what only long strings need. Those that were joined in one buffer share it.
type stringExtra struct {
	// The buffer runs from the address low to high, and strings use the part from start to end.
	// A vector of slack follows high.
	low, start, end, high uint32
	// marks are the byte offsets of each markStride-th unit of the text at the address marked.
	marked uint32
	marks  []int32
	room   int32
	// lastIndex is the unit of that text that was asked for last, and lastOffset its offset.
	lastIndex, lastOffset int
	// received is the UTF-8 from which FromUTF8 made the string. No other string shares such an extra.
	received string
}

const (
	// shortString is the size in bytes below which a sum gets no spare room.
	shortString = 64
	// firstRoom is the least room after a string that has outgrown a buffer.
	firstRoom = 256
)

// Concat joins two strings. Adding to either end of the latest result takes amortised constant time.
//
//pulse:noinline
func Concat(a, b *String) *String {
	left, right := a.Text, b.Text
	if len(left) == 0 {
		return b
	}
	if len(right) == 0 {
		return a
	}
	size, units := len(left)+len(right), a.Units+b.Units
	if size < shortString || RunsOnce {
		s, out := NewText(size, units)
		mem.PutWide(mem.PutWide(mem.SliceAddress(out), left), right)
		return s
	}
	start, buffer := mem.StringAddress(left), a.extra
	end := start + uint32(len(left))
	if !buffer.endsAt(end) || uint32(len(right)) > buffer.high-end {
		return joinInBuffer(a, b)
	}
	buffer.end = mem.Put(end, right)
	return buffer.share(start, size, units)
}

// share makes a string of a part of the buffer.
//
//pulse:inline
func (buffer *stringExtra) share(start uint32, size int, units int32) *String {
	s := (*String)(mem.AllocInline(mem.SizeOf[String]()))
	*s = String{Text: mem.StringAt(start, size), Units: units, extra: buffer}
	return s
}

// endsAt reports whether this is a buffer of the running request, whose used part ends at an address.
//
//pulse:inline
func (buffer *stringExtra) endsAt(address uint32) bool {
	return buffer != nil && buffer.end == address && !mem.Permanent(buffer)
}

// Join joins the parts of a template, four at a time. Parts that are not needed are empty strings.
func Join(a, b, c, d *String) *String {
	if RunsOnce {
		return Concat(Concat(Concat(a, b), c), d)
	}
	first, second, third, fourth := a.Text, b.Text, c.Text, d.Text
	size, units := len(first)+len(second)+len(third)+len(fourth), a.Units+b.Units+c.Units+d.Units
	start, buffer := mem.StringAddress(first), a.extra
	latest := buffer.endsAt(start + uint32(len(first)))
	if !latest || uint32(size) > buffer.high-start {
		// A copy is linear overall unless one part is most of the result, as when a string grows turn by turn.
		most := size - size>>2
		// What follows a in its buffer may be b already, which Concat finds.
		followed := buffer != nil && !latest && len(first) > most
		switch {
		case size >= shortString && (followed || len(second) > most || len(third) > most || len(fourth) > most):
			return Concat(Concat(Concat(a, b), c), d)
		case size < shortString || !latest && len(first) <= most:
			s, out := NewText(size, units)
			putParts(mem.Put(mem.SliceAddress(out), first), second, third, fourth)
			return s
		}
		buffer = newBuffer(a, uint32(size), uint32(size)/8)
		start = buffer.start
	}
	buffer.end = putParts(start+uint32(len(first)), second, third, fourth)
	return buffer.share(start, size, units)
}

//pulse:inline
func putParts(to uint32, first, second, third string) uint32 {
	if to = mem.Put(mem.Put(to, first), second); len(third) != 0 {
		to = mem.Put(to, third)
	}
	return to
}

// joinInBuffer puts a before b in the buffer of b, or else both in a new one.
//
//pulse:noinline
func joinInBuffer(a, b *String) *String {
	left, right := uint32(len(a.Text)), uint32(len(b.Text))
	start, size, units := mem.StringAddress(a.Text), left+right, a.Units+b.Units
	// A program often tests `s + x` before it does `s += x`, and then the buffer has the result already.
	if a.extra.endsAt(start+size) && mem.StringAt(start+left, int(right)) == b.Text {
		return a.extra.share(start, int(size), units)
	}
	before, buffer := size/8, b.extra
	if buffer != nil && buffer.start == mem.StringAddress(b.Text) && !mem.Permanent(buffer) {
		if left <= buffer.start-buffer.low {
			buffer.start -= left
			copy(mem.SliceAt[byte](buffer.start, int(left)), a.Text)
			return buffer.share(buffer.start, int(size), units)
		}
		before = right
	}
	buffer = newBuffer(a, size, before)
	mem.Put(buffer.start+left, b.Text)
	return buffer.share(buffer.start, int(size), units)
}

// newBuffer makes a buffer for a string that starts with a, and copies a. Both sides get room, and one that ran out gets most.
//
//pulse:noinline
func newBuffer(a *String, size, before uint32) *stringExtra {
	left, after := uint32(len(a.Text)), size/8
	if a.extra.endsAt(mem.StringAddress(a.Text) + left) {
		after = max(left, firstRoom)
	}
	buffer := (*stringExtra)(mem.AllocInline(mem.SizeOf[stringExtra]() + int(before+size+after+mem.VectorSize)))
	low := mem.AddressOf(mem.After[byte](buffer))
	start := low + before
	*buffer = stringExtra{low: low, start: start, end: start + size, high: start + size + after}
	mem.Put(start, a.Text)
	return buffer
}
