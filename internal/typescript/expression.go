package typescript

import (
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

func (c *converter) optional(node *ts.Node) tree.Expr {
	if node == nil {
		return nil
	}
	return c.expr(node)
}

func (c *converter) expr(node *ts.Node) tree.Expr { return c.value(c.operand(node, false), node) }

// withoutWrappers drops parentheses and whatever only speaks of types.
func withoutWrappers(node *ts.Node) *ts.Node { return ts.SkipOuterExpressions(node, ts.OEKAll) }

// named converts a value that, if it is an anonymous function or class, takes the given name.
func (c *converter) named(name string, node *ts.Node) tree.Expr {
	value := c.expr(node)
	switch inner := withoutWrappers(node); inner.Kind {
	case ts.KindArrowFunction, ts.KindFunctionExpression, ts.KindClassExpression:
		if inner.Name() != nil {
			break
		}
		switch value := value.(type) {
		case *tree.Function:
			value.Name = name
		case *tree.Class:
			value.Name, value.Constructor.Name = name, name
		}
	}
	return value
}

func (c *converter) namedAfter(target, node *ts.Node) tree.Expr {
	if target.Kind == ts.KindIdentifier {
		return c.named(cesu8.Encode(target.Text()), node)
	}
	return c.expr(node)
}

func (c *converter) unsupported(node *ts.Node, what unsupportedSyntax, parts ...tree.Expr) tree.Expr {
	result := &tree.Unsupported{Expression: c.expression(node), What: what.name, WayOut: what.wayOut}
	for _, part := range parts {
		if part != nil {
			result.Parts = append(result.Parts, part)
		}
	}
	return result
}

// invalid reports an error, and gives an expression to go on with.
func (c *converter) invalid(node *ts.Node, format string, args ...any) tree.Expr {
	c.errorAt(node, format, args...)
	return &tree.Undefined{Expression: c.expression(node)}
}

// compute converts an expression that is not a name, a member or a call.
func (c *converter) compute(node *ts.Node) tree.Expr {
	e := c.expression(node)
	switch node.Kind {
	case ts.KindBinaryExpression:
		return c.binary(node)
	case ts.KindPrefixUnaryExpression:
		parts := node.AsPrefixUnaryExpression()
		if parts.Operator == ts.KindPlusPlusToken || parts.Operator == ts.KindMinusMinusToken {
			return &tree.Update{Expression: e, Op: ts.TokenToString(parts.Operator), Prefix: true, Target: c.target(parts.Operand)}
		}
		return &tree.Unary{Expression: e, Op: ts.TokenToString(parts.Operator), Value: c.expr(parts.Operand)}
	case ts.KindPostfixUnaryExpression:
		parts := node.AsPostfixUnaryExpression()
		return &tree.Update{Expression: e, Op: ts.TokenToString(parts.Operator), Target: c.target(parts.Operand)}
	case ts.KindTypeOfExpression:
		return &tree.Unary{Expression: e, Op: "typeof", Value: c.expr(node.Expression())}
	case ts.KindVoidExpression:
		return &tree.Unary{Expression: e, Op: "void", Value: c.expr(node.Expression())}
	case ts.KindDeleteExpression:
		return &tree.Unary{Expression: e, Op: "delete", Value: c.deleted(node.Expression())}
	case ts.KindConditionalExpression:
		parts := node.AsConditionalExpression()
		return &tree.Conditional{Expression: e, Test: c.expr(parts.Condition), Then: c.expr(parts.WhenTrue), Else: c.expr(parts.WhenFalse)}
	case ts.KindAwaitExpression:
		c.checkAwait(node)
		return &tree.Await{Expression: e, Value: c.expr(node.Expression())}
	case ts.KindYieldExpression:
		if !c.frame.generator {
			c.errorAt(node, "`yield` belongs inside a generator.")
		}
		return c.unsupported(node, yield, c.optional(node.Expression()))
	case ts.KindNewExpression:
		return &tree.New{Expression: e, Callee: c.expr(node.Expression()), Args: c.items(node.Arguments())}
	case ts.KindArrowFunction:
		return c.function(node, &tree.Function{Arrow: true})
	case ts.KindFunctionExpression:
		return c.functionExpression(node)
	case ts.KindClassExpression:
		return c.class(node, "")
	case ts.KindThisKeyword:
		return &tree.This{Expression: e, Owner: c.frame.this}
	case ts.KindSuperKeyword:
		return c.super(node)
	case ts.KindMetaProperty:
		return c.metaProperty(node)
	}
	return c.literal(node, e)
}

func (c *converter) checkAwait(node *ts.Node) {
	if !c.frame.async {
		c.errorAt(node, "`await` belongs inside an async function.").Hint = "Mark the enclosing function `async`."
	}
}

func (c *converter) super(node *ts.Node) tree.Expr {
	switch parent := node.Parent; {
	case parent.Kind == ts.KindCallExpression && parent.Expression() == node:
		if !c.frame.superCall {
			c.errorAt(node, "`super()` belongs in the constructor of a class that extends another.")
		}
	case (parent.Kind == ts.KindPropertyAccessExpression || parent.Kind == ts.KindElementAccessExpression) && parent.Expression() == node:
		if !c.frame.superMember {
			c.errorAt(node, "`super` belongs inside a class or a method.")
		}
	default:
		c.errorAt(node, "`super` must be called, or followed by a member.")
	}
	return &tree.Super{Expression: c.expression(node), Owner: c.frame.this}
}

func (c *converter) metaProperty(node *ts.Node) tree.Expr {
	switch written := ts.TokenToString(node.AsMetaProperty().KeywordToken) + "." + node.Name().Text(); {
	case written == "import.meta":
		return c.unsupported(node, importMeta)
	case written != "new.target":
		return c.invalid(node, "There is no `%s`.", written)
	case c.frame.this == nil:
		return c.invalid(node, "`new.target` belongs inside a function.")
	}
	return &tree.NewTarget{Expression: c.expression(node), Owner: c.frame.this}
}

func (c *converter) binary(node *ts.Node) tree.Expr {
	parts, e := node.AsBinaryExpression(), c.expression(node)
	kind := parts.OperatorToken.Kind
	op := ts.TokenToString(kind)
	switch {
	case kind == ts.KindEqualsToken:
		return &tree.Assign{Expression: e, Target: c.assignmentPattern(parts.Left), Value: c.namedAfter(parts.Left, parts.Right)}
	case op == "&&=" || op == "||=" || op == "??=":
		return &tree.Assign{Expression: e, Op: op[:2], Target: c.target(parts.Left), Value: c.namedAfter(parts.Left, parts.Right)}
	case ts.IsAssignmentOperator(kind):
		return &tree.Assign{Expression: e, Op: strings.TrimSuffix(op, "="), Target: c.target(parts.Left), Value: c.expr(parts.Right)}
	case op == "in" && parts.Left.Kind == ts.KindPrivateIdentifier:
		name := &tree.String{Expression: c.expression(parts.Left), Value: c.privateName(parts.Left)}
		return &tree.Binary{Expression: e, Op: op, Left: name, Right: c.expr(parts.Right)}
	case mixesCoalescing(op, parts.Left) || mixesCoalescing(op, parts.Right):
		c.errorAt(parts.OperatorToken, "`??` cannot be mixed with `||` or `&&`.").Hint = "Add parentheses."
	}
	return &tree.Binary{Expression: e, Op: op, Left: c.expr(parts.Left), Right: c.expr(parts.Right)}
}

func mixesCoalescing(op string, operand *ts.Node) bool {
	if operand.Kind != ts.KindBinaryExpression {
		return false
	}
	inner := ts.TokenToString(operand.AsBinaryExpression().OperatorToken.Kind)
	return op == "??" && (inner == "||" || inner == "&&") || inner == "??" && (op == "||" || op == "&&")
}

// items converts arguments, or the items of an array.
func (c *converter) items(nodes []*ts.Node) []tree.Expr {
	items := make([]tree.Expr, len(nodes))
	for i, node := range nodes {
		switch node.Kind {
		case ts.KindOmittedExpression:
		case ts.KindSpreadElement:
			items[i] = &tree.Spread{Expression: c.expression(node), Value: c.expr(node.Expression())}
		default:
			items[i] = c.expr(node)
		}
	}
	return items
}
