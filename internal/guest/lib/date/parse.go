package date

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// unset marks a number that the text has not given.
const unset = -1

// parser gathers the numbers of a date. It reads the ISO format as far as the
// text follows it, and the rest by the loose rules that V8 has for other formats.
type parser struct {
	scanner
	date               [3]int
	clock              [4]int
	dates, clocks      int
	namedMonth         int
	halfDay            int
	zoneSign           int
	zoneHour, zoneMins int
	iso, sawNumber     bool
}

// Parse is Date.parse.
//
//pulse:function Date.parse
func Parse(s *js.String) float64 {
	js.Charge(len(s.Text))
	if time, ok := usualTime(s.Text); ok {
		return time
	}
	return parseAny(s)
}

//pulse:noinline
func parseAny(s *js.String) float64 {
	p := mem.New[parser]()
	p.rest, p.halfDay, p.zoneHour, p.zoneMins = s.Text, unset, unset, unset
	p.take()
	t, ok := p.isoPrefix()
	p.sawNumber = p.dates > 0
	for ; ok && t.kind != endOfText; t = p.take() {
		ok = p.loose(t)
	}
	f := mem.New[fields]()
	if !ok || !p.settleDate(f) || !p.settleClock(f) {
		return js.NaN()
	}
	offset := float64(max(p.zoneHour, 0))*60 + float64(max(p.zoneMins, 0))
	return clip(f.time() - float64(p.zoneSign)*offset*60_000)
}

func (p *parser) addDate(n int) bool {
	if p.dates == len(p.date) {
		return false
	}
	p.date[p.dates] = n
	p.dates++
	return true
}

func (p *parser) addClock(n int) bool {
	if p.clocks == len(p.clock) {
		return false
	}
	p.clock[p.clocks] = n
	p.clocks++
	return true
}

// sees reports whether the next token has so many digits and a value within bounds.
func (p *parser) sees(digits, low, high int) bool {
	return p.next.kind == numeral && p.next.length == digits && p.next.value >= low && p.next.value <= high
}

// isoPrefix gives the first token that is not part of an ISO date. After a T, all must be.
func (p *parser) isoPrefix() (unread token, ok bool) {
	switch {
	case p.next.isSign():
		sign := p.take()
		if !p.sees(6, 0, 999_999) {
			return sign, true
		}
		years := p.take().value
		if years == 0 && sign.sign() < 0 {
			return sign, true
		}
		p.addDate(sign.sign() * years)
	case p.sees(4, 0, 9999):
		p.addDate(p.take().value)
	default:
		return p.take(), true
	}
	for high := 12; p.dates < len(p.date) && p.skip('-'); high = 31 {
		if !p.sees(2, 1, high) {
			return p.take(), true
		}
		p.addDate(p.take().value)
	}
	if p.skip(timeSeparator) && !(p.isoClock() && p.isoZone() && p.next.kind == endOfText) {
		return p.next, false
	}
	p.iso = p.next.kind == endOfText
	return p.take(), true
}

func (p *parser) isoClock() bool {
	for p.clocks == 0 || p.clocks < 3 && p.skip(':') {
		if !p.sees(2, 0, 59) {
			return false
		}
		p.addClock(p.take().value)
	}
	if p.clocks == 3 && p.skip('.') {
		return p.next.kind == numeral && (p.clock[0] < 24 || p.next.value == 0) && p.addClock(p.take().milliseconds())
	}
	return p.clocks > 1
}

func (p *parser) isoZone() bool {
	if p.next.isZ() {
		p.take()
		return true
	}
	if !p.next.isSign() {
		return true
	}
	p.zoneSign = p.take().sign()
	if p.sees(4, 0, 2359) {
		both := p.take().value
		p.zoneHour, p.zoneMins = both/100, both%100
		return p.zoneMins < 60
	}
	if !p.sees(2, 0, 23) {
		return false
	}
	p.zoneHour = p.take().value
	if !p.skip(':') || !p.sees(2, 0, 59) {
		return false
	}
	p.zoneMins = p.take().value
	return true
}

// loose takes in one token of a date that is not ISO, and reports whether the date can still be valid.
func (p *parser) loose(t token) bool {
	switch {
	case t.kind == numeral:
		p.sawNumber = true
		return p.looseNumber(t.value)
	case t.kind == halfDayWord && p.clocks > 0:
		p.halfDay = t.value
	case t.kind == monthWord:
		p.namedMonth = t.value
		p.skip('-')
	case t.kind == zoneWord && p.sawNumber:
		p.zoneSign, p.zoneHour, p.zoneMins = -1, t.value, 0
	case t.kind > monthWord && t.kind <= otherWord:
		// Other words, such as a weekday, may only come before the first number, and apart from it.
		return !p.sawNumber && p.next.kind != numeral
	case t.isSign() && (p.zoneHour|p.zoneMins == 0 || p.clocks > 0):
		return p.looseZone(t.sign())
	case t.isSign() || t.kind == ')':
		return !p.sawNumber
	}
	return true
}

func (p *parser) looseNumber(n int) bool {
	if p.skip(':') {
		if p.skip(':') {
			return p.clocks == 0 && p.addClock(n) && p.addClock(0)
		}
		p.skip('.')
		return p.addClock(n)
	}
	continuesClock := (p.clocks == 1 || p.clocks == 2) && n < 60 || p.clocks == 3 && n < 1000
	switch {
	case p.skip('.') && continuesClock:
		p.addClock(n)
		if p.next.kind != numeral {
			return false
		}
		p.addClock(p.take().milliseconds())
		p.clocks = len(p.clock)
	case p.zoneHour != unset && p.zoneMins == unset && n < 60:
		p.zoneMins = n
	case continuesClock:
		p.addClock(n)
		p.clocks = len(p.clock)
		return p.next.kind == endOfText || p.next.kind == space || p.next.isZ() || p.next.isSign()
	default:
		p.skip('-')
		return p.addDate(n)
	}
	return true
}

func (p *parser) looseZone(sign int) bool {
	var digits token
	if p.next.kind == numeral {
		digits = p.take()
	}
	p.sawNumber, p.zoneSign, p.zoneHour, p.zoneMins = true, sign, digits.value, 0
	if p.next.kind == ':' {
		p.zoneMins = unset
		return true
	}
	if digits.length > 2 {
		p.zoneHour, p.zoneMins = digits.value/100, digits.value%100
	}
	return digits.length >= 1 && digits.length <= 4
}

func isDay(n int) bool { return n >= 1 && n <= 31 }

// settleDate decides which number is the year, the month and the day. Missing ones are 1.
func (p *parser) settleDate(f *fields) bool {
	for i := p.dates; i < len(p.date); i++ {
		p.date[i] = 1
	}
	y, m, d := p.date[0], p.date[1], p.date[2]
	switch {
	case p.namedMonth != 0 && isDay(y):
		y, m, d = m, p.namedMonth, y
	case p.namedMonth != 0:
		m, d = p.namedMonth, m
	case !p.iso && isDay(y):
		y, m, d = d, y, m
	}
	if !p.iso && y >= 0 && y < 100 {
		y = 1950 + (y+50)%100
	}
	f[year], f[month], f[day] = float64(y), float64(m-1), float64(d)
	return p.dates > 0 && m >= 1 && m <= 12 && isDay(d)
}

func (p *parser) settleClock(f *fields) bool {
	c := &p.clock
	if p.halfDay != unset {
		if c[0] > 12 {
			return false
		}
		c[0] = c[0]%12 + p.halfDay
	}
	for i, n := range c {
		f[hour+i] = float64(n)
	}
	return c[0] < 24 && c[1] < 60 && c[2] < 60 && c[3] < 1000 || c[0] == 24 && c[1]|c[2]|c[3] == 0
}
