// Package pattern compiles regular expressions at build time, with the guest's own compiler.
package pattern

//go:generate go run ./tables

import (
	_ "embed"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/regex"
)

//go:embed properties.bin
var properties string

// Compile gives the program for a pattern in UTF-8 or CESU-8. Any goroutine may call it.
func Compile(source, flags string) (program string, err error) {
	// The collector cannot see the pointers inside the blocks, so this list keeps them alive.
	var blocks [][]uint64
	compiler := regex.Compiler{Properties: properties, Allocate: func(size int) unsafe.Pointer {
		blocks = append(blocks, make([]uint64, (size+mem.VectorSize)/8+1))
		return unsafe.Pointer(&blocks[len(blocks)-1][0])
	}}
	program, problem := compiler.Compile(splitPairs(source), padded([]byte(flags)))
	if problem != "" {
		return "", errors.New(problem)
	}
	return program, nil
}

// splitPairs turns UTF-8 into CESU-8. It keeps surrogates, and replaces other malformed bytes.
func splitPairs(source string) string {
	var text []byte
	for len(source) > 0 {
		c, size := utf8.DecodeRuneInString(source)
		if len(source) >= 3 && source[0] == 0xED && source[1]&0xE0 == 0xA0 && source[2]&0xC0 == 0x80 {
			unit, _ := js.DecodeUnit(source, 0)
			c, size = rune(unit), 3
		}
		var encoded [6]byte
		text = append(text, encoded[:js.EncodeCodePoint(encoded[:], int(c))]...)
		source = source[size:]
	}
	return padded(text)
}

// padded leaves room after text for the guest's wide loads.
func padded(text []byte) string { return mem.String(slices.Grow(text, 2*mem.VectorSize)) }

// PropertiesNamedIn gives the value for regex.Properties: the Unicode
// properties whose names stand in the texts, in braces or alone.
func PropertiesNamedIn(texts []string) string {
	if !slices.ContainsFunc(texts, mentionsProperty) {
		return ""
	}
	named := map[string]bool{}
	for _, text := range texts {
		named[text] = true
		for _, part := range strings.Split(text, "{")[1:] {
			name, _, _ := strings.Cut(part, "}")
			named[name] = true
		}
	}
	var table strings.Builder
	for rest := properties; rest != ""; {
		names, _, next := regex.NextProperty(rest)
		if slices.ContainsFunc(strings.Split(names[1:len(names)-1], "}{"), func(name string) bool { return named[name] }) {
			table.WriteString(rest[:len(rest)-len(next)])
		}
		rest = next
	}
	return table.String()
}

func mentionsProperty(text string) bool {
	return strings.Contains(text, `\p{`) || strings.Contains(text, `\P{`)
}
