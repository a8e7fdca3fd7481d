package typescript

import (
	"encoding/json"
	"errors"
	"path"
	"strings"

	ts "github.com/microsoft/typescript-go/tsshim"

	"pulse/internal/cesu8"
	"pulse/internal/diag"
	"pulse/internal/tree"
)

// module is one source file. Opening it lists its names, imports and exports; converting it needs no more than
// that of any other module, so import cycles take no special care.
type module struct {
	converter
	path string
	tree *tree.Module
	// file is nil when the module could not be parsed.
	file     *ts.SourceFile
	requests []*request
	exports  map[string]export
	stars    []*request
	// types are the names at the top level that have no value.
	types map[string]bool
	// defaultValue is the binding of an `export default` that has no name, or of a JSON file's value.
	defaultValue *symbol
	// namespace stands for `import * as`.
	namespace symbol
	visited   bool
	order     int
}

type export struct {
	symbol *symbol
	at     tree.At
}

func (l *loader) open(name, embeddedPackage string) *module {
	if m, known := l.modules[name]; known {
		return m
	}
	source, ok := l.readSource(name)
	m := &module{path: name, exports: map[string]export{}, types: map[string]bool{}}
	m.tree = &tree.Module{Source: source, Package: embeddedPackage, Body: &tree.Block{}}
	m.tree.Body.Span = diag.Span{Source: source, End: len(source.Text)}
	m.converter = converter{loader: l, module: m, source: source, config: l.configFor(path.Dir(name))}
	m.frame = &frame{vars: &m.tree.Body.Bindings, async: true}
	m.scope = &scope{bindings: &m.tree.Body.Bindings, holdsVars: true, topLevel: true}
	m.namespace.module = m
	l.modules[name] = m
	if ok && (!m.isJSON() || m.checkJSON()) {
		m.parse()
	}
	return m
}

func (m *module) isJSON() bool { return path.Ext(m.path) == ".json" }

func (m *module) isTypeScript() bool { return strings.HasSuffix(m.path, "ts") }

// checkJSON is strict, where the compiler's parser allows comments and more.
func (m *module) checkJSON() bool {
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal([]byte(m.source.Text), new(json.RawMessage)), &syntax) {
		return true
	}
	span := diag.Span{Source: m.source, Start: max(int(syntax.Offset)-1, 0), End: int(syntax.Offset)}
	m.diagnostics.Errorf(diag.SyntaxError, span, "The file is not valid JSON: %s.", syntax)
	return false
}

func (m *module) parse() {
	options := ts.ParseOptions{FileName: m.path, Path: ts.Path(m.path)}
	options.ExternalModuleIndicatorOptions.Force = true
	file := ts.ParseSourceFile(options, m.source.Text, ts.GetScriptKindFromFileName(m.path))
	if m.reportSyntax(m.source, file) {
		// Its imports are still read, so that one run shows the errors in all files.
		for _, specifier := range file.Imports() {
			wanted := m.absolute(path.Dir(m.path), specifier.Text())
			if _, found := m.findModule(wanted); found && strings.HasPrefix(specifier.Text(), ".") {
				m.request(specifier).used = true
			}
		}
		return
	}
	m.file = file
	if m.isJSON() {
		m.declareJSON()
		return
	}
	m.declareBody(file.Statements.Nodes)
	for _, statement := range file.Statements.Nodes {
		m.declareImport(statement)
	}
	for _, statement := range file.Statements.Nodes {
		m.declareExport(statement)
	}
}

// reportSyntax reports the parser's findings, one a line since the rest follow from it, and whether there are any.
func (w *workspace) reportSyntax(source *diag.Source, file *ts.SourceFile) bool {
	const mostShown = 20
	lines := map[int]bool{}
	for _, list := range [...][]*ts.Diagnostic{file.Diagnostics(), file.JSDiagnostics()} {
		for _, found := range list[:min(len(list), mostShown)] {
			if line := source.Position(found.Pos()).Line; !lines[line] {
				lines[line] = true
				w.addCompilerDiagnostic(diag.SyntaxError, source, found)
			}
		}
	}
	return len(lines) > 0
}

func (m *module) declareJSON() {
	value := m.file.Statements.Nodes[0].Expression()
	m.declareDefault(value, tree.Const)
	m.exports["default"] = export{m.defaultValue, m.at(value)}
	if value.Kind == ts.KindObjectLiteralExpression {
		for _, property := range value.Properties() {
			if name := cesu8.Encode(property.Name().Text()); name != "default" {
				m.exports[name] = export{&symbol{holder: m.defaultValue, member: name}, m.at(property)}
			}
		}
	}
}

func (m *module) convert() {
	switch {
	case m.file == nil:
	case m.isJSON():
		value := m.file.Statements.Nodes[0].Expression()
		m.tree.Body.Body = []tree.Stmt{m.initialise(m.defaultValue.binding, value, m.expr(value))}
	default:
		m.tree.Body.Body = m.statements(m.file.Statements.Nodes)
		// Linking reports the re-exports that name nothing.
		for _, name := range sortedKeys(m.exports) {
			m.link(m.exports[name].symbol)
		}
	}
}

func (m *module) request(specifier *ts.Node) *request {
	r := &request{At: m.at(specifier), from: m}
	if specifier.Kind == ts.KindStringLiteral || specifier.Kind == ts.KindNoSubstitutionTemplateLiteral {
		r.specifier = specifier.Text()
	} else {
		m.errorAt(specifier, "A module's name must be a string.")
		r.followed = true
	}
	m.requests = append(m.requests, r)
	return r
}

// declareImport lists the names of an import, and the requests of re-exports too, to keep them in source order.
func (m *module) declareImport(statement *ts.Node) {
	if statement.Kind == ts.KindExportDeclaration && statement.ModuleSpecifier() != nil && !statement.IsTypeOnly() {
		m.declareReexport(statement)
	}
	if statement.Kind != ts.KindImportDeclaration {
		return
	}
	r, clause := m.request(statement.ModuleSpecifier()), statement.ImportClause()
	r.used = clause == nil || !clause.IsTypeOnly() && m.keepsUnusedImports()
	if clause == nil {
		return
	}
	add := func(local, at *ts.Node, name string, typeOnly bool) {
		switch _, taken := m.scope.names[local.Text()]; {
		case typeOnly || clause.IsTypeOnly():
			m.types[local.Text()] = true
		case taken && m.isTypeScript() && m.scope.names[local.Text()].imported == nil:
			// A local value may share its name with an imported type.
		default:
			m.add(local, &symbol{imported: &importedName{At: m.at(at), request: r, name: name}})
		}
	}
	if name := clause.Name(); name != nil {
		add(name, name, "default", false)
	}
	switch named := clause.AsImportClause().NamedBindings; {
	case named == nil:
	case named.Kind == ts.KindNamespaceImport:
		add(named.Name(), named, wholeNamespace, false)
	default:
		for _, element := range named.Elements() {
			add(element.Name(), element, cesu8.Encode(element.PropertyNameOrName().Text()), element.IsTypeOnly())
		}
	}
}

func (m *module) keepsUnusedImports() bool {
	return !m.isTypeScript() || m.config.VerbatimModuleSyntax.IsTrue()
}

func (m *module) declareReexport(statement *ts.Node) {
	r := m.request(statement.ModuleSpecifier())
	switch clause := statement.AsExportDeclaration().ExportClause; {
	case clause == nil:
		r.used = true
		m.stars = append(m.stars, r)
	case clause.Kind == ts.KindNamespaceExport:
		r.used = true
		m.export(clause.Name(), &symbol{imported: &importedName{At: m.at(clause), request: r, name: wholeNamespace}})
	default:
		r.used = m.keepsUnusedImports()
		for _, element := range clause.Elements() {
			if element.IsTypeOnly() {
				m.types[element.Name().Text()] = true
				continue
			}
			r.used = true
			name := cesu8.Encode(element.PropertyNameOrName().Text())
			m.export(element.Name(), &symbol{imported: &importedName{At: m.at(element), request: r, name: name}})
		}
	}
}

func (m *module) export(name *ts.Node, s *symbol) { m.exportAs(cesu8.Encode(name.Text()), name, s) }

func (m *module) exportAs(name string, at *ts.Node, s *symbol) {
	if earlier, taken := m.exports[name]; taken && earlier.symbol != s {
		m.errorAt(at, "%q is exported twice.", name)
	}
	m.exports[name] = export{s, m.at(at)}
}

func (m *module) declareExport(statement *ts.Node) {
	switch exported := ts.HasSyntacticModifier(statement, ts.ModifierFlagsExport); {
	case statement.Kind == ts.KindExportDeclaration:
		m.declareExportList(statement)
	case statement.Kind == ts.KindExportAssignment:
		m.declareDefaultExpression(statement)
	case isErased(statement):
		for _, name := range declaredNames(statement) {
			m.types[name.Text()] = true
		}
		if ts.HasSyntacticModifier(statement, ts.ModifierFlagsDefault) {
			m.types["default"] = true
		}
	case exported && ts.HasSyntacticModifier(statement, ts.ModifierFlagsDefault):
		if name := statement.Name(); name != nil {
			m.exportAs("default", statement, m.scope.names[name.Text()])
		} else if statement.Kind == ts.KindFunctionDeclaration {
			m.exportAs("default", statement, m.declareDefault(statement, tree.Hoisted))
		} else {
			m.exportAs("default", statement, m.declareDefault(statement, tree.Const))
		}
	case exported:
		for _, name := range declaredNames(statement) {
			m.export(name, m.scope.names[name.Text()])
		}
	}
}

func (m *module) declareExportList(statement *ts.Node) {
	clause := statement.AsExportDeclaration().ExportClause
	if clause == nil || clause.Kind != ts.KindNamedExports {
		return
	}
	for _, element := range clause.Elements() {
		local := element.PropertyNameOrName().Text()
		switch s := m.scope.names[local]; {
		case statement.IsTypeOnly() || element.IsTypeOnly():
			m.types[element.Name().Text()] = true
		case statement.ModuleSpecifier() != nil:
		case s != nil:
			m.export(element.Name(), s)
		case m.declaresType(local):
			m.types[element.Name().Text()] = true
		default:
			m.diagnostics.Errorf(diag.NameUnknown, m.at(element).Span, "%q is exported but not declared in this file.", local).
				Hint = diag.DidYouMean(local, sortedKeys(m.scope.names))
		}
	}
}

// declaresType also sees declarations that stand after the export which asks.
func (m *module) declaresType(name string) bool {
	if m.types[name] {
		return true
	}
	for _, statement := range m.file.Statements.Nodes {
		if isErased(statement) {
			for _, declared := range declaredNames(statement) {
				m.types[declared.Text()] = true
			}
		}
	}
	return m.types[name]
}

func (m *module) declareDefaultExpression(statement *ts.Node) {
	switch value := statement.Expression(); {
	case statement.AsExportAssignment().IsExportEquals:
		m.errorAt(statement, "`export =` is CommonJS, and sources are ES modules.").Hint = "Write `export default`."
	case value.Kind == ts.KindIdentifier && m.scope.names[value.Text()] == nil && m.declaresType(value.Text()):
		m.types["default"] = true
	default:
		m.exportAs("default", statement, m.declareDefault(statement, tree.Const))
	}
}

func (m *module) declareDefault(at *ts.Node, kind tree.BindingKind) *symbol {
	m.defaultValue = &symbol{binding: m.newBinding("default", at, kind), owner: m}
	return m.defaultValue
}
