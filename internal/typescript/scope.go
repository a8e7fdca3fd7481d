package typescript

import (
	"slices"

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

// symbol is what a name stands for: a binding, or one of the forms after it.
type symbol struct {
	binding *tree.Binding
	owner   *module
	// declaredBy is the kind of the first declaration, which says what may merge with it.
	declaredBy ts.Kind
	// caught marks the `e` of `catch (e)`, which a `var` may name too.
	caught bool
	// space lists the members of an enum or a namespace.
	space *space

	imported *importedName
	// module is set for a module's namespace, which gets a binding only when it is used as a value.
	module *module
	alias  *alias
	// member is a property of holder, or an export of external.
	holder   *symbol
	external *tree.Import
	member   string
	// constant is the float64 or string of an enum member that has a constant value.
	constant any
}

type scope struct {
	parent *scope
	names  map[string]*symbol
	// bindings is the list in the tree that gets the scope's declarations.
	bindings *[]*tree.Binding
	// holdsVars marks the body of a function, module or namespace.
	holdsVars, topLevel bool
	// extends is the scope of the parameters or the caught error, whose names the body may not declare again.
	extends *scope
	// container is the enum or namespace whose body this is.
	container *symbol
	// prologue holds statements that must run before the scope's own.
	prologue []tree.Stmt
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

func (c *converter) pushScope(bindings *[]*tree.Binding) *scope {
	c.scope = &scope{parent: c.scope, bindings: bindings}
	return c.scope
}

func (c *converter) popScope() { c.scope = c.scope.parent }

func (s *scope) lookup(name string) *symbol {
	for ; s != nil; s = s.parent {
		if found := s.names[name]; found != nil {
			return found
		}
		if s.container != nil {
			if found := s.container.memberSymbol(name); found != nil {
				return found
			}
		}
	}
	return nil
}

func (s *scope) set(name string, value *symbol) {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	s.names[name] = value
}

var reservedWords = []string{"await", "implements", "interface", "let", "package", "private", "protected", "public", "static", "yield"}

// add puts a name in the current scope.
func (c *converter) add(name *ts.Node, s *symbol) {
	text := name.Text()
	switch outer := c.scope.extends; {
	case text == "eval" || text == "arguments" || slices.Contains(reservedWords, text):
		c.errorAt(name, "%q is reserved, and cannot be declared in a module.", text)
	case c.scope.names[text] != nil,
		outer != nil && outer.names[text] != nil && (s.binding == nil || s.binding.Kind != tree.Var):
		c.redeclared(name)
	}
	c.scope.set(text, s)
}

func (c *converter) redeclared(name *ts.Node) {
	c.errorAt(name, "%q is already declared in this scope.", name.Text()).Hint = "Rename one of the two."
}

func (c *converter) newBinding(name string, at *ts.Node, kind tree.BindingKind) *tree.Binding {
	binding := &tree.Binding{
		At: c.at(at), Name: name, Kind: kind, Owner: c.frame.function, TopLevel: c.scope.topLevel, Reassigned: kind == tree.Var,
	}
	list := c.scope.bindings
	if kind == tree.Var {
		list = c.frame.vars
	}
	if list != nil {
		*list = append(*list, binding)
	}
	return binding
}

func (c *converter) declare(name *ts.Node, kind tree.BindingKind) *symbol {
	s := &symbol{binding: c.newBinding(name.Text(), name, kind), owner: c.module, declaredBy: name.Parent.Kind}
	c.add(name, s)
	return s
}

func (c *converter) declarePattern(pattern *ts.Node, kind tree.BindingKind) {
	for _, name := range appendBoundNames(nil, pattern) {
		c.declare(name, kind)
	}
}

func appendBoundNames(names []*ts.Node, pattern *ts.Node) []*ts.Node {
	if pattern == nil {
		return names
	}
	if !ts.IsBindingPattern(pattern) {
		return append(names, pattern)
	}
	for _, element := range pattern.Elements() {
		names = appendBoundNames(names, element.Name())
	}
	return names
}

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
