package typescript

import (
	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/tree"
)

// bindingPattern converts the target of a declaration, whose names are in scope. A plain name is ready at the
// offset given, and a name in a pattern at the end of its element.
func (c *converter) bindingPattern(node *ts.Node, ready int, kind tree.BindingKind) tree.Pattern {
	if !ts.IsBindingPattern(node) {
		if kind == tree.Var {
			c.checkVar(node)
		}
		s := c.scope.lookup(node.Text())
		if s == nil || s.binding == nil && s.holder == nil {
			return &tree.Undefined{Expression: c.expression(node)} // The clash of names is reported.
		}
		if s.binding != nil && kind != tree.Var {
			s.binding.Ready = ready
		}
		return c.place(s, c.at(node))
	}
	var parts patternParts
	for _, child := range node.Elements() {
		if child.Name() == nil {
			parts.elements = append(parts.elements, tree.Element{})
			continue
		}
		element := c.bindingElement(child, kind)
		if child.AsBindingElement().DotDotDotToken != nil {
			c.checkRest(child, node.ElementList().HasTrailingComma(), node.Elements(), element.Default != nil)
			parts.rest = element.Target
			continue
		}
		if node.Kind == ts.KindObjectBindingPattern {
			element.Key, _ = c.key(child.PropertyNameOrName())
		}
		parts.elements = append(parts.elements, element)
	}
	return parts.pattern(c.expression(node), node.Kind == ts.KindObjectBindingPattern)
}

// bindingElement converts a parameter, or an element of a pattern but for its key.
func (c *converter) bindingElement(node *ts.Node, kind tree.BindingKind) tree.Element {
	element := tree.Element{Target: c.bindingPattern(node.Name(), node.End(), kind)}
	if initialiser := node.Initializer(); initialiser != nil {
		element.Default = c.namedAfter(node.Name(), initialiser)
	}
	return element
}

func (c *converter) checkRest(node *ts.Node, trailingComma bool, siblings []*ts.Node, hasDefault bool) {
	switch {
	case trailingComma || node != siblings[len(siblings)-1]:
		c.errorAt(node, "A rest element must come last, with no comma after it.")
	case hasDefault:
		c.errorAt(node, "A rest element cannot have a default value.")
	}
}

type patternParts struct {
	elements []tree.Element
	rest     tree.Pattern
}

func (p patternParts) pattern(e tree.Expression, isObject bool) tree.Pattern {
	if isObject {
		return &tree.ObjectPattern{Expression: e, Elements: p.elements, Rest: p.rest}
	}
	return &tree.ArrayPattern{Expression: e, Elements: p.elements, Rest: p.rest}
}

// assignmentPattern converts the left side of `=`, which the parser has read as an expression.
func (c *converter) assignmentPattern(node *ts.Node) tree.Pattern {
	isObject := node.Kind == ts.KindObjectLiteralExpression
	if !isObject && node.Kind != ts.KindArrayLiteralExpression {
		return c.target(node)
	}
	list := node.ElementList
	if isObject {
		list = node.PropertyList
	}
	var parts patternParts
	for _, child := range list().Nodes {
		var element tree.Element
		switch child.Kind {
		case ts.KindSpreadElement, ts.KindSpreadAssignment:
			c.checkRest(child, list().HasTrailingComma(), list().Nodes, false)
			parts.rest = c.assignmentPattern(child.Expression())
			continue
		case ts.KindOmittedExpression:
		case ts.KindPropertyAssignment:
			element = c.assignmentElement(child.Initializer())
			element.Key, _ = c.key(child.Name())
		case ts.KindShorthandPropertyAssignment:
			element.Target = c.target(child.Name())
			element.Key, _ = c.key(child.Name())
			if initialiser := child.AsShorthandPropertyAssignment().ObjectAssignmentInitializer; initialiser != nil {
				element.Default = c.namedAfter(child.Name(), initialiser)
			}
		default:
			element = c.assignmentElement(child)
		}
		parts.elements = append(parts.elements, element)
	}
	return parts.pattern(c.expression(node), isObject)
}

func (c *converter) assignmentElement(node *ts.Node) tree.Element {
	if node.Kind == ts.KindBinaryExpression {
		if parts := node.AsBinaryExpression(); parts.OperatorToken.Kind == ts.KindEqualsToken {
			return tree.Element{Target: c.assignmentPattern(parts.Left), Default: c.namedAfter(parts.Left, parts.Right)}
		}
	}
	return tree.Element{Target: c.assignmentPattern(node)}
}
