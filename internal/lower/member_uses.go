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
	reclassing map[*tree.Call]bool
	// uses is filled by a node for those inside it, before they are visited.
	uses map[tree.Expr]exposure
	// worst is the widest exposure of each object that has one besides followed.
	worst map[*tree.Contents]exposure
	// frozen has the object literals that are written inside Object.freeze.
	frozen map[*tree.Contents]bool
	// receivers lists the objects that have a function as a member, and subclasses the classes that extend one.
	receivers  map[*tree.Function][]*tree.Contents
	subclasses map[*tree.Contents][]*tree.Contents
	// known remembers the answers of holders.
	known map[tree.Expr][]*tree.Contents
	// taken lists the members that patterns read. They stand nowhere in the tree.
	taken []*tree.Member
	// orphans lists the classes whose parent is not known, and whose statics its code could change.
	orphans []*tree.Contents
}

func newMemberUses(reclassing map[*tree.Call]bool) *memberUses {
	return &memberUses{
		reclassing: reclassing, uses: map[tree.Expr]exposure{}, worst: map[*tree.Contents]exposure{}, known: map[tree.Expr][]*tree.Contents{},
		receivers: map[*tree.Function][]*tree.Contents{}, subclasses: map[*tree.Contents][]*tree.Contents{}, frozen: map[*tree.Contents]bool{},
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

// adopt notes whose `this` an object literal or a class can be, and what a class extends.
func (m *memberUses) adopt(made tree.Expr) {
	contents := contentsOf(made)
	for _, value := range contents.Values {
		m.uses[value] = followed
		if function, ok := resolveConstant(value).(*tree.Function); ok && !function.Static {
			m.receivers[function] = append(m.receivers[function], contents)
		}
	}
	if class, ok := made.(*tree.Class); ok && class.Extends != nil {
		m.uses[class.Extends] = copied
		switch parent := resolveConstant(class.Extends).(type) {
		case *tree.Class:
			m.subclasses[&parent.Contents] = append(m.subclasses[&parent.Contents], contents)
		case *tree.Global:
		default:
			m.orphans = append(m.orphans, contents)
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
		m.exposeAll(target.Object, lent)
	case *tree.Member:
		for _, contents := range m.family(m.holders(target.Object)) {
			if contents.Written == nil {
				contents.Written = map[string]bool{}
			}
			contents.Written[target.Name] = true
		}
	}
}

func (m *memberUses) noteUse(e tree.Expr) {
	use := m.uses[e]
	m.exposeAll(e, use)
	// A method that is read, and not called at once, can be called on anything.
	for _, contents := range m.holders(holder(e)) {
		if member, named := e.(*tree.Member); !named {
			contents.Shared = true
		} else if _, isMethod := contents.Values[member.Name].(*tree.Function); isMethod && use != listed {
			contents.Shared = true
		}
	}
}

func (m *memberUses) exposeAll(e tree.Expr, use exposure) {
	if use != followed {
		for _, contents := range m.holders(e) {
			m.expose(contents, use)
		}
	}
}

func (m *memberUses) expose(contents *tree.Contents, use exposure) {
	if worst, exposed := m.worst[contents]; exposed && worst <= use {
		return
	}
	if m.worst[contents] = use; use == listed {
		return
	}
	contents.Shared = true
	for _, value := range contents.Values {
		m.exposeAll(value, lent)
	}
	if use == lent && !m.frozen[contents] {
		contents.Changeable = true
		for _, subclass := range m.subclasses[contents] {
			m.expose(subclass, lent)
		}
	}
}

// isListed reports whether the program can see more of an object than the members that it names.
func (m *memberUses) isListed(contents *tree.Contents) bool {
	_, exposed := m.worst[contents]
	return exposed
}
