package typescript

import (
	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
	"pulse/internal/tree"
)

// converter turns one module's syntax into the tree, and reports JavaScript's early errors on the way.
type converter struct {
	*loader
	module *module
	source *diag.Source
	config *tsconfig
	scope  *scope
	frame  *frame
	// privates are the #names of the enclosing classes, innermost last.
	privates []map[string]string
	depth    int
	// gaveUp is set once the module has proved too deep.
	gaveUp bool
}

// frame is the function being converted, or module code.
type frame struct {
	function *tree.Function
	// this is the nearest function that is not an arrow.
	this *tree.Function
	vars *[]*tree.Binding
	// targets are the enclosing statements that `break` and `continue` can name, innermost last.
	targets []jumpTarget

	async, generator, canReturn, superMember, superCall, inInitialiser bool
}

func (c *converter) at(node *ts.Node) tree.At { return tree.At{Span: spanOf(c.source, node)} }

func (c *converter) expression(node *ts.Node) tree.Expression { return tree.Expression{At: c.at(node)} }

func (c *converter) statementAt(node *ts.Node) tree.Statement { return tree.Statement{At: c.at(node)} }

func (c *converter) errorAt(node *ts.Node, format string, args ...any) *diag.Diagnostic {
	return c.diagnostics.Errorf(diag.SyntaxError, spanOf(c.source, node), format, args...)
}

// descend counts a level of nesting, which the caller ends with ascend unless this reports false.
func (c *converter) descend(node *ts.Node) bool {
	if c.depth >= maxTreeDepth && !c.gaveUp {
		c.gaveUp = true
		c.tooDeep(spanOf(c.source, node))
	}
	if !c.gaveUp {
		c.depth++
	}
	return !c.gaveUp
}

func (c *converter) ascend() { c.depth-- }

func (c *converter) nameOf(binding *tree.Binding, at *ts.Node) *tree.Name {
	return &tree.Name{Expression: c.expression(at), Binding: binding}
}

// initialise is the declaration of a single binding, which is ready at the end of node.
func (c *converter) initialise(binding *tree.Binding, node *ts.Node, value tree.Expr) tree.Stmt {
	binding.Init, binding.Ready = value, node.End()
	target := &tree.Name{Expression: tree.Expression{At: binding.At}, Binding: binding}
	return &tree.Declare{Statement: c.statementAt(node), Target: target, Value: value}
}

func evaluate(value tree.Expr) tree.Stmt {
	return &tree.Evaluate{Statement: tree.Statement{At: tree.At{Span: value.Where()}}, Value: value}
}

func assign(at tree.At, target tree.Pattern, value tree.Expr) tree.Stmt {
	return evaluate(&tree.Assign{Expression: tree.Expression{At: at}, Target: target, Value: value})
}

func define(at tree.At, member tree.Pattern, value tree.Expr) tree.Stmt {
	return evaluate(&tree.Assign{Expression: tree.Expression{At: at}, Target: member, Value: value, Defines: true})
}
