package typescript

import (
	"cmp"
	"slices"
	"strconv"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// classBuilder converts the members of one class.
type classBuilder struct {
	*converter
	class *tree.Class
	node  *ts.Node
	// assigns is set when fields are assigned rather than defined; assigned then holds those of an instance.
	assigns  bool
	assigned []tree.Stmt
}

func (c *converter) class(node *ts.Node, name string) tree.Expr {
	class := &tree.Class{Expression: c.expression(node), Name: name}
	c.pushScope(nil)
	defer c.popScope()
	if own := node.Name(); own != nil {
		class.Name, class.Self = cesu8.Encode(own.Text()), c.declare(own, tree.Const).binding
	} else {
		class.Self = c.newBinding("class", node, tree.Const)
	}
	class.Self.Init, class.Self.Ready = class, node.MemberList().Pos()
	class.Extends = c.baseClass(node)

	members := slices.DeleteFunc(slices.Clone(node.Members()), isErasedMember)
	c.privates = append(c.privates, c.declarePrivates(members))
	b := classBuilder{converter: c, class: class, node: node, assigns: c.module.isTypeScript() && c.config.assignsFields()}
	b.convertMembers(members)
	c.privates = c.privates[:len(c.privates)-1]

	for _, decorated := range append(members, node) {
		if decorators := decorated.Decorators(); len(decorators) > 0 {
			return c.unsupported(decorators[0], decorator, class, c.expr(decorators[0].Expression()))
		}
	}
	return class
}

func (c *converter) baseClass(node *ts.Node) (base tree.Expr) {
	if clauses := node.ClassLikeData().HeritageClauses; clauses != nil {
		for _, clause := range clauses.Nodes {
			switch parts := clause.AsHeritageClause(); {
			case parts.Token != ts.KindExtendsKeyword:
			case len(parts.Types.Nodes) != 1 || base != nil:
				c.errorAt(clause, "A class extends exactly one class.")
			default:
				base = c.expr(parts.Types.Nodes[0])
			}
		}
	}
	return base
}

func isErasedMember(member *ts.Node) bool {
	switch member.Kind {
	case ts.KindPropertyDeclaration:
		return ts.HasSyntacticModifier(member, ts.ModifierFlagsAmbient|ts.ModifierFlagsAbstract)
	case ts.KindConstructor, ts.KindMethodDeclaration, ts.KindGetAccessor, ts.KindSetAccessor:
		return member.Body() == nil
	}
	return member.Kind != ts.KindClassStaticBlockDeclaration
}

func isStatic(member *ts.Node) bool { return ts.HasSyntacticModifier(member, ts.ModifierFlagsStatic) }

func isParameterProperty(parameter *ts.Node) bool {
	return ts.HasSyntacticModifier(parameter, ts.ModifierFlagsParameterPropertyModifier)
}

func (c *converter) declarePrivates(members []*ts.Node) map[string]string {
	c.classes++
	names, declarations := map[string]string{}, map[string][]*ts.Node{}
	for _, member := range members {
		name := member.Name()
		if name == nil || name.Kind != ts.KindPrivateIdentifier {
			continue
		}
		if earlier := declarations[name.Text()]; len(earlier) > 1 || len(earlier) == 1 && !isAccessorPair(earlier[0], member) {
			c.redeclared(name)
		}
		declarations[name.Text()] = append(declarations[name.Text()], member)
		names[name.Text()] = "\xFF" + strconv.Itoa(c.classes) + cesu8.Encode(name.Text())
	}
	return names
}

func isAccessorPair(a, b *ts.Node) bool {
	return isStatic(a) == isStatic(b) &&
		(a.Kind == ts.KindGetAccessor && b.Kind == ts.KindSetAccessor || a.Kind == ts.KindSetAccessor && b.Kind == ts.KindGetAccessor)
}

func (b *classBuilder) convertMembers(members []*ts.Node) {
	class := b.class
	class.Constructor = &tree.Function{Expression: class.Expression, Name: class.Name, Class: class}
	var constructor *ts.Node
	for _, member := range members {
		if member.Kind != ts.KindConstructor {
			continue
		}
		if constructor != nil {
			b.errorAt(member, "This class already has a constructor.")
			continue
		}
		constructor = member
		b.function(member, class.Constructor)
		b.parameterProperties(member)
	}
	if constructor == nil {
		b.defaultConstructor()
	}
	for _, member := range members {
		switch member.Kind {
		case ts.KindConstructor:
		case ts.KindPropertyDeclaration:
			b.field(member)
		case ts.KindClassStaticBlockDeclaration:
			body := member.AsClassStaticBlockDeclaration().Body
			statics := b.initialiser(true)
			leave := b.enterInitialiser(statics)
			statics.Body.Body = append(statics.Body.Body, b.functionBody(body, body.Statements(), &scope{}, nil))
			leave()
		default:
			property := &tree.Property{At: b.at(member), Static: isStatic(member)}
			property.Key, property.Computed = b.key(member.Name())
			b.method(member, property, &tree.Function{Class: class, Static: property.Static})
			class.Members = append(class.Members, property)
		}
	}
	b.insertAssignments(cmp.Or(constructor, b.node))
}

func (b *classBuilder) defaultConstructor() {
	function, e := b.class.Constructor, b.class.Expression
	function.Parent, function.Body = b.frame.function, &tree.Block{Statement: tree.Statement(e)}
	if b.class.Extends == nil {
		return
	}
	args := &tree.Binding{At: e.At, Name: "args", Kind: tree.Parameter, Owner: function}
	function.Locals, function.Rest = []*tree.Binding{args}, &tree.Name{Expression: e, Binding: args}
	function.Body.Body = []tree.Stmt{evaluate(&tree.Call{
		Expression: e,
		Callee:     &tree.Super{Expression: e, Owner: function},
		Args:       []tree.Expr{&tree.Spread{Expression: e, Value: &tree.Name{Expression: e, Binding: args}}},
	})}
}

// initialiser returns the class's Statics or Fields, which it makes at the first use.
func (b *classBuilder) initialiser(static bool) *tree.Function {
	slot := &b.class.Fields
	if static {
		slot = &b.class.Statics
	}
	if *slot == nil {
		body := &tree.Block{Statement: tree.Statement{At: b.class.At}}
		*slot = &tree.Function{Expression: b.class.Expression, Parent: b.frame.function, Class: b.class, Static: static, Body: body}
	}
	return *slot
}

func (b *classBuilder) enterInitialiser(function *tree.Function) (leave func()) {
	leave = b.enter(function)
	b.frame.superMember, b.frame.inInitialiser = true, true
	return leave
}

func (b *classBuilder) addToInitialiser(static bool, statement tree.Stmt) {
	body := b.initialiser(static).Body
	body.Body = append(body.Body, statement)
}

func (b *classBuilder) assignToThis(node *ts.Node, owner *tree.Function, key string, value tree.Expr) tree.Stmt {
	e := b.expression(node)
	member := &tree.Member{Expression: e, Object: &tree.This{Expression: e, Owner: owner}, Name: key}
	if owner.Static {
		return define(e.At, member, value)
	}
	return assign(e.At, member, value)
}

func (b *classBuilder) parameterProperties(constructor *ts.Node) {
	function := b.class.Constructor
	for i, parameter := range runtimeParameters(constructor) {
		if !isParameterProperty(parameter) || i >= len(function.Params) {
			continue
		}
		if name, isName := function.Params[i].Target.(*tree.Name); isName {
			key := cesu8.Encode(name.Binding.Name)
			if !b.assigns {
				b.addToInitialiser(false, &tree.DefineField{Statement: b.statementAt(parameter), Key: key})
			}
			value := &tree.Name{Expression: name.Expression, Binding: name.Binding}
			value.Span.Start, value.Span.End = parameter.End(), parameter.End() // It is read once it is ready.
			b.assigned = append(b.assigned, b.assignToThis(parameter, function, key, value))
		}
	}
}

func (b *classBuilder) field(member *ts.Node) {
	static, name, initialiser := isStatic(member), member.Name(), member.Initializer()
	key, _ := b.key(name)
	text, isConstant := key.(*tree.String)
	switch {
	case !isConstant:
		b.addToInitialiser(true, evaluate(b.unsupported(name, computedField, key)))
		text = &tree.String{}
	case ts.HasSyntacticModifier(member, ts.ModifierFlagsAccessor):
		b.addToInitialiser(true, evaluate(b.unsupported(member, accessorField)))
	case text.Value == "constructor" || static && text.Value == "prototype":
		b.errorAt(name, "A field cannot be named %q.", text.Value)
	}
	field := &tree.DefineField{Statement: b.statementAt(member), Key: text.Value}
	if !b.assigns || name.Kind == ts.KindPrivateIdentifier {
		b.addToInitialiser(static, field)
	}
	if initialiser == nil {
		return
	}
	owner := b.class.Constructor
	if static || !b.assigns {
		owner = b.initialiser(static)
	}
	leave := b.enterInitialiser(owner)
	value := b.named(functionName(name), initialiser)
	leave()
	switch {
	case !b.assigns:
		field.Value = value
	case static:
		b.addToInitialiser(true, b.assignToThis(member, owner, text.Value, value))
	default:
		b.assigned = append(b.assigned, b.assignToThis(member, owner, text.Value, value))
	}
}

// insertAssignments puts the assignments to `this` where the constructor first has one.
func (b *classBuilder) insertAssignments(constructor *ts.Node) {
	if len(b.assigned) == 0 {
		return
	}
	body, at := b.class.Constructor.Body, 0
	if b.class.Extends != nil {
		if at = slices.IndexFunc(body.Body, tree.CallsSuper) + 1; at == 0 {
			b.errorAt(constructor, "A constructor that sets up properties must call `super()` in a statement of its own, outside any block.")
		}
	}
	body.Body = slices.Insert(body.Body, at, b.assigned...)
}
