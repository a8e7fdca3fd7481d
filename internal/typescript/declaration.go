package typescript

import (
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/tree"
)

// isErased reports whether a statement declares only types.
func isErased(statement *ts.Node) bool {
	if statement.Flags&ts.NodeFlagsReparsed != 0 || ts.HasSyntacticModifier(statement, ts.ModifierFlagsAmbient) {
		return true
	}
	switch statement.Kind {
	case ts.KindInterfaceDeclaration, ts.KindTypeAliasDeclaration, ts.KindNamespaceExportDeclaration:
		return true
	case ts.KindFunctionDeclaration:
		return statement.Body() == nil
	case ts.KindImportEqualsDeclaration:
		return statement.IsTypeOnly()
	case ts.KindModuleDeclaration:
		return !slices.ContainsFunc(namespaceBody(statement), func(inner *ts.Node) bool {
			unexportedAlias := inner.Kind == ts.KindImportEqualsDeclaration && !isExported(inner)
			return !unexportedAlias && !isErased(inner)
		})
	}
	return false
}

func isExported(statement *ts.Node) bool {
	return ts.HasSyntacticModifier(statement, ts.ModifierFlagsExport)
}

func declarators(list *ts.Node) []*ts.Node {
	return list.AsVariableDeclarationList().Declarations.Nodes
}

func declaredNames(statement *ts.Node) []*ts.Node {
	if statement.Kind != ts.KindVariableStatement {
		return appendBoundNames(nil, statement.Name())
	}
	return listNames(statement.AsVariableStatement().DeclarationList)
}

func listNames(list *ts.Node) (names []*ts.Node) {
	for _, declarator := range declarators(list) {
		names = appendBoundNames(names, declarator.Name())
	}
	return names
}

func listKind(list *ts.Node) tree.BindingKind {
	switch list.Flags & ts.NodeFlagsBlockScoped {
	case 0:
		return tree.Var
	case ts.NodeFlagsLet:
		return tree.Let
	}
	return tree.Const
}

// declareBody declares the names of a function, module or namespace, with each `var` at any depth.
func (c *converter) declareBody(statements []*ts.Node) {
	for _, statement := range statements {
		c.hoistVars(statement)
	}
	c.declareBlock(statements)
}

func (c *converter) hoistVars(node *ts.Node) bool {
	switch node.Kind {
	case ts.KindVariableStatement:
		if !isErased(node) && !c.isMemberVariable(node) {
			c.hoistVars(node.AsVariableStatement().DeclarationList)
		}
	case ts.KindVariableDeclarationList:
		if listKind(node) == tree.Var {
			for _, name := range listNames(node) {
				c.declareVar(name)
			}
		}
	case ts.KindBlock, ts.KindIfStatement, ts.KindDoStatement, ts.KindWhileStatement, ts.KindForStatement,
		ts.KindForInStatement, ts.KindForOfStatement, ts.KindSwitchStatement, ts.KindCaseBlock, ts.KindCaseClause,
		ts.KindDefaultClause, ts.KindLabeledStatement, ts.KindTryStatement, ts.KindCatchClause:
		node.ForEachChild(c.hoistVars)
	}
	return false
}

// declareVar gives a `var` that shares a parameter's name a binding of its own, which starts as the parameter.
func (c *converter) declareVar(name *ts.Node) {
	if c.scope.names[name.Text()] != nil {
		return
	}
	binding := c.declare(name, tree.Var).binding
	if outer := c.scope.extends; outer != nil && outer.names[name.Text()] != nil {
		parameter := c.nameOf(outer.names[name.Text()].binding, name)
		c.scope.prologue = append(c.scope.prologue, assign(c.at(name), c.nameOf(binding, name), parameter))
	}
}

// declareBlock declares the names that are scoped to a list of statements.
func (c *converter) declareBlock(statements []*ts.Node) {
	for _, statement := range statements {
		if isErased(statement) {
			continue
		}
		switch name := statement.Name(); {
		case statement.Kind == ts.KindVariableStatement:
			if !c.isMemberVariable(statement) {
				c.declareList(statement.AsVariableStatement().DeclarationList)
			}
		case name == nil:
		case statement.Kind == ts.KindFunctionDeclaration:
			c.declareFunction(name)
		case statement.Kind == ts.KindClassDeclaration:
			c.declare(name, tree.Let)
		case statement.Kind == ts.KindEnumDeclaration || statement.Kind == ts.KindModuleDeclaration:
			c.declareContainer(statement)
		case statement.Kind == ts.KindImportEqualsDeclaration:
			c.declareAlias(statement)
		}
	}
}

func (c *converter) declareList(list *ts.Node) {
	if kind := listKind(list); kind != tree.Var {
		for _, name := range listNames(list) {
			c.declare(name, kind)
		}
	}
}

// declareFunction allows what the top of a function allows: the name of a `var`, a parameter or another function.
func (c *converter) declareFunction(name *ts.Node) {
	if outer := c.scope.extends; c.scope.holdsVars && outer != nil {
		if outer.names[name.Text()] != nil {
			c.declareVar(name)
		}
		if earlier := c.scope.names[name.Text()]; earlier != nil && earlier.binding != nil &&
			(earlier.binding.Kind == tree.Var || earlier.binding.Kind == tree.Hoisted) {
			return
		}
	}
	c.declare(name, tree.Hoisted)
}

// declared is the binding that a function or class declaration initialises, or nil after an error.
func (c *converter) declared(declaration *ts.Node) *tree.Binding {
	s := c.module.defaultValue
	if name := declaration.Name(); name != nil {
		s = c.scope.names[name.Text()]
	} else if !c.scope.topLevel || !ts.HasSyntacticModifier(declaration, ts.ModifierFlagsDefault) {
		c.errorAt(declaration, "This declaration needs a name.")
		return nil
	}
	if s == nil {
		return nil
	}
	return s.binding
}

func (c *converter) functionDeclaration(node *ts.Node) {
	binding := c.declared(node)
	if binding == nil {
		return
	}
	function := c.function(node, &tree.Function{Name: cesu8.Encode(binding.Name)})
	if binding.Kind == tree.Hoisted {
		binding.Init = function
	} else {
		c.scope.prologue = append(c.scope.prologue, assign(c.at(node), c.nameOf(binding, node), function))
	}
}

func (c *converter) appendVariables(out []tree.Stmt, list *ts.Node) []tree.Stmt {
	kind := listKind(list)
	if len(declarators(list)) == 0 {
		c.errorAt(list, "A name must follow here.")
	}
	if list.Flags&ts.NodeFlagsUsing != 0 {
		out = append(out, evaluate(c.unsupported(list, usingDeclaration)))
	}
	for _, declarator := range declarators(list) {
		name, initialiser := declarator.Name(), declarator.Initializer()
		if initialiser == nil && (kind == tree.Const || ts.IsBindingPattern(name)) {
			c.errorAt(name, "This declaration needs a value.")
		}
		var value tree.Expr
		if initialiser != nil {
			value = c.namedAfter(name, initialiser)
		}
		target := c.bindingPattern(name, declarator.End(), kind)
		plain, isPlain := target.(*tree.Name)
		switch {
		case value == nil && (kind == tree.Var || !isPlain):
		case c.isMemberVariable(list.Parent) || isPlain && plain.Binding.Kind != kind:
			out = append(out, assign(c.at(declarator), target, value))
		default:
			if isPlain && plain.Binding.Init == nil {
				plain.Binding.Init = value
			}
			out = append(out, &tree.Declare{Statement: c.statementAt(declarator), Target: target, Value: value})
		}
	}
	return out
}

// checkVar reports a `var` that would be hoisted past a block-scoped declaration of its name.
func (c *converter) checkVar(name *ts.Node) {
	for s := c.scope; !s.holdsVars; s = s.parent {
		if found := s.names[name.Text()]; found != nil {
			if !found.caught {
				c.redeclared(name)
				return
			}
			found.binding.Reassigned = true
		}
	}
}
