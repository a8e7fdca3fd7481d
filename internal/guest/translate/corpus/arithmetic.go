package corpus

import (
	"math"
	"math/bits"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

type integer interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

func integers[T integer](a, b uint64) uint64 {
	x, y := T(a), T(b)
	record(uint64(x + y))
	record(uint64(x - y))
	record(uint64(x * y))
	record(uint64(-x ^ ^y))
	record(uint64(x&^y | x&3))
	record(uint64(x/4 + x%8 + x*16 + (x + 100 + 100) - 7))
	if y != 0 && y+1 != 0 {
		record(uint64(x/y + x%y))
	}
	record(uint64(x << b))
	record(uint64(x >> b))
	record(uint64(x<<uint8(b) + x>>uint32(b%70)))
	record(uint64(x<<3 + x>>5 + (x+1)<<2 + x<<(b&7)))
	recordBool(x < y)
	recordBool(x >= 5)
	recordBool(!(x <= y) || x == 0)
	recordBool(x-48 <= 9)
	recordBool(x-120 < 127)
	record(uint64(min(x, y, 9)) + uint64(max(x, y)))
	record(uint64(int8(x)) + uint64(uint8(x)) + uint64(int16(x)) + uint64(uint16(x)) + uint64(int32(x)) + uint64(uint32(x)))
	record(math.Float64bits(float64(x)))
	p := mem.New[[3]T]()
	p[1] = x + y
	p[1]++
	p[b&1] <<= 1
	x--
	return uint64(p[0]) + uint64(p[1]) + uint64(p[2]) + uint64(x)
}

func recordFloat(f float64) {
	if recordBool(!math.IsNaN(f)) {
		record(math.Float64bits(f))
	}
}

func floats(a, b uint64) uint64 {
	x, y := math.Float64frombits(a), float64(int32(b))/8
	recordFloat(float64(x*y) + x/y - -x)
	recordFloat(math.Floor(y) + math.Ceil(y)*3 + math.Trunc(y)*5 + math.RoundToEven(y)*7)
	recordFloat(math.Copysign(math.Sqrt(math.Abs(x)), y))
	recordFloat(min(x, y) - max(x, 0))
	recordBool(!(x < y))
	recordBool(!(x == y))
	recordBool(math.IsInf(x, 0) || math.Signbit(y))
	return uint64(int64(y)) + uint64(int32(y)) + uint64(uint32(math.Abs(y)))
}

func bitCounts(a, b uint64) uint64 {
	record(uint64(bits.LeadingZeros32(uint32(a)) + bits.Len64(a)<<8 + bits.TrailingZeros64(b)<<16))
	record(uint64(bits.OnesCount64(a) + bits.Len32(uint32(b))<<8))
	return bits.RotateLeft64(a, int(int8(b))) + uint64(bits.RotateLeft32(uint32(a), int(int8(b))))
}

func numbersAsText(a, b uint64) uint64 {
	x, y := math.Float64frombits(a), float64(int32(b))/1000
	text := mem.NewBuffer()
	number.Append(text, x)
	recordFloat(number.FromString(text.String()))
	number.AppendInt(text, int(int32(b)))
	recordFloat(number.FromString(text.String()))
	number.Append(text, y)
	if number.IsFinite(x) {
		number.AppendRounded(text, math.Abs(x), int(b%40)-10, 1)
	}
	recordText(text.Finish())
	recordFloat(number.Mod(x, y))
	recordFloat(number.Pow(y, float64(a%50)))
	return 0
}
