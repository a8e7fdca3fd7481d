package random

import (
	"embed"
	"io/fs"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// The grammar lists, under each heading "[kind]", the templates for that kind
// of code. A number after the kind is how much of a program's size it takes,
// and "3* " before a template makes it three times as likely. An indented line
// continues the one above. Beside choices, a template may hold:
//
//	@kind                     code of that kind
//	@let:kind, @const:kind    a new name, in scope after the template
//	@param:kind, @fixed:kind  a new variable or constant, in scope for the rest of the template
//	@use:kind, @set:kind      a name in scope; one that can be assigned
//	@1, @2, ...               the first, second, ... of the template's names
//	@in:place, @need:place    no text: enter a place such as a loop, or require it
//	@arrow, @function         no text: leave the places that a function's body cannot see
//	@end                      no text: undo what the template has done to the scope
//	@regexp, @scraps, @text   a regular expression; a string that may be one; a string to match
//
//go:embed grammar/*.txt
var grammarFiles embed.FS

var (
	placeholder = regexp.MustCompile(`@(?:([a-z]+):)?([A-Za-z]+|[1-9])`)
	heading     = regexp.MustCompile(`^\[([A-Za-z]+) ?(\d*)\]$`)
	likelihood  = regexp.MustCompile(`^(\d+)\* `)
)

type rule struct {
	// templates holds each template as often as its likelihood; shortest holds those that end soonest.
	templates, shortest []string
	share               int
	height              int
}

type grammar map[string]*rule

// Entries gives the entries of a grammar or table: its lines, each with the
// indented ones after it, but for blank lines and comments.
func Entries(text string) []string {
	var entries []string
	for line := range strings.Lines(text) {
		switch line = strings.TrimRight(line, "\n"); {
		case line == "" || strings.HasPrefix(line, "//"):
		case line[0] == ' ':
			entries[len(entries)-1] += "\n" + line
		default:
			entries = append(entries, line)
		}
	}
	return entries
}

var loadGrammar = sync.OnceValue(func() grammar {
	g := grammar{}
	paths, _ := fs.Glob(grammarFiles, "grammar/*.txt")
	for _, path := range paths {
		text, _ := grammarFiles.ReadFile(path)
		g.read(string(text))
	}
	for g.lowerHeights() {
	}
	for _, r := range g {
		for _, template := range r.templates {
			if g.height(template) <= r.height+min(r.height, 1) {
				r.shortest = append(r.shortest, template)
			}
		}
	}
	return g
})

func (g grammar) read(text string) {
	var current *rule
	for _, entry := range Entries(text) {
		if match := heading.FindStringSubmatch(entry); match != nil {
			if g[match[1]] == nil {
				share, _ := strconv.Atoi(match[2])
				g[match[1]] = &rule{share: max(share, 1), height: math.MaxInt16}
			}
			current = g[match[1]]
			continue
		}
		times := 1
		if match := likelihood.FindStringSubmatch(entry); match != nil {
			times, _ = strconv.Atoi(match[1])
			entry = entry[len(match[0]):]
		}
		for range times {
			current.templates = append(current.templates, entry)
		}
	}
}

// height is the fewest levels of templates that finish this one.
func (g grammar) height(template string) int {
	height := 0
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		if r := g[match[2]]; match[1] == "" && r != nil {
			height = max(height, r.height+1)
		}
	}
	return height
}

func (g grammar) lowerHeights() (changed bool) {
	for _, r := range g {
		for _, template := range r.templates {
			if height := g.height(template); height < r.height {
				r.height, changed = height, true
			}
		}
	}
	return changed
}
