package typescript

import (
	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// space is what all the declarations of one enum or namespace export.
type space struct {
	// members has a space of its own for each name, which is empty unless that is an enum or a namespace.
	members map[string]*space
	// constants has the float64 or string of each enum member whose value is constant.
	constants map[string]any
	// first is the declaration that makes the object; any later one adds to it.
	first *ts.Node
}

func newSpace(first *ts.Node) *space {
	return &space{members: map[string]*space{}, constants: map[string]any{}, first: first}
}

func (s *symbol) memberSymbol(name string) *symbol {
	inner, exported := s.space.members[name]
	if !exported {
		return nil
	}
	return &symbol{holder: s, member: name, space: inner, constant: s.space.constants[name]}
}

// namespaceBody sees `namespace A.B {}` as a namespace A that exports B.
func namespaceBody(node *ts.Node) []*ts.Node {
	switch body := node.Body(); {
	case body == nil:
		return nil
	case body.Kind == ts.KindModuleBlock:
		return body.Statements()
	default:
		return []*ts.Node{body}
	}
}

func isMemberOfNamespace(statement *ts.Node) bool {
	parent := statement.Parent.Kind
	return parent == ts.KindModuleDeclaration || parent == ts.KindModuleBlock && isExported(statement)
}

// isMemberVariable is true of `export let` and `export var` in a namespace, which live only on its object.
func (c *converter) isMemberVariable(statement *ts.Node) bool {
	return statement.Kind == ts.KindVariableStatement && isMemberOfNamespace(statement) &&
		listKind(statement.AsVariableStatement().DeclarationList) != tree.Const
}

// declareContainer declares an enum or a namespace, or merges it with an earlier declaration of its name.
func (c *converter) declareContainer(node *ts.Node) {
	name := node.Name()
	s := c.scope.names[name.Text()]
	if isMemberOfNamespace(node) {
		// The outer namespace has listed it already, and an earlier block of that may have made its object.
		member := c.scope.container.memberSymbol(cesu8.Encode(name.Text()))
		switch {
		case member.space.first == node:
			c.declare(name, tree.Const).space = member.space
		case s != nil:
			s.space = member.space
		}
		return
	}
	if s == nil || s.binding == nil || !canMerge(s.declaredBy, node.Kind) {
		s = c.declare(name, tree.Const)
	}
	if s.space == nil {
		s.space = newSpace(nil)
		if s.declaredBy == node.Kind {
			s.space.first = node
		}
	}
	s.space.list(node, c.scope)
}

func canMerge(earlier, later ts.Kind) bool {
	return earlier == ts.KindEnumDeclaration || earlier == ts.KindModuleDeclaration ||
		later == ts.KindModuleDeclaration && (earlier == ts.KindFunctionDeclaration || earlier == ts.KindClassDeclaration)
}

// list adds the members of one declaration. around is its scope, or nil inside a namespace, which has none yet.
func (s *space) list(node *ts.Node, around *scope) {
	if node.Kind == ts.KindEnumDeclaration {
		s.listEnum(node, around)
		return
	}
	for _, statement := range namespaceBody(node) {
		if isErased(statement) || !isMemberOfNamespace(statement) {
			continue
		}
		for _, name := range declaredNames(statement) {
			key := cesu8.Encode(name.Text())
			if s.members[key] == nil {
				s.members[key] = newSpace(statement)
			}
			if statement.Kind == ts.KindEnumDeclaration || statement.Kind == ts.KindModuleDeclaration {
				s.members[key].list(statement, nil)
			}
		}
	}
}

// container is the symbol of an enum or a namespace, or nil after a clash of names.
func (c *converter) container(node *ts.Node) *symbol {
	if s := c.scope.lookup(node.Name().Text()); s != nil && s.space != nil {
		return s
	}
	return nil
}

// appendObject declares the object of an enum or a namespace, which is ready before its body runs.
func (c *converter) appendObject(out []tree.Stmt, s *symbol, node *ts.Node, object *tree.Object) []tree.Stmt {
	if s.binding == nil {
		return out
	}
	out = append(out, c.initialise(s.binding, node.Name(), object))
	if isMemberOfNamespace(node) {
		out = append(out, c.exportMember(node.Name()))
	}
	return out
}

func (c *converter) appendNamespace(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	s := c.container(node)
	if s == nil {
		return out
	}
	if s.space.first == node {
		out = c.appendObject(out, s, node, &tree.Object{Expression: c.expression(node.Name())})
	}
	outer := c.frame
	c.frame = &frame{function: outer.function, vars: outer.vars}
	defer func() { c.frame = outer }()
	return append(out, c.functionBody(node.Body(), namespaceBody(node), &scope{}, s))
}

// appendMemberExports copies what a statement in a namespace exports to the namespace's object.
func (c *converter) appendMemberExports(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	if c.scope.container == nil || !isMemberOfNamespace(node) || c.isMemberVariable(node) ||
		node.Kind == ts.KindEnumDeclaration || node.Kind == ts.KindModuleDeclaration {
		return out
	}
	for _, name := range declaredNames(node) {
		out = append(out, c.exportMember(name))
	}
	return out
}

func (c *converter) exportMember(name *ts.Node) tree.Stmt {
	member := &symbol{holder: c.scope.container, member: cesu8.Encode(name.Text())}
	at := c.at(name)
	at.Span.Start, at.Span.End = name.Parent.End(), name.Parent.End() // The name is read once it is ready.
	return define(c.at(name), c.place(member, at), c.read(c.scope.lookup(name.Text()), at))
}

// alias is `import a = B.c`. It may name a type, so it is converted only where it is used as a value.
type alias struct {
	converter *converter
	scope     *scope
	target    *ts.Node
	reading   bool
}

func (c *converter) declareAlias(node *ts.Node) {
	target := node.AsImportEqualsDeclaration().ModuleReference
	if target.Kind == ts.KindExternalModuleReference {
		c.declare(node.Name(), tree.Const)
	} else {
		c.add(node.Name(), &symbol{alias: &alias{converter: c, scope: c.scope, target: target}})
	}
}

// appendAlias converts `import a = require('b')`; the other form leaves no statement.
func (c *converter) appendAlias(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	target, s := node.AsImportEqualsDeclaration().ModuleReference, c.scope.names[node.Name().Text()]
	if s == nil || s.binding == nil || target.Kind != ts.KindExternalModuleReference {
		return out
	}
	e := c.expression(target)
	call := &tree.Call{Expression: e, Callee: &tree.Global{Expression: e, Name: "require"}, Args: []tree.Expr{c.expr(target.Expression())}}
	return append(out, c.initialise(s.binding, node, call))
}

func (a *alias) read(at tree.At) tree.Expr {
	c := a.converter
	if a.reading {
		return c.invalid(a.target, "This alias refers to itself.")
	}
	outer := c.scope
	c.scope, a.reading = a.scope, true
	defer func() { c.scope, a.reading = outer, false }()
	o := c.entity(a.target, at)
	if o.symbol != nil {
		return c.read(o.symbol, at)
	}
	return o.expr
}

func (c *converter) entity(node *ts.Node, at tree.At) operand {
	if node.Kind != ts.KindQualifiedName {
		return c.identifier(node)
	}
	parts := node.AsQualifiedName()
	left, name := c.entity(parts.Left, at), cesu8.Encode(parts.Right.Text())
	if known, found := c.knownMember(left.symbol, name, parts.Right); found {
		return known
	}
	if left.symbol != nil {
		left.expr = c.read(left.symbol, at)
	}
	return operand{expr: &tree.Member{Expression: tree.Expression{At: at}, Object: left.expr, Name: name}}
}
