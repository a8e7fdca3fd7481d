package tree

// Function is any function: declared, expression, arrow, method, accessor, constructor or class initialiser.
type Function struct {
	Expression
	// Name is the function's `name`, as JavaScript infers it.
	Name   string
	Parent *Function
	Arrow  bool
	Async  bool
	// Self is the own name of a named function expression.
	Self *Binding
	// Class is set on a class's own functions, and Static on those whose `this` is the class.
	Class  *Class
	Static bool
	// Params has no TypeScript `this` parameter.
	Params []Element
	Rest   Pattern
	// Locals are the bindings of the parameters, and the function's Var bindings.
	Locals []*Binding
	// Body of an arrow with an expression body is one Return.
	Body *Block
}

// Class is a class declaration or expression.
type Class struct {
	Expression
	Contents
	Name string
	// Self is the Const binding by which the class's own code knows it. Every class has one.
	Self    *Binding
	Extends Expr
	// Constructor is always set: the default one is written out, as `(...args) { super(...args) }` if need be.
	// Parameter properties are DefineField statements with no value at the start of Fields, and assignments
	// to `this` at the start of the constructor or just after its `super(...)` statement.
	Constructor *Function
	// Members are the methods and accessors.
	Members []*Property
	// Fields runs on each new instance and Statics once, on the class. They hold DefineField statements in source
	// order, and Statics the static blocks too. Either is nil when it would be empty.
	Fields, Statics *Function
}

// CallsSuper reports whether a statement is `super(...)` and nothing else.
func CallsSuper(statement Stmt) bool {
	if evaluated, ok := statement.(*Evaluate); ok {
		if call, ok := evaluated.Value.(*Call); ok {
			_, isSuper := call.Callee.(*Super)
			return isSuper
		}
	}
	return false
}
