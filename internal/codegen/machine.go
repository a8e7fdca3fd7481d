package codegen

import (
	"slices"

	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// machine is what makes a function resumable. Its control flow stays structured: a resumed call restores its
// locals and walks down to its Await, skipping all else while the local `state` holds that Await's number.
type machine struct {
	*timeline
	state   wasm.Local
	suspend wasm.Label
}

// planMachine gives nil for a function without an Await.
func planMachine(function *plan.Function) *machine {
	waits := false
	plan.WalkStatements(function.Body, func(s *plan.Stmt) { waits = waits || s.Op == plan.Await })
	if !waits {
		return nil
	}
	return &machine{timeline: newTimeline(function)}
}

// lastIn gives the highest number of an Await in some statements, or 0.
func (m *machine) lastIn(body []*plan.Stmt) int {
	if m != nil {
		for _, s := range slices.Backward(body) {
			if last := m.last[s]; last != 0 {
				return last
			}
		}
	}
	return 0
}

func (c *compiler) suspendableBody() {
	f, m := c.f, c.machine
	m.state = f.Local(wasm.I32)
	saved, frame := []wasm.Local{m.state}, f.Local(wasm.I32)
	c.shareLocals(m.timeline)
	for local := range m.lives {
		if m.crossesAwait(local) {
			saved = append(saved, c.locals[local])
		}
	}
	slices.Sort(saved)
	saved = slices.Compact(saved)
	offset := func(index int) int { return wasm.SizeOf[web.Frame]() + 8*index }

	f.Get(countParam).I32(0).Op(wasm.I32LtS).If()
	for index, local := range saved {
		f.GetGlobal("web.Resuming").Memory(loads[f.Locals[local]], offset(index)).Set(local)
	}
	f.End()
	m.suspend = f.Block()
	c.body()
	f.End()
	f.Get(closureParam).I32(int32(len(saved))).Call("web.SaveFrame").Set(frame)
	for index, local := range saved {
		f.Get(frame).Get(local).Memory(stores[f.Locals[local]], offset(index))
	}
	f.Unwind(wasm.Caller)
}

// resumeInto emits a list of statements up to the last that holds an Await, so that a resumed call can skip them.
// It gives those that are left.
func (c *compiler) resumeInto(body []*plan.Stmt) []*plan.Stmt {
	f, m := c.f, c.machine
	last := m.lastIn(body)
	for last != 0 && m.last[body[0]] != last {
		run := slices.IndexFunc(body, func(s *plan.Stmt) bool { return m.last[s] != 0 })
		if run > 0 {
			f.Get(m.state).Op(wasm.I32Eqz).If()
		} else {
			run = 1
			f.Get(m.state).I32(int32(m.last[body[0]])).Op(wasm.I32LeU).If()
		}
		for _, s := range body[:run] {
			c.statement(s)
		}
		c.end()
		body = body[run:]
	}
	return body
}

// chooseBranch pushes the condition of an If: for a resumed call, whether its Await is in the first branch.
func (c *compiler) chooseBranch(s *plan.Stmt) {
	m := c.machine
	if m == nil || m.last[s] == 0 {
		c.value(s.Value, boolean)
		return
	}
	c.f.Get(m.state).If(wasm.I32)
	c.f.Get(m.state).I32(int32(m.lastIn(s.Body))).Op(wasm.I32LeU).Else()
	c.value(s.Value, boolean)
	c.f.End()
}

// resumeInHandler takes a resumed call past the guarded part of a Try, if its Await is in the handler.
func (c *compiler) resumeInHandler(s *plan.Stmt, handler wasm.Label) {
	if m := c.machine; m.lastIn(s.Else) != 0 {
		c.f.Get(m.state).I32(int32(m.lastIn(s.Body))).Op(wasm.I32GtU).BrIf(handler)
	}
}

func (c *compiler) await(s *plan.Stmt) {
	f, m := c.f, c.machine
	number := int32(m.last[s])
	if s.Value.Op == plan.Runtime {
		// The runtime's own wait neither throws nor has a result.
		f.Get(m.state).Op(wasm.I32Eqz).If()
		f.I32(number).Set(m.state).CallChecked(s.Value.Text, m.suspend).End()
		f.I32(0).Set(m.state)
		return
	}
	f.Get(m.state).If(wasm.I64)
	f.GetGlobal("web.Resumed").Else()
	f.Call(c.pushCallOf(s.Value)).End().Set(c.locals[s.Index])
	f.I32(number).Set(m.state)
	f.GetGlobal(wasm.Pending).I32(int32(mem.Suspending)).Op(wasm.I32Eq).BrIf(m.suspend)
	f.I32(0).Set(m.state)
	f.GetGlobal(wasm.Pending).BrIf(c.onThrow)
}
