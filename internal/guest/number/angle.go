package number

// twoOverPi has the bits of 2/π, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
	0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41,
	0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7,
	0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
}

func bitsOfTwoOverPi(position int) uint64 {
	shift := position & 63
	return twoOverPi[position>>6]<<shift | twoOverPi[position>>6+1]>>1>>((63-shift)&63)
}

// QuarterTurns writes an angle of at least 1 as n × π/2 + high + low, with n
// modulo 4 and the rest within π/4 of 0, however large the angle is.
func QuarterTurns(angle float64) (n int, high, low float64) {
	m, twos := unpack(angle)
	// Earlier bits of 2/π only add whole turns. The product has 2 bits before its point.
	first := twos + 62
	second := bitsOfTwoOverPi(first + 64)
	bottom := m*second + multiplyHigh(m, bitsOfTwoOverPi(first+128))
	top := m*bitsOfTwoOverPi(first) + multiplyHigh(m, second)
	if bottom < m*second {
		top++
	}
	rest := wide{float64(int64(top<<2)>>16) * 0x1p-48, 0}.
		plus(wide{float64(top<<50>>16|bottom>>30) * 0x1p-96, 0}).
		plus(wide{float64(bottom<<34>>34) * 0x1p-126, 0}).
		times(wide{1.5707963267948966, 6.123233995736766e-17})
	return int((top + 1<<61) >> 62), rest.high, rest.low
}
