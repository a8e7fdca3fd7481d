// Package math is the part of Go's math that guest code may use, as the translator sees it.
package math

const (
	E      = 2.718281828459045235360287471352662497757247
	Pi     = 3.141592653589793238462643383279502884197169
	Sqrt2  = 1.414213562373095048801688724209698078569672
	Ln2    = 0.693147180559945309417232121458176568075500
	Ln10   = 2.302585092994045684017991454684364207601101
	Log2E  = 1 / Ln2
	Log10E = 1 / Ln10

	MaxFloat64             = 0x1p1023 * (2 - 0x1p-52)
	SmallestNonzeroFloat64 = 0x1p-1074

	MaxInt8   = 1<<7 - 1
	MinInt8   = -1 << 7
	MaxInt16  = 1<<15 - 1
	MinInt16  = -1 << 15
	MaxInt32  = 1<<31 - 1
	MinInt32  = -1 << 31
	MaxInt64  = 1<<63 - 1
	MinInt64  = -1 << 63
	MaxUint8  = 1<<8 - 1
	MaxUint16 = 1<<16 - 1
	MaxUint32 = 1<<32 - 1
	MaxUint64 = 1<<64 - 1
)

// A function without a body is one instruction.

func Abs(x float64) float64
func Ceil(x float64) float64
func Copysign(x, sign float64) float64
func Float64bits(x float64) uint64
func Float64frombits(b uint64) float64
func Floor(x float64) float64
func Max(x, y float64) float64
func Min(x, y float64) float64
func RoundToEven(x float64) float64
func Sqrt(x float64) float64
func Trunc(x float64) float64

func NaN() float64 { return Float64frombits(0x7FF8 << 48) }

func IsNaN(x float64) bool { return x != x }

func Signbit(x float64) bool { return int64(Float64bits(x)) < 0 }

//pulse:inline
func Inf(sign int) float64 {
	if sign < 0 {
		return Float64frombits(0xFFF << 52)
	}
	return Float64frombits(0x7FF << 52)
}

//pulse:inline
func IsInf(x float64, sign int) bool {
	if sign == 0 {
		return Abs(x) == Inf(1)
	}
	return x == Inf(sign)
}
