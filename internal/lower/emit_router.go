package lower

import (
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// registrations hands the handlers of a chain of registrations to the router.
func (e *emitter) registrations(value tree.Expr) {
	call, ok := value.(*tree.Call)
	if !ok {
		return
	}
	member := call.Callee.(*tree.Member)
	e.registrations(member.Object)
	if member.Name == "mount" {
		e.registrations(call.Args[1])
	}
	for _, h := range e.topology.registered[call] {
		e.registerHandler(h)
	}
}

func (e *emitter) registerHandler(h *handler) {
	e.line = h.value.Where().Line()
	function := "web.Register"
	if h.kind == plan.ErrorHandler {
		function = "web.RegisterError"
	}
	value := e.pin(e.expression(h.value))
	for _, entry := range h.entries {
		e.do(runtime(function, integer(entry), value))
	}
}
