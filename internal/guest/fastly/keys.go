package fastly

import "pulse/internal/guest/mem"

// Escapes reports whether the byte at key[at] is stored as %XX, because the KV Store forbids it there. That depends
// on no later character, which keeps prefixes working.
func Escapes(key string, at int) bool {
	before := byte('/')
	if at != 0 {
		before = key[at-1]
	}
	switch c := key[at]; c {
	case '%', '#', ';', '?', '^', '|':
		return true
	case '.':
		return before == '/'
	case '/':
		return before == '.'
	}
	// U+FFFE and U+FFFF are EF BF BE and EF BF BF.
	for start := max(at-2, 0); start <= at && start+2 < len(key); start++ {
		if key[start] == 0xEF && key[start+1] == 0xBF && key[start+2] >= 0xBE {
			return true
		}
	}
	return key[at] <= ' '
}

func escapeKey(key string) string {
	const digits = "0123456789ABCDEF"
	stored := mem.NewBuffer()
	for at := range len(key) {
		c := key[at]
		if Escapes(key, at) {
			stored.AppendByte('%')
			stored.AppendByte(digits[c>>4])
			c = digits[c&15]
		}
		stored.AppendByte(c)
	}
	return stored.Finish()
}
