package random

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

const (
	patternAtoms = `a a a b b c A B k s 1 2 - , é É ſ K ß σ ς Σ 😀 𐐀 . . \d \D \w \W \s \S \n \x20 \ud83d \ude00 \. \/ \u0061`
	classAtoms   = `a b c A k s 1 _ é ſ σ 😀 a-c A-Z 0-9 à-ÿ \d \w \W \s \S \n \b \ud83d \ude00 \- \0-\x7f`
	unicodeAtoms = `\p{L} \P{L} \p{Lu} \P{Ll} \p{sc=Greek} \p{Emoji} \u{1F600} \u{10428} [😀-😎] [^\p{Lu}\d]`
	quantifiers  = `* * + + ? ? {2} {0} {1} {0,2} {1,3} {2,}`
	// patternScraps make mostly malformed patterns, and the oddities of the older syntax.
	patternScraps = `a b 1 8 0 k c u x p - , ^ $ . * + ? | ( ) ) ( [ ] ] [ [^ { } {1} {1, {2,1} (?: (?= (?! (?<= (?<! (?< (?<n> (?<é> > <n>
		\ \ \1 \2 \0 \00 \18 \377 \400 \b \B \c \cA \c1 \k \k<n> \u \u00 \u0041 \u{41} \u{110000} \x \x4 \x41 \d \w \p \p{L} \p{Nope} \- \/ \a \_ 😀 \ud83d \ude00`
)

// Flags gives flags for a regular expression.
func (s Source) Flags() string {
	var flags strings.Builder
	for _, flag := range "gimsuy" {
		if s.oneIn(3) && (flag != 'y' || s.oneIn(2)) {
			flags.WriteRune(flag)
		}
	}
	return flags.String()
}

// PatternScraps gives a text that may or may not be a pattern.
func (s Source) PatternScraps() string {
	return s.several(1, 7, "", func() string { return s.word(patternScraps) })
}

// Pattern gives a pattern that is valid under the flags. Its quantifiers nest at most
// so deep: the longer the text, the sooner nesting makes matching take minutes.
func (s Source) Pattern(flags string, nesting int) string {
	p := patternMaker{Source: s, nesting: nesting, unicode: strings.Contains(flags, "u")}
	return p.alternatives(3)
}

type patternMaker struct {
	Source
	unicode bool
	groups  int
	nesting int
	names   []string
}

func (p *patternMaker) alternatives(depth int) string {
	sequence := func() string { return p.several(1, 3, "", func() string { return p.term(depth) }) }
	switch p.IntN(12) {
	case 0:
		return fmt.Sprintf(p.word("|%s %s|"), sequence())
	case 1, 2:
		return p.several(2, 3, "|", sequence)
	}
	return sequence()
}

func (p *patternMaker) term(depth int) string {
	switch choice := p.IntN(16); {
	case choice == 0:
		return p.word(`^ $ \b \B`)
	case choice == 1 && depth > 0:
		return p.word(`(?= (?! (?<= (?<!`) + p.alternatives(depth-1) + ")"
	case choice < 9 || p.nesting == 0:
		return p.atom(depth)
	}
	p.nesting--
	defer func() { p.nesting++ }()
	return p.atom(depth) + p.word(quantifiers) + pick(p.Source, "", "", "", "?")
}

func (p *patternMaker) atom(depth int) string {
	switch choice := p.IntN(16); {
	case choice < 2:
		return p.word(`[ [ [^`) + p.several(0, 3, "", func() string { return p.word(classAtoms) }) + "]"
	case choice == 2 && p.unicode:
		return p.word(unicodeAtoms)
	case choice == 3 && len(p.names) > 0:
		return `\k<` + pick(p.Source, p.names...) + ">"
	case choice == 4 && p.groups > 0:
		return fmt.Sprintf(`(?:\%d)`, 1+p.IntN(p.groups))
	case choice > 11 && depth > 0:
		return p.groupOpening() + p.alternatives(depth-1) + ")"
	}
	return p.word(patternAtoms)
}

func (p *patternMaker) groupOpening() string {
	if p.oneIn(3) {
		return "(?:"
	}
	if p.groups++; !p.oneIn(4) {
		return "("
	}
	p.names = append(p.names, fmt.Sprintf("g%d", p.groups))
	return "(?<" + p.names[len(p.names)-1] + ">"
}

// Subject gives UTF-16 text over the alphabet of the patterns.
func (s Source) Subject() []uint16 {
	alphabet := []string{"aaabbc", "aabbcAB12 -,\n_", "aAbkKKsSſéÉßẞσςΣ😀😎𐐀𐐨\u2028\x00\x01\\81 "}[s.IntN(3)]
	units := []uint16{}
	for range s.IntN(12) {
		units = utf16.AppendRune(units, pick(s, []rune(alphabet)...))
		if s.oneIn(40) {
			units = append(units, pick[uint16](s, 0xD83D, 0xDE00))
		}
	}
	return units
}
