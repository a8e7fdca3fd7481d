package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
)

const byteOrderMark = "\uFEFF"

// Source is a file that diagnostics point into. Share it by pointer.
type Source struct {
	// Path is relative to the project, with forward slashes.
	Path string
	Text string

	indexed    sync.Once
	lineStarts []int
}

// Position is a place in a source. Both numbers count from 1, and columns count UTF-16 units, as editors do.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Position converts a byte offset.
func (s *Source) Position(offset int) Position {
	line, start := s.lineAt(offset)
	column := 1
	for _, r := range s.Text[start:max(start, min(offset, len(s.Text)))] {
		column += utf16.RuneLen(r)
	}
	return Position{Line: line, Column: column}
}

// LineStart returns the byte offset at which a 1-based line begins.
func (s *Source) LineStart(line int) int {
	starts := s.lines()
	return starts[max(1, min(line, len(starts)))-1]
}

func (s *Source) lineAt(offset int) (line, start int) {
	line, _ = slices.BinarySearch(s.lines(), offset+1)
	line = max(line, 1)
	return line, s.LineStart(line)
}

func (s *Source) lines() []int {
	s.indexed.Do(func() {
		s.lineStarts = []int{len(s.Text) - len(strings.TrimPrefix(s.Text, byteOrderMark))}
		for i := range len(s.Text) {
			if c := s.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n") {
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	})
	return s.lineStarts
}

// Span is a range of bytes in a source. The zero Span points nowhere.
type Span struct {
	Source     *Source
	Start, End int
}

// Path returns the file's path, or "" for the zero Span.
func (s Span) Path() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Path
}

// Position returns where the span starts, or the zero Position for the zero Span.
func (s Span) Position() Position {
	if s.Source == nil {
		return Position{}
	}
	return s.Source.Position(s.Start)
}

// Line is the line of Position, and takes no longer on a long line.
func (s Span) Line() int {
	if s.Source == nil {
		return 0
	}
	line, _ := s.Source.lineAt(s.Start)
	return line
}

// String gives "path:line:column", or "" for the zero Span.
func (s Span) String() string {
	if s.Source == nil {
		return ""
	}
	at := s.Position()
	return fmt.Sprintf("%s:%d:%d", s.Source.Path, at.Line, at.Column)
}
