package mem

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func TestInterleavedArenasKeepTheirBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var arenas [8]*Arena
	var blocks [8][][]byte
	for range 20000 {
		i := random.IntN(len(arenas))
		if arenas[i] == nil {
			arenas[i] = Open(testLimit)
		}
		Switch(arenas[i])
		block := Make[byte](random.IntN(1 << random.IntN(17)))
		if bytes.Count(block, []byte{0}) != len(block) {
			t.Fatal("a new block is not zeroed")
		}
		memoryFill(byteAt(block, 0), byte(i), len(block))
		blocks[i] = append(blocks[i], block)
		if random.IntN(50) > 0 {
			continue
		}
		for _, block := range blocks[i] {
			if bytes.Count(block, []byte{byte(i)}) != len(block) {
				t.Fatal("a block was overwritten")
			}
		}
		arenas[i].Release()
		arenas[i], blocks[i] = nil, nil
	}
	for _, a := range arenas {
		if a != nil {
			a.Release()
		}
	}
}

func TestLimitIsExact(t *testing.T) {
	a := Open(100_000)
	defer a.Release()
	count := 0
	trapped := Traps(func() {
		for ; ; count++ {
			Alloc(1000)
		}
	})
	if !trapped || Aborted != OutOfMemory || count != 100 {
		t.Fatalf("trapped %v for reason %d after %d blocks", trapped, Aborted, count)
	}
	a.Allow(1000)
	if Traps(func() { Alloc(1000) }) {
		t.Error("Allow gave no room")
	}
	if !Traps(func() { Make[uint64](1 << 29) }) || !Traps(func() { Make[byte](-1) }) {
		t.Error("a size that overflows was allocated")
	}
}

func TestLargeBlocksAreReused(t *testing.T) {
	for size := 1 << 20; size < 32<<20; size *= 2 {
		Fresh()
		Alloc(size)
		if held := int(heapEnd - heapFloor); held > 2*size+idleHeap+firstChunk {
			t.Fatalf("%d bytes are held for a block of %d", held, size)
		}
	}
}

var static uint64

func TestAddresses(t *testing.T) {
	Fresh()
	allocated := New[uint64]()
	if At[uint64](AddressOf(&static)) != &static || At[uint64](AddressOf(allocated)) != allocated {
		t.Error("an address does not lead back to its pointer")
	}
	if !Permanent(&static) || Permanent(allocated) {
		t.Error("Permanent mistakes static and arena memory")
	}
}

func TestTextRoutinesAgreeWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	Fresh()
	text := func() string {
		return Clone(strings.Repeat("a", random.IntN(40)) + "bc\xff"[random.IntN(4):])
	}
	buffer, want := NewBuffer(), ""
	for range 2000 {
		a, b := text(), text()
		if Equal(a, b) != (a == b) || min(max(Compare(a, b), -1), 1) != strings.Compare(a, b) ||
			IndexByte(a, 'c') != strings.IndexByte(a, 'c') || HasPrefix(a, b) != strings.HasPrefix(a, b) {
			t.Fatalf("differs on %q and %q", a, b)
		}
		buffer.Append(a)
		buffer.AppendByte('.')
		want += a + "."

		got := []byte("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJ")
		moved := bytes.Clone(got)
		to, from, n := random.IntN(20), random.IntN(20), random.IntN(20)
		copy(moved[to:], moved[from:from+n])
		Move(unsafe.Pointer(&got[to]), unsafe.Pointer(&got[from]), n)
		if !bytes.Equal(got, moved) {
			t.Fatalf("Move gave %s, want %s", got, moved)
		}
	}
	if buffer.Finish() != want {
		t.Error("the buffer lost bytes")
	}
}
