package mem

import "unsafe"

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
//
//pulse:noinline
func (b *Buffer) Reserve(n int) []byte { return SliceAt[byte](b.reserve(n), n) }

// Room is the address that Reserve gives, without a call unless the module is Small.
//
//pulse:inline
func (b *Buffer) Room(n int) uint32 {
	if Small {
		return SliceAddress(b.Reserve(n))
	}
	return b.reserve(n)
}

//pulse:inline
func (b *Buffer) reserve(n int) uint32 {
	if n > b.room-b.length-slack {
		b.grow(n)
	}
	return Address(b.data) + uint32(b.length)
}

// AdvanceTo keeps what was written to the room, up to an address.
//
//pulse:inline
func (b *Buffer) AdvanceTo(address uint32) { b.length = int(address - Address(b.data)) }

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
	if !Small && b.room == 0 {
		b.data = AllocInline(room)
	} else {
		b.data = Realloc(b.data, b.room, room)
	}
	b.room = room
}

// AppendByte appends c.
//
//pulse:noinline
func (b *Buffer) AppendByte(c byte) { b.appendByte(c) }

// AppendQuick is AppendByte without a call, unless the module is Small.
//
//pulse:inline
func (b *Buffer) AppendQuick(c byte) {
	if Small {
		b.AppendByte(c)
	} else {
		b.appendByte(c)
	}
}

//pulse:inline
func (b *Buffer) appendByte(c byte) {
	if b.length >= b.room {
		b.grow(1)
	}
	n := b.length
	*(*byte)(unsafe.Add(b.data, n)) = c
	b.length = n + 1
}

// Append appends s.
func (b *Buffer) Append(s string) {
	to := b.Room(len(s))
	b.length += len(s)
	Put(to, s)
}

// AppendUint32 appends v as four little-endian bytes.
func (b *Buffer) AppendUint32(v uint32) {
	Store32(b.Reserve(4), 0, v)
	b.length += 4
}
