package mem

import "unsafe"

// shortText is the length up to which a loop of vectors beats memory.copy.
const shortText = 128

// Buffer collects bytes in the current arena. The zero value is empty.
type Buffer struct {
	data         unsafe.Pointer
	length, room int
}

// NewBuffer gives an empty buffer.
func NewBuffer() *Buffer { return New[Buffer]() }

// Len is the number of bytes appended.
func (b *Buffer) Len() int { return b.length }

// Bytes views the contents.
func (b *Buffer) Bytes() []byte { return unsafe.Slice((*byte)(b.data), b.length) }

// String views the contents as text.
func (b *Buffer) String() string { return unsafe.String((*byte)(b.data), b.length) }

// Truncate keeps the first n bytes.
func (b *Buffer) Truncate(n int) { b.length = n }

// Reset empties the buffer and lets go of its memory, which may be another arena's.
func (b *Buffer) Reset() { b.data, b.length, b.room = nil, 0, 0 }

// Finish gives the contents, returns the spare room to the arena if it can,
// and resets the buffer.
func (b *Buffer) Finish() string {
	s := b.String()
	Resize(b.data, b.room, b.length)
	b.Reset()
	return s
}

// Reserve gives room for n more bytes, to be filled and then kept by Advance.
// Wide stores may overshoot it by 16 bytes.
func (b *Buffer) Reserve(n int) []byte {
	if n > b.room-b.length-slack {
		b.grow(n)
	}
	return unsafe.Slice((*byte)(unsafe.Add(b.data, b.length)), n)
}

// Spare is the room that Reserve would give without growing. Its length is negative when there is none.
//
//pulse:inline
func (b *Buffer) Spare() (address uint32, length int) {
	return Address(b.data) + uint32(b.length), b.room - b.length - slack
}

// Advance keeps n bytes that were written to the room from Reserve.
func (b *Buffer) Advance(n int) { b.length += n }

//pulse:noinline
func (b *Buffer) grow(n int) {
	room := max(b.length+n+4*slack, b.room*2)
	if uint32(n) > MaxLimit {
		room = n
	}
	b.data = Realloc(b.data, b.room, room)
	b.room = room
}

// AppendByte appends c.
func (b *Buffer) AppendByte(c byte) {
	if b.length >= b.room {
		b.grow(1)
	}
	n := b.length
	*(*byte)(unsafe.Add(b.data, n)) = c
	b.length = n + 1
}

// Append appends s.
func (b *Buffer) Append(s string) {
	if len(s) > b.room-b.length-slack {
		b.grow(len(s))
	}
	to := unsafe.Add(b.data, b.length)
	b.length += len(s)
	if len(s) > shortText {
		memoryCopy(to, textData(s), len(s))
		return
	}
	for i := 0; i < len(s); i += VectorSize {
		*(*Vector)(unsafe.Add(to, i)) = LoadVector(s, i)
	}
}

// AppendUint32 appends v as four little-endian bytes.
func (b *Buffer) AppendUint32(v uint32) {
	Store32(b.Reserve(4), 0, v)
	b.length += 4
}
