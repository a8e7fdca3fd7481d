package codegen

import (
	"slices"
	"strings"

	"pulse/internal/plan"
	"pulse/internal/schema"
)

// What a plan is like as a whole decides which of the runtime's fast paths are worth their bytes.

// runsOnce reports whether a request can run no piece of the code again and again: there is no loop, and no
// function is recursive or used as a value other than as a handler. A long sum counts as a loop, since it must
// grow its string in place.
func runsOnce(code *plan.Code) bool {
	const visiting, visited = 1, 2
	states := make([]int, len(code.Functions))
	const longSum = 200
	once, additions := true, 0
	var visit func(index int)
	visit = func(index int) {
		if once = once && states[index] != visiting; states[index] != 0 {
			return
		}
		states[index] = visiting
		body, values := code.Functions[index].Body, 0
		plan.WalkStatements(body, func(s *plan.Stmt) { once = once && s.Op != plan.Loop })
		plan.WalkExpressions(body, func(e *plan.Expr) {
			switch {
			case e.Op == plan.Binary && e.Text == "+" || e.Op == plan.Join:
				additions++
			case e.Op == plan.Static || e.Op == plan.Closure:
				values++
			case e.Op == plan.CallKnown && e.Args[0].Op == plan.Static:
				values--
				visit(e.Index)
			case e.Op == plan.Runtime && strings.HasPrefix(e.Text, "web.Register") && e.Args[1].Op == plan.Static:
				values--
			}
		})
		once, states[index] = once && values == 0, visited
	}
	for index := range code.Functions {
		visit(index)
	}
	return once && additions < longSum
}

// isSmall reports whether a plan has little code, and no schema with an array.
func isSmall(p *plan.Plan) bool {
	const fewExpressions = 300
	expressions := 0
	for _, function := range p.Code.Functions {
		plan.WalkExpressions(function.Body, func(*plan.Expr) { expressions++ })
	}
	hasArray := p.Schemas != nil && slices.ContainsFunc(p.Schemas.Types, func(t schema.Type) bool { return t.Kind == schema.Array })
	return expressions <= fewExpressions && !hasArray
}
