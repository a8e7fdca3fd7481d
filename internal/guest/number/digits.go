package number

import (
	"math/bits"

	"pulse/internal/guest/mem"
)

// Zeros is the digit 0 in each byte of a word.
const Zeros = 0x3030303030303030

// AppendInt appends n in decimal.
func AppendInt(b *mem.Buffer, n int) {
	magnitude := uint64(n)
	if n < 0 {
		b.AppendByte('-')
		magnitude = -magnitude
	}
	AppendPadded(b, magnitude, 1)
}

// AppendPadded appends n in decimal, with leading zeros up to width digits.
func AppendPadded(b *mem.Buffer, n uint64, width int) {
	width = max(width, CountDigits(n))
	room := mem.SliceAt[byte](b.Room(width), width)
	b.Advance(width)
	if mem.Small {
		for ; width > 0; n /= 10 {
			width--
			room[width] = byte('0' + n%10)
		}
		return
	}
	for ; width > 8; n /= 1e8 {
		width -= 8
		mem.Store64(room, width, EightDigits(n%1e8)|Zeros)
	}
	// The first digits share their word with those that follow.
	unused := uint64(8-width) * 8 & 63
	kept := mem.Load64(mem.String(room), 0) &^ (^uint64(0) >> unused)
	mem.Store64(room, 0, kept|(EightDigits(n)|Zeros)>>unused)
}

// CountDigits counts the decimal digits of n, which is below 10^19.
func CountDigits(n uint64) int {
	if mem.Small {
		count := 1
		for bound := uint64(10); bound <= n; bound *= 10 {
			count++
		}
		return count
	}
	// With fixed-point log10(2), this is the count or one less.
	count := bits.Len64(n|1) * 1233 >> 12
	if n|1 >= PowerOfTen(count) {
		count++
	}
	return count
}

// EightDigits spreads a number below 10^8 over eight bytes, the first digit lowest, by halving all lanes at once.
//
//pulse:inline
func EightDigits(n uint64) uint64 {
	high := n * 109951163 >> 40
	fours := high | (n-high*10000)<<32
	high = fours * 10486 >> 20 & 0x7F0000007F
	twos := high | (fours-high*100)<<16
	high = twos * 103 >> 10 & 0x000F000F000F000F
	return high | (twos-high*10)<<8
}

// LeadingDigits reads the digits that eight bytes of text start with, but no more than most.
//
//pulse:inline
func LeadingDigits(word uint64, most int) (value uint64, count int) {
	word ^= Zeros
	// Only a byte that is no digit can carry into the next.
	count = min(bits.TrailingZeros64((word+0x7676767676767676|word)&0x8080808080808080)>>3, most)
	half := uint64(8-count) * 4 & 63
	word = word << half << half
	word = (word*10 + word>>8) & 0x00FF00FF00FF00FF
	word = (word*100 + word>>16) & 0x0000FFFF0000FFFF
	return uint64(uint32(word*10000 + word>>32)), count
}
