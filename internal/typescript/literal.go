package typescript

import (
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// constantExpr makes the literal for a float64 or a CESU-8 string.
func constantExpr(e tree.Expression, value any) tree.Expr {
	if number, isNumber := value.(float64); isNumber {
		return &tree.Number{Expression: e, Value: number}
	}
	text, _ := value.(string)
	return &tree.String{Expression: e, Value: text}
}

func (c *converter) literal(node *ts.Node, e tree.Expression) tree.Expr {
	switch node.Kind {
	case ts.KindStringLiteral, ts.KindNoSubstitutionTemplateLiteral:
		return &tree.String{Expression: e, Value: cesu8.Encode(node.Text())}
	case ts.KindNumericLiteral:
		return &tree.Number{Expression: e, Value: float64(ts.NumberFromString(node.Text()))}
	case ts.KindTrueKeyword, ts.KindFalseKeyword:
		return &tree.Bool{Expression: e, Value: node.Kind == ts.KindTrueKeyword}
	case ts.KindNullKeyword:
		return &tree.Null{Expression: e}
	case ts.KindBigIntLiteral:
		return c.unsupported(node, bigInt)
	case ts.KindRegularExpressionLiteral:
		text := node.Text()
		end := strings.LastIndexByte(text, '/')
		return &tree.RegExp{Expression: e, Pattern: cesu8.Encode(text[1:end]), Flags: text[end+1:]}
	case ts.KindTemplateExpression:
		return c.template(node, &tree.Template{Expression: e})
	case ts.KindTaggedTemplateExpression:
		parts := node.AsTaggedTemplateExpression()
		if inChain(node) {
			return c.invalid(parts.Template, "A tagged template cannot be part of an optional chain.")
		}
		return c.template(parts.Template, &tree.Template{Expression: e, Tag: c.expr(parts.Tag)})
	case ts.KindArrayLiteralExpression:
		return &tree.Array{Expression: e, Items: c.items(node.Elements())}
	case ts.KindObjectLiteralExpression:
		return c.object(node)
	case ts.KindJsxElement, ts.KindJsxSelfClosingElement, ts.KindJsxFragment:
		return c.invalid(node, "JSX is not supported.")
	}
	return c.invalid(node, "An expression is expected here.")
}

func (c *converter) template(node *ts.Node, result *tree.Template) tree.Expr {
	if node.Kind == ts.KindNoSubstitutionTemplateLiteral {
		c.addTemplateText(result, node)
		return result
	}
	parts := node.AsTemplateExpression()
	c.addTemplateText(result, parts.Head)
	for _, span := range parts.TemplateSpans.Nodes {
		result.Values = append(result.Values, c.expr(span.Expression()))
		c.addTemplateText(result, span.AsTemplateSpan().Literal)
	}
	return result
}

func (c *converter) addTemplateText(template *tree.Template, node *ts.Node) {
	e := c.expression(node)
	var text tree.Expr = &tree.String{Expression: e, Value: cesu8.Encode(node.Text())}
	if template.Tag != nil {
		end := e.Span.End - len("`")
		if node.Kind == ts.KindTemplateHead || node.Kind == ts.KindTemplateMiddle {
			end = e.Span.End - len("${")
		}
		raw := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(c.source.Text[e.Span.Start+1 : end])
		template.Raw = append(template.Raw, cesu8.Encode(raw))
		if node.TemplateLiteralLikeData().TemplateFlags&ts.TokenFlagsContainsInvalidEscape != 0 {
			text = &tree.Undefined{Expression: e}
		}
	}
	template.Texts = append(template.Texts, text)
}

// key converts the name of a member. The scanner has put a number in its canonical form.
func (c *converter) key(name *ts.Node) (key tree.Expr, computed bool) {
	switch name.Kind {
	case ts.KindComputedPropertyName:
		return c.expr(name.Expression()), true
	case ts.KindBigIntLiteral:
		return c.expr(name), true
	case ts.KindPrivateIdentifier:
		if owner := name.Parent.Parent.Kind; owner != ts.KindClassDeclaration && owner != ts.KindClassExpression {
			c.errorAt(name, "Only a class can have private members.")
			break
		}
		return &tree.String{Expression: c.expression(name), Value: c.privateName(name)}, false
	}
	return &tree.String{Expression: c.expression(name), Value: cesu8.Encode(name.Text())}, false
}

// functionName is the name that a member gives its function, where the source spells it out.
func functionName(name *ts.Node) string {
	if name.Kind != ts.KindComputedPropertyName {
		return cesu8.Encode(name.Text())
	}
	if inner := withoutWrappers(name.Expression()); ts.IsStringLiteralLike(inner) {
		return cesu8.Encode(inner.Text())
	}
	return ""
}

func (c *converter) object(node *ts.Node) tree.Expr {
	object := &tree.Object{Expression: c.expression(node)}
	setsPrototype := false
	for _, member := range node.Properties() {
		if member.Kind == ts.KindSpreadAssignment {
			spread := &tree.Property{At: c.at(member), Kind: tree.SpreadProperty, Value: c.expr(member.Expression())}
			object.Properties = append(object.Properties, spread)
			continue
		}
		property, name := &tree.Property{At: c.at(member)}, member.Name()
		property.Key, property.Computed = c.key(name)
		if mark := member.PostfixToken(); mark != nil {
			c.errorAt(mark, "A member of an object cannot be marked with %s.", ts.TokenToString(mark.Kind))
		}
		switch member.Kind {
		case ts.KindPropertyAssignment:
			property.Value = c.named(functionName(name), member.Initializer())
			if !property.Computed && name.Text() == "__proto__" {
				// In JSON it is an ordinary key, as a computed one is.
				if property.Computed = c.module.isJSON(); setsPrototype && !property.Computed {
					c.errorAt(name, "`__proto__` is set twice.")
				}
				setsPrototype = true
			}
		case ts.KindShorthandPropertyAssignment:
			if equals := member.AsShorthandPropertyAssignment().EqualsToken; equals != nil {
				c.errorAt(equals, "A member of an object takes `:`, not `=`.")
			}
			property.Kind, property.Value = tree.Shorthand, c.expr(name)
		default:
			c.method(member, property, &tree.Function{})
		}
		object.Properties = append(object.Properties, property)
	}
	return object
}
