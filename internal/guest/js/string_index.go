package js

import "pulse/internal/guest/mem"

const (
	markStride = 16
	// nearEnd is how many units from either end are reached by scanning, without marks.
	nearEnd = 32
)

// UnitAt is the unit at an index below s.Len().
func (s *String) UnitAt(index int) int {
	if s.IsASCII() {
		return int(s.Text[index])
	}
	unit, _ := decodeUnit(s.Text, s.Offset(index))
	return unit
}

// Slice is the part of s between two unit indexes, 0 <= from <= to <= s.Len(). It does not copy.
func (s *String) Slice(from, to int) *String {
	if to-from == s.Len() {
		return s
	}
	if s.IsASCII() {
		return ASCII(s.Text[from:to])
	}
	return NewString(s.Text[s.Offset(from):s.Offset(to)], to-from)
}

// SliceBytes is the part of s between two byte offsets at which units start. It does not copy.
func (s *String) SliceBytes(from, to int) *String {
	if s.IsASCII() {
		return ASCII(s.Text[from:to])
	}
	return FromCESU8(s.Text[from:to])
}

// Offset is the byte offset of the unit at an index from 0 to s.Len().
func (s *String) Offset(index int) int {
	if s.IsASCII() {
		return index
	}
	text := s.Text
	if back := s.Len() - index; back <= nearEnd {
		at := len(text)
		for back > 0 {
			if at--; text[at]&0xC0 != 0x80 {
				back--
			}
		}
		return at
	}
	if index <= nearEnd {
		return skipUnits(text, 0, index)
	}
	// A loop over the text goes on from where it was.
	extra := s.extra
	if extra == nil || extra.marked != mem.StringAddress(text) || uint32(index-extra.lastIndex) >= markStride {
		at := s.mark(int(uint(index) / markStride))
		extra = s.extra
		extra.lastIndex, extra.lastOffset = index&-markStride, at
	}
	extra.lastIndex, extra.lastOffset = index, skipUnits(text, extra.lastOffset, index-extra.lastIndex)
	return extra.lastOffset
}

// Index is the index of the unit at a byte offset from 0 to len(s.Text).
func (s *String) Index(offset int) int {
	if s.IsASCII() {
		return offset
	}
	text := s.Text
	if len(text)-offset <= 2*nearEnd {
		return s.Len() - CountUnits(text[offset:])
	}
	// A unit takes one to three bytes, which bounds the search for the last mark before the offset.
	low, high := offset/(3*markStride), min(offset, s.Len())/markStride
	if offset <= 2*nearEnd {
		return CountUnits(text[:offset])
	}
	for low < high {
		if middle := (low + high + 1) / 2; s.mark(middle) <= offset {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low*markStride + CountUnits(text[s.mark(low):offset])
}

func skipUnits(text string, at, units int) int {
	// Two bits for each value of a lead byte's high half: the size of its sequence.
	const sizes uint32 = 3<<28 | 2<<26 | 2<<24 | 0x5555
	for ; units > 0; units-- {
		at += int(sizes >> (text[at] >> 4 * 2) & 3)
	}
	return at
}

// mark is the byte offset of the unit n*markStride.
func (s *String) mark(n int) int {
	extra := s.extra
	if extra == nil || extra.marked != mem.StringAddress(s.Text) || n >= len(extra.marks) {
		extra = s.extendMarks(n)
	}
	return int(extra.marks[n])
}

// extendMarks computes marks only as far as they are asked for, so a text that keeps growing keeps its marks.
func (s *String) extendMarks(n int) *stringExtra {
	extra, start := s.extra, mem.StringAddress(s.Text)
	if extra == nil || extra.marked != 0 && extra.marked != start {
		extra = &makeBeside[stringExtra](mem.Permanent(s), 1)[0]
		s.extra = extra
	}
	if n >= int(extra.room) {
		room := min(2*n+2, s.Len()/(markStride/2)+1)
		marks := makeBeside[int32](mem.Permanent(s), room)
		extra.marks, extra.room = marks[:max(1, copy(marks, extra.marks))], int32(room)
	}
	known := len(extra.marks)
	marks := mem.Reslice(extra.marks, n+1)
	for i := known; i <= n; i++ {
		marks[i] = int32(skipUnits(s.Text, int(marks[i-1]), markStride))
	}
	extra.marked, extra.marks = start, marks
	Charge(n - known + 1)
	return extra
}

// makeBeside allocates a cache that must live as long as its owner.
//
//pulse:inline
func makeBeside[T any](permanent bool, n int) []T {
	if permanent {
		return mem.SliceAt[T](mem.Address(mem.AllocPermanent(n*mem.SizeOf[T]())), n)
	}
	return mem.Make[T](n)
}
