package text

import (
	"math"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// maxLength is the longest string of Node, past which it throws.
const maxLength = 1<<29 - 24

// Convert is the function String.
//
//pulse:function String
func Convert(v js.Optional) *js.String { return js.QuickString(v.Or(js.Lit("").Value())) }

// FromOneCharCode is FromCharCode of one unit.
//
//pulse:function String.fromCharCode/1
func FromOneCharCode(unit float64) *js.String { return js.FromUnit(int(js.ToInt32(unit) & 0xFFFF)) }

// FromCharCode is String.fromCharCode.
//
//pulse:function String.fromCharCode
func FromCharCode(units []js.Value) *js.String {
	out := mem.NewBuffer()
	for _, unit := range units {
		appendCodePoint(out, int(js.ToInt32(js.ToNumber(unit))&0xFFFF))
	}
	return finish(out)
}

// FromCodePoint is String.fromCodePoint.
//
//pulse:function String.fromCodePoint
func FromCodePoint(points []js.Value) *js.String {
	out := mem.NewBuffer()
	for _, v := range points {
		point := js.ToNumber(v)
		if float64(js.Clamp(point, 0x10FFFF)) != point {
			js.ThrowRangeError("Invalid code point")
		}
		appendCodePoint(out, int(point))
	}
	return finish(out)
}

func appendCodePoint(out *mem.Buffer, point int) {
	out.Advance(js.EncodeCodePoint(out.Reserve(6), point))
}

func finish(out *mem.Buffer) *js.String {
	js.Charge(out.Len() >> 2)
	return js.FromCESU8(out.Finish())
}

// Raw is String.raw.
//
//pulse:function String.raw
func Raw(template js.Value, values []js.Value) *js.String {
	raw, out := js.Get(template, js.Lit("raw")), mem.NewBuffer()
	count := js.Clamp(js.ToNumber(js.Length(raw)), maxLength)
	for i := range count {
		js.Charge(1)
		out.Append(js.ToString(js.GetIndex(raw, float64(i))).Text)
		if i+1 < count && i < len(values) {
			out.Append(js.ToString(values[i]).Text)
		}
	}
	return finish(out)
}

// Concat is String.prototype.concat.
//
//pulse:method String.concat
func Concat(s *js.String, others []js.Value) *js.String {
	for _, other := range others {
		s = js.Concat(s, js.ToString(other))
	}
	return s
}

// Repeat is String.prototype.repeat.
//
//pulse:method String.repeat
func Repeat(s *js.String, count float64) *js.String {
	if count = js.ToInteger(count); count < 0 || count > math.MaxFloat64 {
		js.ThrowRangeError("Invalid count")
	}
	return cycle(s, count*float64(s.Len()))
}

// cycle repeats s up to a whole number of units.
func cycle(s *js.String, length float64) *js.String {
	if length > maxLength {
		js.ThrowRangeError("Invalid string length")
	}
	units := int(length)
	if units <= s.Len() {
		return s.Slice(0, units)
	}
	out := mem.MakeRaw[byte](units/s.Len()*len(s.Text) + s.Offset(units%s.Len()))
	js.Charge(len(out) >> 6)
	for filled := copy(out, s.Text); filled < len(out); {
		filled += copy(out[filled:], out[:filled])
	}
	return js.NewString(mem.String(out), units)
}

// PadStart is String.prototype.padStart.
//
//pulse:method String.padStart
func PadStart(s *js.String, length float64, filler js.Value) *js.String {
	return js.Concat(padding(s, length, filler), s)
}

// PadEnd is String.prototype.padEnd.
//
//pulse:method String.padEnd
func PadEnd(s *js.String, length float64, filler js.Value) *js.String {
	return js.Concat(s, padding(s, length, filler))
}

func padding(s *js.String, length float64, filler js.Value) *js.String {
	missing, fill := js.ToInteger(length)-float64(s.Len()), js.Lit(" ")
	if missing > 0 && filler != js.Undefined {
		fill = js.ToString(filler)
	}
	if missing <= 0 || fill.Len() == 0 {
		return js.Lit("")
	}
	return cycle(fill, missing)
}
