// Package calendar turns times since 1970 into Gregorian dates, in UTC.
package calendar

import (
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

const (
	// DayMillis is the length of a day.
	DayMillis = 86_400_000

	// An era is 400 years. Counting from the March that starts one puts each leap day last.
	eraDays = 146_097
	// erasBefore moves the origin to before the earliest time that JavaScript has.
	erasBefore = 700
	originDays = erasBefore*eraDays + 719_468
)

// Split gives the day of a time, counted from 1970, and the milliseconds into it.
func Split(millis int64) (days, sinceMidnight int) {
	shifted := uint64(millis + originDays*DayMillis)
	return int(shifted/DayMillis) - originDays, int(shifted % DayMillis)
}

// Civil gives the date of a day. Months and days count from 1.
func Civil(days int) (year, month, day int) {
	quarters := 4*(days+originDays) + 3
	inCentury := quarters%eraDays | 3
	inYear := inCentury % 1461 / 4
	fromMarch := (5*inYear + 2) / 153
	year = quarters/eraDays*100 + inCentury/1461 - erasBefore*400 + fromMarch/10
	return year, (fromMarch+2)%12 + 1, inYear - (153*fromMarch+2)/5 + 1
}

// ISO gives a time as Date's toISOString does.
func ISO(millis int64) string {
	days, rest := Split(millis)
	year, month, day := Civil(days)
	out, width := mem.NewBuffer(), 4
	if year < 0 {
		out.AppendByte('-')
		year, width = -year, 6
	} else if year > 9999 {
		out.AppendByte('+')
		width = 6
	}
	appendField(out, year, width, '-')
	appendField(out, month, 2, '-')
	appendField(out, day, 2, 'T')
	appendField(out, rest/3_600_000, 2, ':')
	appendField(out, rest/60_000%60, 2, ':')
	appendField(out, rest/1000%60, 2, '.')
	appendField(out, rest%1000, 3, 'Z')
	return out.Finish()
}

func appendField(out *mem.Buffer, value, width int, after byte) {
	number.AppendPadded(out, uint64(value), width)
	out.AppendByte(after)
}
