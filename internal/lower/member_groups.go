package lower

import (
	"maps"
	"slices"

	"pulse/internal/tree"
)

// group is the object literals and classes that an expression can give, by the ways that constants follow.
// Groups share their parts, so that many uses of one large table cost no more than one.
type group struct {
	// contents is set for one literal or class, and parts then lists the classes that extend it, on which its code also runs.
	contents *tree.Contents
	parts    []*group
}

// selector picks members: the one of a name, or all.
type selector struct {
	name string
	all  bool
}

func selectorOf(access tree.Expr) selector {
	if member, ok := access.(*tree.Member); ok {
		return selector{name: member.Name}
	}
	return selector{all: true}
}

type selection struct {
	from *group
	selector
}

// groups finds the group of each expression. A nil group is empty.
type groups struct {
	ofExpression map[tree.Expr]*group
	ofSelection  map[selection]*group
	// receivers lists the objects that have a function as a member.
	receivers map[*tree.Function][]*group
}

func newGroups() groups {
	return groups{map[tree.Expr]*group{}, map[selection]*group{}, map[*tree.Function][]*group{}}
}

func union(parts []*group) *group {
	switch parts = slices.DeleteFunc(parts, func(part *group) bool { return part == nil }); len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &group{parts: parts}
}

func (g groups) of(e tree.Expr) *group {
	switch e.(type) {
	case nil, *tree.String, *tree.Number, *tree.Bool:
		return nil
	}
	found, known := g.ofExpression[e]
	if !known {
		g.ofExpression[e] = nil // Names may be circular.
		found = g.find(e)
		g.ofExpression[e] = found
	}
	return found
}

func (g groups) find(e tree.Expr) *group {
	switch e := e.(type) {
	case *tree.Object, *tree.Class:
		return &group{contents: contentsOf(e)}
	case *tree.This:
		return g.this(e.Owner)
	case *tree.Super:
		return g.this(e.Owner)
	case *tree.NewTarget:
		return g.class(e.Owner)
	case *tree.Member, *tree.Index:
		if this, ok := holder(e).(*tree.This); ok && selectorOf(e).name == "constructor" {
			return g.class(this.Owner)
		}
		return g.members(selection{g.of(holder(e)), selectorOf(e)})
	}
	return g.of(aliased(e))
}

func (g groups) this(owner *tree.Function) *group {
	if owner != nil && owner.Static {
		return g.class(owner)
	}
	return union(g.receivers[owner])
}

func (g groups) class(owner *tree.Function) *group {
	if owner == nil || owner.Class == nil {
		return nil
	}
	return g.of(owner.Class)
}

func (g groups) members(s selection) *group {
	found, known := g.ofSelection[s]
	if known || s.from == nil {
		return found
	}
	g.ofSelection[s] = nil // So may classes.
	var parts []*group
	for _, value := range s.values() {
		parts = append(parts, g.of(value))
	}
	for _, part := range s.from.parts {
		parts = append(parts, g.members(selection{part, s.selector}))
	}
	g.ofSelection[s] = union(parts)
	return g.ofSelection[s]
}

// values gives the selected members of the group's own contents.
func (s selection) values() []tree.Expr {
	switch contents := s.from.contents; {
	case contents == nil:
		return nil
	case s.all:
		return slices.Collect(maps.Values(contents.Values))
	default:
		return []tree.Expr{contents.Values[s.name]}
	}
}

// eachOnce calls visit for the selection from each literal and class in a group, unless done has it already.
func (s selection) eachOnce(done map[selection]bool, visit func(selection)) {
	if s.from == nil || done[s] {
		return
	}
	if done[s] = true; s.from.contents != nil {
		visit(s)
	}
	for _, part := range s.from.parts {
		selection{part, s.selector}.eachOnce(done, visit)
	}
}
