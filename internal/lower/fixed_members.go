package lower

import "pulse/internal/tree"

// findFixedMembers fills in the Contents of each object literal and class, on which constants rest.
func (l *lowering) findFixedMembers() {
	l.members = newMemberUses(l.reclassing)
	// made lists the object literals and classes.
	var made []tree.Expr
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Object:
			n.Values, _ = literalMembers(n)
			made = append(made, n)
		case *tree.Class:
			listStatics(n)
			made = append(made, n)
		case *tree.Call:
			if object, ok := aliased(n).(*tree.Object); ok {
				l.members.frozen[&object.Contents] = true
			}
		case *tree.Declare:
			l.members.takeApart(n.Target, n.Value)
		case *tree.Assign:
			if member, ok := n.Target.(*tree.Member); ok && n.Defines {
				defineMember(contentsOf(resolveConstant(member.Object)), member.Name, n.Value)
			}
		}
		return true
	})
	for _, e := range made {
		l.members.adopt(e)
	}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		l.members.visit(n)
		return true
	})
	for _, member := range l.members.taken {
		l.members.noteUse(member)
	}
	for _, class := range l.members.orphans {
		l.members.expose(class, lent)
	}
}

func listStatics(class *tree.Class) {
	// Every class has these two of its own, so they are not inherited.
	class.Values = map[string]tree.Expr{"name": nil, "length": nil}
	for _, member := range class.Members {
		key, named := member.Key.(*tree.String)
		switch {
		case !member.Static:
		case !named:
			class.Changeable = true
		case member.Kind == tree.Method:
			class.Values[key.Value] = member.Value
		default:
			class.Values[key.Value] = nil
		}
	}
	if class.Statics == nil {
		return
	}
	for _, statement := range class.Statics.Body.Body {
		if field, ok := statement.(*tree.DefineField); ok {
			defineMember(&class.Contents, field.Key, field.Value)
		}
	}
}

func defineMember(contents *tree.Contents, name string, value tree.Expr) {
	if contents != nil && contents.Values != nil {
		contents.Changeable = contents.Changeable || contents.Values[name] != nil
		contents.Values[name] = value
	}
}
