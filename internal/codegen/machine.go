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
	// last gives, for a statement that is or holds an Await, the highest number in it. They count from 1.
	last map[*plan.Stmt]int
	// saved lists the plan's locals that are live across some Await.
	saved   []int
	state   wasm.Local
	suspend wasm.Label
}

// planMachine numbers a function's awaits and finds the locals to save. It gives nil if there is no Await.
func planMachine(function *plan.Function) *machine {
	type span struct{ from, to int }
	m := &machine{last: map[*plan.Stmt]int{}}
	lives := make([]span, function.Locals)
	var awaits []int
	var loops []span
	now := 0
	touch := func(local int) {
		if lives[local].from == 0 {
			lives[local].from = now
		}
		lives[local].to = now
	}
	var walk func(body []*plan.Stmt)
	walk = func(body []*plan.Stmt) {
		for _, s := range body {
			now++
			start, before := now, len(awaits)
			if s.Value != nil {
				s.Value.Walk(func(e *plan.Expr) {
					if e.Op == plan.Local || e.Op == plan.SetLocal {
						touch(e.Index)
					}
				})
			}
			if s.Op == plan.Await {
				awaits = append(awaits, now)
				touch(s.Index)
			}
			if walk(s.Body); s.Op == plan.Try {
				now++
				touch(s.Index)
			}
			if walk(s.Else); len(awaits) > before {
				m.last[s] = len(awaits)
				if s.Op == plan.Loop {
					loops = append(loops, span{start, now + 1})
				}
			}
		}
	}
	if walk(function.Body); len(awaits) == 0 {
		return nil
	}
	for local, life := range lives {
		for _, loop := range loops {
			if life.from < loop.from && life.to >= loop.from {
				life.to = max(life.to, loop.to)
			}
		}
		if next, _ := slices.BinarySearch(awaits, life.from+1); next < len(awaits) && awaits[next] < life.to {
			m.saved = append(m.saved, local)
		}
	}
	return m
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
	for _, local := range m.saved {
		saved = append(saved, c.locals[local])
	}
	offset := func(index int) int { return wasm.SizeOf[web.Frame]() + 8*index }
	loads := map[wasm.Type]wasm.Op{wasm.I32: wasm.I32Load, wasm.I64: wasm.I64Load, wasm.F64: wasm.F64Load}
	stores := map[wasm.Type]wasm.Op{wasm.I32: wasm.I32Store, wasm.I64: wasm.I64Store, wasm.F64: wasm.F64Store}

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
