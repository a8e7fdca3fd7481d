// Package tree is a project's source with types erased and every name resolved.
// It is all that lowering knows of TypeScript.
//
// All strings that are JavaScript values (literals, keys, member names) are CESU-8, as in the guest.
package tree

import "pulse/internal/diag"

// Program is every module that the entry reaches.
type Program struct {
	// Modules are in evaluation order, the entry last.
	Modules []*Module
	// Default is the entry's default export, or nil.
	Default Expr
	// Imports lists the imports, other than of types, that leave the project.
	Imports []*Import
	// EnumMembers lists the members of enums whose values do not follow from their own file's enums and literals.
	EnumMembers []EnumMember
}

// EnumMember is a member of an enum that gets its value when the module runs.
type EnumMember struct {
	// At is the range of the initialiser, or else of the name.
	At
	// Value is nil for a member that counts on from the one before, which the source text Previous reads.
	Value    Expr
	Previous string
}

// Module is one source file. A JSON file declares one constant.
type Module struct {
	Source *diag.Source
	// Package names the embedded package that holds the file; it is empty for project source.
	Package string
	Body    *Block
}

// Import is an import of a module that was not loaded: Pulse's API, an npm package or a node: module.
type Import struct {
	At
	Specifier string
	// Found is false for an npm package that is not installed.
	Found bool
	// Folder is where an npm package is installed.
	Folder string
	// Own marks a module that the compiler implements: the API, or the Intrinsics of the embedded packages.
	Own, Intrinsics bool
}

// At is the source range of a node.
type At struct{ Span diag.Span }

// Where returns the node's source range.
func (a At) Where() diag.Span { return a.Span }

// Node is an expression, a statement or a pattern.
type Node interface{ Where() diag.Span }

// BindingKind says how a name was declared.
type BindingKind uint8

// The ways to declare a name. A class, and a caught error, are Let; an enum, and the own name of a function
// or class expression, are Const.
const (
	Const BindingKind = iota
	Let
	Var
	Parameter
	// Hoisted is a function declaration, which has its value from the start of its block.
	Hoisted
)

// Binding is one declared name. An imported name is the binding of the module that declares it.
type Binding struct {
	At
	Name string
	Kind BindingKind
	// Owner is the function that declares the name, or nil in module code.
	Owner *Function
	// TopLevel marks a name in the outermost scope of a module.
	TopLevel bool
	// Reassigned marks a name that is written other than by its one declaration. A Var is always reassigned.
	Reassigned bool

	// Init is the initialiser of a plain `name = value` declaration, or the declared function or class.
	Init Expr
	// Part is the member that a plain `{ name } = value` declaration reads. Lowering sets it.
	Part Expr
	// Ready is the offset in the source from which a Const, Let or Parameter is initialised.
	Ready int
}
