package typescript

import (
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// listEnum adds an enum's members, with the values that follow from literals and from the file's earlier enums.
func (s *space) listEnum(node *ts.Node, around *scope) {
	evaluate := ts.NewEvaluator(func(entity, _ *ts.Node) ts.Evaluated {
		name, enum := entity, s
		if entity.Kind != ts.KindIdentifier {
			holder := entity.Expression()
			if name = entity.Name(); name == nil || holder.Kind != ts.KindIdentifier {
				return ts.Evaluated{}
			}
			if holder.Text() != node.Name().Text() {
				other := around.lookup(holder.Text())
				if other == nil || other.space == nil {
					return ts.Evaluated{}
				}
				enum = other.space
			}
		}
		value := enum.constants[cesu8.Encode(name.Text())]
		if number, isNumber := value.(float64); isNumber {
			value = ts.Number(number)
		}
		return ts.Evaluated{Value: value}
	}, ts.OEKAll)
	var next any = 0.0
	for _, member := range node.Members() {
		value := next
		if initialiser := member.Initializer(); initialiser != nil {
			switch evaluated := evaluate(initialiser, member).Value.(type) {
			case ts.Number:
				value = float64(evaluated)
			case string:
				value = cesu8.Encode(evaluated)
			default:
				value = nil
			}
		}
		name := functionName(member.Name())
		s.members[name], s.constants[name], next = newSpace(member), value, nil
		if number, isNumber := value.(float64); isNumber {
			next = number + 1
		}
	}
}

// appendEnum writes the leading constant members as an object literal, and assigns the rest.
func (c *converter) appendEnum(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	s := c.container(node)
	if s == nil {
		return out
	}
	members, done := node.Members(), 0
	if s.space.first == node {
		object := &tree.Object{Expression: c.expression(node)}
		for ; done < len(members) && s.space.constants[functionName(members[done].Name())] != nil; done++ {
			c.addEnumConstant(object, s.space, members[done])
		}
		out = c.appendObject(out, s, node, object)
	}
	c.pushScope(nil).container = s
	defer c.popScope()
	for i := done; i < len(members); i++ {
		out = append(out, c.assignEnumMember(s, members, i)...)
	}
	return out
}

func (c *converter) addEnumConstant(object *tree.Object, enum *space, member *ts.Node) {
	e, name := c.expression(member), functionName(member.Name())
	add := func(key string, value any) {
		object.Properties = append(object.Properties, &tree.Property{
			At: e.At, Key: constantExpr(e, key), Computed: key == "__proto__", Value: constantExpr(e, value),
		})
	}
	add(name, enum.constants[name])
	if number, isNumber := enum.constants[name].(float64); isNumber {
		add(ts.Number(number).String(), name)
	}
}

// assignEnumMember sets a member and, unless its value is a string, the entry that maps the value back to its name.
func (c *converter) assignEnumMember(enum *symbol, members []*ts.Node, i int) []tree.Stmt {
	member := members[i]
	e, name := c.expression(member), functionName(member.Name())
	self := enum.memberSymbol(name)
	var value tree.Expr
	switch {
	case self.constant != nil:
		value = constantExpr(e, self.constant)
	case member.Initializer() != nil:
		value = c.expr(member.Initializer())
		c.program.EnumMembers = append(c.program.EnumMembers, tree.EnumMember{At: c.expression(member.Initializer()).At, Value: value})
	default:
		before := members[max(i, 1)-1].Name()
		c.program.EnumMembers = append(c.program.EnumMembers, tree.EnumMember{At: e.At, Previous: c.spellEnumMember(member.Parent, before)})
		previous := c.read(enum.memberSymbol(functionName(before)), e.At)
		value = &tree.Binary{Expression: e, Op: "+", Left: previous, Right: constantExpr(e, 1.0)}
	}
	kind := &tree.Unary{Expression: e, Op: "typeof", Value: c.read(self, e.At)}
	reverse := &tree.Index{Expression: e, Object: c.read(enum, e.At), Key: c.read(self, e.At)}
	return []tree.Stmt{
		define(e.At, c.place(self, e.At), value),
		&tree.If{
			Statement: tree.Statement(e),
			Test:      &tree.Binary{Expression: e, Op: "!==", Left: kind, Right: constantExpr(e, "string")},
			Then:      define(e.At, reverse, constantExpr(e, name)),
		},
	}
}

// spellEnumMember gives source text that reads a member from inside its enum.
func (c *converter) spellEnumMember(enum, name *ts.Node) string {
	if name.Kind == ts.KindIdentifier {
		return name.Text()
	}
	span := c.expression(name).Span
	return enum.Name().Text() + "[" + strings.Trim(span.Source.Text[span.Start:span.End], "[]") + "]"
}
