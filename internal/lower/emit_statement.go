package lower

import (
	"fmt"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

func (e *emitter) statements(body []tree.Stmt) {
	for index := 0; index < len(body); index++ {
		declare, _ := body[index].(*tree.Declare)
		if group := e.effects.groups[declare]; group != nil {
			e.fetchGroup(group)
			index += len(group) - 1
		} else {
			e.statement(body[index])
		}
	}
}

func (e *emitter) statement(statement tree.Stmt) {
	if statement == nil {
		return
	}
	e.line = statement.Where().Line()
	switch s := statement.(type) {
	case *tree.Block:
		e.enter(s.Bindings)
		e.statements(s.Body)
	case *tree.Declare:
		e.declare(s)
	case *tree.DefineField:
		e.do(runtime("js.DefineField", e.operands(ready(e.instance(e.in)), ready(text(s.Key)), e.later(s.Value)[0])...))
	case *tree.Evaluate:
		e.discard(s.Value)
	case *tree.If:
		e.emit(&plan.Stmt{Op: plan.If, Value: e.condition(s.Test), Body: e.branch(s.Then), Else: e.branch(s.Else)})
	case *tree.Loop:
		e.loop(s)
	case *tree.ForEach:
		e.forEach(s)
	case *tree.Switch:
		e.switchCases(s)
	case *tree.Labeled:
		e.leavable(s, false, func() { e.statement(s.Body) })
	case *tree.Break:
		e.jump(destination{statement: s.Target})
	case *tree.Continue:
		e.jump(destination{statement: s.Target, turn: true})
	case *tree.Return:
		e.returns(e.expression(s.Value))
	case *tree.Throw:
		e.do(runtime("js.ThrowValue", e.expression(s.Value)))
	case *tree.Try:
		e.try(s)
	default:
		panic(fmt.Sprintf("%s: cannot lower %T", statement.Where(), statement))
	}
}

func (e *emitter) branch(statement tree.Stmt) []*plan.Stmt {
	return e.nested(func() { e.statement(statement) })
}

func (e *emitter) declare(s *tree.Declare) {
	if name, ok := s.Target.(*tree.Name); ok {
		b := name.Binding
		if e.isFixed(b) || s.Value == nil && b.Kind == tree.Var {
			return
		}
		if e.topology.routers[s.Value] != nil && !b.Reassigned {
			e.registrations(s.Value)
			return
		}
	}
	if global, elements := globalPattern(s); global != nil {
		for _, element := range elements {
			e.bind(element.Target, e.later(&tree.Member{Object: global, Name: element.Key.(*tree.String).Value})[0], true)
		}
	} else if !e.swap(s.Target, s.Value, true) {
		e.bind(s.Target, e.later(s.Value)[0], true)
	}
}

func (e *emitter) loop(s *tree.Loop) {
	e.enter(s.Bindings)
	e.statements(s.Init)
	// Each turn has variables of its own, which matters only to the closures that share them.
	renew := func() {
		for _, b := range s.Bindings {
			if e.storage.inCell(b) && b.Reassigned {
				e.create(b, e.load(b, nil))
			}
		}
	}
	renew()
	test := func() {
		if s.Test != nil {
			e.when(not(e.condition(s.Test)), func() { e.jump(destination{statement: s}) })
		}
	}
	e.repeat(s, func() {
		if !s.TestLast {
			test()
		}
		e.leavable(s, true, func() { e.statement(s.Body) })
		renew()
		if s.Update != nil {
			e.discard(s.Update)
		}
		if s.TestLast {
			test()
		}
	})
}

func (e *emitter) repeat(s tree.Stmt, turn func()) {
	e.leavable(s, false, func() { e.emit(&plan.Stmt{Op: plan.Loop, Body: e.nested(turn)}) })
}

func (e *emitter) forEach(s *tree.ForEach) {
	start := "js.Iterate"
	if s.Keys {
		start = "js.IterateKeys"
	}
	e.enter(s.Bindings)
	iterator, turns, item := e.pin(runtime(start, e.expression(s.Source))), e.newLocal(), e.newLocal()
	e.do(setLocal(turns, integer(0)))
	e.repeat(s, func() {
		e.when(same(setLocal(item, runtime("js.Next", iterator, local(turns))), hole), func() { e.jump(destination{statement: s}) })
		e.do(setLocal(turns, node(plan.Binary, "|", node(plan.Binary, "+", local(turns), integer(1)), integer(0))))
		e.enter(s.Bindings)
		e.bind(s.Target, ready(local(item)), s.Declares)
		e.leavable(s, true, func() { e.statement(s.Body) })
	})
}

// switchCases nests one block for each case, so that leaving a block starts its case and the cases fall through.
func (e *emitter) switchCases(s *tree.Switch) {
	value := e.pin(e.expression(s.Value))
	e.enter(s.Bindings)
	labels := make([]int, len(s.Cases))
	for index := range labels {
		labels[index] = e.newLabel()
	}
	e.leavable(s, false, func() {
		otherwise := func() { e.jump(destination{statement: s}) }
		for index, clause := range s.Cases {
			start := func() { e.leave(labels[index]) }
			if clause.Test == nil {
				otherwise = start
			} else {
				e.when(node(plan.Binary, "===", value, e.expression(clause.Test)), start)
			}
		}
		otherwise()
		for index, clause := range s.Cases {
			e.out = []*plan.Stmt{{Op: plan.Block, Index: labels[index], Body: e.out}}
			e.statements(clause.Body)
		}
	})
}
