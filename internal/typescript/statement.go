package typescript

import (
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/diag"
	"pulse/internal/tree"
)

// jumpTarget is a loop, a switch or a labeled statement.
type jumpTarget struct {
	statement tree.Stmt
	node      *ts.Node
}

// statements converts the statements of the current scope, whose names are declared already.
func (c *converter) statements(nodes []*ts.Node) []tree.Stmt {
	out := make([]tree.Stmt, 0, len(nodes))
	for _, node := range nodes {
		out = c.appendStatement(out, node)
	}
	return slices.Insert(out, 0, c.scope.prologue...)
}

func (c *converter) appendStatement(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	if isErased(node) || !c.descend(node) {
		return out
	}
	defer c.ascend()
	if isExported(node) && !c.scope.topLevel && c.scope.container == nil {
		c.errorAt(node, "`export` belongs at the top level of a file.")
	}
	switch node.Kind {
	case ts.KindEmptyStatement, ts.KindDebuggerStatement:
	case ts.KindImportDeclaration, ts.KindExportDeclaration, ts.KindExportAssignment:
		return c.appendModuleStatement(out, node)
	case ts.KindVariableStatement:
		out = c.appendVariables(out, node.AsVariableStatement().DeclarationList)
	case ts.KindFunctionDeclaration:
		c.functionDeclaration(node)
	case ts.KindClassDeclaration:
		if binding := c.declared(node); binding != nil {
			out = append(out, c.initialise(binding, node, c.class(node, cesu8.Encode(binding.Name))))
		}
	case ts.KindEnumDeclaration:
		out = c.appendEnum(out, node)
	case ts.KindModuleDeclaration:
		out = c.appendNamespace(out, node)
	case ts.KindImportEqualsDeclaration:
		out = c.appendAlias(out, node)
	default:
		return append(out, c.statement(node))
	}
	return c.appendMemberExports(out, node)
}

func (c *converter) appendModuleStatement(out []tree.Stmt, node *ts.Node) []tree.Stmt {
	switch value := c.module.defaultValue; {
	case !c.scope.topLevel:
		c.errorAt(node, "`import` and `export` statements belong at the top level of a file.")
	case node.Kind == ts.KindExportAssignment && value != nil:
		return append(out, c.initialise(value.binding, node, c.named("default", node.Expression())))
	}
	return out
}

// body converts the one statement that an `if`, a loop or a label takes.
func (c *converter) body(node *ts.Node) tree.Stmt {
	var list []tree.Stmt
	switch {
	case node.Kind == ts.KindVariableStatement && listKind(node.AsVariableStatement().DeclarationList) != tree.Var,
		node.Name() != nil && !isErased(node):
		c.errorAt(node, "A declaration cannot be the whole body of a statement.").Hint = "Put braces around it."
	default:
		c.pushScope(nil)
		list = c.appendStatement(nil, node)
		c.popScope()
	}
	if len(list) == 1 {
		return list[0]
	}
	return &tree.Block{Statement: c.statementAt(node), Body: list}
}

func (c *converter) block(node *ts.Node, extends *scope) *tree.Block {
	block := &tree.Block{Statement: c.statementAt(node)}
	c.pushScope(&block.Bindings).extends = extends
	c.declareBlock(node.Statements())
	block.Body = c.statements(node.Statements())
	c.popScope()
	return block
}

func (c *converter) statement(node *ts.Node) tree.Stmt {
	at := c.statementAt(node)
	switch node.Kind {
	case ts.KindExpressionStatement:
		return &tree.Evaluate{Statement: at, Value: c.expr(node.Expression())}
	case ts.KindBlock:
		return c.block(node, nil)
	case ts.KindIfStatement:
		parts := node.AsIfStatement()
		result := &tree.If{Statement: at, Test: c.expr(parts.Expression), Then: c.body(parts.ThenStatement)}
		if parts.ElseStatement != nil {
			result.Else = c.body(parts.ElseStatement)
		}
		return result
	case ts.KindReturnStatement:
		if !c.frame.canReturn {
			c.errorAt(node, "`return` belongs inside a function.")
		}
		return &tree.Return{Statement: at, Value: c.optional(node.Expression())}
	case ts.KindThrowStatement:
		return &tree.Throw{Statement: at, Value: c.expr(node.Expression())}
	case ts.KindWhileStatement, ts.KindDoStatement:
		loop := &tree.Loop{Statement: at, Test: c.expr(node.Expression()), TestLast: node.Kind == ts.KindDoStatement}
		loop.Body = c.targetBody(loop, node)
		return loop
	case ts.KindForStatement:
		return c.forLoop(node)
	case ts.KindForInStatement, ts.KindForOfStatement:
		return c.forEach(node)
	case ts.KindSwitchStatement:
		return c.switchStatement(node)
	case ts.KindLabeledStatement:
		if c.findLabel(node.Label().Text()) >= 0 {
			c.errorAt(node.Label(), "The label %q is already in use.", node.Label().Text())
		}
		labeled := &tree.Labeled{Statement: at}
		labeled.Body = c.targetBody(labeled, node)
		return labeled
	case ts.KindBreakStatement:
		return &tree.Break{Statement: at, Target: c.jump(node, "break")}
	case ts.KindContinueStatement:
		return &tree.Continue{Statement: at, Target: c.jump(node, "continue")}
	case ts.KindTryStatement:
		return c.tryStatement(node)
	case ts.KindWithStatement:
		c.errorAt(node, "`with` is not allowed in a module.")
	default:
		c.errorAt(node, "A statement is expected here.")
	}
	return &tree.Block{Statement: at}
}

func (c *converter) pushTarget(statement tree.Stmt, node *ts.Node) {
	c.frame.targets = append(c.frame.targets, jumpTarget{statement, node})
}

func (c *converter) popTarget() { c.frame.targets = c.frame.targets[:len(c.frame.targets)-1] }

func (c *converter) targetBody(statement tree.Stmt, node *ts.Node) tree.Stmt {
	c.pushTarget(statement, node)
	defer c.popTarget()
	return c.body(node.Statement())
}

func (t jumpTarget) isLabel() bool { return t.node.Kind == ts.KindLabeledStatement }

func (t jumpTarget) isLoop() bool { return !t.isLabel() && t.node.Kind != ts.KindSwitchStatement }

func (c *converter) findLabel(name string) int {
	return slices.IndexFunc(c.frame.targets, func(t jumpTarget) bool { return t.isLabel() && t.node.Label().Text() == name })
}

func (c *converter) jump(node *ts.Node, keyword string) tree.Stmt {
	targets, label, leaves := c.frame.targets, node.Label(), node.Kind == ts.KindBreakStatement
	if label == nil {
		for _, target := range slices.Backward(targets) {
			if target.isLoop() || leaves && !target.isLabel() {
				return target.statement
			}
		}
		c.errorAt(node, "`%s` has no enclosing loop.", keyword)
		return nil
	}
	at := c.findLabel(label.Text())
	if at < 0 {
		var labels []string
		for _, target := range targets {
			if target.isLabel() {
				labels = append(labels, target.node.Label().Text())
			}
		}
		c.errorAt(label, "No enclosing statement has the label %q.", label.Text()).Hint = diag.DidYouMean(label.Text(), labels)
		return nil
	}
	if leaves {
		return targets[at].statement
	}
	for at++; at < len(targets) && targets[at].node.Parent == targets[at-1].node && targets[at-1].isLabel(); at++ {
		if targets[at].isLoop() {
			return targets[at].statement
		}
	}
	c.errorAt(label, "`continue` needs the label of a loop.")
	return nil
}

func (c *converter) forLoop(node *ts.Node) tree.Stmt {
	parts, loop := node.AsForStatement(), &tree.Loop{Statement: c.statementAt(node)}
	c.pushScope(&loop.Bindings)
	defer c.popScope()
	switch first := parts.Initializer; {
	case first == nil:
	case first.Kind == ts.KindVariableDeclarationList:
		c.declareList(first)
		loop.Init = c.appendVariables(nil, first)
	default:
		loop.Init = []tree.Stmt{evaluate(c.expr(first))}
	}
	loop.Test, loop.Update = c.optional(parts.Condition), c.optional(parts.Incrementor)
	loop.Body = c.targetBody(loop, node)
	return loop
}

func (c *converter) forEach(node *ts.Node) tree.Stmt {
	parts := node.AsForInOrOfStatement()
	loop := &tree.ForEach{Statement: c.statementAt(node), Keys: node.Kind == ts.KindForInStatement}
	c.pushScope(&loop.Bindings)
	defer c.popScope()
	switch first := parts.Initializer; {
	case first.Kind != ts.KindVariableDeclarationList:
		loop.Target = c.assignmentPattern(first)
	case len(declarators(first)) != 1 || declarators(first)[0].Initializer() != nil:
		c.errorAt(first, "This loop declares one name or pattern, with no value.")
	default:
		c.declareList(first)
		loop.Declares = listKind(first) != tree.Var
		loop.Target = c.bindingPattern(declarators(first)[0].Name(), parts.Expression.End(), listKind(first))
	}
	loop.Source = c.expr(parts.Expression)
	if parts.AwaitModifier != nil {
		c.checkAwait(parts.AwaitModifier)
		loop.Source = c.unsupported(parts.AwaitModifier, forAwait, loop.Source)
	} else if parts.Initializer.Kind == ts.KindVariableDeclarationList && parts.Initializer.Flags&ts.NodeFlagsUsing != 0 {
		loop.Source = c.unsupported(parts.Initializer, usingDeclaration, loop.Source)
	}
	loop.Body = c.targetBody(loop, node)
	return loop
}

func (c *converter) switchStatement(node *ts.Node) tree.Stmt {
	result := &tree.Switch{Statement: c.statementAt(node), Value: c.expr(node.Expression())}
	clauses := node.AsSwitchStatement().CaseBlock.AsCaseBlock().Clauses.Nodes
	c.pushScope(&result.Bindings)
	c.pushTarget(result, node)
	for _, clause := range clauses {
		c.declareBlock(clause.Statements())
	}
	hasDefault := false
	for _, clause := range clauses {
		var test tree.Expr
		switch {
		case clause.Kind == ts.KindCaseClause:
			test = c.expr(clause.Expression())
		case hasDefault:
			c.errorAt(clause, "This switch already has a `default`.")
		default:
			hasDefault = true
		}
		result.Cases = append(result.Cases, tree.Case{Test: test, Body: c.statements(clause.Statements())})
	}
	c.popTarget()
	c.popScope()
	return result
}

func (c *converter) tryStatement(node *ts.Node) tree.Stmt {
	parts := node.AsTryStatement()
	result := &tree.Try{Statement: c.statementAt(node), Body: c.block(parts.TryBlock, nil)}
	if parts.CatchClause != nil {
		clause := parts.CatchClause.AsCatchClause()
		caught := c.pushScope(&result.Bindings)
		if declaration := clause.VariableDeclaration; declaration != nil {
			if declaration.Initializer() != nil {
				c.errorAt(declaration, "A caught error cannot have a default value.")
			}
			c.declarePattern(declaration.Name(), tree.Let)
			if name := declaration.Name(); name.Kind == ts.KindIdentifier {
				caught.names[name.Text()].caught = true
			}
			result.Caught = c.bindingPattern(declaration.Name(), declaration.End(), tree.Let)
		}
		result.Catch = c.block(clause.Block, caught)
		c.popScope()
	}
	if parts.FinallyBlock != nil {
		result.Finally = c.block(parts.FinallyBlock, nil)
	}
	return result
}
