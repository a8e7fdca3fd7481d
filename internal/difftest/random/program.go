package random

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// programSize is about how many templates make up a program.
	programSize = 420
	maxTries    = 8
)

// Code is a piece of a program, with the pieces that it was made of.
type Code struct {
	// Kind and Template say where it came from, with the choices made. Plain text has neither.
	Kind, Template string
	text           string
	parts          []*Code
}

// String gives the source text.
func (c *Code) String() string {
	var source strings.Builder
	c.Walk(func(part *Code) { source.WriteString(part.text) })
	return source.String()
}

// Walk visits the code and all its pieces, in source order.
func (c *Code) Walk(visit func(*Code)) {
	visit(c)
	for _, part := range c.parts {
		part.Walk(visit)
	}
}

// Program gives a module whose default export takes a function that logs, an input and ctx.
func (s Source) Program() *Code { return s.code("program", programSize) }

// Input gives JSON for a program.
func (s Source) Input() string { return s.code("input", programSize).String() }

func (s Source) code(kind string, size int) *Code {
	m := maker{Source: s, grammar: loadGrammar()}
	code, _ := m.expand(kind, size, nil)
	return code
}

// binding is a name in scope, or with an empty name a place that the code is in.
type binding struct {
	name, kind string
	assignable bool
}

type maker struct {
	Source
	grammar grammar
	names   int
}

// expand makes code of a kind, and gives the names that it declares for the code after it.
func (m *maker) expand(kind string, size int, scope []binding) (*Code, []binding) {
	r := m.grammar[kind]
	for tries := 0; ; tries++ {
		templates := r.templates
		// The shortest may all need what is not in scope.
		if tries < maxTries && (size < 2 || r.height == 0 && r.share == 1 && m.oneIn(5)) {
			templates = r.shortest
		}
		template := m.choose(pick(m.Source, templates...))
		scope = slices.Clip(scope)
		if f := (filling{maker: m, outer: scope, scope: scope}); f.fill(template, size) {
			return &Code{Kind: kind, Template: template, parts: f.parts}, f.declared
		}
	}
}

// filling is one template on its way to code.
type filling struct {
	*maker
	// outer is the scope around the template, and local what its pieces have declared since the last brace.
	outer, scope, local, declared []binding
	own                           []string
	parts                         []*Code
}

// fill reports false if the template needs what is not in scope.
func (f *filling) fill(template string, size int) bool {
	matches := placeholder.FindAllStringSubmatchIndex(template, -1)
	shares, done := 0, 0
	for _, at := range matches {
		if r := f.grammar[template[at[4]:at[5]]]; r != nil && at[2] < 0 {
			shares += r.share
		}
	}
	for _, at := range matches {
		f.write(template[done:at[0]])
		kind := template[at[4]:at[5]]
		done = at[1]
		switch r := f.grammar[kind]; {
		case at[2] >= 0:
			if !f.bind(template[at[2]:at[3]], kind) {
				return false
			}
		case r == nil:
			f.special(kind)
		default:
			fair := max(size-1, 0) * r.share / shares
			code, declared := f.expand(kind, fair/2+f.IntN(fair+1), f.scope)
			f.parts, f.scope, f.local = append(f.parts, code), append(f.scope, declared...), append(f.local, declared...)
			if template == "@"+kind {
				f.declared = declared
			}
		}
	}
	f.write(template[done:])
	return true
}

func (f *filling) write(text string) {
	f.parts = append(f.parts, &Code{text: text})
	if len(f.local) > 0 && strings.Contains(text, "}") {
		f.scope, f.local = without(f.scope, func(b binding) bool { return slices.Contains(f.local, b) }), nil
	}
}

func (f *filling) bind(verb, kind string) bool {
	var b binding
	switch verb {
	case "let", "const":
		b = f.newName(kind, verb == "let")
		f.declared = append(f.declared, b)
	case "param", "fixed":
		b = f.newName(kind, verb == "param")
		f.scope = append(f.scope, b)
	case "in":
		f.scope = append(f.scope, binding{kind: kind})
	default:
		fitting := without(f.scope, func(b binding) bool { return b.kind != kind || verb == "set" && !b.assignable })
		if len(fitting) == 0 {
			return false
		}
		// Recent names are likelier, so that inner variables get used.
		b = fitting[max(f.IntN(len(fitting)), f.IntN(len(fitting)))]
	}
	if b.name != "" {
		f.own = append(f.own, b.name)
		f.write(b.name)
	}
	return true
}

func without(scope []binding, drop func(binding) bool) []binding {
	return slices.DeleteFunc(slices.Clone(scope), drop)
}

func (m *maker) newName(kind string, assignable bool) binding {
	m.names++
	return binding{fmt.Sprintf("%s%d", strings.ToLower(kind[:1]), m.names), kind, assignable}
}

func (f *filling) special(word string) {
	switch word {
	case "arrow", "function":
		f.scope = without(f.scope, func(b binding) bool {
			return slices.Contains([]string{"loop", "switch", "label", "loopLabel", "async"}, b.kind) || b.kind == "this" && word == "function"
		})
	case "end":
		f.scope = f.outer
	case "regexp":
		flags := f.Flags()
		f.write("/" + f.Pattern(flags, 1) + "/" + flags)
	case "scraps":
		// Group names outside ASCII and properties are found only if the app names them.
		f.write("'" + strings.NewReplacer(`\`, `\\`, "<é>", "<e>").Replace(f.PatternScraps()) + "'")
	case "text":
		f.write(quote(f.Subject()))
	default:
		f.write(f.own[word[0]-'1'])
	}
}

// quote spells units as a string of both JavaScript and JSON.
func quote(units []uint16) string {
	var text strings.Builder
	for _, unit := range units {
		if unit < ' ' || unit > '~' || unit == '\\' {
			fmt.Fprintf(&text, `\u%04x`, unit)
		} else {
			text.WriteByte(byte(unit))
		}
	}
	return `"` + text.String() + `"`
}
