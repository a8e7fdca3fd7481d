package number

// big is a natural number, low word first.
type big struct {
	length int
	words  [128]uint32
}

// The two sides of an exact comparison. No call keeps them past its end.
var decimalSide, binarySide big

//pulse:noinline
func (b *big) set(x uint64) {
	b.length = 0
	b.multiplyAdd(0, x)
}

// multiplyAdd sets b to b × factor + carry. Unless b is 0, carry fits in a word.
func (b *big) multiplyAdd(factor uint32, carry uint64) {
	i := 0
	for ; i < b.length || carry != 0; i++ {
		if i < b.length {
			carry += uint64(b.words[i]) * uint64(factor)
		}
		b.words[i] = uint32(carry)
		carry >>= 32
	}
	b.length = i
}

// multiplyPower multiplies b by base^n, for a base up to 8. A negative n counts as 0.
func (b *big) multiplyPower(base uint32, n int) {
	for n > 0 {
		factor := uint32(1)
		for ; n > 0 && factor < 1<<29; n-- {
			factor *= base
		}
		b.multiplyAdd(factor, 0)
	}
}

// divide divides b by divisor and gives the remainder.
func (b *big) divide(divisor uint32) uint32 {
	var rest uint64
	for i := b.length - 1; i >= 0; i-- {
		rest = rest<<32 | uint64(b.words[i])
		b.words[i] = uint32(rest / uint64(divisor))
		rest %= uint64(divisor)
	}
	if b.words[b.length-1] == 0 {
		b.length--
	}
	return uint32(rest)
}

// compareSides gives the sign of decimalSide × 10^tens − m × 2^twos.
func compareSides(tens int, m uint64, twos int) int {
	left, right := &decimalSide, &binarySide
	right.set(m)
	left.multiplyPower(5, tens)
	right.multiplyPower(5, -tens)
	left.multiplyPower(2, tens-twos)
	right.multiplyPower(2, twos-tens)
	a, b := uint32(left.length), uint32(right.length)
	for i := left.length; a == b; {
		if i--; i < 0 {
			return 0
		}
		a, b = left.words[i], right.words[i]
	}
	if a < b {
		return -1
	}
	return 1
}
