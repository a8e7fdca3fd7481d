package tree

// Children calls visit for each node directly inside n, in evaluation order. The functions that a scope
// hoists come first.
func Children(n Node, visit func(Node)) {
	w := walker(visit)
	if _, isStatement := n.(Stmt); isStatement {
		w.statement(n)
	} else {
		w.expression(n)
	}
}

// Walk calls visit for n and, wherever visit returns true, for the nodes inside.
func Walk(n Node, visit func(Node) bool) {
	var step func(Node)
	step = func(n Node) {
		if visit(n) {
			Children(n, step)
		}
	}
	step(n)
}

type walker func(Node)

func (w walker) exprs(list ...Expr) {
	for _, e := range list {
		if e != nil {
			w(e)
		}
	}
}

func (w walker) stmts(list ...Stmt) {
	for _, s := range list {
		if s != nil {
			w(s)
		}
	}
}

func (w walker) elements(list []Element, rest Pattern) {
	for _, e := range list {
		w.exprs(e.Key, e.Default, e.Target)
	}
	w.exprs(rest)
}

func (w walker) properties(list []*Property) {
	for _, p := range list {
		w.exprs(p.Key, p.Value)
	}
}

func (w walker) hoisted(scope Scope) {
	for _, b := range scope.Bindings {
		if b.Kind == Hoisted {
			w(b.Init)
		}
	}
}

func (w walker) expression(n Node) {
	switch n := n.(type) {
	case *Template:
		w.exprs(n.Tag)
		w.exprs(n.Values...)
	case *Array:
		w.exprs(n.Items...)
	case *Spread:
		w(n.Value)
	case *Object:
		w.properties(n.Properties)
	case *Member:
		w(n.Object)
	case *Index:
		w.exprs(n.Object, n.Key)
	case *Call:
		w(n.Callee)
		w.exprs(n.Args...)
	case *Chain:
		w(n.Value)
	case *New:
		w(n.Callee)
		w.exprs(n.Args...)
	case *Unary:
		w(n.Value)
	case *Update:
		w(n.Target)
	case *Binary:
		w.exprs(n.Left, n.Right)
	case *Assign:
		w.exprs(n.Value, n.Target)
	case *Conditional:
		w.exprs(n.Test, n.Then, n.Else)
	case *Await:
		w(n.Value)
	case *DynamicImport:
		w.exprs(n.Specifier)
	case *Unsupported:
		for _, part := range n.Parts {
			w(part)
		}
	case *ArrayPattern:
		w.elements(n.Elements, n.Rest)
	case *ObjectPattern:
		w.elements(n.Elements, n.Rest)
	case *Function:
		w.elements(n.Params, n.Rest)
		w(n.Body)
	case *Class:
		w.exprs(n.Extends)
		w(n.Constructor)
		w.properties(n.Members)
		for _, initialiser := range [...]*Function{n.Fields, n.Statics} {
			if initialiser != nil {
				w(initialiser)
			}
		}
	}
}

func (w walker) statement(n Node) {
	switch n := n.(type) {
	case *Block:
		w.hoisted(n.Scope)
		w.stmts(n.Body...)
	case *Declare:
		w.exprs(n.Value, n.Target)
	case *DefineField:
		w.exprs(n.Value)
	case *Evaluate:
		w(n.Value)
	case *If:
		w(n.Test)
		w.stmts(n.Then, n.Else)
	case *Loop:
		w.stmts(n.Init...)
		w.exprs(n.Test, n.Update)
		w(n.Body)
	case *ForEach:
		w.exprs(n.Source, n.Target)
		w(n.Body)
	case *Switch:
		w(n.Value)
		w.hoisted(n.Scope)
		for _, c := range n.Cases {
			w.exprs(c.Test)
			w.stmts(c.Body...)
		}
	case *Labeled:
		w(n.Body)
	case *Return:
		w.exprs(n.Value)
	case *Throw:
		w(n.Value)
	case *Try:
		w(n.Body)
		w.exprs(n.Caught)
		for _, block := range [...]*Block{n.Catch, n.Finally} {
			if block != nil {
				w(block)
			}
		}
	}
}
