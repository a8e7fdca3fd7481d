package sourcetext

import "strings"

// The parser recurses without a limit, and a Go stack overflow cannot be caught. So a rough scan first weighs
// what can make it recurse. A `<` weighs more than other operators because the parser tries it both ways.
const (
	maxWeight     = 100_000
	bracketWeight = 100
	angleWeight   = 20
)

type bracket struct {
	// weight is the total just outside the bracket.
	weight int
	// substitution marks the `${` of a template.
	substitution bool
}

type nestingScan struct {
	text   string
	at     int
	weight int
	open   []bracket
	// afterValue tells a division from the start of a regular expression.
	afterValue bool
}

// findExcessiveNesting returns the offset at which text nests too deeply to parse, or -1.
func findExcessiveNesting(text string) int {
	s := nestingScan{text: text}
	for s.at < len(text) {
		start := s.at
		if s.token(); s.weight > maxWeight {
			return start
		}
	}
	return -1
}

func (s *nestingScan) token() {
	c := s.text[s.at]
	s.at++
	switch {
	case c <= ' ':
	case isWordByte(c):
		s.word()
	case c == '/':
		s.slash()
	case c == '"' || c == '\'':
		s.skipQuoted(c)
	case c == '`':
		s.skipTemplate()
	default:
		s.punctuation(c)
	}
}

func isWordByte(c byte) bool {
	return c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$'
}

func (s *nestingScan) word() {
	start := s.at - 1
	for s.at < len(s.text) && isWordByte(s.text[s.at]) {
		s.at++
	}
	s.afterValue = false
	switch s.text[start:s.at] {
	case "new", "typeof", "void", "delete", "await", "yield", "keyof", "readonly", "extends", "do", "if", "while", "for", "with":
		s.weight++
	case "const", "let", "var", "export", "case", "return":
		s.endRun()
	default:
		s.afterValue = true
	}
}

func (s *nestingScan) punctuation(c byte) {
	s.afterValue = c == ')' || c == ']' || c == '!' && s.afterValue
	switch c {
	case '(', '[', '{':
		s.push(false)
	case ')', ']', '}':
		if last := len(s.open) - 1; last >= 0 {
			closed := s.open[last]
			s.open, s.weight = s.open[:last], closed.weight
			if closed.substitution {
				s.skipTemplate()
			}
		}
	case ',', ';':
		s.endRun()
	case '<':
		s.weight += angleWeight
	case '>':
		if s.at < 2 || s.text[s.at-2] != '=' {
			s.weight = max(s.weight-angleWeight+1, s.floor())
		}
	case '.':
	default:
		s.weight++
	}
}

func (s *nestingScan) push(substitution bool) {
	s.open = append(s.open, bracket{s.weight, substitution})
	s.weight += bracketWeight
	s.afterValue = false
}

// endRun forgets the operators since the innermost bracket, which the parser has returned from.
func (s *nestingScan) endRun() { s.weight = s.floor() }

func (s *nestingScan) floor() int {
	if len(s.open) == 0 {
		return 0
	}
	return s.open[len(s.open)-1].weight + bracketWeight
}

func (s *nestingScan) slash() {
	switch rest := s.text[s.at:]; {
	case strings.HasPrefix(rest, "/"):
		line, _, _ := strings.Cut(rest, "\n")
		s.at += len(line)
	case strings.HasPrefix(rest, "*"):
		comment, _, _ := strings.Cut(rest[1:], "*/")
		s.at += len(comment) + len("**/")
	case s.afterValue:
		s.afterValue = false
	default:
		s.skipQuoted('/')
	}
}

// skipQuoted stops at the end of the line at the latest, so that a wrong guess costs no more than that.
func (s *nestingScan) skipQuoted(quote byte) {
	s.afterValue = true
	for inClass := false; s.at < len(s.text); {
		c := s.text[s.at]
		s.at++
		switch {
		case c == '\\':
			s.at++
		case c == '\n' || c == quote && !inClass:
			return
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
}

func (s *nestingScan) skipTemplate() {
	s.afterValue = true
	for s.at < len(s.text) {
		c := s.text[s.at]
		s.at++
		switch {
		case c == '\\':
			s.at++
		case c == '`':
			return
		case c == '$' && strings.HasPrefix(s.text[s.at:], "{"):
			s.at++
			s.push(true)
			return
		}
	}
}
