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
}

// shortString is the size in bytes below which a joined string gets no spare room.
const shortString = 64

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
	size := len(left) + len(right)
	if size < shortString || RunsOnce {
		s, out := newText(size, a.Units+b.Units)
		putWide(out, putWide(out, 0, left), right)
		return s
	}
	s := (*String)(mem.AllocInline(mem.SizeOf[String]()))
	s.Units = a.Units + b.Units
	start, added := mem.StringAddress(left), uint32(len(right))
	if buffer := a.extra; buffer.endsAt(start+uint32(len(left))) && added <= buffer.high-buffer.end {
		buffer.end += added
		putWide(mem.SliceAt[byte](start, size), len(left), right)
		s.Text, s.extra = mem.StringAt(start, size), buffer
	} else {
		s.joinInBuffer(a, b)
	}
	return s
}

// putWide copies text to out[at:] in whole vectors, which may overshoot, and gives the offset after it.
//
//pulse:inline
func putWide(out []byte, at int, text string) int {
	for i := 0; i < len(text); i += mem.VectorSize {
		mem.StoreVector(out, at+i, mem.LoadVector(text, i))
	}
	return at + len(text)
}

// endsAt reports whether this is a buffer of the running request, whose used part ends at an address.
//
//pulse:inline
func (buffer *stringExtra) endsAt(address uint32) bool {
	return buffer != nil && buffer.end == address && !mem.Permanent(buffer)
}

// Join joins the parts of a template, four at a time. Parts that are not needed are empty strings.
func Join(a, b, c, d *String) *String {
	size := len(a.Text) + len(b.Text) + len(c.Text) + len(d.Text)
	if size >= shortString || RunsOnce {
		return Concat(Concat(Concat(a, b), c), d)
	}
	s, out := newText(size, a.Units+b.Units+c.Units+d.Units)
	putWide(out, putWide(out, putWide(out, putWide(out, 0, a.Text), b.Text), c.Text), d.Text)
	return s
}

// joinInBuffer puts a before b in the buffer of b, or else both in a new one.
//
//pulse:noinline
func (s *String) joinInBuffer(a, b *String) {
	left, right := uint32(len(a.Text)), uint32(len(b.Text))
	size := left + right
	// A program often tests `s + x` before it does `s += x`, and then the buffer has the result already.
	if start := mem.StringAddress(a.Text); a.extra.endsAt(start+size) && mem.StringAt(start+left, int(right)) == b.Text {
		s.Text, s.extra = mem.StringAt(start, int(size)), a.extra
		return
	}
	// Both sides get room, and the one that ran out gets most.
	before, after := size/8, size/8
	if a.extra.endsAt(mem.StringAddress(a.Text) + left) {
		after = left
	}
	buffer := b.extra
	isFirst := buffer != nil && buffer.start == mem.StringAddress(b.Text) && !mem.Permanent(buffer)
	if !isFirst || left > buffer.start-buffer.low {
		if isFirst {
			before = right
		}
		buffer = mem.New[stringExtra]()
		buffer.low = mem.Address(mem.Alloc(int(before + size + after + mem.VectorSize)))
		buffer.start = buffer.low + before + left
		buffer.end = buffer.start + right
		buffer.high = buffer.end + after
		copy(mem.SliceAt[byte](buffer.start, int(right)), b.Text)
	}
	buffer.start -= left
	out := mem.SliceAt[byte](buffer.start, int(size))
	copy(out, a.Text)
	s.Text, s.extra = mem.String(out), buffer
}
