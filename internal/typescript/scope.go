package typescript

import (
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/tree"
)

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
