package typescript

import (
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// enter makes function the one being converted, until leave is called.
func (c *converter) enter(function *tree.Function) (leave func()) {
	outer := c.frame
	function.Parent = outer.function
	c.frame = &frame{function: function, this: function, vars: &function.Locals, async: function.Async}
	if function.Arrow {
		c.frame.this, c.frame.inInitialiser = outer.this, outer.inInitialiser
		c.frame.superMember, c.frame.superCall = outer.superMember, outer.superCall
	}
	return func() { c.frame = outer }
}

func (c *converter) functionExpression(node *ts.Node) tree.Expr {
	function, name := &tree.Function{}, node.Name()
	if name != nil {
		c.pushScope(nil)
		defer c.popScope()
		function.Name, function.Self = cesu8.Encode(name.Text()), c.declare(name, tree.Const).binding
		function.Self.Owner, function.Self.Init = function, function
	}
	return c.function(node, function)
}

// function fills in a function from its syntax.
func (c *converter) function(node *ts.Node, function *tree.Function) *tree.Function {
	function.Expression, function.Async = c.expression(node), ts.HasSyntacticModifier(node, ts.ModifierFlagsAsync)
	defer c.enter(function)()
	star := node.BodyData().AsteriskToken
	c.frame.canReturn, c.frame.generator = true, star != nil
	switch node.Kind {
	case ts.KindConstructor:
		c.frame.superMember, c.frame.superCall = true, function.Class.Extends != nil
	case ts.KindMethodDeclaration, ts.KindGetAccessor, ts.KindSetAccessor:
		c.frame.superMember = true
	}
	parameters := c.pushScope(&function.Locals)
	defer c.popScope()
	c.parameters(node, function)
	switch body := node.Body(); {
	case body == nil:
		c.errorAt(node, "This function needs a body.")
		function.Body = &tree.Block{Statement: c.statementAt(node)}
	case body.Kind == ts.KindBlock:
		function.Body = c.functionBody(body, body.Statements(), parameters, nil)
	default:
		at := c.statementAt(body)
		function.Body = &tree.Block{Statement: at, Body: []tree.Stmt{&tree.Return{Statement: at, Value: c.expr(body)}}}
	}
	if star != nil {
		function.Body.Body = slices.Insert(function.Body.Body, 0, evaluate(c.unsupported(star, generator)))
	}
	return function
}

// functionBody converts the statements of a function, a static block or a namespace.
func (c *converter) functionBody(node *ts.Node, statements []*ts.Node, parameters *scope, container *symbol) *tree.Block {
	block := &tree.Block{Statement: c.statementAt(node)}
	s := c.pushScope(&block.Bindings)
	defer c.popScope()
	s.holdsVars, s.extends, s.container = true, parameters, container
	c.declareBody(statements)
	block.Body = c.statements(statements)
	return block
}

func runtimeParameters(function *ts.Node) []*ts.Node {
	list := function.Parameters()
	if len(list) > 0 && list[0].Name().Kind == ts.KindIdentifier && list[0].Name().Text() == "this" {
		return list[1:]
	}
	return list
}

func (c *converter) parameters(node *ts.Node, function *tree.Function) {
	list := runtimeParameters(node)
	for _, parameter := range list {
		c.declarePattern(parameter.Name(), tree.Parameter)
	}
	c.frame.async = false
	for _, parameter := range list {
		element := c.bindingElement(parameter, tree.Parameter)
		if decorators := parameter.Decorators(); len(decorators) > 0 {
			element.Default = c.unsupported(decorators[0], decorator, element.Default)
		}
		if isParameterProperty(parameter) && (node.Kind != ts.KindConstructor || ts.IsBindingPattern(parameter.Name())) {
			c.errorAt(parameter, "Only a named parameter of a constructor can declare a property.")
		}
		if parameter.AsParameterDeclaration().DotDotDotToken == nil {
			function.Params = append(function.Params, element)
			continue
		}
		c.checkRest(parameter, node.ParameterList().HasTrailingComma(), list, element.Default != nil)
		function.Rest = element.Target
	}
	c.frame.async = function.Async
}

// method fills in a method or an accessor, of an object literal or a class.
func (c *converter) method(node *ts.Node, property *tree.Property, function *tree.Function) {
	property.Kind, function.Name = tree.Method, functionName(node.Name())
	property.Value = c.function(node, function)
	switch count := len(runtimeParameters(node)); node.Kind {
	case ts.KindGetAccessor:
		property.Kind, function.Name = tree.Getter, "get "+function.Name
		if count != 0 {
			c.errorAt(node.Name(), "A getter takes no parameters.")
		}
	case ts.KindSetAccessor:
		property.Kind, function.Name = tree.Setter, "set "+function.Name
		if count != 1 || function.Rest != nil {
			c.errorAt(node.Name(), "A setter takes exactly one parameter.")
		}
	}
}
