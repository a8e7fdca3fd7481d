package number

import (
	"math"
	"math/bits"

	"pulse/internal/guest/mem"
)

const (
	// Past this many digits, only whether one is not zero can affect rounding.
	decidingDigits = 770
	// hugeExponent is past what the digits of any text could make up for.
	hugeExponent = 200_000_000
)

// Parse reads the longest decimal literal at the start of s: a sign, digits
// with a point, an exponent. It gives NaN and length 0 if there is none.
func Parse(s string) (f float64, length int) {
	start := signLength(s)
	i := start
	var digits, dropped uint64
	// fraction is 1 once the point has been read.
	tens, fraction := 0, 0
	for ; i < len(s); i++ {
		digit := uint64(s[i]) - '0'
		if digit > 9 {
			if s[i] != '.' || fraction != 0 {
				break
			}
			fraction = 1
			continue
		}
		tens -= fraction
		if digits < 1e18 {
			digits = digits*10 + digit
		} else {
			dropped |= digit
			tens++
		}
	}
	if i-start == fraction {
		return math.NaN(), 0
	}
	exponent, exponentLength := parseExponent(s[i:])
	tens += exponent
	f = Nearest(digits, tens)
	if dropped != 0 && Nearest(digits+1, tens) != f {
		f = breakTie(s[start:i], tens+19, f)
	}
	if s[0] == '-' {
		f = -f
	}
	return f, i + exponentLength
}

//pulse:noinline
func signLength(s string) int {
	if len(s) > 0 && (s[0] == '-' || s[0] == '+') {
		return 1
	}
	return 0
}

func parseExponent(s string) (exponent, length int) {
	if len(s) == 0 || s[0]|0x20 != 'e' {
		return 0, 0
	}
	for i := 1 + signLength(s[1:]); i < len(s) && s[i]-'0' <= 9; i++ {
		exponent = min(exponent*10+int(s[i]-'0'), hugeExponent)
		length = i + 1
	}
	if length > 0 && s[1] == '-' {
		exponent = -exponent
	}
	return exponent, length
}

// Nearest gives the double nearest to digits × 10^tens.
func Nearest(digits uint64, tens int) float64 {
	// With both operands exact, one operation rounds correctly.
	if digits < 2*hiddenBit && uint32(tens+22) <= 44 {
		f, factor := float64(int64(digits)), exactTen(max(tens, -tens))
		if tens < 0 {
			return f / factor
		}
		return f * factor
	}
	if !mem.Small && uint32(tens+22) < 22 && int64(digits) > 0 {
		if f, ok := nearestQuotient(digits, -tens); ok {
			return f
		}
	}
	if digits == 0 || tens < -343 {
		return 0
	}
	tens = min(tens, 309)
	// With fixed-point log2(10), this leaves 53 or 54 bits.
	twos := max(bits.Len64(digits)+tens*108853>>15-53, minExponent)
	quarters := scale(digits, 2-twos, tens)
	if quarters >= 8*hiddenBit {
		quarters = quarters>>1 | quarters&1
		twos++
	}
	return math.Float64frombits(min(uint64(twos-minExponent)<<fractionBits+roundQuarters(quarters), infinityBits))
}

// nearestQuotient divides in doubles, which can be a unit off, and corrects that by the exact remainder. The
// remainder is small, so the high words of its terms need no computing.
//
//pulse:inline
func nearestQuotient(digits uint64, places int) (f float64, ok bool) {
	raw := math.Float64bits(float64(int64(digits)) / exactTen(places))
	m, divisor := raw&(hiddenBit-1)|hiddenBit, int64(fives[places])
	shift := 1 - minExponent - int(raw>>fractionBits) - places
	twice := 2 * (int64(digits<<(shift&63)) - int64(m)*divisor)
	// The divisor is odd, so there are no ties. Below a power of two, the units are halved.
	ok = uint(shift) < 64 && m > hiddenBit+1 && max(twice, -twice) < 3*divisor
	return math.Float64frombits(raw + uint64(divisor-twice)>>63 - uint64(divisor+twice)>>63), ok
}

// breakTie chooses between f and the next double by reading all digits. They
// stand for 0.digits × 10^tens, once leading zeros are gone.
func breakTie(digits string, tens int, f float64) float64 {
	decimalSide.set(0)
	count, dropped := 0, 0
	for i := 0; i < len(digits); i++ {
		if digits[i] == '.' {
			continue
		}
		digit := int(digits[i] - '0')
		if count == decidingDigits {
			dropped |= digit
		} else if count|digit != 0 {
			decimalSide.multiplyAdd(10, uint64(digit))
			count++
		}
	}
	m, twos := unpack(f)
	order := compareSides(tens-count, 2*m+1, twos-1)
	if order > 0 || order == 0 && dropped|int(m&1) != 0 {
		return math.Float64frombits(math.Float64bits(f) + 1)
	}
	return f
}
