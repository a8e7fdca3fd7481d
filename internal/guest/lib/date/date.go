// Package date is Date, made from a given value. The local time zone is UTC.
package date

import (
	"math"

	"pulse/internal/guest/calendar"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// Date is a JavaScript Date.
type Date struct {
	js.Object
	// time is in milliseconds since 1970, or NaN.
	time float64
}

// Class is the class of dates.
//
//pulse:class Date
var Class = js.Class{Name: js.Lit("Date"), ToString: textOf, ValueOf: valueOf, ToJSON: jsonOf, Clone: cloneOf}

func textOf(v js.Value) *js.String { return ToString(js.As[Date](v)) }

func valueOf(v js.Value) js.Value { return js.Number(js.As[Date](v).time) }

func jsonOf(v js.Value) js.Value { return ToJSON(js.As[Date](v)) }

func cloneOf(v js.Value) js.Value {
	d, original := mem.New[Date](), js.As[Date](v)
	d.Class, d.time = original.Class, original.time
	return d.Value()
}

func at(time float64) *Date {
	d := mem.New[Date]()
	d.Class, d.time = &Class, time
	return d
}

// New is `new Date(...)`. Without arguments it would read the clock, which is an effect.
//
//pulse:construct Date
func New(values []js.Value) *Date {
	switch len(values) {
	case 0:
		js.ThrowTypeError("new Date() needs a value: use ctx.time.now()")
	case 1:
		return FromValue(values[0])
	}
	return at(UTC(values))
}

// FromValue is `new Date(v)`.
//
//pulse:construct Date/1
func FromValue(v js.Value) *Date {
	if js.IsInstance(v, &Class) {
		return at(js.As[Date](v).time)
	}
	if v = js.ToPrimitive(v, js.HintDefault); v.IsString() {
		return at(Parse(v.AsString()))
	}
	return at(clip(js.ToNumber(v)))
}

// UTC is Date.UTC.
//
//pulse:function Date.UTC
func UTC(values []js.Value) float64 {
	f := mem.New[fields]()
	f[day] = 1
	f.read(year, millisecond, values)
	if short := math.Trunc(f[year]); short >= 0 && short <= 99 {
		f[year] = 1900 + short
	}
	return clip(f.time())
}

// The fields of a date, in the order of Date's arguments. Months count from 0.
const (
	year = iota
	month
	day
	hour
	minute
	second
	millisecond
	weekday
)

type fields [weekday]float64

const (
	maxTime = 8.64e15
	// maxYears keeps the count of days within an int32. It is far past every valid time.
	maxYears = 1_000_000
)

func clip(time float64) float64 {
	if math.Abs(time) <= maxTime {
		return js.ToInteger(time)
	}
	return js.NaN()
}

// field gives one field of a valid time.
func field(time float64, index int) int {
	days, rest := calendar.Split(int64(time))
	y, m, d := calendar.Civil(days)
	switch index {
	case year:
		return y
	case month:
		return m - 1
	case day:
		return d
	case hour:
		return rest / 3_600_000
	case minute:
		return rest / 60_000 % 60
	case second:
		return rest / 1000 % 60
	case millisecond:
		return rest % 1000
	}
	// 1970 began on a Thursday.
	return (days%7 + 11) % 7
}

func (d *Date) field(index int) float64 {
	if math.IsNaN(d.time) {
		return d.time
	}
	return float64(field(d.time, index))
}

// read converts arguments into the fields from first to last. Only the first is required.
func (f *fields) read(first, last int, values []js.Value) {
	f[first] = js.NaN()
	for i, v := range values[:min(len(values), last+1-first)] {
		f[first+i] = js.ToNumber(v)
	}
}

// time gives the time of the fields, which may be out of their ranges. It is not clipped.
func (f *fields) time() float64 {
	for i := range f {
		f[i] = math.Trunc(f[i])
	}
	if !(math.Abs(f[year]) <= maxYears && math.Abs(f[month]) <= 10*maxYears) {
		return js.NaN()
	}
	days := daysBefore(int(f[year]), int(f[month]))
	return (float64(days-1)+f[day])*calendar.DayMillis + (f[hour]*3_600_000 + f[minute]*60_000 + f[second]*1000 + f[millisecond])
}

// daysBefore counts the days from 1970 to the start of a month, which counts from 0 and may lie outside its year.
func daysBefore(year, month int) int {
	// Years that start in March have the leap day last. The eras make the count positive.
	const eras, eraDays, marchOfYearZero = 5000, 146_097, -719_468
	months := uint32((year+eras*400)*12 + month - 2)
	years := months / 12
	centuries := years / 100
	return int(years*365+years>>2-centuries+centuries>>2+((months-years*12)*153+2)/5) - eras*eraDays + marchOfYearZero
}

func (d *Date) setFields(first, last int, values []js.Value) float64 {
	f, time := mem.New[fields](), d.time
	// Only setFullYear brings an invalid date back.
	if math.IsNaN(time) {
		time = 0
	}
	for i := range f {
		f[i] = float64(field(time, i))
	}
	f[year] += d.time * 0
	f.read(first, last, values)
	return SetTime(d, f.time())
}
