package js

import "pulse/internal/guest/mem"

// stringExtra is what only long strings need. Those that were joined in one buffer share it.
type stringExtra struct {
	// The buffer runs from the address low to high, and strings use the part from start to end.
	low, start, end, high uint32
	// marks are the byte offsets of each markStride-th unit of the text at the address marked.
	marked uint32
	marks  []int32
	room   int32
}

// shortString is the size in bytes below which a joined string gets no spare room.
const shortString = 64

// Concat joins two strings. Adding to either end of the latest result takes amortised constant time.
func Concat(a, b *String) *String {
	left, right := a.Text, b.Text
	if len(left) == 0 {
		return b
	}
	if len(right) == 0 {
		return a
	}
	size := len(left) + len(right)
	s := mem.New[String]()
	s.Units = a.Units + b.Units
	if size >= shortString {
		s.joinInBuffer(a, b)
		return s
	}
	out := mem.MakeRaw[byte](size)
	copy(out, left)
	copy(out[len(left):], right)
	s.Text = mem.String(out)
	return s
}

// Join joins the parts of a template, four at a time. Parts that are not needed are empty strings.
func Join(a, b, c, d *String) *String {
	size := len(a.Text) + len(b.Text) + len(c.Text) + len(d.Text)
	if size >= shortString {
		return Concat(Concat(Concat(a, b), c), d)
	}
	out := mem.MakeRaw[byte](size)
	n := copy(out, a.Text)
	n += copy(out[n:], b.Text)
	n += copy(out[n:], c.Text)
	copy(out[n:], d.Text)
	return NewString(mem.String(out), int(a.Units+b.Units+c.Units+d.Units))
}

func (s *String) joinInBuffer(a, b *String) {
	left, right := uint32(len(a.Text)), uint32(len(b.Text))
	size := left + right
	// Both sides get room, and the one that ran out gets most.
	before, after := size/8, size/8
	start := mem.StringAddress(a.Text)
	if buffer := a.extra; buffer != nil && buffer.end == start+left && !mem.Permanent(buffer) {
		if right <= buffer.high-buffer.end {
			buffer.end += right
			copy(mem.SliceAt[byte](start+left, int(right)), b.Text)
			s.Text, s.extra = mem.StringAt(start, int(size)), buffer
			return
		}
		after = left
	}
	if buffer := b.extra; buffer != nil && buffer.start == mem.StringAddress(b.Text) && !mem.Permanent(buffer) {
		if left <= buffer.start-buffer.low {
			buffer.start -= left
			out := mem.SliceAt[byte](buffer.start, int(size))
			copy(out, a.Text)
			s.Text, s.extra = mem.String(out), buffer
			return
		}
		before = right
	}
	buffer := mem.New[stringExtra]()
	buffer.low = mem.Address(mem.Alloc(int(before + size + after)))
	buffer.start = buffer.low + before
	buffer.end = buffer.start + size
	buffer.high = buffer.end + after
	out := mem.SliceAt[byte](buffer.start, int(size))
	copy(out, a.Text)
	copy(out[left:], b.Text)
	s.Text, s.extra = mem.String(out), buffer
}
