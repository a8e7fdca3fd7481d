package date

import (
	"math"

	"pulse/internal/guest/calendar"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

const (
	monthNames   = "JanFebMarAprMayJunJulAugSepOctNovDec"
	weekdayNames = "SunMonTueWedThuFriSat"
)

// In a layout, a digit stands for the field with that index.
const (
	dateLayout = "7 1 2 0"
	timeLayout = "3:4:5 GMT+ (Coordinated Universal Time)"
	utcLayout  = "7, 2 1 0 3:4:5 GMT"
)

func (d *Date) format(layout string) *js.String {
	if math.IsNaN(d.time) {
		return js.Lit("Invalid Date")
	}
	out := mem.NewBuffer()
	for _, c := range mem.Bytes(layout) {
		if c-'0' <= weekday {
			appendField(out, int(c-'0'), field(d.time, int(c-'0')))
			continue
		}
		if out.AppendByte(c); c == '+' {
			out.Append("0000")
		}
	}
	return js.ASCII(out.Finish())
}

func appendField(out *mem.Buffer, index, value int) {
	switch index {
	case year:
		if value < 0 {
			out.AppendByte('-')
		}
		number.AppendPadded(out, uint64(max(value, -value)), 4)
	case month:
		out.Append(monthNames[3*value:][:3])
	case weekday:
		out.Append(weekdayNames[3*value:][:3])
	default:
		number.AppendPadded(out, uint64(value), 2)
	}
}

// ToString is toString.
//
//pulse:method Date.toString
func ToString(d *Date) *js.String { return d.format(dateLayout + " " + timeLayout) }

// ToDateString is toDateString.
//
//pulse:method Date.toDateString
func ToDateString(d *Date) *js.String { return d.format(dateLayout) }

// ToTimeString is toTimeString.
//
//pulse:method Date.toTimeString
func ToTimeString(d *Date) *js.String { return d.format(timeLayout) }

// ToUTCString is toUTCString.
//
//pulse:method Date.toUTCString
//pulse:method Date.toGMTString
func ToUTCString(d *Date) *js.String { return d.format(utcLayout) }

// ToISOString is toISOString.
//
//pulse:method Date.toISOString
func ToISOString(d *Date) *js.String {
	if math.IsNaN(d.time) {
		js.ThrowRangeError("Invalid time value")
	}
	return js.ASCII(calendar.ISO(int64(d.time)))
}

// ToJSON is toJSON.
//
//pulse:method Date.toJSON
func ToJSON(d *Date) js.Value {
	if math.IsNaN(d.time) {
		return js.Null
	}
	return js.ASCII(calendar.ISO(int64(d.time))).Value()
}
