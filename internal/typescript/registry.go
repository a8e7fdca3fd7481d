package typescript

import (
	"context"
	"path"
	"slices"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/diag"
	"pulse/internal/schema"
)

// Schemas is the outcome of ReadSchemas. Registry is nil when there are errors.
type Schemas struct {
	Report
	Registry *schema.Registry
}

// omittedGlobals are the types that coreLib lacks and that a conditional type may test for without any error showing.
var omittedGlobals = []string{
	"Map", "Set", "WeakMap", "WeakSet", "WeakRef", "ReadonlyMap", "ReadonlySet", "Iterable", "Iterator", "IterableIterator",
	"AsyncIterable", "AsyncIterator", "Generator", "AsyncGenerator", "BigInt", "SharedArrayBuffer",
	"ArrayBuffer", "ArrayBufferLike", "ArrayBufferView", "DataView", "Intl", "Int8Array", "Uint8Array", "Uint8ClampedArray",
	"Int16Array", "Uint16Array", "Int32Array", "Uint32Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

// ReadSchemas reads, without running it, the schema registry that the entry default-exports. declarations are the
// API's, by file name.
func ReadSchemas(options Options, declarations map[string]string) Schemas {
	// The core library loads several times faster than the whole, and has all that most schemas use.
	result, complete := readSchemas(options, declarations, coreLibName)
	if !complete {
		result, _ = readSchemas(options, declarations, "lib.es2023.d.ts")
	}
	return result
}

func readSchemas(options Options, declarations map[string]string, lib string) (result Schemas, complete bool) {
	w := newWorkspace(options)
	entry, found := w.findEntry()
	if !found {
		return Schemas{Report: w.report()}, true
	}
	settings := &ts.CompilerOptions{Strict: ts.TSTrue, Target: ts.ScriptTargetES2023, Lib: []string{lib}, Types: []string{}}
	resolveAsLoadDoes(settings, w.configFor(path.Dir(entry)))
	c := w.newChecked([]string{entry}, declarations, settings, lib == coreLibName)
	complete = true
	for _, file := range c.program.GetSourceFiles() {
		if c.isProjectFile(file) {
			c.reportSyntax(c.sourceOf(file), file)
			complete = complete && !slices.ContainsFunc(omittedGlobals, func(name string) bool { return file.Identifiers[name] != "" })
		}
	}
	if w.diagnostics.HasErrors() {
		return Schemas{Report: w.report()}, true
	}
	checker, release := c.program.GetTypeChecker(context.Background())
	defer release()
	r := newSchemaReader(c, checker)
	r.readRegistry(c.program.GetSourceFile(entry))
	if result.Report = w.report(); result.Diagnostics.HasErrors() {
		return result, false
	}
	result.Registry = r.registry
	return result, complete
}

func (r *schemaReader) spanOf(node *ts.Node) diag.Span {
	return spanOf(r.sourceOf(ts.GetSourceFileOfNode(node)), node)
}

func (r *schemaReader) invalidRegistry(node *ts.Node, format string, args ...any) *diag.Diagnostic {
	return r.diagnostics.Errorf(diag.SchemaRegistryInvalid, r.spanOf(node), format, args...)
}

func (r *schemaReader) readRegistry(file *ts.SourceFile) {
	value := file.AsNode()
	if module := value.Symbol(); module != nil {
		if exported := r.initialiserOf(r.checker.TryGetMemberInModuleExports("default", module)); exported != nil {
			value = exported
		}
	}
	call := r.apiCall(value, "defineSchemaRegistry", 1)
	if call == nil {
		r.invalidRegistry(value, "The default export must be defineSchemaRegistry({ schemas: { ... } }).")
		return
	}
	var responses []entry
	for _, section := range r.entries(call.Arguments()[0], 0) {
		switch section.key {
		case "schemas":
			for _, declared := range r.entries(section.value, 0) {
				r.readSchema(declared)
			}
		case "responses":
			responses = r.entries(section.value, 0)
		default:
			r.invalidRegistry(section.name, "A registry has `schemas` and `responses`, but no %q.", section.key).
				Hint = diag.DidYouMean(section.key, []string{"schemas", "responses"})
		}
	}
	for _, declared := range responses {
		r.readResponse(declared)
	}
}

func (r *schemaReader) readSchema(declared entry) {
	ref := schema.None
	if call := r.apiCall(declared.value, "schema", 0); call == nil || len(call.TypeArguments()) != 1 {
		r.invalidRegistry(declared.value, "The schema %q must be written as schema<Type>().", declared.key)
	} else {
		node := call.TypeArguments()[0]
		ref, _ = r.read(r.checker.GetTypeFromTypeNode(node), site{written: written{node: node}, blame: node})
	}
	r.registry.Schemas = append(r.registry.Schemas, schema.Schema{ID: declared.key, Type: ref})
}

func (r *schemaReader) readResponse(declared entry) {
	call := r.apiCall(declared.value, "response", 2)
	if call == nil {
		r.invalidRegistry(declared.value, "The response %q must be written as response(status, schemaId).", declared.key)
		return
	}
	args := call.Arguments()
	status, _ := r.constant(args[0]).(float64)
	if status != float64(int(status)) || status < 200 || status > 599 {
		r.invalidRegistry(args[0], "A status must be a constant integer from 200 to 599.")
	}
	id, isConstant := r.constant(args[1]).(string)
	if _, known := r.registry.Schema(id); !isConstant {
		r.invalidRegistry(args[1], "A schema id must be a constant string.")
	} else if !known {

		r.diagnostics.Errorf(diag.CanonicalSchemaMissing, r.spanOf(args[1]), "No schema has the id %q.", id).Hint = diag.DidYouMean(id, r.registry.SchemaIDs())
	}
	r.registry.Responses = append(r.registry.Responses, schema.Response{ID: declared.key, Status: int(status), Schema: id})
}

func (r *schemaReader) constant(node *ts.Node) any {
	return literalValue(r.checker.GetTypeAtLocation(node))
}

// maxIndirections ends a cycle of constants.
const maxIndirections = 32

// valueOf follows the names of constants to the expression that they stand for.
func (r *schemaReader) valueOf(node *ts.Node) *ts.Node {
	for range maxIndirections {
		node = withoutWrappers(node)
		if node.Kind != ts.KindIdentifier && node.Kind != ts.KindPropertyAccessExpression {
			break
		}
		symbol := r.checker.GetSymbolAtLocation(node)
		if node.Parent.Kind == ts.KindShorthandPropertyAssignment {
			symbol = r.checker.GetShorthandAssignmentValueSymbol(node.Parent)
		}
		next := r.initialiserOf(symbol)
		if next == nil {
			break
		}
		node = next
	}
	return node
}

func (r *schemaReader) initialiserOf(symbol *ts.Symbol) *ts.Node {
	if symbol == nil {
		return nil
	}
	switch declaration := r.checker.SkipAlias(symbol).ValueDeclaration; {
	case declaration == nil:
	case declaration.Kind == ts.KindExportAssignment:
		return declaration.Expression()
	case declaration.Kind == ts.KindVariableDeclaration && declaration.Parent.Flags&ts.NodeFlagsConst != 0:
		return declaration.Initializer()
	}
	return nil
}

// apiCall returns the call that an expression stands for, if it calls the API's function of that name.
func (r *schemaReader) apiCall(node *ts.Node, name string, arguments int) *ts.Node {
	call := r.valueOf(node)
	if call.Kind != ts.KindCallExpression || len(call.Arguments()) != arguments {
		return nil
	}
	callee := r.checker.GetSymbolAtLocation(r.valueOf(call.Expression()))
	if callee == nil {
		return nil
	}
	if callee = r.checker.SkipAlias(callee); callee.Name != name || callee.ValueDeclaration == nil ||
		!r.isAPIFile(ts.GetSourceFileOfNode(callee.ValueDeclaration)) {
		return nil
	}
	return call
}

type entry struct {
	key         string
	name, value *ts.Node
}

// entries lists the members of an object literal, those of the literals that it spreads included.
func (r *schemaReader) entries(node *ts.Node, depth int) []entry {
	object := r.valueOf(node)
	if object.Kind != ts.KindObjectLiteralExpression || depth > maxIndirections {
		r.invalidRegistry(node, "This must be an object literal, or a constant that holds one.")
		return nil
	}
	var list []entry
	for _, member := range object.Properties() {
		switch member.Kind {
		case ts.KindSpreadAssignment:
			list = append(list, r.entries(member.Expression(), depth+1)...)
		case ts.KindPropertyAssignment:
			list = append(list, entry{r.keyOf(member.Name()), member.Name(), member.Initializer()})
		case ts.KindShorthandPropertyAssignment:
			list = append(list, entry{r.keyOf(member.Name()), member.Name(), member.Name()})
		default:
			r.invalidRegistry(member, "A member of a registry must be written as key: value.")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(e entry) bool {
		repeated := seen[e.key]
		if seen[e.key] = true; repeated {
			r.invalidRegistry(e.name, "%q is declared twice.", e.key).Hint = "Give each its own id."
		}
		return repeated
	})
}

func (r *schemaReader) keyOf(name *ts.Node) string {
	if name.Kind != ts.KindComputedPropertyName {
		return name.Text()
	}
	key, isConstant := r.constant(name.Expression()).(string)
	if !isConstant {
		r.invalidRegistry(name, "An id must be a constant string.")
	}
	return key
}
