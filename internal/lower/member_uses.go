package lower

import "pulse/internal/tree"

// exposure is what a use of an object lets other code do to it.
type exposure uint8

const (
	// lent is any use but those below: whoever gets the object may change it.
	lent exposure = iota
	// copied hands out its members, as a spread does.
	copied
	// listed looks at all its members, and keeps none.
	listed
	// followed reads a member by its name, or puts the object where constants follow it.
	followed
)

// exposures has the methods of ctx and of the library that do not change the objects that they are given.
var exposures = map[string]exposure{
	"fetch": listed, "json": listed, "text": listed, "response": listed, "stringify": listed,
	"keys": listed, "hasOwn": listed, "values": copied, "entries": copied, "captureStackTrace": followed,
}

// memberUses finds the object literals and classes that the program may change.
type memberUses struct {
	groups
	reclassing map[*tree.Call]bool
	// uses is filled by a node for those inside it, before they are visited.
	uses map[tree.Expr]exposure
	// worst is the widest exposure of each group that has one besides followed.
	worst map[*group]exposure
	// written and detached have the members that are assigned to, and those that are read but not called at once.
	written, detached map[selection]bool
	// frozen has the object literals that are written inside Object.freeze.
	frozen map[*tree.Contents]bool
	// taken lists the members that patterns read. They stand nowhere in the tree.
	taken []*tree.Member
	// orphans lists the classes whose parent is not known, and whose statics its code could change.
	orphans []*group
}

func newMemberUses(reclassing map[*tree.Call]bool) *memberUses {
	return &memberUses{
		groups: newGroups(), reclassing: reclassing, uses: map[tree.Expr]exposure{}, worst: map[*group]exposure{},
		written: map[selection]bool{}, detached: map[selection]bool{}, frozen: map[*tree.Contents]bool{},
	}
}

// adopt notes whose `this` an object literal or a class can be, and what a class extends.
func (m *memberUses) adopt(made tree.Expr) {
	own := m.of(made)
	for _, value := range own.contents.Values {
		m.uses[value] = followed
		if function, ok := resolveConstant(value).(*tree.Function); ok && !function.Static {
			m.receivers[function] = append(m.receivers[function], own)
		}
	}
	if class, ok := made.(*tree.Class); ok && class.Extends != nil {
		m.uses[class.Extends] = copied
		switch parent := resolveConstant(class.Extends).(type) {
		case *tree.Class:
			m.of(parent).parts = append(m.of(parent).parts, own)
		case *tree.Global:
		default:
			m.orphans = append(m.orphans, own)
		}
	}
}

// takeApart notes what a declaration does with its value, and sets the Part of the names in a pattern.
func (m *memberUses) takeApart(target tree.Pattern, value tree.Expr) {
	m.uses[target] = followed
	switch target := target.(type) {
	case *tree.Name:
		if b := target.Binding; !b.Reassigned {
			if m.uses[value] = followed; b.Init == nil {
				b.Part = value
			}
		}
	case *tree.ObjectPattern:
		if m.uses[value] = followed; target.Rest != nil {
			m.uses[value] = copied
		}
		for _, element := range target.Elements {
			key, named := element.Key.(*tree.String)
			if !named || element.Default != nil {
				m.uses[value] = copied
				continue
			}
			member := &tree.Member{Expression: key.Expression, Object: value, Name: key.Value}
			m.taken = append(m.taken, member)
			m.takeApart(element.Target, member)
		}
	}
}

func (m *memberUses) visit(n tree.Node) {
	if e, ok := n.(tree.Expr); ok {
		m.noteUse(e)
	}
	if assign, ok := n.(*tree.Assign); ok && assign.Defines {
		m.uses[assign.Target], m.uses[holder(assign.Target)] = followed, followed
		return
	}
	eachTarget(changedBy(n), m.noteWrite)
	switch n := n.(type) {
	case *tree.Member:
		m.uses[n.Object] = followed
	case *tree.Index:
		if _, defined := m.uses[n.Object]; !defined {
			m.uses[n.Object] = listed
		}
	case *tree.Evaluate:
		m.uses[n.Value] = followed
	case *tree.New:
		m.uses[n.Callee] = followed
	case *tree.ForEach:
		m.uses[n.Source] = listed
	case *tree.Binary:
		m.visitOperator(n)
	case *tree.Call:
		m.visitCall(n)
	case *tree.Object:
		for _, property := range n.Properties {
			if property.Kind == tree.SpreadProperty {
				m.uses[property.Value] = copied
			}
		}
	}
}

func (m *memberUses) visitOperator(n *tree.Binary) {
	switch n.Op {
	case "in":
		m.uses[n.Right] = listed
	case "instanceof", "===", "!==":
		m.uses[n.Left], m.uses[n.Right] = followed, followed
	}
}

func (m *memberUses) visitCall(call *tree.Call) {
	m.uses[call.Callee] = listed
	use := lent
	if member, ok := call.Callee.(*tree.Member); ok {
		use = exposures[member.Name]
	}
	if aliased(call) != nil || m.reclassing[call] {
		use = followed
	}
	for _, arg := range call.Args {
		m.uses[arg] = use
	}
}

func (m *memberUses) noteWrite(target tree.Expr) {
	switch target := target.(type) {
	case *tree.Chain:
		m.noteWrite(target.Value)
	case *tree.Index:
		m.expose(m.of(target.Object), lent)
	case *tree.Member:
		selection{m.of(target.Object), selectorOf(target)}.eachOnce(m.written, func(s selection) {
			if s.from.contents.Written == nil {
				s.from.contents.Written = map[string]bool{}
			}
			s.from.contents.Written[s.name] = true
		})
	}
}

func (m *memberUses) noteUse(e tree.Expr) {
	use := m.uses[e]
	if use != followed {
		m.expose(m.of(e), use)
	}
	if holder(e) == nil || use == listed {
		return
	}
	// A method that is read, and not called at once, can be called on anything.
	selection{m.of(holder(e)), selectorOf(e)}.eachOnce(m.detached, func(s selection) {
		for _, value := range s.values() {
			if _, isMethod := value.(*tree.Function); isMethod {
				s.from.contents.Shared = true
			}
		}
	})
}

func (m *memberUses) expose(g *group, use exposure) {
	if worst, exposed := m.worst[g]; g == nil || exposed && worst <= use {
		return
	}
	m.worst[g] = use
	contents := g.contents
	if contents == nil || use == lent {
		for _, part := range g.parts {
			m.expose(part, use)
		}
	}
	if contents == nil || use == listed {
		return
	}
	contents.Shared = true
	contents.Changeable = contents.Changeable || use == lent && !m.frozen[contents]
	for _, value := range contents.Values {
		m.expose(m.of(value), lent)
	}
}
