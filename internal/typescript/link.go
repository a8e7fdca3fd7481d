package typescript

import (
	"maps"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/tree"
)

// wholeNamespace is the name that `import * as` asks for.
const wholeNamespace = "*"

// importedName is one name in an import or a re-export.
type importedName struct {
	tree.At
	request *request
	name    string
	// linked is set before target is known, which ends a cycle of re-exports, and settled after.
	linked, settled bool
	target          *symbol
	// isType is set when there is no target because the name is only a type.
	isType bool
}

// link follows an imported name to the symbol that it stands for. It gives nil for a type, and after an error.
func (l *loader) link(s *symbol) *symbol {
	name := s.imported
	if name == nil {
		return s
	}
	if name.linked {
		return name.target
	}
	name.linked = true
	r := name.request
	r.used = true
	switch l.follow(r); {
	case r.external != nil:
		name.target = &symbol{external: r.external, member: name.name}
	case r.target == nil:
	case name.name == wholeNamespace:
		name.target = &r.target.namespace
	default:
		name.target, name.isType = l.findExport(r.target, name.name, name.Span)
	}
	name.settled = true
	return name.target
}

// findExport reports a name that is neither a value nor a type.
func (l *loader) findExport(m *module, name string, at diag.Span) (found *symbol, isType bool) {
	search := l.searchExports(m, name)
	switch {
	case search.ambiguous:
		l.diagnostics.Errorf(diag.ImportUnresolved, at, "%s gets different exports named %q from `export *`.", m.source.Path, name).
			Hint = "Re-export the one that you mean by name."
	case search.found == nil && !search.isType && !search.broken:
		l.diagnostics.Errorf(diag.ImportUnresolved, at, "%s has no export named %q.", m.source.Path, name).
			Hint = l.suggestExport(m, name)
	}
	return search.found, search.isType
}

func (l *loader) suggestExport(m *module, name string) string {
	if m.scope.names[name] != nil {
		return "It declares that name: add `export` to the declaration."
	}
	return diag.DidYouMean(name, l.exportNames(m))
}

type exportSearch struct {
	found *symbol
	// broken says that an error already reported may hide the name.
	isType, ambiguous, broken bool
}

func (l *loader) searchExports(start *module, name string) exportSearch {
	var search exportSearch
	var external *tree.Import
	seen := map[*module]bool{}
	var visit func(m *module)
	visit = func(m *module) {
		if seen[m] {
			return
		}
		seen[m] = true
		search.broken = search.broken || m.file == nil
		search.isType = search.isType || m.types[name]
		if exported, own := m.exports[name]; own {
			search.add(exported.symbol, l.link(exported.symbol))
			return
		}
		for _, star := range m.stars {
			switch l.follow(star); {
			case name == "default":
			case star.target != nil:
				visit(star.target)
			case star.external == nil:
				search.broken = true
			case external == nil:
				external = star.external
			}
		}
	}
	visit(start)
	if search.found == nil && !search.isType && external != nil {
		search.found = &symbol{external: external, member: name}
	}
	return search
}

func (s *exportSearch) add(exported, target *symbol) {
	switch {
	case target == nil:
		s.isType = s.isType || exported.imported.isType
		s.broken = s.broken || exported.imported.settled
	case s.found == nil:
		s.found = target
	case s.found != target && (target.external == nil || s.found.external == nil ||
		target.external.Specifier != s.found.external.Specifier || target.member != s.found.member):
		s.ambiguous = true
	}
}

// exportNames lists, sorted, the names that a module and its `export *` statements export.
func (l *loader) exportNames(start *module) []string {
	names := map[string]bool{}
	l.walkStars(start, map[*module]bool{}, func(m *module) {
		for name := range m.exports {
			if m == start || name != "default" {
				names[name] = true
			}
		}
	})
	return sortedKeys(names)
}

func (l *loader) walkStars(m *module, seen map[*module]bool, visit func(*module)) {
	seen[m] = true
	visit(m)
	for _, star := range m.stars {
		if l.follow(star); star.target != nil && !seen[star.target] {
			l.walkStars(star.target, seen, visit)
		}
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// read makes the expression for the value of a linked symbol.
func (l *loader) read(s *symbol, at tree.At) tree.Expr {
	e := tree.Expression{At: at}
	switch {
	case s.constant != nil:
		return constantExpr(e, s.constant)
	case s.holder != nil:
		return &tree.Member{Expression: e, Object: l.read(s.holder, at), Name: s.member}
	case s.external != nil:
		return &tree.Imported{Expression: e, From: s.external, Name: s.member}
	case s.alias != nil:
		return s.alias.read(at)
	case s.module != nil && s.binding == nil:
		m := s.module
		end := tree.At{Span: diag.Span{Source: m.source, Start: len(m.source.Text), End: len(m.source.Text)}}
		s.binding = &tree.Binding{At: end, Name: wholeNamespace, TopLevel: true, Ready: end.Span.End}
		l.namespaces = append(l.namespaces, m)
	}
	return &tree.Name{Expression: e, Binding: s.binding}
}

// declareNamespaceObjects ends each module whose namespace is used as a value with a constant that holds it.
func (l *loader) declareNamespaceObjects() {
	for i := 0; i < len(l.namespaces); i++ { // One namespace can export another, which grows the list.
		m := l.namespaces[i]
		binding, body := m.namespace.binding, m.tree.Body
		binding.Init = l.namespaceObject(m, tree.Expression{At: binding.At})
		body.Bindings = append(body.Bindings, binding)
		body.Body = append(body.Body, &tree.Declare{
			Statement: tree.Statement{At: binding.At}, Target: l.read(&m.namespace, binding.At), Value: binding.Init,
		})
	}
}

func (l *loader) namespaceObject(m *module, e tree.Expression) tree.Expr {
	object := &tree.Object{Expression: e}
	for _, name := range l.exportNames(m) {
		search := l.searchExports(m, name)
		if search.found == nil || search.ambiguous {
			continue
		}
		property := &tree.Property{At: e.At, Key: &tree.String{Expression: e, Value: name}, Value: l.read(search.found, e.At)}
		property.Computed = name == "__proto__"
		if l.isLive(search.found, m) {
			at := tree.Statement(e)
			body := &tree.Block{Statement: at, Body: []tree.Stmt{&tree.Return{Statement: at, Value: property.Value}}}
			property.Kind, property.Value = tree.Getter, &tree.Function{Expression: e, Name: "get " + name, Body: body}
		}
		object.Properties = append(object.Properties, property)
	}
	var result tree.Expr = object
	l.walkStars(m, map[*module]bool{}, func(exporter *module) {
		if slices.ContainsFunc(exporter.stars, func(r *request) bool { return r.external != nil }) {
			result = &tree.Unsupported{Expression: e, What: "a namespace that re-exports all of a package", Parts: []tree.Node{object}}
		}
	})
	return result
}

// isLive reports whether an export can get its value after the module m has run.
func (l *loader) isLive(s *symbol, m *module) bool {
	if s.module != nil {
		return s.module.order >= m.order
	}
	return s.binding != nil && (s.binding.Reassigned || s.owner.order > m.order)
}
