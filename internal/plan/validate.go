package plan

import (
	"fmt"
	"slices"
)

// Validate checks what code generation relies on, so that a fault in lowering is an error and never a wrong module.
func (c *Code) Validate() error {
	for _, function := range c.Functions {
		v := validator{code: c, function: function, assigned: make([]bool, function.Locals)}
		if v.statements(function.Body); v.err != nil {
			return fmt.Errorf("%s:%d: %w", function.File, function.Line, v.err)
		}
	}
	return nil
}

type validator struct {
	code     *Code
	function *Function
	// assigned marks the locals that some earlier code sets, and open lists the blocks around the current place.
	assigned []bool
	open     []int
	err      error
}

func (v *validator) require(holds bool, problem string, index int) bool {
	if !holds && v.err == nil {
		v.err = fmt.Errorf(problem, index)
	}
	return holds
}

func (v *validator) within(index, count int, what string) bool {
	return v.require(index >= 0 && index < count, "there is no "+what+" %d", index)
}

func (v *validator) assign(local int) {
	if v.within(local, len(v.assigned), "local") {
		v.assigned[local] = true
	}
}

func (v *validator) statements(body []*Stmt) {
	for _, s := range body {
		if s.Value != nil {
			s.Value.Walk(v.expression)
		}
		outer := len(v.open)
		switch s.Op {
		case Block:
			v.open = append(v.open, s.Index)
		case Break:
			v.require(slices.Contains(v.open, s.Index), "block %d is left from outside", s.Index)
		case Await:
			v.require(v.function.Calling == Async || v.function.Calling == Forwarding, "line %d waits in a function that is not async", s.Line)
			v.assign(s.Index)
		case Try:
			v.assign(s.Index)
		}
		v.statements(s.Body)
		v.statements(s.Else)
		v.open = v.open[:outer]
	}
}

func (v *validator) expression(e *Expr) {
	switch e.Op {
	case SetLocal:
		v.assign(e.Index)
	case Local:
		if v.within(e.Index, len(v.assigned), "local") {
			v.require(v.assigned[e.Index], "local %d is read before it is set", e.Index)
		}
	case Global, SetGlobal:
		v.within(e.Index, len(v.code.Globals), "global")
	case Static, Closure, CallKnown:
		v.within(e.Index, len(v.code.Functions), "function")
	case Capture:
		v.require(e.Index >= 0, "there is no capture %d", e.Index)
	case Object:
		v.require(len(e.Keys) == len(e.Args), "an object has %d keys and another number of values", len(e.Keys))
	}
}
