package date

import (
	"pulse/internal/guest/calendar"
	"pulse/internal/guest/mem"
)

// What toISOString writes, and nearly every API, lies between these in each character.
const (
	usualLow  = "0000-00-00T00:00:00.000Z"
	usualHigh = "9999-19-39T29:59:59.999Z"
)

// usualTime reads text of the usual form, with or without the milliseconds.
func usualTime(text string) (time float64, ok bool) {
	last := len(text) - 1
	precise := len(text) == len(usualLow)
	if !precise && last != len(usualLow)-len(".000Z") || text[last] != 'Z' || unusual(text, 0)|unusual(text, last-mem.VectorSize) != 0 {
		return 0, false
	}
	y, m, d, h := twoDigits(text, 0)*100+twoDigits(text, 2), twoDigits(text, 5), twoDigits(text, 8), twoDigits(text, 11)
	millis := ((h*60+twoDigits(text, 14))*60 + twoDigits(text, 17)) * 1000
	if precise {
		millis += twoDigits(text, 20)*10 + int(text[22]-'0')
	}
	return float64(daysBefore(y, m-1)+d-1)*calendar.DayMillis + float64(millis), uint(m-1) < 12 && isDay(d) && h < 24
}

//pulse:inline
func unusual(text string, at int) uint32 {
	v := mem.LoadVector(text, at)
	return v.LessSigned(mem.LoadVector(usualLow, at)).Or(mem.LoadVector(usualHigh, at).LessSigned(v)).Mask()
}

//pulse:inline
func twoDigits(text string, at int) int {
	pair := int(mem.Load16(text, at))
	return pair&0xF*10 + pair>>8&0xF
}
