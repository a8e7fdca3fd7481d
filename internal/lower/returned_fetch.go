package lower

import (
	"slices"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// findReturnedFetches finds each `helper(ctx).json()` whose helper may return ctx.fetch(...). To such a call the
// helper hands its fetch unsent, so that it is one operation with the read, under one timeout.
func (l *lowering) findReturnedFetches(callees *calleeFacts) {
	readsResponse := func(op *operation) bool { return op.role == flow.Response }
	for _, reader := range l.survey.sites {
		if reader.use == gathered || !slices.ContainsFunc(reader.operations, readsResponse) {
			continue
		}
		call, _ := holder(reader.call.Callee).(*tree.Call)
		s := l.survey.siteOf[call]
		// A call that may be an operation may also be of a helper, if the project has a `fetch` of its own.
		if s == nil || len(s.operations) > 0 && (s != reader.fetch || !l.survey.defined[fetch.name]) || callees.suspicion(s) == never {
			continue
		}
		if callee := l.callee(s); callee.May(flow.Unknown) || slices.ContainsFunc(callee.Functions(), func(f *tree.Function) bool { return !f.Async }) {
			s.use, l.wantsFetches = continued, true
		}
	}
}

// takeFetch makes a call that gives its fetch unsent.
func (e *emitter) takeFetch(call *plan.Expr) *plan.Expr {
	result, thrown := e.newLocal(), e.newLocal()
	before := e.pin(runtime("web.FetchWanted"))
	e.do(runtime("web.WantFetch", trueValue))
	e.emit(&plan.Stmt{
		Op: plan.Try, Index: thrown,
		Body: e.nested(func() { e.do(setLocal(result, e.await(call))) }),
		Else: e.nested(func() {
			e.do(runtime("web.WantFetch", before))
			e.do(runtime("js.Throw", local(thrown)))
		}),
	})
	return e.pin(runtime("web.TakeFetch", local(result), before))
}

// unlessWanted waits for an operation, but gives it unsent if it is a fetch that the caller wants.
func (e *emitter) unlessWanted(s *site, op *plan.Expr, wait func() *plan.Expr) *plan.Expr {
	if !e.wantsFetches || !s.is(fetch) || s.use != returned || s.in.Async || s.passes {
		return wait()
	}
	return e.choose(runtime("web.FetchWanted"), ready(runtime("web.Unsent", op)), wait)
}
