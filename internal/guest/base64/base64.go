// Package base64 converts between bytes and base64 text, in the standard and the URL alphabet.
package base64

import "pulse/internal/guest/mem"

func lastDigits(url bool) string {
	if url {
		return "-_"
	}
	return "+/"
}

// Encode gives the text for data. The URL form has no padding.
func Encode(data string, url bool) string {
	out, last := mem.MakeRaw[byte]((len(data)+2)/3*4), lastDigits(url)
	for at, n := 0, 0; at < len(data); at, n = at+3, n+4 {
		w := mem.Load32(data, at) & (1<<(8*min(len(data)-at, 3)&31) - 1)
		mem.Store32(out, n, w>>2&0x3F|w<<12&0x3000|w>>4&0xF00|w<<10&0x3C0000|w>>6&0x30000|w<<8&0x3F000000)
	}
	// Each range of values moves by its own distance. Nothing lies past the newest block, so a store may overshoot.
	for n := 0; n < len(out); n += mem.VectorSize {
		v := mem.LoadVector(mem.String(out), n)
		letters := mem.Splat(25).LessSigned(v).And(mem.Splat('a' - 26 - 'A')).Add(mem.Splat('A'))
		digits := mem.Splat(51).LessSigned(v).And(mem.Splat('a' + 26 - '0'))
		signs := v.Equal(mem.Splat(62)).And(mem.Splat(last[0] - '9' - 1)).Or(v.Equal(mem.Splat(63)).And(mem.Splat(last[1] - '9' - 2)))
		mem.StoreVector(out, n, v.Add(letters).Sub(digits).Add(signs))
	}
	n := len(data) + (len(data)+2)/3
	for ; !url && n < len(out); n++ {
		out[n] = '='
	}
	return mem.String(out[:n])
}

// Decode gives the bytes that text stands for. Padding may be left out, and spare bits are ignored.
func Decode(text string, url bool) (data string, ok bool) {
	length := len(text)
	for len(text)%4 == 0 && length > max(len(text)-2, 0) && text[length-1] == '=' {
		length--
	}
	out, last := mem.MakeRaw[byte](length), lastDigits(url)
	for at := 0; at < length; at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		// These are the values plus one, and so zero for any other character.
		values := valuesFrom(v, 'A', 26, 1).Or(valuesFrom(v, 'a', 26, 27)).Or(valuesFrom(v, '0', 10, 53)).
			Or(valuesFrom(v, last[0], 1, 63)).Or(valuesFrom(v, last[1], 1, 64))
		if values.Equal(mem.Splat(0)).Mask()&mem.Within(text[:length], at) != 0 {
			return "", false
		}
		mem.StoreVector(out, at, values.Sub(mem.Splat(1)))
	}
	for at, n := 0, 0; at < length; at, n = at+4, n+3 {
		w := mem.Load32(mem.String(out), at)
		mem.Store32(out, n, w<<2&0xFC|w>>12&3|w<<4&0xF000|w>>10&0xF00|w<<6&0xC00000|w>>8&0x3F0000)
	}
	return mem.String(out[:length-(length+3)/4]), length%4 != 1
}

// valuesFrom numbers the lanes that hold one of count characters from first on, and gives 0 in the others.
//
//pulse:inline
func valuesFrom(v mem.Vector, first, count, value byte) mem.Vector {
	place := v.Sub(mem.Splat(first))
	return place.Less(mem.Splat(count)).And(place.Add(mem.Splat(value)))
}
