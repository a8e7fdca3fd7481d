package web

import (
	"pulse/internal/guest/ascii"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// Headers stay in blocks of `name: value\r\n` lines, in Latin-1, and are scanned when asked for.

const setCookie = "set-cookie"

// NextHeader gives the first line of a block that is not empty, and the lines after it.
func NextHeader(block string) (name, value, rest string) {
	line, rest := percent.Cut(block, '\n')
	name, value = percent.Cut(line, ':')
	return name, ascii.Trim(value), rest
}

// AppendHeader adds a line to a block.
func AppendHeader(block *mem.Buffer, name, value string) {
	block.Append(name)
	block.Append(": ")
	block.Append(value)
	block.Append("\r\n")
}

// FindHeader gives the value of a lower-case name, with repeats joined.
func FindHeader(block, name string) (value string, found bool) {
	var joined *mem.Buffer
	for len(block) != 0 {
		var own, next string
		if own, next, block = NextHeader(block); !ascii.SameName(own, name) {
			continue
		}
		if found {
			if joined == nil {
				joined = mem.NewBuffer()
				joined.Append(value)
			}
			joined.Append(separatorOf(name))
			joined.Append(next)
			next = joined.String()
		}
		value, found = next, true
	}
	return value, found
}

func separatorOf(name string) string {
	if name == "cookie" {
		return "; "
	}
	return ", "
}

func hasHeader(block, name string) bool {
	for len(block) != 0 {
		var own string
		if own, _, block = NextHeader(block); ascii.SameName(own, name) {
			return true
		}
	}
	return false
}

//pulse:method FetchResponse.header
func (m *Message) header(name *js.String) js.Value {
	js.Charge(len(m.Headers) >> 4)
	if value, found := FindHeader(m.Headers, ascii.Lower(name.Text)); found {
		return js.FromLatin1(value).Value()
	}
	return js.Undefined
}

//pulse:getter FetchResponse.headers
func (m *Message) headerPairs() js.Value {
	if m.pairs != nil {
		return m.pairs.Value()
	}
	lines, pairs := sortedLines(m.Headers), js.NewArray(0)
	m.pairs = pairs
	for i := 0; i < len(lines); {
		name, value := lines[i].name, mem.NewBuffer()
		value.Append(lines[i].value)
		for i++; i < len(lines) && lines[i].name == name && name != setCookie; i++ {
			value.Append(separatorOf(name))
			value.Append(lines[i].value)
		}
		text := value.Finish()
		pairs.Push(js.Pair(js.FromLatin1(name).Value(), js.FromLatin1(text).Value()).Value())
	}
	return pairs.Value()
}

type headerLine struct{ name, value string }

// sortedLines orders a block by lower-case name, and keeps the order of repeats.
func sortedLines(block string) []*headerLine {
	const shortestLine = len("a: \r\n")
	lines, count := mem.MakeRaw[*headerLine](len(block)/shortestLine+1), 0
	for ; len(block) != 0 && count < len(lines); count++ {
		line := mem.New[headerLine]()
		line.name, line.value, block = NextHeader(block)
		line.name = ascii.Lower(line.name)
		low := 0
		for high := count; low < high; {
			if middle := (low + high) >> 1; line.name < lines[middle].name {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(lines[low+1:], lines[low:count])
		lines[low] = line
	}
	return lines[:count]
}
