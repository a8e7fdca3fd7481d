package codegen

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// span is a stretch of a function's statements, which are numbered from 1 in source order.
type span struct{ from, to int }

// lifetime is the stretch in which a local's value matters.
type lifetime struct {
	span
	// assignedUntil is the end of the list of statements in which the first use is an assignment, or 0.
	assignedUntil int
}

// isSelfContained reports whether every read follows that assignment, so that the first value does not matter.
func (l lifetime) isSelfContained() bool { return l.to <= l.assignedUntil }

// timeline is where a function's awaits and locals lie.
type timeline struct {
	lives  []lifetime
	awaits []int
	// last gives, for a statement that is or holds an Await, the highest number of one in it. They count from 1.
	last  map[*plan.Stmt]int
	loops []span
	now   int
}

func newTimeline(function *plan.Function) *timeline {
	t := &timeline{lives: make([]lifetime, function.Locals), last: map[*plan.Stmt]int{}}
	t.walk(function.Body)
	for local := range t.lives {
		life := &t.lives[local]
		for _, loop := range t.loops {
			if life.from < loop.from && life.to >= loop.from {
				life.to = max(life.to, loop.to)
			}
		}
	}
	return t
}

func (t *timeline) touch(local int) {
	if t.lives[local].from == 0 {
		t.lives[local].from = t.now
	}
	t.lives[local].to = t.now
}

func (t *timeline) walk(body []*plan.Stmt) {
	var assigned []int
	assign := func(local int) {
		if t.lives[local].from == 0 {
			assigned = append(assigned, local)
		}
		t.touch(local)
	}
	for _, s := range body {
		t.now++
		start, before := t.now, len(t.awaits)
		if s.Value != nil {
			s.Value.Walk(func(e *plan.Expr) {
				if e.Op == plan.SetLocal && e == s.Value && s.Op == plan.Do {
					assign(e.Index)
				} else if e.Op == plan.Local || e.Op == plan.SetLocal {
					t.touch(e.Index)
				}
			})
		}
		if s.Op == plan.Await {
			if t.awaits = append(t.awaits, t.now); s.Value.Op != plan.Runtime {
				assign(s.Index)
			}
		}
		if t.walk(s.Body); s.Op == plan.Try {
			t.now++
			t.touch(s.Index)
		}
		if t.walk(s.Else); len(t.awaits) > before {
			t.last[s] = len(t.awaits)
		}
		if s.Op == plan.Loop {
			t.now++
			t.loops = append(t.loops, span{start, t.now})
		}
	}
	for _, local := range assigned {
		t.lives[local].assignedUntil = t.now
	}
}

// crossesAwait reports whether a local must be saved.
func (t *timeline) crossesAwait(local int) bool {
	life := t.lives[local]
	next, _ := slices.BinarySearch(t.awaits, life.from+1)
	return next < len(t.awaits) && t.awaits[next] < life.to
}

// shareLocals lets locals whose lifetimes do not meet use one Wasm local. A frame, and the work of the engine that
// compiles the function, then grow with what is live at once and not with the number of awaits.
func (c *compiler) shareLocals(t *timeline) {
	starting, ending := make([][]int, t.now+1), make([][]int, t.now+1)
	for local, life := range t.lives {
		if life.from != 0 && life.isSelfContained() {
			starting[life.from], ending[life.to] = append(starting[life.from], local), append(ending[life.to], local)
		}
	}
	// Those that are saved are kept apart, so that the others stay out of the frame.
	type pool struct {
		wasm.Type
		saved bool
	}
	free := map[pool][]wasm.Local{}
	poolOf := func(local int) pool { return pool{c.f.Locals[c.locals[local]], t.crossesAwait(local)} }
	for now := range starting {
		for _, local := range starting[now] {
			if spare := free[poolOf(local)]; len(spare) > 0 {
				c.locals[local], free[poolOf(local)] = spare[len(spare)-1], spare[:len(spare)-1]
			}
		}
		for _, local := range ending[now] {
			free[poolOf(local)] = append(free[poolOf(local)], c.locals[local])
		}
	}
}
