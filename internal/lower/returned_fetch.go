package lower

import (
	"slices"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// findReturnedFetches finds each `helper(ctx).json()` whose helper returns ctx.fetch(...). For such a call the
// helper hands its fetch over unsent, so that it is one operation with the read, under one timeout.
func (l *lowering) findReturnedFetches() {
	tails := map[*tree.Function][]*site{}
	for _, s := range l.survey.sites {
		if s.use == returned {
			tails[s.in] = append(tails[s.in], s)
		}
	}
	for _, s := range l.survey.sites {
		if !s.certain || s.fetch != nil || len(s.operations) != 1 || s.operations[0].role != flow.Response {
			continue
		}
		if call, ok := s.receiver(s.operations[0]).(*tree.Call); ok {
			for _, fetched := range l.fetchesReturnedBy(l.survey.siteOf[call], tails) {
				fetched.handsOver, l.survey.siteOf[call].use = true, continued
			}
		}
	}
}

// fetchesReturnedBy lists the fetches that a call can give. It lists none if the call could wait for anything else.
func (l *lowering) fetchesReturnedBy(call *site, tails map[*tree.Function][]*site) (fetches []*site) {
	seen := map[*tree.Function]bool{}
	for queue := []*site{call}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.certain && s.is(fetch) {
			fetches = append(fetches, s)
			continue
		}
		callee := l.callee(s)
		if len(s.operations) > 0 || !callee.Certain(flow.Function) || slices.ContainsFunc(callee.Functions(), isAsync) {
			return nil
		}
		for _, function := range callee.Functions() {
			if !seen[function] {
				seen[function], queue = true, append(queue, tails[function]...)
			}
		}
	}
	return fetches
}

func isAsync(function *tree.Function) bool { return function.Async }

// takeFetch makes a call that gives its fetch unsent.
func (e *emitter) takeFetch(call *plan.Expr) *plan.Expr {
	for index, operand := range call.Args {
		call.Args[index] = e.pinArgument(operand)
	}
	result, thrown := e.newLocal(), e.newLocal()
	e.do(runtime("web.WantFetch"))
	e.emit(&plan.Stmt{
		Op: plan.Try, Index: thrown,
		Body: e.nested(func() { e.do(setLocal(result, e.await(call))) }),
		Else: e.nested(func() {
			e.do(runtime("web.EndWantFetch"))
			e.do(runtime("js.Throw", local(thrown)))
		}),
	})
	e.do(runtime("web.EndWantFetch"))
	return local(result)
}

// handOver gives a fetch to the caller that wants it, and otherwise waits for it.
func (e *emitter) handOver(s *site) *plan.Expr {
	op := e.pin(e.start(s))
	return e.choose(runtime("web.FetchWanted"), ready(op), func() *plan.Expr { return e.settled(s, op) })
}
