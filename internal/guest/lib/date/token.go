package date

import (
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

// The kinds of token. A symbol's kind is the character itself.
const (
	endOfText = iota
	numeral
	space
	ignored
	// The rest are words.
	monthWord
	halfDayWord
	zoneWord
	timeSeparator
	otherWord
)

type token struct{ kind, value, length int }

// The words that are not months, three bytes each: am and pm, the zones, and T.
const (
	keywords = "am\x00pm\x00ut\x00utcz\x00\x00gmtedtestcdtcstmdtmstpdtpstt\x00\x00"
	// keywordHours has the hours that each adds, or by which its zone is behind.
	keywordHours = "\x00\x0C\x00\x00\x00\x00\x04\x05\x05\x06\x06\x07\x07\x08\x00"
)

// scanner reads a date's text one token ahead.
type scanner struct {
	rest string
	next token
}

func (s *scanner) take() token {
	taken := s.next
	s.next = scan(s.rest)
	s.rest = s.rest[s.next.length:]
	return taken
}

func (s *scanner) skip(kind int) bool {
	if s.next.kind != kind {
		return false
	}
	s.take()
	return true
}

func (t token) isSign() bool { return t.kind == '+' || t.kind == '-' }

// sign gives 1 for a plus and -1 for a minus, which lie on either side of the comma.
func (t token) sign() int { return ',' - t.kind }

func (t token) isZ() bool { return t.kind == zoneWord && t.length == 1 }

func scan(text string) token {
	if text == "" || text[0] == 0 {
		return token{}
	}
	switch c := text[0]; {
	case c-'0' <= 9:
		t := token{kind: numeral}
		for ; t.length < len(text) && text[t.length]-'0' <= 9; t.length++ {
			if t.value < 100_000_000 {
				t.value = t.value*10 + int(text[t.length]-'0')
			}
		}
		return t
	case c == ':' || c == '-' || c == '+' || c == '.' || c == ')':
		return token{kind: int(c), length: 1}
	case number.SpaceLength(text) > 0:
		return token{kind: space, length: number.SpaceLength(text)}
	case c >= 'A':
		return scanWord(text)
	}
	// Anything else is ignored, and so is all within parentheses.
	t := token{kind: ignored}
	for depth := 0; t.length == 0 || depth > 0 && t.length < len(text); t.length++ {
		if c := text[t.length]; c == '(' {
			depth++
		} else if c == ')' {
			depth--
		}
	}
	return t
}

// scanWord knows a word by its first three letters. Only a month may have more.
func scanWord(text string) token {
	length, prefix := 0, uint32(0)
	for ; length < len(text) && text[length] >= 'A' && number.SpaceLength(text[length:]) == 0; length++ {
		if length < 3 {
			prefix |= uint32(text[length]|0x20) << (8 * length & 31)
		}
	}
	for i := range 12 {
		if mem.Load32(monthNames, 3*i)&0xFFFFFF|0x20 == prefix {
			return token{monthWord, i + 1, length}
		}
	}
	for i := range len(keywordHours) {
		if length <= 3 && mem.Load32(keywords, 3*i)&0xFFFFFF == prefix {
			kind := zoneWord
			if i < 2 {
				kind = halfDayWord
			} else if i == len(keywordHours)-1 {
				kind = timeSeparator
			}
			return token{kind, int(keywordHours[i]), length}
		}
	}
	return token{otherWord, 0, length}
}

// milliseconds reads a numeral as the digits after a point.
func (t token) milliseconds() int {
	value := t.value
	for length := t.length; length < 3; length++ {
		value *= 10
	}
	for length := min(t.length, 9); length > 3; length-- {
		value /= 10
	}
	return value
}
