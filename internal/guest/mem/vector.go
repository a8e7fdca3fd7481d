package mem

import "unsafe"

// VectorSize is the number of bytes in a Vector.
const VectorSize = 16

// Vector is 16 bytes in a SIMD register.
type Vector struct{ lanes [VectorSize]byte }

// LoadVector reads the 16 bytes at s[i:], which may reach past the end of s.
func LoadVector(s string, i int) Vector { return *(*Vector)(unsafe.Add(textData(s), i)) }

// StoreVector writes 16 bytes at b[i:].
func StoreVector(b []byte, i int, v Vector) { *(*Vector)(byteAt(b, i)) = v }

// Splat gives c in every lane.
//
//pulse:intrinsic
func Splat(c byte) Vector {
	return eachLane(Vector{}, Vector{}, func(_, _ byte) byte { return c })
}

// Equal gives 0xFF in the lanes where v and w agree, and 0 elsewhere.
//
//pulse:intrinsic
func (v Vector) Equal(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return laneMask(a == b) })
}

// Less gives 0xFF in the lanes where v is below w, unsigned.
//
//pulse:intrinsic
func (v Vector) Less(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return laneMask(a < b) })
}

// LessSigned gives 0xFF in the lanes where v is below w, as int8.
//
//pulse:intrinsic
func (v Vector) LessSigned(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return laneMask(int8(a) < int8(b)) })
}

// Or is the bitwise or.
//
//pulse:intrinsic
func (v Vector) Or(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return a | b })
}

// And is the bitwise and.
//
//pulse:intrinsic
func (v Vector) And(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return a & b })
}

// Xor is the bitwise exclusive or.
//
//pulse:intrinsic
func (v Vector) Xor(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return a ^ b })
}

// Add adds lane by lane, wrapping around.
//
//pulse:intrinsic
func (v Vector) Add(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return a + b })
}

// Sub subtracts lane by lane, wrapping around.
//
//pulse:intrinsic
func (v Vector) Sub(w Vector) Vector {
	return eachLane(v, w, func(a, b byte) byte { return a - b })
}

// Mask gathers the top bit of each lane, lane 0 in bit 0.
//
//pulse:intrinsic
func (v Vector) Mask() uint32 {
	var mask uint32
	for i, lane := range v.lanes {
		mask |= uint32(lane>>7) << i
	}
	return mask
}

// Within has a bit for each lane of LoadVector(s, i) that is part of s. i may be as far as the end of s.
//
//pulse:inline
func Within(s string, i int) uint32 { return 1<<(min(len(s)-i, VectorSize)&31) - 1 }

// Pick gives the lanes of v that the lanes of w name, and 0 for a name above 15.
//
//pulse:intrinsic
func (v Vector) Pick(w Vector) Vector {
	return eachLane(v, w, func(_, lane byte) byte {
		if lane >= VectorSize {
			return 0
		}
		return v.lanes[lane]
	})
}

// ShiftRight shifts each lane by up to seven bits.
//
//pulse:intrinsic
func (v Vector) ShiftRight(count uint32) Vector {
	return eachLane(v, v, func(a, _ byte) byte { return a >> count })
}

// ASCIISet tests the lanes of vectors. A loop makes it once, and so keeps it in registers.
type ASCIISet struct{ members, bits Vector }

// SetOf takes a bit for each ASCII character.
//
//pulse:inline
func SetOf(members Vector) ASCIISet {
	return ASCIISet{members, LoadVector("\x01\x02\x04\x08\x10\x20\x40\x80", 0)}
}

// Among has a bit for each lane that holds a member of the set.
//
//pulse:inline
func (v Vector) Among(set ASCIISet) uint32 {
	bit := set.bits.Pick(v.And(Splat(7)))
	return set.members.Pick(v.ShiftRight(3)).And(bit).Equal(bit).Mask()
}
