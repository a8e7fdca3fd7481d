package json

import (
	"math/bits"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// specialAt gives the position of the first quote, backslash or control character, or one at or past the end.
//
//pulse:inline
func specialAt(text string, at int) int {
	for ; at < len(text); at += mem.VectorSize {
		if mask := specials(mem.LoadVector(text, at)).Mask(); mask != 0 {
			return at + bits.TrailingZeros32(mask)
		}
	}
	return at
}

// ReadString is ScanString for a value.
func ReadString(text string, at int) (*js.String, int) {
	if !mem.Small {
		skipped := 0
		for end := at + 1; end < len(text); end += mem.VectorSize {
			v := mem.LoadVector(text, end)
			stops, following := specials(v).Mask(), percent.Continuations(v)
			if stops == 0 {
				skipped += bits.OnesCount32(following)
				continue
			}
			if end += bits.TrailingZeros32(stops); peek(text, end) != '"' {
				decoded, next := unescape(text, at+1)
				return js.FromCESU8(decoded), next
			}
			skipped += bits.OnesCount32(following & (stops ^ (stops - 1)))
			return js.NewString(text[at+1:end], end-at-1-skipped), end + 1
		}
		return js.Lit(""), Malformed
	}
	decoded, next := ScanString(text, at)
	return js.FromCESU8(decoded), next
}

// ScanString reads the string whose opening quote is at the cursor. Without escapes, the result is part of text.
//
//pulse:noinline
func ScanString(text string, at int) (string, int) {
	at++
	end := specialAt(text, at)
	if peek(text, end) == '"' {
		return text[at:end], end + 1
	}
	return unescape(text, at)
}

// unescape decodes a string from the cursor to its closing quote, into a block that grows in place.
func unescape(text string, at int) (string, int) {
	out, n := mem.MakeRaw[byte](32*mem.VectorSize), 0
	for at < len(text) {
		if n+2*mem.VectorSize > len(out) {
			out = mem.Grow(out, 2*len(out))
		}
		if !mem.Small && mem.Load16(text, at) != '\\'|'u'<<8 {
			at, n = unescapeVectors(text, at, out, n)
			if at >= len(text) || n+2*mem.VectorSize > len(out) {
				continue
			}
		}
		v := mem.LoadVector(text, at)
		mem.StoreVector(out, n, v)
		if stops := specials(v).Mask(); stops&1 == 0 {
			plain := bits.TrailingZeros32(stops | 1<<mem.VectorSize)
			at, n = at+plain, n+plain
			continue
		}
		if text[at] == '"' {
			mem.Resize(unsafe.Pointer(unsafe.SliceData(out)), len(out), n)
			return mem.String(out[:n]), at + 1
		}
		unit, size := readEscape(text, at)
		if unit < 0 {
			break
		}
		at += size
		n += js.EncodeUnit(out[n:], unit)
	}
	return "", Malformed
}

// unescapeVectors decodes plain text and the usual escapes without a branch on each. It stops at anything else, or
// where out is nearly full.
//
//pulse:noinline
func unescapeVectors(text string, at int, out []byte, n int) (next, length int) {
	const oddBits = 0xAAAAAAAA
	prepareShuffles()
	// From the letter f on, this has what turns f, n, r and t into their controls.
	toControls := mem.LoadVector("\xA6\x00\x00\x00\x00\x00\x00\x00\x9C\x00\x00\x00\x9B\x00\x95\x00", 0)
	// carried is 1 if the vector starts with the second byte of an escape.
	var carried uint32
	for ; at < len(text) && n+2*mem.VectorSize <= len(out); at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		stops := specials(v).Mask()
		if stops|carried == 0 {
			mem.StoreVector(out, n, v)
			n += mem.VectorSize
			continue
		}
		backslashes, after := v.Equal(mem.Splat('\\')), mem.LoadVector(text, at+1)
		change := toControls.Pick(after.Sub(mem.Splat('f')))
		usual := change.Or(after.Equal(mem.Splat('"'))).Or(after.Equal(mem.Splat('\\'))).Or(after.Equal(mem.Splat('/'))).Mask()
		// In a run of backslashes, every other one starts an escape. The borrow tells runs apart by where they begin.
		run := backslashes.Mask() &^ carried
		starts := ((run<<1 | oddBits) - run ^ oddBits) & run
		dropped := starts<<1 | carried
		decoded := after.Add(change).Xor(v).And(backslashes).Xor(v)
		mem.StoreVector(out, n, decoded.Pick(narrowing(dropped&0xFF)))
		mem.StoreVector(out, n+8-bits.OnesCount32(dropped&0xFF), decoded.Pick(narrowing(dropped>>8&0xFF).Add(mem.Splat(8))))
		if stops &^= starts&usual | dropped; stops != 0 {
			plain := bits.TrailingZeros32(stops)
			return at + plain, n + plain - bits.OnesCount32(dropped&(stops^(stops-1)))
		}
		n += mem.VectorSize - bits.OnesCount32(dropped&0xFFFF)
		carried = dropped >> mem.VectorSize
	}
	return at + int(carried), n
}

func skipString(text string, at int) int {
	for at++; ; {
		at = specialAt(text, at)
		if peek(text, at) == '"' {
			return at + 1
		}
		unit, size := readEscape(text, at)
		if unit < 0 {
			return Malformed
		}
		at += size
	}
}

// readEscape gives the UTF-16 unit of the escape at the cursor, negative if there is none, and the escape's size.
func readEscape(text string, at int) (unit, size int) {
	if at+1 >= len(text) || text[at] != '\\' {
		return Malformed, 0
	}
	letter := text[at+1]
	if i := escapeIndex(escapeLetters, letter); i < len(escapeLetters) {
		return int(escapedBytes[i]), 2
	}
	if letter != 'u' {
		return Malformed, 0
	}
	for size = 2; size < 6; size++ {
		unit = unit<<4 | percent.Hex(byte(peek(text, at+size)))
	}
	return unit, size
}
