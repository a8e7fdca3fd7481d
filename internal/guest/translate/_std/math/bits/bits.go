// Package bits is the part of Go's math/bits that guest code may use, as the translator sees it.
package bits

// A function without a body is one instruction.

func LeadingZeros32(x uint32) int
func OnesCount32(x uint32) int
func RotateLeft32(x uint32, k int) uint32
func TrailingZeros32(x uint32) int
func leadingZeros64(x uint64) uint64
func onesCount64(x uint64) uint64
func rotateLeft64(x, k uint64) uint64
func trailingZeros64(x uint64) uint64

func LeadingZeros64(x uint64) int { return int(leadingZeros64(x)) }

func Len32(x uint32) int { return 32 - LeadingZeros32(x) }

func Len64(x uint64) int { return 64 - LeadingZeros64(x) }

func OnesCount64(x uint64) int { return int(onesCount64(x)) }

func RotateLeft64(x uint64, k int) uint64 { return rotateLeft64(x, uint64(k)) }

func TrailingZeros64(x uint64) int { return int(trailingZeros64(x)) }
