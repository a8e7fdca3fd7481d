package number

import (
	"math"

	"pulse/internal/guest/mem"
)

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
	room := b.Reserve(width)
	b.Advance(width)
	for width > 0 {
		// Division is slow, so a reciprocal serves where it is exact.
		tenth := n * 0xCCCCCCCD >> 35
		if n>>32 != 0 {
			tenth = n / 10
		}
		width--
		room[width] = byte('0' + n - tenth*10)
		n = tenth
	}
}

// CountDigits counts the decimal digits of n, which is below 10^19.
func CountDigits(n uint64) int {
	count := 1
	for bound := uint64(10); bound <= n; bound *= 10 {
		count++
	}
	return count
}

// Append appends f as JavaScript's String(f) writes it.
func Append(b *mem.Buffer, f float64) {
	if f < 0 {
		b.AppendByte('-')
		f = -f
	}
	if whole := uint64(f); f < 1<<53 && float64(whole) == f {
		AppendPadded(b, whole, 1)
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
	b.AppendByte('.')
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
		digits, tens = uint64(scaled), -4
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
