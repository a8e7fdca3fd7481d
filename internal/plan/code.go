package plan

// Code is the application's logic. Values are JavaScript's; no types survive from the source.
type Code struct {
	Functions []*Function `json:"functions"`
	// Start lists the functions that hold the module code, in the order in which they run.
	Start []int `json:"start"`
	// Globals names the module-level variables. Each starts as a Hole.
	Globals []string `json:"globals"`
	// CompilesPatterns is set if a String method may be given text in place of a RegExp.
	CompilesPatterns bool `json:"compilesPatterns,omitempty"`
	// CallsComputed is set if some call is of the form object[key](...).
	CallsComputed bool `json:"callsComputed,omitempty"`
}

// ModuleCode is the name of the functions in Start.
const ModuleCode = "(module)"

// Calling says how a function may be called.
type Calling string

// The ways to call a function.
const (
	// Plain functions never suspend.
	Plain Calling = ""
	// Async functions may suspend, so they must be awaited.
	Async Calling = "async"
	// Forwarding functions return the result of a call that may or may not be async. They await it
	// when they are awaited themselves.
	Forwarding Calling = "forwarding"
	// Constructible functions are plain ones that `new` accepts too.
	Constructible Calling = "constructible"
)

// Function is compiled to one Wasm function.
type Function struct {
	Name string `json:"name"`
	// File is empty for a package's function, whose failures are placed at the project's call.
	File    string  `json:"file"`
	Line    int     `json:"line,omitempty"`
	Calling Calling `json:"calling,omitempty"`
	// Arity is the function's `length`, and Named is set when the program can read its `name`.
	Arity int  `json:"arity,omitempty"`
	Named bool `json:"named,omitempty"`
	// Locals counts the function's variables. Each is assigned before it is read.
	Locals int     `json:"locals"`
	Body   []*Stmt `json:"body"`
}

// StmtOp is the kind of a statement.
type StmtOp string

// The kinds of statement. Control flow is structured, and only Await suspends.
const (
	// Do evaluates Value.
	Do StmtOp = "do"
	// If runs Body when Value is truthy, and otherwise Else.
	If StmtOp = "if"
	// Block runs Body. A Break with the same Index leaves it.
	Block StmtOp = "block"
	Break StmtOp = "break"
	// Loop repeats Body until something leaves it.
	Loop   StmtOp = "loop"
	Return StmtOp = "return"
	// Try runs Body. If that throws, it puts the exception in the local Index and runs Else.
	Try StmtOp = "try"
	// Await evaluates Value, a call that may suspend, and puts its result in the local Index.
	Await StmtOp = "await"
)

// Stmt is a statement.
type Stmt struct {
	Op    StmtOp  `json:"op"`
	Line  int     `json:"line,omitempty"`
	Index int     `json:"index,omitempty"`
	Value *Expr   `json:"value,omitempty"`
	Body  []*Stmt `json:"body,omitempty"`
	Else  []*Stmt `json:"else,omitempty"`
}

// Op is the kind of an expression.
type Op string

// Constants.
const (
	Undefined Op = "undefined"
	Null      Op = "null"
	True      Op = "true"
	False     Op = "false"
	// Hole marks what is absent: an array's item, a variable before its declaration, the end of an iteration.
	Hole   Op = "hole"
	Number Op = "number"
	// String holds Text, in CESU-8.
	String Op = "string"
	// Symbol is the runtime's variable or function Text.
	Symbol Op = "symbol"
	// Builtin is the built-in function, class or constant Text, such as "Math.PI", as a value.
	Builtin Op = "builtin"
	// Decoder and Encoder are the codecs of the schema Text.
	Decoder Op = "decoder"
	Encoder Op = "encoder"
	// Shape lists, in Keys, the members that the instances of a class are likely to get.
	Shape Op = "shape"
	// Pattern is the compiled regular expression Text, with the flags Keys[0].
	Pattern Op = "pattern"
	// Static is function Index as a value that captures nothing and exists once.
	Static Op = "static"
)

// Variables and the parts of a call. All but Self, This and Awaited use Index.
const (
	Local     Op = "local"
	SetLocal  Op = "set-local"
	Global    Op = "global"
	SetGlobal Op = "set-global"
	// Capture reads a value that the running closure was made with.
	Capture Op = "capture"
	Self    Op = "self"
	This    Op = "this"
	// Argument, Rest and Awaited stand only at the start of a function, before anything is called.
	Argument Op = "argument"
	Rest     Op = "rest"
	Awaited  Op = "awaited"
)

// Operations. Args are evaluated in order.
const (
	// Sequence gives its last argument.
	Sequence Op = "sequence"
	// Choose gives its second argument when the first is truthy, and otherwise its third.
	Choose Op = "choose"
	// Unary and Binary apply JavaScript's operator Text. Besides, the unary "string" converts to a string,
	// "nullish" tests for null or undefined, and the binary "is" compares identity.
	Unary  Op = "unary"
	Binary Op = "binary"
	// Join concatenates strings.
	Join Op = "join"
	// Array is a new array of Args, and Object a new object with Args under Keys.
	Array  Op = "array"
	Object Op = "object"
	// Closure is function Index as a new value that captures Args.
	Closure Op = "closure"
	// Get, Has and Set use the member Text of their first argument.
	Get Op = "get"
	Has Op = "has"
	Set Op = "set"
	// GetKeyed and SetKeyed use the member that their second argument names.
	GetKeyed Op = "get-keyed"
	SetKeyed Op = "set-keyed"
	// Lookup gives the member Text of its argument, or Hole where only a built-in method could apply.
	Lookup Op = "lookup"
	// Invoke takes a Lookup of Text, its receiver and the arguments, and calls the member or the built-in method.
	Invoke Op = "invoke"
	// Call takes the function, `this` and the arguments. CallAwaited also accepts an async function,
	// and CallKnown is given the closure of function Index.
	Call        Op = "call"
	CallAwaited Op = "call-awaited"
	CallKnown   Op = "call-known"
	// CallBuiltin calls the built-in function Text, and NewBuiltin its constructor.
	CallBuiltin Op = "call-builtin"
	NewBuiltin  Op = "new-builtin"
	// Runtime calls the runtime's function Text. Each argument is converted to its parameter's type.
	Runtime Op = "runtime"
	// CallRuntime calls the runtime's function Text, which takes some operands and then the arguments of a call.
	CallRuntime Op = "call-runtime"
	// Spread stands for all the arguments of a call, which its argument holds as an array.
	Spread Op = "spread"
)

// Expr is an expression.
type Expr struct {
	Op     Op
	Text   string
	Number float64
	Index  int
	Keys   []string
	Args   []*Expr
}
