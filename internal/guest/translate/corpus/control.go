package corpus

import "pulse/internal/guest/mem"

//pulse:inline
func between(x, low, high uint64) bool { return x >= low && x <= high }

//pulse:inline
func sign(x int32) int32 {
	switch {
	case x < 0:
		return -1
	case x > 0:
		return 1
	}
	return 0
}

//pulse:inline
func firstSetBit(x uint64) (index int32, found bool) {
	for ; x != 0; x >>= 1 {
		if x&1 != 0 {
			return index, true
		}
		index++
	}
	return
}

func conditions(a, b uint64) uint64 {
	p, q, r := a&1 != 0, a&2 != 0, b&1 != 0
	recordBool(recordBool(p) && recordBool(q) || !recordBool(r))
	recordBool((p || q) && r != p)
	if recordBool(p) || recordBool(q) && !(recordBool(r) || between(b&15, 3, 9)) {
		record(3)
	} else if v := a & 12; v > 4 && q {
		record(v)
	} else {
		record(5)
	}
	chosen := 7
	if r {
		chosen = 9
	}
	record(uint64(chosen))
	if chosen > 8 {
		chosen = 1
	} else {
		chosen = 2
	}
	index, found := firstSetBit(a)
	recordBool(found)
	return a + uint64(sign(int32(b))+index) + uint64(chosen)
}

func loops(a, b uint64) uint64 {
	previous, sum := a, uint64(0)
	before := sum
outer:
	for i := range a % 7 {
		var fresh uint64
		for j := b % 5; ; j++ {
			fresh += j + before
			old := previous
			previous = j
			switch {
			case j == i:
				continue outer
			case j > 8:
				break outer
			case j&1 == 0:
				continue
			}
			if sum += fresh + old; sum&3 == 0 {
				break
			}
		}
		i += 2
		record(i)
	}
	limit := b & 7
	for range limit {
		limit++
		index, _ := firstSetBit(limit)
		record(uint64(index))
	}
	return sum + limit + fibonacci(a%10)
}

func fibonacci(n uint64) uint64 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func switches(a, b uint64) uint64 {
	switch c := int8(a) % 12; c {
	case -2, 0:
		record(1)
	case 1:
		record(2)
		fallthrough
	default:
		if b&1 == 0 {
			break
		}
		record(3)
	case 4, 5, 9:
		return 4
	}
	switch a % 5 {
	case record(b % 3), record(4):
		record(5)
		fallthrough
	case 2:
		record(6)
	}
	switch uint32(b) {
	default:
		return 7
	case 0xFFFFFFFF, 1:
		return 8
	case 0x80000000:
		return 9
	}
}

//pulse:noinline
func pair(a, b uint64) (uint64, uint64) { return b + 1, a }

func assignments(a, b uint64) uint64 {
	a, b = b, a+b
	a, b = pair(a, b)
	b, a = pair(pair(a, b))
	saved := a
	a, _ = pair(b, 3)
	items := mem.Make[uint64](4)
	i := a & 1
	i, items[i] = i+2, 5
	items[0], items[i] = items[i]+1, items[0]
	for _, item := range items {
		record(item)
	}
	return saved ^ a<<1 ^ b<<2
}

var counter uint64

func peek() uint64 { return counter }

func bump() uint64 {
	counter = counter*3 + 1
	return counter
}

var unread string

func advance() int {
	unread = unread[1:]
	return 1
}

func lengths(s string, n int) uint64 { return uint64(len(s)<<8 + n) }

func callOrder(a, b uint64) uint64 {
	unread = alphabet
	record(uint64(len(unread) + advance()))
	record(lengths(unread[2:], advance()))
	record(lengths(unread, advance()))
	record(uint64(int(unread[0]) + advance()))
	counter = a
	first := counter
	record(peek() - bump()*peek())
	second, third := bump(), bump()
	record(third - second)
	later := bump()
	if b&1 == 0 {
		return first
	}
	return later
}

//pulse:noinline
func failIf(condition bool) (uint64, string) {
	if condition {
		mem.Unwind(mem.Throwing)
	}
	return 11, "fine"
}

func passOn(x uint64) float64 {
	n, text := failIf(x&1 != 0)
	recordText(text)
	return float64(n)
}

var risky = [...]func(uint64) float64{passOn, passOnHalf}

func passOnHalf(x uint64) float64 { return passOn(x >> 1) }

func unwinding(a, b uint64) uint64 {
	stage := uint64(0)
	caught := mem.Try(func() {
		stage = 1
		x := passOn(a)
		stage = 2
		if b&4 != 0 {
			return
		}
		if !mem.Try(func() { stage += uint64(x + risky[b&1](b>>1)) }) {
			stage += 100
		} else if a&2 != 0 {
			mem.Unwind(mem.Suspending)
		}
		stage *= 3
	})
	recordBool(caught)
	return stage + uint64(mem.Pending)
}
