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
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	out, last := mem.MakeRaw[byte]((len(data)+2)/3*4), lastDigits(url)
	n, next := 0, 0
	var bits, count uint32
	for ; next < len(data) || count > 0; n++ {
		if count < 6 {
			if next < len(data) {
				bits, count = bits<<8|uint32(data[next]), count+8
				next++
			} else {
				bits, count = bits<<(6-count), 6
			}
		}
		count -= 6
		if digit := bits >> count & 63; digit < 62 {
			out[n] = digits[digit]
		} else {
			out[n] = last[digit-62]
		}
	}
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
	out, last := mem.MakeRaw[byte](length-length/4), lastDigits(url)
	n := 0
	var bits, count uint32
	for i := range length {
		c := text[i]
		switch {
		case c-'A' < 26:
			c -= 'A'
		case c-'a' < 26:
			c -= 'a' - 26
		case c-'0' < 10:
			c += 52 - '0'
		case c == last[0]:
			c = 62
		case c == last[1]:
			c = 63
		default:
			return "", false
		}
		bits, count = bits<<6|uint32(c), count+6
		if count >= 8 {
			count -= 8
			out[n] = byte(bits >> count)
			n++
		}
	}
	return mem.String(out[:n]), length%4 != 1
}
