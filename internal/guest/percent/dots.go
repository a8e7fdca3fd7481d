package percent

import "pulse/internal/guest/mem"

// Dots gives 1 for the segment "." and 2 for "..", in any spelling, and otherwise 0.
func Dots(segment string) int {
	dots := 0
	for i := 0; i < len(segment); i++ {
		if Escaped(segment, i) == '.' {
			i += 2
		} else if segment[i] != '.' {
			return 0
		}
		if dots++; dots > 2 {
			return 0
		}
	}
	return dots
}

// ResolveDots removes the dot segments of a path that starts with a slash.
func ResolveDots(path string) string {
	if mem.IndexByte(path, '.') < 0 && mem.IndexByte(path, '%') < 0 {
		return path
	}
	out, n := mem.MakeRaw[byte](len(path)), 0
	for start := 0; start < len(path); {
		segment, _ := Cut(path[start+1:], '/')
		end := start + 1 + len(segment)
		dots := Dots(segment)
		for dots == 2 && n > 0 {
			if n--; out[n] == '/' {
				break
			}
		}
		if dots == 0 {
			n += copy(out[n:], path[start:end])
		} else if end == len(path) {
			out[n] = '/'
			n++
		}
		start = end
	}
	return mem.String(out[:n])
}
