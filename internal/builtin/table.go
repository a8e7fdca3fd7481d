// Package builtin is the compiler's table of the standard library: what the guest implements, and what is left out.
package builtin

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pulse/internal/guest"
)

// Overloads names the guest functions of one built-in.
type Overloads struct {
	// General takes any number of arguments.
	General string
	exact   map[int]string
}

// For returns the function to call with so many arguments, or "" when o is nil.
func (o *Overloads) For(count int) string {
	if o == nil {
		return ""
	}
	if symbol, ok := o.exact[count]; ok {
		return symbol
	}
	return o.General
}

// Global is a global name, or a member of one such as "Math.floor". What it lacks is empty.
type Global struct {
	Call, Construct *Overloads
	// Class is the guest's variable for the class, and Constant the function that gives the value.
	Class, Constant string
	// Members lists the names that follow a dot.
	Members []string
}

// Member is a method or an accessor of the instances of one class.
type Member struct {
	Class                  string
	Method, Getter, Setter *Overloads
}

type table struct {
	globals map[string]*Global
	members map[string][]*Member
}

var load = sync.OnceValue(func() *table {
	t := &table{globals: map[string]*Global{}, members: map[string][]*Member{}}
	for _, row := range guest.Builtins() {
		name, arity, _ := strings.Cut(row.Name, "/")
		switch row.Kind {
		case "class":
			t.global(name).Class = row.Symbol
		case "const":
			t.global(name).Constant = row.Symbol
		case "function":
			overload(&t.global(name).Call, arity, row.Symbol)
		case "construct":
			overload(&t.global(name).Construct, arity, row.Symbol)
		case "method":
			overload(&t.member(name).Method, arity, row.Symbol)
		case "getter":
			overload(&t.member(name).Getter, arity, row.Symbol)
		case "setter":
			overload(&t.member(name).Setter, arity, row.Symbol)
		}
	}
	return t
})

func (t *table) global(name string) *Global {
	if t.globals[name] == nil {
		t.globals[name] = &Global{}
		if owner, member, ok := strings.Cut(name, "."); ok {
			t.global(owner).Members = append(t.global(owner).Members, member)
		}
	}
	return t.globals[name]
}

func (t *table) member(qualified string) *Member {
	class, name, _ := strings.Cut(qualified, ".")
	for _, member := range t.members[name] {
		if member.Class == class {
			return member
		}
	}
	member := &Member{Class: class}
	t.members[name] = append(t.members[name], member)
	return member
}

func overload(slot **Overloads, arity, symbol string) {
	if *slot == nil {
		*slot = &Overloads{exact: map[int]string{}}
	}
	if count, err := strconv.Atoi(arity); err == nil {
		(*slot).exact[count] = symbol
	} else {
		(*slot).General = symbol
	}
}

// Lookup returns a global, or nil.
func Lookup(name string) *Global { return load().globals[name] }

// Visible reports whether a program can name the global. Some classes, such as that of iterators, have no name there.
func (g *Global) Visible() bool {
	return g != nil && (g.Call != nil || g.Construct != nil || g.Constant != "" || len(g.Members) > 0)
}

// IsValue reports whether the global is more than a holder of members, as Math is.
func (g *Global) IsValue() bool {
	return g.Visible() && (g.Call != nil || g.Class != "" || g.Constant != "")
}

// Members returns the built-in members of one name.
func Members(name string) []*Member { return load().members[name] }

// IsMethod reports whether some built-in class has a method of this name.
func IsMethod(name string) bool {
	return slices.ContainsFunc(Members(name), func(m *Member) bool { return m.Method != nil })
}

// GlobalNames lists the globals that a program can name, sorted.
func GlobalNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(load().globals)), func(name string) bool {
		return strings.Contains(name, ".") || !Lookup(name).Visible()
	})
}

// MemberNames lists the members of a class's instances, sorted.
func MemberNames(class string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(load().members)), func(name string) bool {
		return !slices.ContainsFunc(Members(name), func(m *Member) bool { return m.Class == class })
	})
}
