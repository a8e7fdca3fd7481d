package typescript

import (
	"math"
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/diag"
	"pulse/internal/tree"
)

// operand is an expression, or a symbol that is not read yet, because a member of it may be known at compile time.
type operand struct {
	expr   tree.Expr
	symbol *symbol
	// isImport marks a symbol that another module exports.
	isImport bool
}

func (c *converter) value(o operand, node *ts.Node) tree.Expr {
	if o.symbol != nil {
		return c.read(o.symbol, c.at(withoutWrappers(node)))
	}
	return o.expr
}

func inChain(node *ts.Node) bool { return node.Flags&ts.NodeFlagsOptionalChain != 0 }

// operand converts an expression. With continued, the optional chain that it is a link of goes on after it.
func (c *converter) operand(node *ts.Node, continued bool) operand {
	if !c.descend(node) {
		return operand{expr: &tree.Undefined{Expression: c.expression(node)}}
	}
	defer c.ascend()
	var result operand
	switch node.Kind {
	case ts.KindIdentifier:
		return c.identifier(node)
	case ts.KindParenthesizedExpression, ts.KindAsExpression, ts.KindSatisfiesExpression, ts.KindTypeAssertionExpression,
		ts.KindExpressionWithTypeArguments:
		return c.operand(node.Expression(), false)
	case ts.KindNonNullExpression:
		return c.operand(node.Expression(), continued)
	case ts.KindPropertyAccessExpression, ts.KindElementAccessExpression:
		result = c.member(node)
	case ts.KindCallExpression:
		result.expr = c.call(node)
	default:
		return operand{expr: c.compute(node)}
	}
	if inChain(node) && !continued && result.symbol == nil {
		result.expr = &tree.Chain{Expression: c.expression(node), Value: result.expr}
	}
	return result
}

func (c *converter) identifier(node *ts.Node) operand {
	name := node.Text()
	s := c.scope.lookup(name)
	if s == nil {
		return operand{expr: c.global(node)}
	}
	target := c.link(s)
	if target == nil {
		return c.noValue(node, s.imported.isType)
	}
	return operand{symbol: target, isImport: s.imported != nil}
}

func (c *converter) noValue(name *ts.Node, isType bool) operand {
	if isType {
		c.diagnostics.Errorf(diag.NameUnknown, c.at(name).Span, "%q is only a type, and has no value.", name.Text()).
			Hint = "Use it in types only, or export a value by that name."
	}
	return operand{expr: &tree.Undefined{Expression: c.expression(name)}}
}

func (c *converter) global(node *ts.Node) tree.Expr {
	switch name, e := node.Text(), c.expression(node); {
	case name == "undefined":
		return &tree.Undefined{Expression: e}
	case name == "NaN":
		return &tree.Number{Expression: e, Value: math.NaN()}
	case name == "Infinity":
		return &tree.Number{Expression: e, Value: math.Inf(1)}
	case name == "":
		return c.invalid(node, "An expression is expected here, on the same line.")
	case name == "await" && !c.frame.async:
		c.checkAwait(node)
		return &tree.Undefined{Expression: e}
	case slices.Contains(reservedWords, name):
		return c.invalid(node, "%q is a reserved word.", name)
	case name == "arguments" && c.frame.inInitialiser:
		return c.invalid(node, "`arguments` cannot be used in a class field or static block.")
	default:
		return &tree.Global{Expression: e, Name: name}
	}
}

func (c *converter) member(node *ts.Node) operand {
	object := c.operand(node.Expression(), inChain(node))
	optional := node.QuestionDotToken() != nil
	key := node.Name()
	if node.Kind == ts.KindElementAccessExpression {
		written := node.AsElementAccessExpression().ArgumentExpression
		if key = withoutWrappers(written); !ts.IsStringLiteralLike(key) {
			value := c.value(object, node.Expression())
			return operand{expr: &tree.Index{Expression: c.expression(node), Object: value, Key: c.expr(written), Optional: optional}}
		}
	}
	name := cesu8.Encode(key.Text())
	if key.Kind == ts.KindPrivateIdentifier {
		name = c.privateName(key)
	} else if known, found := c.knownMember(object.symbol, name, key); found {
		return known
	}
	return operand{expr: &tree.Member{Expression: c.expression(node), Object: c.value(object, node.Expression()), Name: name, Optional: optional}}
}

// knownMember resolves an export of an imported namespace, or a constant of an enum.
func (c *converter) knownMember(s *symbol, name string, key *ts.Node) (operand, bool) {
	switch {
	case s == nil:
	case s.module != nil:
		found, isType := c.findExport(s.module, name, c.at(key).Span)
		if found == nil {
			return c.noValue(key, isType), true
		}
		return operand{symbol: found, isImport: true}, true
	case s.external != nil && s.member == wholeNamespace:
		return operand{symbol: &symbol{external: s.external, member: name}, isImport: true}, true
	case s.space != nil && s.space.constants[name] != nil:
		return operand{symbol: s.memberSymbol(name)}, true
	}
	return operand{}, false
}

func (c *converter) call(node *ts.Node) tree.Expr {
	callee, e := node.Expression(), c.expression(node)
	if callee.Kind == ts.KindImportKeyword {
		args := node.Arguments()
		if len(args) == 0 || len(args) > 2 || args[0].Kind == ts.KindSpreadElement {
			return c.invalid(node, "`import()` takes the name of a module.")
		}
		return &tree.DynamicImport{Expression: e, Specifier: c.expr(args[0])}
	}
	function := c.value(c.operand(callee, inChain(node)), callee)
	return &tree.Call{Expression: e, Callee: function, Args: c.items(node.Arguments()), Optional: node.QuestionDotToken() != nil}
}

func (c *converter) privateName(node *ts.Node) string {
	var known []string
	for _, names := range slices.Backward(c.privates) {
		if name, declared := names[node.Text()]; declared {
			return name
		}
		known = append(known, sortedKeys(names)...)
	}
	c.errorAt(node, "No enclosing class declares %s.", node.Text()).Hint = diag.DidYouMean(node.Text(), known)
	return node.Text()
}

// place is a symbol as somewhere to write, where read would give an enum member's constant.
func (c *converter) place(s *symbol, at tree.At) tree.Expr {
	if s.holder != nil {
		return &tree.Member{Expression: tree.Expression{At: at}, Object: c.read(s.holder, at), Name: s.member}
	}
	return c.read(s, at)
}

// target converts the one name or member that an assignment writes.
func (c *converter) target(written *ts.Node) tree.Expr {
	node := withoutWrappers(written)
	isName := node.Kind == ts.KindIdentifier
	if !isName && node.Kind != ts.KindPropertyAccessExpression && node.Kind != ts.KindElementAccessExpression || inChain(node) {
		return c.invalid(written, "This cannot be assigned to.")
	}
	o := c.operand(node, false)
	switch s := o.symbol; {
	case s == nil && isName && c.scope.lookup(node.Text()) == nil:
		if _, isGlobal := o.expr.(*tree.Global); !isGlobal || node.Text() == "eval" || node.Text() == "arguments" {
			c.errorAt(node, "%q cannot be assigned to.", node.Text())
		}
		return o.expr
	case s == nil:
		return o.expr
	case o.isImport || s.alias != nil:
		c.errorAt(node, "An import cannot be assigned to.").Hint = "Export a function that changes it from the module that declares it."
	case s.binding != nil && s.binding.Kind == tree.Const:
		c.errorAt(node, "%q is a constant, and cannot be assigned to.", s.binding.Name).Hint = "Declare it with `let`."
	case s.binding != nil:
		s.binding.Reassigned = true
	}
	return c.place(o.symbol, c.at(node))
}

func (c *converter) deleted(written *ts.Node) tree.Expr {
	node := withoutWrappers(written)
	o := c.operand(node, false)
	switch {
	case node.Kind == ts.KindIdentifier:
		c.errorAt(node, "A variable cannot be deleted.")
	case node.Kind == ts.KindPropertyAccessExpression && node.Name().Kind == ts.KindPrivateIdentifier:
		c.errorAt(node, "A private member cannot be deleted.")
	case o.isImport:
		c.errorAt(node, "An import cannot be deleted.")
	}
	if o.symbol != nil {
		return c.place(o.symbol, c.at(node))
	}
	return o.expr
}
