package mem

import "unsafe"

const (
	firstChunk = 8 << 10
	// Chunks double up to this size. Only a large block gets a larger one.
	usualChunk = 256 << 10
	// MaxLimit is the most that one arena can allocate.
	MaxLimit = 1 << 30
)

// Arena holds all that one request allocates. It lives in its own first chunk.
type Arena struct {
	chunks *chunk
	// top and end are saved here while another arena is current.
	top, end uint32
	// left is how much may be allocated beyond end.
	left uint32
	// Cursors leads to the request's own lastIndex of each RegExp of module code.
	Cursors unsafe.Pointer
}

const arenaSize = (uint32(unsafe.Sizeof(Arena{})) + 7) &^ 7

var (
	current *Arena
	// The current arena allocates from top up to end. Both are multiples of 8.
	top, end   uint32
	openArenas int32
)

func align(size uint32) uint32 { return (size + 7) &^ 7 }

// Open makes a new arena current. Allocating more than limit bytes in it aborts.
func Open(limit int) *Arena {
	c := takeChunk(firstChunk)
	c.next = nil
	a := After[Arena](c)
	a.chunks, a.top, a.end, a.Cursors = c, 0, 0, nil
	a.left = min(uint32(limit), MaxLimit) &^ 7
	openArenas++
	Switch(a)
	allocateFrom(c, chunkHeader+arenaSize)
	return a
}

// Current gives the arena that allocation uses, or nil.
func Current() *Arena { return current }

// Switch makes a the current arena.
func Switch(a *Arena) {
	if old := current; old != nil {
		old.top, old.end = top, end
	}
	current, top, end = a, a.top, a.end
}

// Allow raises the arena's limit, for the answer to a request that reached it.
func (a *Arena) Allow(more int) { a.left += align(uint32(more)) }

// Release frees the arena and all that was allocated in it.
func (a *Arena) Release() {
	if a == current {
		current, top, end = nil, 0, 0
	}
	for c := a.chunks; c != nil; {
		next := c.next
		freeChunk(c)
		c = next
	}
	openArenas--
	if openArenas == 0 {
		trimHeap()
	}
}

// allocateFrom points top and end into c, as far as the limit allows.
func allocateFrom(c *chunk, offset uint32) {
	a := current
	room := min(c.size-offset-slack, a.left)
	a.left -= room
	top = AddressOf(c) + offset
	end = top + room
}

// addChunk gives the new top.
//
//pulse:noinline
func addChunk(size uint32) uint32 {
	a := current
	a.left += end - top
	end = top
	if size > a.left {
		Abort(OutOfMemory)
	}
	c := takeChunk(max(size+chunkHeader+slack, min(a.chunks.size, usualChunk/2)*2))
	c.next = a.chunks
	a.chunks = c
	allocateFrom(c, chunkHeader)
	return top
}

// Alloc gives size bytes of the current arena, 8-aligned and not zeroed.
//
//pulse:noinline
func Alloc(size int) unsafe.Pointer { return AllocInline(size) }

// AllocInline is Alloc without the call, for the few places where that counts.
//
//pulse:inline
func AllocInline(size int) unsafe.Pointer {
	p := top
	if uint32(size) > end-p {
		p = addChunk(uint32(size))
	}
	top = p + align(uint32(size))
	return Pointer(p)
}

// AllocQuick is AllocInline, unless the module is Small.
//
//pulse:inline
func AllocQuick(size int) unsafe.Pointer {
	if Small {
		return Alloc(size)
	}
	return AllocInline(size)
}

// AllocZeroed is Alloc of zeroed bytes.
func AllocZeroed(size int) unsafe.Pointer {
	p := AllocQuick(size)
	// Nothing lies past the newest block, so the last store may overshoot.
	for i := 0; i < size; i += VectorSize {
		*(*Vector)(unsafe.Add(p, i)) = Splat(0)
	}
	return p
}

// New gives a zeroed T.
//
//pulse:inline
func New[T any]() *T { return (*T)(AllocZeroed(SizeOf[T]())) }

// NewRaw gives a T whose every field the caller must set.
//
//pulse:inline
func NewRaw[T any]() *T { return (*T)(Alloc(SizeOf[T]())) }

// Make gives n zeroed elements.
//
//pulse:inline
func Make[T any](n int) []T { return unsafe.Slice((*T)(AllocZeroed(sizeOfMany[T](n))), n) }

// MakeRaw gives n elements that are not zeroed.
//
//pulse:inline
func MakeRaw[T any](n int) []T { return unsafe.Slice((*T)(Alloc(sizeOfMany[T](n))), n) }

// sizeOfMany gives a size past every limit where the product would overflow.
//
//pulse:inline
func sizeOfMany[T any](n int) int {
	if SizeOf[T]() == 1 {
		return n
	}
	if Small {
		return boundedProduct(n, SizeOf[T]())
	}
	return int(min(uint32(n), uint32(MaxLimit/SizeOf[T]()+1))) * SizeOf[T]()
}

//pulse:noinline
func boundedProduct(n, size int) int { return int(min(uint64(uint32(n))*uint64(size), MaxLimit+1)) }

// Resize grows or shrinks the block at p in place, which works if it is the
// arena's newest and its chunk has room. Added bytes are not zeroed.
func Resize(p unsafe.Pointer, size, newSize int) bool {
	start := Address(p)
	if align(start+uint32(size)) != top || uint32(newSize) > end-start {
		return false
	}
	top = align(start + uint32(newSize))
	return true
}

// Realloc gives a block of newSize bytes that starts with the size bytes at
// p: the same block if Resize can do that. The rest is not zeroed.
func Realloc(p unsafe.Pointer, size, newSize int) unsafe.Pointer {
	if Resize(p, size, newSize) {
		return p
	}
	moved := AllocQuick(newSize)
	moveLong(moved, p, size)
	return moved
}

// Grow lengthens s, which must be a whole block, to n elements, in place if
// it can. The new elements are not zeroed.
//
//pulse:inline
func Grow[T any](s []T, n int) []T {
	p := Realloc(unsafe.Pointer(unsafe.SliceData(s)), len(s)*SizeOf[T](), sizeOfMany[T](n))
	return unsafe.Slice((*T)(p), n)
}
