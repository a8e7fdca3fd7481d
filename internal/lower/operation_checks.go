package lower

import (
	"pulse/internal/diag"
	"pulse/internal/tree"
)

func checkBindingName(l *lowering, s *site) {
	if name, ok := constantText(argument(s.call, 0)); !ok || name == "" {
		l.refuse(diag.BindingNameStaticRequired, s.call, "The name must be a constant string that is not empty.")
	}
}

// checkSchemaAt checks the schema id that a call takes at an index.
func checkSchemaAt(index int, required bool) func(*lowering, *site) {
	return func(l *lowering, s *site) {
		id := argument(s.call, index)
		if id == nil && required {
			l.refuse(diag.SchemaRequired, s.call, "This call needs a schema id.")
			return
		}
		l.checkSchema(s.call, id)
	}
}

// checkSchema checks the id with which a call reads or writes JSON; it is nil when there is none.
func (l *lowering) checkSchema(call *tree.Call, id tree.Expr) {
	if id == nil && l.Settings.Strict {
		l.refuse(diag.SchemaRequired, call, "In strict mode, JSON is read and written only with a schema.")
	}
	name, ok := constantText(id)
	if !ok {
		return
	}
	var known []string
	if l.Schemas != nil {
		if _, found := l.Schemas.Schema(utf8Text(name)); found {
			return
		}
		for _, declared := range l.Schemas.Schemas {
			known = append(known, declared.ID)
		}
	}
	l.refuse(diag.CanonicalSchemaMissing, id, "No schema has the id %q.", utf8Text(name)).Hint = diag.DidYouMean(name, known)
}

func checkFetch(l *lowering, s *site) {
	if options, plain := literalMembers(argument(s.call, 1)); plain && options["json"] != nil {
		l.checkSchema(s.call, options["schema"])
	}
}

func checkJSON(l *lowering, s *site) {
	given := argument(s.call, 1)
	if options, plain := literalMembers(given); plain || given == nil {
		l.checkSchema(s.call, options["schema"])
	}
	checkReplyOptions(l, s)
}

func checkReplyOptions(l *lowering, s *site) {
	id := argument(s.call, 1)
	name, ok := constantText(id)
	if !ok {
		return
	}
	var known []string
	if l.Schemas != nil {
		if _, found := l.Schemas.Response(utf8Text(name)); found {
			return
		}
		for _, declared := range l.Schemas.Responses {
			known = append(known, declared.ID)
		}
	}
	l.refuse(diag.CanonicalSchemaMissing, id, "No response case has the id %q.", utf8Text(name)).Hint = diag.DidYouMean(name, known)
}
