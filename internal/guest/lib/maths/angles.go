package maths

import "math"

// halfPiLow is what the double nearest to π/2 lacks.
const halfPiLow = 6.12323399573676603587e-17

var (
	asinNumerator = [...]float64{
		1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05,
	}
	asinDenominator = [...]float64{1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01, 7.70381505559019352791e-02}
	atanEvenTerms   = [...]float64{
		3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02,
	}
	atanOddTerms = [...]float64{-1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02, -5.83357013379057348645e-02, -3.65315727442169155270e-02}
)

// asinExcess gives asin(x)/x - 1 from the square of x.
func asinExcess(square float64) float64 {
	return square * polynomial(square, asinNumerator[:]) / polynomial(square, asinDenominator[:])
}

// halfAngle gives the sine of half the angle whose cosine is x, its top bits,
// what those lack, and its asinExcess.
func halfAngle(x float64) (root, top, rest, excess float64) {
	square := (1 - x) * 0.5
	root = math.Sqrt(square)
	top = topBits(root)
	return root, top, (square - top*top) / (root + top), asinExcess(square)
}

// Asin is Math.asin.
//
//pulse:function Math.asin
func Asin(x float64) float64 {
	if math.Abs(x) < 0.5 {
		return x + x*asinExcess(x*x)
	}
	root, top, rest, excess := halfAngle(math.Abs(x))
	if highWord(x) >= 0x3FEF3333 {
		return math.Copysign(math.Pi/2-(2*(root+root*excess)-halfPiLow), x)
	}
	return math.Copysign(math.Pi/4-(2*root*excess-(halfPiLow-2*rest)-(math.Pi/4-2*top)), x)
}

// Acos is Math.acos.
//
//pulse:function Math.acos
func Acos(x float64) float64 {
	if math.Abs(x) < 0.5 {
		return math.Pi/2 - (x - (halfPiLow - x*asinExcess(x*x)))
	}
	if x == 1 {
		return 0
	}
	root, top, rest, excess := halfAngle(math.Abs(x))
	if x < 0 {
		return math.Pi - 2*(root+(excess*root-halfPiLow))
	}
	return 2 * (top + (excess*root + rest))
}

// Atan is Math.atan.
//
//pulse:function Math.atan
func Atan(x float64) float64 {
	// The result is a known angle, high + low, plus the arctangent of t.
	t, high, low := math.Abs(x), 0.0, 0.0
	switch {
	case t < 7.0/16:
	case t < 11.0/16:
		t, high, low = (2*t-1)/(2+t), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case t < 19.0/16:
		t, high, low = (t-1)/(t+1), math.Pi/4, halfPiLow/2
	case t < 39.0/16:
		t, high, low = (t-1.5)/(1+1.5*t), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		t, high, low = -1/t, math.Pi/2, halfPiLow
	}
	z := t * t
	w := z * z
	return math.Copysign(high-(t*(z*polynomial(w, atanEvenTerms[:])+w*polynomial(w, atanOddTerms[:]))-low-t), x)
}

// Atan2 is Math.atan2.
//
//pulse:function Math.atan2
func Atan2(y, x float64) float64 {
	slope := math.Abs(y / x)
	if math.Abs(y) == math.Abs(x) {
		// Two zeros lie on the axis, and two infinities on the diagonal.
		slope = Sign(math.Abs(y))
	}
	angle := Atan(slope)
	if math.Signbit(x) && slope < 0x1p61 {
		angle = math.Pi - (angle - 2*halfPiLow)
	}
	return math.Copysign(angle, y)
}
