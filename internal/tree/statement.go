package tree

// Stmt is a statement. Imports, exports, types and empty statements leave none. `export default value`
// declares a constant. An enum or a namespace is a constant object, built by ordinary expressions.
type Stmt interface {
	Node
	stmt()
}

// Statement is embedded in every statement.
type Statement struct{ At }

func (Statement) stmt() {}

// Scope lists what a block declares. A module's scope has its Var bindings too.
type Scope struct {
	// Bindings includes the Hoisted ones, each of which has its Function as Init and no statement of its own.
	Bindings []*Binding
}

type (
	// Block is a list of statements with a scope.
	Block struct {
		Statement
		Scope
		Body []Stmt
	}
	// Declare initialises the names in Target: one declarator, or a class declaration. Value may be nil.
	Declare struct {
		Statement
		Target Pattern
		Value  Expr
	}
	// DefineField defines a field on `this`. Value may be nil.
	DefineField struct {
		Statement
		Key   string
		Value Expr
	}
	// Evaluate is an expression statement.
	Evaluate struct {
		Statement
		Value Expr
	}
	// If has a nil Else when there is none.
	If struct {
		Statement
		Test       Expr
		Then, Else Stmt
	}
	// Loop is `for (;;)`, `while`, or with TestLast `do`. Any part but Body may be nil.
	Loop struct {
		Statement
		Scope
		Init         []Stmt
		Test, Update Expr
		TestLast     bool
		Body         Stmt
	}
	// ForEach is `for of`, or with Keys `for in`. Declares is false when Target is assigned to.
	ForEach struct {
		Statement
		Scope
		Keys     bool
		Declares bool
		Target   Pattern
		Source   Expr
		Body     Stmt
	}
	// Switch has one scope for all its cases.
	Switch struct {
		Statement
		Scope
		Value Expr
		Cases []Case
	}
	// Labeled is a labeled statement.
	Labeled struct {
		Statement
		Body Stmt
	}
	// Break leaves Target: a Loop, ForEach, Switch or Labeled.
	Break struct {
		Statement
		Target Stmt
	}
	// Continue starts the next turn of Target: a Loop or ForEach.
	Continue struct {
		Statement
		Target Stmt
	}
	// Return has a nil Value when there is none.
	Return struct {
		Statement
		Value Expr
	}
	// Throw is `throw value`.
	Throw struct {
		Statement
		Value Expr
	}
	// Try has Catch, Finally or both. Scope holds the names in Caught, which may be nil.
	Try struct {
		Statement
		Scope
		Body           *Block
		Caught         Pattern
		Catch, Finally *Block
	}
)

// Case is one clause of a Switch; Test is nil for `default`.
type Case struct {
	Test Expr
	Body []Stmt
}
