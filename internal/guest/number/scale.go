// Package number converts between doubles and text, exactly, and holds the
// arithmetic operators that Wasm lacks.
//
// Both directions rest on scale, which multiplies by powers of 2 and 10 in 128
// bits and asks big integers only when the result is too close to call.
package number

import (
	"math"
	"math/bits"

	"pulse/internal/guest/mem"
)

const (
	fractionBits = 52
	hiddenBit    = 1 << fractionBits
	// minExponent is the power of two of the smallest double.
	minExponent  = -1074
	infinityBits = 0x7FF << fractionBits
	// widestFive is the largest power of 5 that fits in 64 bits.
	widestFive = 27
	// scaleError bounds what truncation loses, in units of the 128th bit.
	scaleError = 256
)

// unpack gives m and e with |f| = m × 2^e, for a finite f.
func unpack(f float64) (m uint64, e int) {
	raw := math.Float64bits(f)
	e = max(int(raw>>fractionBits)&0x7FF-1, 0)
	return raw&^(1<<63) - uint64(e)<<fractionBits, e + minExponent
}

// fives has the powers of 5 that fit in 64 bits.
var fives = [widestFive + 1]uint64{
	1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
	1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625,
	19073486328125, 95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
	59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
}

// powerOfFive gives 5^n, for n up to widestFive.
func powerOfFive(n int) uint64 {
	if !mem.Small {
		return fives[n]
	}
	power := uint64(1)
	for ; n > 0; n-- {
		power *= 5
	}
	return power
}

// PowerOfTen gives 10^n, for n up to 19.
//
//pulse:inline
func PowerOfTen(n int) uint64 { return fives[n] << (n & 63) }

// exactTen gives 10^n, for n up to 22.
//
//pulse:inline
func exactTen(n int) float64 { return float64(int64(powerOfFive(n))) * powerOfTwo(n) }

// multiplyHigh gives the high half of a × b.
func multiplyHigh(a, b uint64) uint64 {
	aLow, bLow := uint64(uint32(a)), uint64(uint32(b))
	a, b = a>>32, b>>32
	middle := a*bLow + aLow*bLow>>32
	return a*b + middle>>32 + (aLow*b+uint64(uint32(middle)))>>32
}

// scale gives the floor of x × 2^twos × 10^tens, with the lowest bit set if
// anything was cut off. x is not 0, tens is at least -351, and the result is
// below 2^62.
func scale(x uint64, twos, tens int) uint64 {
	// With one word for the power of 5, the product is exact.
	if shift := -(twos + tens); !mem.Small && uint(tens) <= widestFive && uint(shift-1) < 63 {
		high, low := multiplyHigh(x, fives[tens]), x*fives[tens]
		return high<<((64-shift)&63) | low>>(shift&63) | min(low<<((64-shift)&63), 1)
	}
	return scaleFar(x, twos, tens)
}

func scaleFar(x uint64, twos, tens int) uint64 {
	// high:low × 2^(exponent-64) starts as a power of 5 that is at most 5^tens.
	high, low, exponent, left := uint64(1<<63), uint64(0), -63, tens
	if tens < -widestFive {
		high, low, exponent, left = 0x8049A4AC0C5811AE, 0x205B896D777D6278, -878, tens+13*widestFive
	} else if tens < 0 {
		high, low, exponent, left = 0x9E74D1B791E07E48, 0x775EA264CF55347D, -126, tens+widestFive
	}
	for {
		factor := x
		if left > 0 {
			factor = powerOfFive(min(left, widestFive))
		}
		if int64(high) > 0 {
			high, low = high<<1|low>>63, low<<1
			exponent--
		}
		zeros := bits.LeadingZeros64(factor)
		factor <<= zeros & 63
		exponent += 64 - zeros
		carried := multiplyHigh(low, factor)
		high, low = multiplyHigh(high, factor), high*factor+carried
		if low < carried {
			high++
		}
		if left <= 0 {
			break
		}
		left -= widestFive
	}
	shift := -(exponent + twos + tens)
	if shift > 63 {
		return 1
	}
	low += scaleError
	if low < scaleError {
		high++
	}
	result := high >> (shift & 63)
	if low > scaleError || result<<(shift&63) != high {
		return result | 1
	}
	decimalSide.set(x)
	order := compareSides(tens, result, -twos)
	if order < 0 {
		result--
	}
	return result | uint64(order&1)
}
