package percent

import "pulse/internal/guest/mem"

// ScanUTF8 measures the sequence at text[at:]. If that is malformed, size
// counts the bytes that one replacement character stands for.
func ScanUTF8(text string, at int) (size int, ok bool) {
	lead := text[at]
	if lead < 0xC2 || lead > 0xF4 {
		return 1, lead < 0x80
	}
	want, low, high := 2, byte(0x80), byte(0xBF)
	if lead >= 0xE0 {
		want = int(lead>>4) - 11
	}
	switch lead {
	case 0xE0:
		low = 0xA0
	case 0xED:
		high = 0x9F
	case 0xF0:
		low = 0x90
	case 0xF4:
		high = 0x8F
	}
	for size = 1; size < want; size++ {
		if at+size == len(text) || text[at+size]-low > high-low {
			return size, false
		}
		low, high = 0x80, 0xBF
	}
	return size, true
}

// ValidUTF8 reports whether text is well formed.
func ValidUTF8(text string) bool {
	for i := 0; i < len(text); {
		if mem.LoadVector(text, i).Mask() == 0 {
			i += mem.VectorSize
			continue
		}
		size, ok := ScanUTF8(text, i)
		if !ok {
			return false
		}
		i += size
	}
	return true
}

// RepairUTF8 puts U+FFFD in place of each malformed sequence.
func RepairUTF8(text string) string {
	if ValidUTF8(text) {
		return text
	}
	out := mem.NewBuffer()
	for i := 0; i < len(text); {
		size, ok := ScanUTF8(text, i)
		sequence := "\uFFFD"
		if ok {
			sequence = text[i : i+size]
		}
		out.Append(sequence)
		i += size
	}
	return out.Finish()
}
