package regex

import (
	"pulse/internal/guest/casing"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// These sets are boundaries, as casing.Within reads them.
const (
	digits          = "\x30\x0a"
	wordCharacters  = digits + "\x07\x1a\x04\x01\x01\x1a"
	lineTerminators = "\x0a\x01\x02\x01\x9a\x40\x02"
	whiteSpace      = "\x09\x05\x12\x01\x7f\x01\xdf\x2b\x01\xff\x12\x0b\x1d\x02\x05\x01\x2f\x01\xa0\x1f\x01\xfe\x9d\x03\x01"
	// foldedWord adds the long s and the Kelvin sign, which fold to ASCII letters.
	foldedWord = wordCharacters + "\x84\x02\x01\xaa\x3f\x01"
)

const invalidEscape = "invalid escape"

// parseAtomEscape reads what follows a backslash outside a class.
func (c *Compiler) parseAtomEscape() *node {
	start, b := c.at, c.peek()
	switch {
	case c.eat('b') || c.eat('B'):
		c.set.addBoundaries(c, c.wordSet(), false)
		if b == 'b' {
			return c.between(0b0110)
		}
		return c.between(0b1001)
	case b-'1' < 9:
		if group := c.parseDecimal(); group < c.groups {
			return c.reference(group)
		}
		c.at = start
	case (c.named || c.has(Unicode)) && c.eat('k'):
		if !c.eat('<') {
			c.fail(invalidEscape)
		}
		n := c.reference(0)
		n.name = c.parseName()
		return n
	}
	if character := c.parseEscape(false); character >= 0 {
		return c.literal(character)
	}
	c.closeOverCase()
	return c.finishSet(false)
}

func (c *Compiler) reference(group int) *node {
	n := c.newNode(referenceNode, group)
	n.first.add(&anyCharacter)
	c.hasReference = true
	return n
}

func (c *Compiler) wordSet() string {
	if c.has(Unicode) && c.has(IgnoreCase) {
		return foldedWord
	}
	return wordCharacters
}

// parseEscape reads what follows a backslash. It gives a character, or adds to the set and gives -1.
func (c *Compiler) parseEscape(inClass bool) rune {
	if !c.more() {
		c.fail(`\ at the end of the pattern`)
		return 0
	}
	b := c.peek()
	character := c.take(c.has(Unicode))
	if boundaries, ok := c.parseSetEscape(b | 0x20); ok {
		c.set.addBoundaries(c, boundaries, b < 'a')
		return -1
	}
	if i := mem.IndexByte("btnvfr", b); i >= 0 {
		return rune('\b' + i)
	}
	start, value := c.at, rune(-1)
	switch {
	case b == 'c':
		return c.parseControl(inClass)
	case b-'0' < 8:
		return c.parseOctal(character - '0')
	case b == 'x':
		value = c.parseHex(2)
	case b == 'u':
		value = c.parseUnicodeEscape(c.has(Unicode))
	case mem.IndexByte(`^$\.*+?()[]{}|/`, b) >= 0 || b == '-' && inClass:
		value = character
	case b == 'k' && c.named:
		c.fail(invalidEscape)
		return 0
	}
	if value >= 0 {
		return value
	}
	c.at = start
	c.strict(invalidEscape)
	return character
}

func (c *Compiler) parseSetEscape(letter byte) (boundaries string, ok bool) {
	switch {
	case letter == 'd':
		return digits, true
	case letter == 's':
		return whiteSpace, true
	case letter == 'w':
		return c.wordSet(), true
	case letter != 'p' || !c.has(Unicode):
		return "", false
	}
	name := c.pattern[c.at:]
	name = name[:mem.IndexByte(name, '}')+1]
	c.at += len(name)
	return c.property(name), true
}

// property gives the boundaries for a name in braces.
func (c *Compiler) property(name string) string {
	for table := c.Properties; len(table) > 0; c.Work++ {
		var names, boundaries string
		names, boundaries, table = NextProperty(table)
		for len(names) > 0 {
			end := mem.IndexByte(names, '}') + 1
			if names[:end] == name {
				return boundaries
			}
			names = names[end:]
		}
	}
	c.fail("unknown Unicode property")
	return ""
}

// NextProperty splits the first entry off a table of properties.
func NextProperty(table string) (names, boundaries, rest string) {
	size, at := casing.Varint(table, 0)
	names = table[at : at+size]
	size, at = casing.Varint(table, at+size)
	return names, table[at : at+size], table[at+size:]
}

func (c *Compiler) inIdentifier(character rune, first bool) bool {
	switch {
	case character < 0x80:
		return character == '$' || character >= 0 && casing.Within(wordCharacters, character) && (!first || character > '9')
	case first:
		return casing.Within(c.property("{IDS}"), character)
	}
	return character|1 == 0x200D || casing.Within(c.property("{IDC}"), character)
}

func (c *Compiler) parseControl(inClass bool) rune {
	b := c.peek()
	if b|0x20-'a' < 26 || inClass && !c.has(Unicode) && (b-'0' < 10 || b == '_') {
		c.at++
		return rune(b & 31)
	}
	// The backslash stands for itself, and the c is read again.
	c.at--
	c.strict(invalidEscape)
	return '\\'
}

func (c *Compiler) parseOctal(value rune) rune {
	if value > 0 || c.peek()-'0' < 10 {
		c.strict(invalidEscape)
	}
	for count := 1; count < 3 && value < 32 && c.peek()-'0' < 8; count++ {
		value = value<<3 | (c.take(false) - '0')
	}
	return value
}

// parseHex reads exactly that many digits, or gives a negative number.
func (c *Compiler) parseHex(count int) rune {
	value := rune(0)
	for ; count > 0; count-- {
		digit := percent.Hex(c.peek())
		if digit < 0 {
			return -1
		}
		value = value<<4 | rune(digit)
		c.at++
	}
	return value
}

// parseUnicodeEscape reads what follows \u, or gives a negative number.
func (c *Compiler) parseUnicodeEscape(unicode bool) rune {
	if unicode && c.eat('{') {
		value := c.parseHex(1)
		for value >= 0 && !c.eat('}') {
			if value = value<<4 | c.parseHex(1); value > maxCodePoint {
				return -1
			}
		}
		return value
	}
	value := c.parseHex(4)
	after := c.at
	if unicode && value>>10 == 0xD800>>10 && c.eat('\\') && c.eat('u') {
		if trail := c.parseHex(4); trail>>10 == 0xDC00>>10 {
			return 0x10000 + (value&0x3FF)<<10 + trail&0x3FF
		}
	}
	c.at = after
	return value
}

func (c *Compiler) parseClass() *node {
	negated := c.eat('^')
	for !c.eat(']') {
		if !c.more() {
			c.fail("unterminated character class")
			break
		}
		low := c.parseClassAtom()
		high := low
		if c.at+1 < len(c.pattern) && c.pattern[c.at+1] != ']' && c.eat('-') {
			high = c.parseClassAtom()
		} else if low < 0 {
			continue
		}
		if low < 0 || high < 0 {
			// A set cannot end a range, so the dash stands for itself.
			c.strict("invalid range in a character class")
			c.set.add(c, '-', '-')
			low = max(low, high)
			high = low
		}
		if low > high {
			c.fail("range out of order in a character class")
		} else if low >= 0 {
			c.set.add(c, low, high)
		}
	}
	c.closeOverCase()
	return c.finishSet(negated)
}

func (c *Compiler) parseClassAtom() rune {
	if c.eat('\\') {
		return c.parseEscape(true)
	}
	return c.take(c.has(Unicode))
}
