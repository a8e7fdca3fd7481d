// Package translate turns the guest's subset of Go into linkable Wasm.
//
// A function becomes a list of statements over expression trees that fold as
// they are built. Calls are statements, so every tree is free of effects until
// the optimizer moves values to where they are used. docs/guest.md describes
// the subset.
package translate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"pulse/internal/wasm"
)

// Guest translates every guest package of the Go module.
func Guest(module fs.FS) (wasm.Archive, error) {
	directories, err := guestDirectories(module)
	if err != nil {
		return "", err
	}
	return Packages(module, directories...)
}

// Packages translates the packages in these directories of the Go module, and those that they import.
func Packages(module fs.FS, directories ...string) (wasm.Archive, error) {
	t := &translator{
		loader:      newLoader(module),
		decls:       map[types.Object]*declaration{},
		assigned:    map[types.Object]bool{},
		addressed:   map[types.Object]bool{},
		guarded:     map[types.Object]bool{},
		instances:   map[string]*instance{},
		definitions: map[string]wasm.Definition{},
	}
	for _, directory := range append(directories, "internal/guest/mem") {
		if _, err := t.Import(modulePrefix + directory); err != nil {
			return "", err
		}
	}
	if len(t.faults) > 0 {
		return "", errors.Join(t.faults...)
	}
	for _, file := range t.files {
		t.declare(file)
		t.survey(file)
	}
	for _, d := range t.order {
		t.attempt(func() { t.define(d) })
	}
	if len(t.faults) > 0 {
		return "", errors.Join(t.faults...)
	}
	return wasm.WriteArchive(slices.Collect(maps.Values(t.definitions)), t.notes()), nil
}

type translator struct {
	*loader
	decls map[types.Object]*declaration
	order []*declaration
	// assigned has the variables that change after their declaration, addressed
	// those that need an address, and guarded what mem.Linked asks about.
	assigned, addressed, guarded map[types.Object]bool
	instances                    map[string]*instance
	definitions                  map[string]wasm.Definition
}

// declaration is a function, variable or type at the top level of a package.
type declaration struct {
	object     types.Object
	symbol     string
	directives directives
	function   *ast.FuncDecl
	initial    ast.Expr
}

// refusal is the panic that ends the translation of one declaration.
type refusal struct{ error }

func (t *translator) refuse(pos token.Pos, format string, args ...any) {
	panic(refusal{fmt.Errorf("%v: %s", t.fset.Position(pos), fmt.Sprintf(format, args...))})
}

// attempt runs a step, and records its refusal.
func (t *translator) attempt(step func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			if !slices.ContainsFunc(t.faults, func(err error) bool { return err.Error() == cause.Error() }) {
				t.faults = append(t.faults, cause.error)
			}
		default:
			panic(cause)
		}
	}()
	step()
}

func (t *translator) declare(file *ast.File) {
	add := func(name *ast.Ident, docs ...*ast.CommentGroup) *declaration {
		object := t.info.Defs[name]
		d := &declaration{object: object, symbol: symbolOf(object), directives: readDirectives(docs...)}
		if extern := d.directives.find("extern"); extern != nil {
			d.symbol = extern.arguments[0]
		}
		if name.Name != "_" {
			t.decls[object] = d
			t.order = append(t.order, d)
		}
		return d
	}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			add(function.Name, function.Doc).function = function
			continue
		}
		group := decl.(*ast.GenDecl)
		for _, spec := range group.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok {
				add(spec.Name, group.Doc, spec.Doc)
			}
			if spec, ok := spec.(*ast.ValueSpec); ok && group.Tok == token.VAR {
				for i, name := range spec.Names {
					if d := add(name, group.Doc, spec.Doc); len(spec.Values) > 0 {
						d.initial = spec.Values[min(i, len(spec.Values)-1)]
					}
				}
			}
		}
	}
}

func symbolOf(object types.Object) string {
	prefix := object.Pkg().Name() + "."
	if f, ok := object.(*types.Func); ok && f.Signature().Recv() != nil {
		prefix += receiverType(f).Obj().Name() + "."
	}
	return prefix + object.Name()
}

func receiverType(method *types.Func) *types.Named {
	t := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	return t.(*types.Named)
}

func (t *translator) define(d *declaration) {
	for _, directive := range d.directives {
		if count, known := directiveArguments[directive.kind]; !known || count != len(directive.arguments) {
			t.refuse(directive.pos, "//pulse:%s with %d arguments is not a directive", directive.kind, len(directive.arguments))
		}
	}
	if d.directives.has("extern") {
		return
	}
	switch object := d.object.(type) {
	case *types.Var:
		t.defineVariable(d)
	case *types.Func:
		signature := object.Signature()
		switch {
		case object.Name() == "init" && signature.Recv() == nil:
			t.refuse(object.Pos(), "init functions are outside the guest subset")
		case d.function.Body == nil && !d.directives.has("import"):
		case signature.TypeParams().Len()+signature.RecvTypeParams().Len() == 0:
			t.translate(t.instance(d, nil))
		}
	}
}

func (t *translator) add(pos token.Pos, symbol string, definition wasm.Definition) {
	if t.definitions[symbol] != nil {
		t.refuse(pos, "another package of this name defines %s too", symbol)
	}
	t.definitions[symbol] = definition
}

// notes describes the library to package guest, which reads this format: a
// line for each directive that names something, and for each function its
// parameter types, result types and whether it may unwind.
func (t *translator) notes() map[string]string {
	unwinding := t.settleUnwinding()
	notes := map[string]string{}
	var named strings.Builder
	for _, d := range t.order {
		for _, directive := range d.directives {
			if len(directive.arguments) == 1 && directive.kind != "extern" {
				fmt.Fprintln(&named, directive.kind, directive.arguments[0], d.symbol)
			}
		}
		if f, ok := d.object.(*types.Func); ok && t.definitions[d.symbol] != nil {
			params, results := typeNames(parameters(f.Signature())), typeNames(variables(f.Signature().Results()))
			notes[d.symbol] = fmt.Sprintf("%s\n%s\n%v", params, results, unwinding[d.symbol])
		}
	}
	notes["directives"] = named.String()
	return notes
}

func typeNames(variables []*types.Var) string {
	var names []string
	for _, v := range variables {
		names = append(names, typeName(v.Type()))
	}
	return strings.Join(names, "\t")
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// settleUnwinding finds the functions that unwind in some module, and drops
// the checks after calls of all others.
func (t *translator) settleUnwinding() map[string]bool {
	unwinding := map[string]bool{}
	neverFires := func(in wasm.Instr) bool {
		return in.Op == wasm.Check && t.definitions[in.Symbol] != nil && !unwinding[in.Symbol]
	}
	leaves := func(in wasm.Instr) bool {
		return in.Op >= wasm.Check && wasm.Label(in.Index) == wasm.Caller && !neverFires(in)
	}
	for changed := true; changed; {
		changed = false
		for symbol, d := range t.definitions {
			if f, ok := d.(*wasm.Func); ok && !unwinding[symbol] && slices.ContainsFunc(f.Code, leaves) {
				unwinding[symbol], changed = true, true
			}
		}
	}
	for _, d := range t.definitions {
		if f, ok := d.(*wasm.Func); ok {
			f.Code = slices.DeleteFunc(f.Code, neverFires)
		}
	}
	return unwinding
}
