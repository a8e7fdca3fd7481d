package mem

import (
	"math/bits"
	"unsafe"
)

// Move copies size bytes, which may overlap. The built-in copy comes here,
// since memory.copy is slow for short lengths.
func Move(to, from unsafe.Pointer, size int) {
	switch {
	case size > 16:
		moveLong(to, from, size)
	case size >= 8:
		moveEnds[uint64](to, from, size-8)
	case size >= 4:
		moveEnds[uint32](to, from, size-4)
	case size > 0:
		middle := *(*byte)(unsafe.Add(from, size>>1))
		moveEnds[byte](to, from, size-1)
		*(*byte)(unsafe.Add(to, size>>1)) = middle
	}
}

// moveLong stands alone because on wazero a function with memory.copy in it saves eight registers at each call.
//
//pulse:noinline
func moveLong(to, from unsafe.Pointer, size int) { memoryCopy(to, from, size) }

//pulse:inline
func moveEnds[T any](to, from unsafe.Pointer, last int) {
	head, tail := *(*T)(from), *(*T)(unsafe.Add(from, last))
	*(*T)(to) = head
	*(*T)(unsafe.Add(to, last)) = tail
}

// Clone copies s into the current arena.
func Clone(s string) string {
	b := MakeRaw[byte](len(s))
	copy(b, s)
	return String(b)
}

// Mismatch gives the first index below n at which a and b differ, or n.
func Mismatch(a, b string, n int) int {
	for i := 0; i < n; i += 8 {
		if diff := Load64(a, i) ^ Load64(b, i); diff != 0 {
			return min(i+bits.TrailingZeros64(diff)>>3, n)
		}
	}
	return n
}

// Equal is == on strings, which comes here.
func Equal(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i < len(a); i += 8 {
		if diff := Load64(a, i) ^ Load64(b, i); diff != 0 {
			return i+bits.TrailingZeros64(diff)>>3 >= len(a)
		}
	}
	return true
}

// Compare orders by bytes: negative, zero or positive. < on strings comes here.
func Compare(a, b string) int {
	n := min(len(a), len(b))
	if i := Mismatch(a, b, n); i < n {
		return int(a[i]) - int(b[i])
	}
	return len(a) - len(b)
}

// HasPrefix reports whether s starts with prefix.
func HasPrefix(s, prefix string) bool {
	return len(s) >= len(prefix) && Equal(s[:len(prefix)], prefix)
}

// IndexByte gives the index of the first c in s, or -1.
func IndexByte(s string, c byte) int {
	wanted, i := Splat(c), 0
	for ; !Small && i+4*VectorSize <= len(s); i += 4 * VectorSize {
		four := (*[4]Vector)(unsafe.Add(textData(s), i))
		if four[3].Equal(wanted).Or(four[2].Equal(wanted)).Or(four[1].Equal(wanted)).Or(four[0].Equal(wanted)).Mask() != 0 {
			break
		}
	}
	for ; i < len(s); i += VectorSize {
		if mask := LoadVector(s, i).Equal(wanted).Mask(); mask != 0 {
			if i += bits.TrailingZeros32(mask); i < len(s) {
				return i
			}
		}
	}
	return -1
}

// PutWide copies text to an address in whole vectors, which may overshoot, and gives the address after it.
//
//pulse:inline
func PutWide(to uint32, text string) uint32 {
	for i := 0; ; {
		*At[Vector](to + uint32(i)) = LoadVector(text, i)
		if i += VectorSize; i >= len(text) {
			return to + uint32(len(text))
		}
	}
}

// Put is PutWide for text that may be long.
//
//pulse:inline
func Put(to uint32, text string) uint32 {
	// Up to this length, a loop of vectors beats memory.copy.
	const short = 128
	if len(text) <= short {
		return PutWide(to, text)
	}
	moveLong(Pointer(to), textData(text), len(text))
	return to + uint32(len(text))
}
