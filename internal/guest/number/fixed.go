package number

import "pulse/internal/guest/mem"

// AppendRounded appends the integer nearest to f × 10^tens, the larger on a
// tie, with leading zeros up to width digits. f is finite and not negative.
func AppendRounded(b *mem.Buffer, f float64, tens, width int) {
	m, twos := unpack(f)
	if m == 0 {
		AppendPadded(b, 0, width)
		return
	}
	if tens >= 0 && tens <= 22 && f*exactTen(tens) < 1e18 {
		AppendPadded(b, (scale(m, twos+2, tens)+2)>>2, width)
		return
	}
	// The floor of twice the value, plus one, halved.
	n := &decimalSide
	n.set(m)
	twos += tens + 1
	n.multiplyPower(5, tens)
	n.multiplyPower(2, twos)
	n.dividePower(5, -tens)
	n.dividePower(2, -twos)
	n.multiplyAdd(1, 1)
	n.divide(2)

	start := b.Len()
	for n.length > 0 || b.Len()-start < width {
		digit := uint32(0)
		if n.length > 0 {
			digit = n.divide(10)
		}
		b.AppendByte(byte('0' + digit))
	}
	Reverse(b.Bytes()[start:])
}

// Reverse reverses digits that were written lowest first.
func Reverse(digits []byte) {
	for i, j := 0, len(digits)-1; i < j; i, j = i+1, j-1 {
		digits[i], digits[j] = digits[j], digits[i]
	}
}

func (b *big) dividePower(base uint32, n int) {
	for ; n > 0 && b.length > 0; n-- {
		b.divide(base)
	}
}
