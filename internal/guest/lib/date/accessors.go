package date

import "pulse/internal/guest/js"

// GetFullYear is getFullYear and getUTCFullYear.
//
//pulse:method Date.getFullYear
//pulse:method Date.getUTCFullYear
func GetFullYear(d *Date) float64 { return d.field(year) }

// GetMonth is getMonth and getUTCMonth.
//
//pulse:method Date.getMonth
//pulse:method Date.getUTCMonth
func GetMonth(d *Date) float64 { return d.field(month) }

// GetDate is getDate and getUTCDate.
//
//pulse:method Date.getDate
//pulse:method Date.getUTCDate
func GetDate(d *Date) float64 { return d.field(day) }

// GetHours is getHours and getUTCHours.
//
//pulse:method Date.getHours
//pulse:method Date.getUTCHours
func GetHours(d *Date) float64 { return d.field(hour) }

// GetMinutes is getMinutes and getUTCMinutes.
//
//pulse:method Date.getMinutes
//pulse:method Date.getUTCMinutes
func GetMinutes(d *Date) float64 { return d.field(minute) }

// GetSeconds is getSeconds and getUTCSeconds.
//
//pulse:method Date.getSeconds
//pulse:method Date.getUTCSeconds
func GetSeconds(d *Date) float64 { return d.field(second) }

// GetMilliseconds is getMilliseconds and getUTCMilliseconds.
//
//pulse:method Date.getMilliseconds
//pulse:method Date.getUTCMilliseconds
func GetMilliseconds(d *Date) float64 { return d.field(millisecond) }

// GetDay is getDay and getUTCDay.
//
//pulse:method Date.getDay
//pulse:method Date.getUTCDay
func GetDay(d *Date) float64 { return d.field(weekday) }

// SetFullYear is setFullYear and setUTCFullYear.
//
//pulse:method Date.setFullYear
//pulse:method Date.setUTCFullYear
func SetFullYear(d *Date, values []js.Value) float64 { return d.setFields(year, day, values) }

// SetMonth is setMonth and setUTCMonth.
//
//pulse:method Date.setMonth
//pulse:method Date.setUTCMonth
func SetMonth(d *Date, values []js.Value) float64 { return d.setFields(month, day, values) }

// SetDate is setDate and setUTCDate.
//
//pulse:method Date.setDate
//pulse:method Date.setUTCDate
func SetDate(d *Date, values []js.Value) float64 { return d.setFields(day, day, values) }

// SetHours is setHours and setUTCHours.
//
//pulse:method Date.setHours
//pulse:method Date.setUTCHours
func SetHours(d *Date, values []js.Value) float64 { return d.setFields(hour, millisecond, values) }

// SetMinutes is setMinutes and setUTCMinutes.
//
//pulse:method Date.setMinutes
//pulse:method Date.setUTCMinutes
func SetMinutes(d *Date, values []js.Value) float64 { return d.setFields(minute, millisecond, values) }

// SetSeconds is setSeconds and setUTCSeconds.
//
//pulse:method Date.setSeconds
//pulse:method Date.setUTCSeconds
func SetSeconds(d *Date, values []js.Value) float64 { return d.setFields(second, millisecond, values) }

// SetMilliseconds is setMilliseconds and setUTCMilliseconds.
//
//pulse:method Date.setMilliseconds
//pulse:method Date.setUTCMilliseconds
func SetMilliseconds(d *Date, values []js.Value) float64 {
	return d.setFields(millisecond, millisecond, values)
}

// GetTime is getTime and valueOf.
//
//pulse:method Date.getTime
//pulse:method Date.valueOf
func GetTime(d *Date) float64 { return d.time }

// SetTime is setTime.
//
//pulse:method Date.setTime
func SetTime(d *Date, time float64) float64 {
	d.CheckWritable()
	d.time = clip(time)
	return d.time
}

// GetTimezoneOffset is getTimezoneOffset: 0, or NaN for an invalid date.
//
//pulse:method Date.getTimezoneOffset
func GetTimezoneOffset(d *Date) float64 { return d.field(weekday) * 0 }
