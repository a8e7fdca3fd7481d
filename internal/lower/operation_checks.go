package lower

import (
	"slices"

	"pulse/internal/diag"
	"pulse/internal/flow"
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
	l.checkDeclared(id, "schema", l.Schemas.SchemaIDs())
}

// checkDeclared refuses a constant id that is none of the known ones.
func (l *lowering) checkDeclared(id tree.Expr, kind string, known []string) {
	if name, ok := constantName(id); ok && !slices.Contains(known, name) {
		l.refuse(diag.CanonicalSchemaMissing, id, "No %s has the id %q.", kind, name).Hint = diag.DidYouMean(name, known)
	}
}

func checkResponse(l *lowering, s *site) {
	l.checkNotMessage(argument(s.call, 0), "Return the response itself, or write `{ status, headers, body: response.body() }`.")
}

// checkNotMessage refuses a request or a fetched response as options that have a body: its `body` is a method.
func (l *lowering) checkNotMessage(options tree.Expr, hint string) {
	if l.flow.Of(options).Within(flow.Request, flow.Response, flow.Opaque) {
		l.refuse(diag.ContextEscapes, options, "A request or a response cannot stand for these options.").Hint = hint
	}
}

func checkFetch(l *lowering, s *site) {
	l.checkNotMessage(argument(s.call, 1), "Write `{ method: ctx.req.method, headers: ctx.req.headers, body: ctx.req.body() }`, with no body for a GET.")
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
	l.checkDeclared(argument(s.call, 1), "response case", l.Schemas.ResponseIDs())
}
