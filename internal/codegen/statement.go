package codegen

import (
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

func (c *compiler) statements(body []*plan.Stmt) {
	for _, s := range c.resumeInto(body) {
		c.statement(s)
	}
}

func (c *compiler) statement(s *plan.Stmt) {
	f := c.f
	if s.Value != nil && s.Line != c.knownLine && canThrow(s.Value) {
		c.atLine(s.Line)
	}
	switch s.Op {
	case plan.Do:
		c.discard(s.Value)
	case plan.Return:
		c.value(s.Value, boxed)
		c.leave()
	case plan.Break:
		f.Br(c.labels[s.Index])
	case plan.If:
		c.conditional(s)
	case plan.Block:
		c.labels[s.Index] = f.Block()
		c.statements(s.Body)
		c.end()
	case plan.Loop:
		c.noteRunning(s.Line)
		again := f.Loop()
		c.knownLine = 0
		c.heat++
		f.I32(1).Call("js.Charge")
		c.statements(s.Body)
		c.heat--
		f.Br(again)
		c.end()
	case plan.Try:
		c.try(s)
	case plan.Await:
		c.await(s)
	}
}

func (c *compiler) atLine(line int) {
	c.f.I32(int32(line)).Set(c.line)
	c.knownLine = line
}

// end closes a block, after which control may come from anywhere.
func (c *compiler) end() {
	c.f.End()
	c.knownLine = 0
}

func canThrow(e *plan.Expr) bool {
	switch e.Op {
	case plan.Local, plan.Global, plan.Capture, plan.Self, plan.This, plan.Argument, plan.Rest, plan.Awaited:
		return false
	case plan.SetLocal, plan.SetGlobal, plan.Closure, plan.Array, plan.Object, plan.Sequence, plan.Choose:
		for _, arg := range e.Args {
			if canThrow(arg) {
				return true
			}
		}
		return false
	}
	return !e.IsConstant()
}

func (c *compiler) conditional(s *plan.Stmt) {
	c.chooseBranch(s)
	if len(s.Else) == 0 && len(s.Body) == 1 && s.Body[0].Op == plan.Break {
		c.f.BrIf(c.labels[s.Body[0].Index])
		return
	}
	line := c.knownLine
	c.f.If()
	c.statements(s.Body)
	if len(s.Else) > 0 {
		c.f.Else()
		c.knownLine = line
		c.statements(s.Else)
	}
	c.end()
}

func (c *compiler) try(s *plan.Stmt) {
	f, outer := c.f, c.onThrow
	done, handler := f.Block(), f.Block()
	c.onThrow = f.Block()
	c.resumeInHandler(s, handler)
	c.statements(s.Body)
	f.Br(done)
	c.end()
	c.onThrow = outer
	c.noteSite()
	c.setLocal(s.Index, func() { f.Get(c.depth).Call("js.CatchAt") })
	c.end()
	c.statements(s.Else)
	c.end()
}

func (c *compiler) discard(e *plan.Expr) {
	if e.Op == plan.SetLocal {
		c.setLocal(e.Index, func() { c.value(e.Args[0], c.localKinds[e.Index]) })
		return
	}
	if c.expression(e); c.kinds[e] != nothing {
		c.f.Op(wasm.Drop)
	}
}
