package number

import (
	"math"

	"pulse/internal/guest/mem"
)

// Append appends f as JavaScript's String(f) writes it.
func Append(b *mem.Buffer, f float64) {
	if f < 0 {
		b.AppendByte('-')
		f = -f
	}
	if whole := int64(f); f < 1<<53 && float64(whole) == f {
		AppendPadded(b, uint64(whole), 1)
		return
	}
	if !IsFinite(f) {
		name := "NaN"
		if f > 0 {
			name = "Infinity"
		}
		b.Append(name)
		return
	}
	digits, tens := Shortest(f)
	count := CountDigits(digits)
	point, exponent := count+tens, 0
	if point < -5 || point > 21 {
		point, exponent = 1, point-1
	}
	// Leading zeros bring the point inside the digits.
	zeros := max(1-point, 0)
	AppendPadded(b, digits, count+zeros)
	PlacePoint(b, count-point)
	if exponent != 0 {
		AppendExponent(b, exponent)
	}
}

// PlacePoint puts a decimal point before the last digits of b. A negative
// count appends that many zeros.
func PlacePoint(b *mem.Buffer, digits int) {
	for ; digits < 0; digits++ {
		b.AppendByte('0')
	}
	if digits == 0 {
		return
	}
	b.AppendQuick('.')
	if !mem.Small && digits <= mem.VectorSize {
		point := b.Room(0) - uint32(digits) - 1
		*mem.At[mem.Vector](point + 1) = *mem.At[mem.Vector](point)
		*mem.At[byte](point) = '.'
		return
	}
	text := b.Bytes()
	for i := len(text) - 1; digits > 0; digits-- {
		text[i] = text[i-1]
		i--
		text[i] = '.'
	}
}

// AppendExponent appends "e", a sign and the exponent's digits.
func AppendExponent(b *mem.Buffer, exponent int) {
	sign := "e+"
	if exponent < 0 {
		sign, exponent = "e-", -exponent
	}
	b.Append(sign)
	AppendPadded(b, uint64(exponent), 1)
}

// Shortest gives the fewest digits for which digits × 10^tens reads back as
// f, which is finite and positive. Among several it takes the closest.
func Shortest(f float64) (digits uint64, tens int) {
	// Decimals of up to 15 digits are all different doubles.
	if scaled := math.RoundToEven(f * 1e4); scaled < 1e15 && scaled/1e4 == f {
		digits, tens = uint64(int64(scaled)), -4
	} else {
		digits, tens = shortestInInterval(f)
	}
	for digits%10 == 0 {
		digits /= 10
		tens++
	}
	return digits, tens
}

// shortestInInterval scales the interval that rounds to f so that it holds
// from one to ten integers. A multiple of ten among them is the shortest.
func shortestInInterval(f float64) (digits uint64, tens int) {
	m, twos := unpack(f)
	odd := m & 1
	below := 4*m - 2
	// Fixed-point log10(2), and log10(4/3) where the lower half is narrower.
	tens = twos * 631305
	if m == hiddenBit && twos > minExponent {
		below++
		tens -= 261663
	}
	tens >>= 21
	first := (scale(below, twos, -tens) + odd + 3) >> 2
	last := (scale(4*m+2, twos, -tens) - odd) >> 2
	if digits = last - last%10; digits >= first {
		return digits, tens
	}
	return max(roundQuarters(scale(4*m, twos, -tens)), first), tens
}

// roundQuarters divides a result of scale by 4, rounding half to even.
func roundQuarters(x uint64) uint64 { return (x + 1 + x>>2&1) >> 2 }
