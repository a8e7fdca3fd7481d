package number

// wide is the sum of two doubles, the second too small to change the first.
// The conversions around products stop Go from fusing operations natively.
type wide struct{ high, low float64 }

func normalized(high, low float64) wide {
	sum := high + low
	return wide{sum, low - (sum - high)}
}

func (a wide) plus(b wide) wide {
	sum := a.high + b.high
	part := sum - a.high
	return normalized(sum, a.high-(sum-part)+(b.high-part)+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	aTop, bTop := topHalf(a.high), topHalf(b.high)
	aRest, bRest := a.high-aTop, b.high-bTop
	lost := aTop*bTop - product + aTop*bRest + aRest*bTop + aRest*bRest
	return normalized(product, lost+(a.high*b.low+a.low*b.high))
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return normalized(quotient, a.plus(b.times(wide{-quotient, 0})).high/b.high)
}

// topHalf rounds f to 26 bits, so that products of halves are exact.
func topHalf(f float64) float64 {
	spread := float64(f * (1<<27 + 1))
	return spread - (spread - f)
}

// wideLog gives ln m as 2 atanh((m-1)/(m+1)), for m within a factor √2 of 1.
// The small terms of this series, and of the next, need only one double.
func wideLog(m float64) wide {
	s := wide{m - 1, 0}.over(wide{m, 0}.plus(wide{1, 0}))
	square := s.times(s)
	var sum wide
	for n := 33.0; n > 0; n -= 2 {
		if n > 9 {
			sum.high = sum.high*square.high + 2/n
		} else {
			sum = sum.times(square).plus(wide{2, 0}.over(wide{n, 0}))
		}
	}
	return sum.times(s)
}

// wideExp gives e^r, for r within ln 2 / 2 of 0.
func wideExp(r wide) float64 {
	sum := wide{1, 0}
	for n := 18.0; n > 0; n-- {
		if n > 5 {
			sum.high = sum.high*r.high/n + 1
		} else {
			sum = sum.times(r).over(wide{n, 0}).plus(wide{1, 0})
		}
	}
	return sum.high
}
