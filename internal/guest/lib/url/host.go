package url

import (
	"pulse/internal/guest/casing"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// setHost reports whether text is a host, and changes nothing if it is not.
func (u *URL) setHost(text string) bool {
	u.refuseDrive(text)
	host := ""
	switch {
	case startsWith(text, '['):
		host = parseIPv6(text)
	case u.isSpecial():
		host = parseDomain(text)
	case !holdsAny(text, forbiddenInHost):
		host = percent.Encode(text, &percent.Control)
	}
	if len(host) == 0 && (len(text) > 0 || defaultPort(u.protocol) != noPort) {
		return false
	}
	if u.isFile() && host == "localhost" {
		host = ""
	}
	u.host, u.hasHost = host, true
	return true
}

const forbiddenInHost = "\x00 #/:<>?@[\\]^|"

func holdsAny(text, bytes string) bool {
	_, rest := cutAt(text, bytes)
	return len(rest) > 0
}

// parseDomain, like the other parsers here, gives an empty text for failure.
func parseDomain(text string) string {
	text, _ = percent.Unescape(text, '+')
	text = casing.ShiftLetters(text, 'A', 'a')
	international := false
	for i := range len(text) {
		b := text[i]
		if b < ' ' || b == '%' || b == 0x7F {
			return ""
		}
		international = international || b >= 0x80 || (i == 0 || text[i-1] == '.') && mem.HasPrefix(text[i:], "xn--")
	}
	if !percent.ValidUTF8(text) {
		return ""
	}
	if international {
		js.ThrowTypeError("International domain names are not supported")
	}
	if holdsAny(text, forbiddenInHost) {
		return ""
	}
	labels := text
	if len(labels) > 0 && labels[len(labels)-1] == '.' {
		labels = labels[:len(labels)-1]
	}
	if last := labels[throughLast(labels, '.'):]; parseNumber(last, 10) >= 0 || parseIPv4Number(last) >= 0 {
		return parseIPv4(labels)
	}
	return text
}

// parseNumber gives -1 unless text is all digits. It stops growing past 32 bits.
func parseNumber(text string, radix int) int64 {
	value := int64(-1)
	for i := range len(text) {
		digit := percent.Hex(text[i])
		if digit < 0 || digit >= radix {
			return -1
		}
		value = min(max(value, 0)*int64(radix)+int64(digit), 1<<32)
	}
	return value
}

func parseIPv4Number(text string) int64 {
	switch {
	case text == "0x":
		return 0
	case mem.HasPrefix(text, "0x"):
		return parseNumber(text[2:], 16)
	case startsWith(text, '0'):
		return parseNumber(text, 8)
	}
	return parseNumber(text, 10)
}

func parseIPv4(text string) string {
	address := int64(0)
	// The last number fills all the bits that are left.
	for bits := 32; ; bits -= 8 {
		part, rest := cutAt(text, ".")
		value := parseIPv4Number(part)
		if value < 0 || bits == 0 || value>>bits != 0 || len(rest) > 0 && value > 0xFF {
			return ""
		}
		if len(rest) == 0 {
			address |= value
			break
		}
		address, text = address|value<<(bits-8), rest[1:]
	}
	out := mem.NewBuffer()
	for shift := 24; shift >= 0; shift -= 8 {
		out.AppendByte('.')
		appendNumber(out, int(address>>shift&0xFF), 10)
	}
	return out.Finish()[1:]
}

func appendNumber(out *mem.Buffer, n, radix int) {
	if n >= radix {
		appendNumber(out, n/radix, radix)
	}
	out.AppendByte("0123456789abcdef"[n%radix])
}

const ipv6Pieces = 8

func parseIPv6(text string) string {
	if text[len(text)-1] != ']' {
		return ""
	}
	text = text[1 : len(text)-1]
	pieces, gap := mem.Make[uint16](2*ipv6Pieces), 0
	for gap < len(text) && !mem.HasPrefix(text[gap:], "::") {
		gap++
	}
	if gap == len(text) {
		if parsePieces(text, pieces, true) != ipv6Pieces {
			return ""
		}
		return formatIPv6(pieces)
	}
	head, tail := parsePieces(text[:gap], pieces, false), parsePieces(text[gap+2:], pieces[ipv6Pieces:], true)
	if head < 0 || tail < 0 || head+tail >= ipv6Pieces {
		return ""
	}
	copy(pieces[ipv6Pieces-tail:ipv6Pieces], pieces[ipv6Pieces:])
	return formatIPv6(pieces)
}

// parsePieces reads the numbers between colons, and gives their count or -1.
func parsePieces(text string, pieces []uint16, mayEndInIPv4 bool) int {
	if len(text) == 0 {
		return 0
	}
	for count := 0; count < ipv6Pieces; count++ {
		part, rest := cutAt(text, ":")
		// Here an IPv4 address must be spelled in its one plain way.
		if mayEndInIPv4 && count+2 <= ipv6Pieces && len(text) > 0 && parseIPv4(text) == text {
			for i := range 4 {
				part, text = percent.Cut(text, '.')
				pieces[count+i/2] = pieces[count+i/2]<<8 | uint16(parseNumber(part, 10))
			}
			return count + 2
		}
		value := parseNumber(part, 16)
		if value < 0 || len(part) > 4 {
			break
		}
		if pieces[count] = uint16(value); len(rest) == 0 {
			return count + 1
		}
		text = rest[1:]
	}
	return -1
}

// formatIPv6 leaves out the first of the longest runs of zeros.
func formatIPv6(pieces []uint16) string {
	gapEnd, longest, zeros := 0, 1, 0
	for i := range ipv6Pieces {
		if zeros++; pieces[i] != 0 {
			zeros = 0
		}
		if zeros > longest {
			gapEnd, longest = i+1, zeros
		}
	}
	out := mem.NewBuffer()
	out.AppendByte('[')
	for i := 0; i < ipv6Pieces; i++ {
		if i == gapEnd-longest {
			out.Append("::")
			i = gapEnd - 1
			continue
		}
		if i != 0 && i != gapEnd {
			out.AppendByte(':')
		}
		appendNumber(out, int(pieces[i]), 16)
	}
	out.AppendByte(']')
	return out.Finish()
}
