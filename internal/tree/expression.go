package tree

// Expr is an expression. Parentheses, assertions and `satisfies` leave no node.
type Expr interface {
	Node
	expr()
}

// Expression is embedded in every expression.
type Expression struct{ At }

func (Expression) expr() {}

type (
	// Undefined is the global `undefined`.
	Undefined struct{ Expression }
	// Null is `null`.
	Null struct{ Expression }
	// Bool is `true` or `false`.
	Bool struct {
		Expression
		Value bool
	}
	// Number is a numeric literal, `NaN` or `Infinity`.
	Number struct {
		Expression
		Value float64
	}
	// String is a string literal, or a template without substitutions.
	String struct {
		Expression
		Value string
	}
	// RegExp is a regular expression literal.
	RegExp struct {
		Expression
		Pattern, Flags string
	}
	// Template has one more text than values. With a Tag, Raw is set, and a text with a bad escape is Undefined.
	Template struct {
		Expression
		Tag    Expr
		Texts  []Expr
		Raw    []string
		Values []Expr
	}
	// Name reads a binding. So does `namespace.member` on an imported namespace.
	Name struct {
		Expression
		Binding *Binding
	}
	// Global is a name that no source declares, `arguments` included.
	Global struct {
		Expression
		Name string
	}
	// Imported is an export ("default", or "*" for the namespace) of a module that was not loaded.
	Imported struct {
		Expression
		From *Import
		Name string
	}
	// This is `this`. Owner is the nearest function that is not an arrow, or nil in module code.
	This struct {
		Expression
		Owner *Function
	}
	// Super stands only as the Object of a Member or Index, or the Callee of a Call. Owner is as for This.
	Super struct {
		Expression
		Owner *Function
	}
	// NewTarget is `new.target`. Owner is as for This.
	NewTarget struct {
		Expression
		Owner *Function
	}
	// Array is an array literal; a nil item is a hole.
	Array struct {
		Expression
		Items []Expr
	}
	// Spread stands only among array items and arguments.
	Spread struct {
		Expression
		Value Expr
	}
	// Object is an object literal, or an imported namespace used as a value.
	Object struct {
		Expression
		Contents
		Properties []*Property
	}
	// Member is `object.name`, `object['name']` or `object.#name`.
	// A private Name is the byte 0xFF, a number unique to the declaring class, and `#name`.
	Member struct {
		Expression
		Object   Expr
		Name     string
		Optional bool
	}
	// Index is `object[key]` with a key that is not a string literal.
	Index struct {
		Expression
		Object, Key Expr
		Optional    bool
	}
	// Call is a call. Optional marks `callee?.()`.
	Call struct {
		Expression
		Callee   Expr
		Args     []Expr
		Optional bool
	}
	// Chain wraps a whole optional chain: an Optional link inside it skips to its end.
	Chain struct {
		Expression
		Value Expr
	}
	// New is `new Callee(...)`.
	New struct {
		Expression
		Callee Expr
		Args   []Expr
	}
	// Unary is one of + - ! ~ typeof void delete.
	Unary struct {
		Expression
		Op    string
		Value Expr
	}
	// Update is ++ or --.
	Update struct {
		Expression
		Op     string
		Prefix bool
		Target Expr
	}
	// Binary is any binary operator but assignment, with && || ?? and the comma.
	// In `#name in object`, Left is a String that holds the private name.
	Binary struct {
		Expression
		Op          string
		Left, Right Expr
	}
	// Assign is `=` when Op is empty; otherwise Op is the binary operator of a compound assignment.
	Assign struct {
		Expression
		Op     string
		Target Pattern
		Value  Expr
		// Defines marks an assignment that the source does not spell: it gives an enum, a namespace or a class a member.
		Defines bool
	}
	// Conditional is `test ? then : else`.
	Conditional struct {
		Expression
		Test, Then, Else Expr
	}
	// Await is `await value`, in a function or in module code.
	Await struct {
		Expression
		Value Expr
	}
	// DynamicImport is `import(specifier)`.
	DynamicImport struct {
		Expression
		Specifier Expr
	}
	// Unsupported is syntax that only a JavaScript engine runs, such as a generator, `yield`, a BigInt, a decorator,
	// `using`, `for await` or `import.meta`. What names it for a message; Parts holds the code inside it.
	Unsupported struct {
		Expression
		What, WayOut string
		Parts        []Node
	}
)

// Contents is what is known of the members of an object literal, or of a class's static ones. Lowering fills it in.
type Contents struct {
	// Values has the first value of each member, or nil where that is not known.
	Values map[string]Expr
	// Written has the members that the program assigns to or deletes by name.
	Written map[string]bool
	// Changeable is set if it may write to any, and Shared if its methods may get another `this`.
	Changeable, Shared bool
}

// PropertyKind is the form of a member of an object literal or a class.
type PropertyKind uint8

// The forms of a member.
const (
	Field PropertyKind = iota
	Shorthand
	Method
	Getter
	Setter
	// SpreadProperty has no Key.
	SpreadProperty
)

// Property is a member of an object literal or a class. Unless Computed, Key is a String: a numeric key is
// in its canonical form, and a private one as in Member.
type Property struct {
	At
	Kind     PropertyKind
	Key      Expr
	Computed bool
	Static   bool
	Value    Expr
}

// Pattern is the target of a declaration or an assignment: a Name, Member, Index, ArrayPattern or ObjectPattern.
type Pattern = Expr

// Element is one part of a pattern, or a parameter. Key is set in an ObjectPattern only; Target is nil for a hole.
type Element struct {
	Key     Expr
	Target  Pattern
	Default Expr
}

type (
	// ArrayPattern is `[a, , b = 1, ...rest]`.
	ArrayPattern struct {
		Expression
		Elements []Element
		Rest     Pattern
	}
	// ObjectPattern is `{a, b: c = 1, ...rest}`.
	ObjectPattern struct {
		Expression
		Elements []Element
		Rest     Pattern
	}
)
