package mem

import (
	"math/bits"
	"unsafe"

	"pulse/internal/abi"
)

const (
	pageBits = 16
	// slack follows all that is allocated, so that a vector may overshoot.
	slack = VectorSize
	// idleHeap is how much may stay in free lists while no request is open.
	idleHeap = 4 << 20
	// permanentBlock is how much AllocPermanent takes from the heap at once.
	permanentBlock = 64 << 10
	poisonByte     = 0xDB
)

// chunk heads a block of memory whose size is a power of two.
type chunk struct {
	next *chunk
	size uint32
}

const chunkHeader = uint32(unsafe.Sizeof(chunk{}))

var (
	// freeChunks has a list for each size, indexed by its leading zeros.
	freeChunks [32]*chunk
	// heapEnd is the first address that has not been handed out.
	heapEnd = heapStart()
	// heapFloor is the end of the last block that is never freed.
	heapFloor = heapStart()
	// sealed is the end of static data and of what module code allocated.
	sealed = heapStart()

	permanentTop, permanentEnd uint32
)

// Permanent reports whether *p is static or was allocated by module code.
// Requests share such memory: they must not write to it. While module code
// runs, nothing is permanent yet.
func Permanent[T any](p *T) bool { return AddressOf(p) < sealed }

// BeginModule opens the arena in which module code runs. It comes before any Open.
func BeginModule(limit int) {
	sealed = 0
	Open(limit)
}

// Seal makes all that was allocated since BeginModule permanent.
func Seal() {
	sealed, heapFloor = heapEnd, heapEnd
	current, openArenas = nil, 0
	top, end = 0, 0
}

// AllocPermanent gives zeroed memory that outlives every request, for the
// runtime's own tables. It is never freed, and Permanent does not cover it.
func AllocPermanent(size int) unsafe.Pointer {
	need := align(uint32(size))
	if need > permanentEnd-permanentTop {
		block := max(need, permanentBlock)
		permanentTop = extendHeap(block + slack)
		permanentEnd, heapFloor = permanentTop+block, heapEnd
	}
	p := Pointer(permanentTop)
	permanentTop += need
	memoryFill(p, 0, size)
	return p
}

// NewPermanent gives a zeroed T from AllocPermanent.
func NewPermanent[T any]() *T { return (*T)(AllocPermanent(SizeOf[T]())) }

func extendHeap(size uint32) uint32 {
	start := heapEnd
	needed := start + size + abi.Margin
	missing := int32(needed>>pageBits + 1 - memoryPages())
	if needed < start || missing > 0 && memoryGrow(uint32(missing)) < 0 {
		Abort(OutOfMemory)
	}
	heapEnd += size
	return start
}

// takeChunk gives a chunk of at least size bytes, header included.
func takeChunk(size uint32) *chunk {
	class := bits.LeadingZeros32(size-1) - 1
	c := freeChunks[class]
	if c == nil {
		size = 1 << 31 >> (class & 31)
		c = At[chunk](extendHeap(size))
		c.size = size
		return c
	}
	freeChunks[class] = c.next
	return c
}

func freeChunk(c *chunk) {
	if Linked(Poison) {
		Poison(unsafe.Slice(After[byte](c), c.size-chunkHeader))
	}
	class := bits.LeadingZeros32(c.size)
	c.next = freeChunks[class]
	freeChunks[class] = c
}

// trimHeap forgets all chunks, so that memory which one large request cut to
// its own sizes can be cut anew. No arena may be open.
func trimHeap() {
	if heapEnd-heapFloor > idleHeap {
		heapEnd = heapFloor
		memoryFill(unsafe.Pointer(&freeChunks), 0, int(unsafe.Sizeof(freeChunks)))
	}
}

// Poison overwrites freed memory, so that a stale pointer shows. It runs
// natively, and in a module that keeps this symbol linked.
//
//pulse:noinline
func Poison(freed []byte) { memoryFill(byteAt(freed, 0), poisonByte, len(freed)) }
