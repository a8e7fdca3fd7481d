// Package text holds the built-ins of String.
package text

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/number"
)

// unitIndex gives the index that a position names, or -1 if it lies outside s.
//
//pulse:inline
func unitIndex(s *js.String, position float64) int {
	if position <= -1 || position >= float64(s.Len()) || s.Len() == 0 {
		return -1
	}
	if position > 0 {
		return int(position)
	}
	return 0
}

// At is String.prototype.at.
//
//pulse:method String.at
func At(s *js.String, position float64) js.Value {
	if position <= -1 {
		position = js.ToInteger(position) + float64(s.Len())
	}
	if i := unitIndex(s, position); i >= 0 {
		return js.FromUnit(s.UnitAt(i)).Value()
	}
	return js.Undefined
}

// CharAt is String.prototype.charAt.
//
//pulse:method String.charAt
func CharAt(s *js.String, position float64) *js.String {
	if i := unitIndex(s, position); i >= 0 {
		return js.FromUnit(s.UnitAt(i))
	}
	return js.Lit("")
}

// CharCodeAt is String.prototype.charCodeAt.
//
//pulse:method String.charCodeAt
func CharCodeAt(s *js.String, position float64) float64 {
	if i := int(position); i > 0 && i < len(s.Text) && s.IsASCII() {
		return float64(int(s.Text[i]))
	}
	if i := unitIndex(s, position); i >= 0 {
		return float64(s.UnitAt(i))
	}
	return js.NaN()
}

// CodePointAt is String.prototype.codePointAt.
//
//pulse:method String.codePointAt
func CodePointAt(s *js.String, position float64) js.Value {
	if i := unitIndex(s, position); i >= 0 {
		point, _ := js.DecodeCodePoint(s.Text, s.Offset(i))
		return js.Int(point)
	}
	return js.Undefined
}

// Slice is String.prototype.slice.
//
//pulse:method String.slice
func Slice(s *js.String, start, end js.Value) *js.String {
	from := js.RelativeIndex(start, s.Len(), 0)
	return s.Slice(from, max(from, js.RelativeIndex(end, s.Len(), s.Len())))
}

// Substring is String.prototype.substring.
//
//pulse:method String.substring
func Substring(s *js.String, start float64, end js.Value) *js.String {
	from, to := js.Clamp(start, s.Len()), atMost(end, s.Len())
	return s.Slice(min(from, to), max(from, to))
}

// Substr is String.prototype.substr.
//
//pulse:method String.substr
func Substr(s *js.String, start, length js.Value) *js.String {
	from := js.RelativeIndex(start, s.Len(), 0)
	return s.Slice(from, from+atMost(length, s.Len()-from))
}

// atMost reads a count from 0 to most, which is also its default.
func atMost(count js.Value, most int) int {
	if count == js.Undefined {
		return most
	}
	return js.Clamp(js.ToNumber(count), most)
}

// TrimStart is String.prototype.trimStart.
//
//pulse:method String.trimStart
//pulse:method String.trimLeft
func TrimStart(s *js.String) *js.String {
	rest := number.SkipSpace(s.Text)
	return without(s, rest, s.Text[:len(s.Text)-len(rest)])
}

// TrimEnd is String.prototype.trimEnd.
//
//pulse:method String.trimEnd
//pulse:method String.trimRight
func TrimEnd(s *js.String) *js.String {
	text, end := s.Text, len(s.Text)
	for at := end - 1; at >= 0; at-- {
		if text[at]&0xC0 == 0x80 {
			continue
		}
		if number.SpaceLength(text[at:]) == 0 {
			break
		}
		end = at
	}
	return without(s, text[:end], text[end:])
}

// Trim is String.prototype.trim.
//
//pulse:method String.trim
func Trim(s *js.String) *js.String { return TrimEnd(TrimStart(s)) }

// without gives the rest of s, in time that depends only on what is dropped.
func without(s *js.String, rest, dropped string) *js.String {
	if len(dropped) == 0 {
		return s
	}
	js.Charge(len(dropped) >> 2)
	return js.NewString(rest, s.Len()-js.CountUnits(dropped))
}
