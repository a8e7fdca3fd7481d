package lower

import (
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// suspicion is how sure the compiler is that a call gives a promise.
type suspicion uint8

const (
	never suspicion = iota
	// pooled means that only a function of which the analysis has lost sight could.
	pooled
	sometimes
	always
)

// findSuspension decides which functions can suspend, and refuses the calls of them that would not wait.
func (l *lowering) findSuspension() {
	l.calling = map[*tree.Function]plan.Calling{}
	implicit := l.findImplicitlyCalled()
	callees := &calleeFacts{lowering: l}
	var tails []*site
	for _, s := range l.survey.sites {
		if s.use == returned && !s.in.Async && !implicit[s.in] {
			tails = append(tails, s)
		}
	}
	// A function that returns a promise is as good as async.
	for changed := true; changed; {
		changed = false
		callees.reset()
		for _, s := range tails {
			calling := plan.Plain
			switch level := callees.suspicion(s); {
			case level == always || s.certain && s.suspendingOperation():
				calling = plan.Async
			case (level != never || s.suspendingOperation()) && s.guard != finalized:
				calling = plan.Forwarding
			}
			if was := l.calling[s.in]; calling != was && calling != plan.Plain && was != plan.Async {
				l.calling[s.in], changed = calling, true
			}
		}
	}
	for _, s := range l.survey.sites {
		if s.use == returned && implicit[s.in] {
			s.use = taken
			l.settle(s)
		}
	}
	l.findReturnedFetches(callees)
	for _, s := range l.survey.sites {
		l.checkSuspension(s, callees.suspicion(s))
	}
	l.checkAwaits()
}

// findImplicitlyCalled lists the functions whose results the language itself takes, and so cannot await.
func (l *lowering) findImplicitlyCalled() map[*tree.Function]bool {
	implicit := map[*tree.Function]bool{}
	accessors := func(properties []*tree.Property) {
		for _, property := range properties {
			if property.Kind == tree.Getter || property.Kind == tree.Setter {
				function, _ := property.Value.(*tree.Function)
				implicit[function] = true
			}
		}
	}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Function:
			if n.Async {
				l.calling[n] = plan.Async
			}
		case *tree.Object:
			accessors(n.Properties)
		case *tree.Class:
			accessors(n.Members)
			implicit[n.Constructor] = true
		}
		return true
	})
	return implicit
}

func (s *site) suspendingOperation() bool {
	return slices.ContainsFunc(s.operations, (*operation).suspends)
}

// calleeFacts remembers what is known of each set of callees, which many calls may share.
type calleeFacts struct {
	*lowering
	facts map[*flow.Set]suspicion
}

func (c *calleeFacts) reset() { c.facts = map[*flow.Set]suspicion{} }

func (c *calleeFacts) ofFunctions(set *flow.Set) suspicion {
	level, known := c.facts[set]
	if known {
		return level
	}
	all := true
	for _, function := range set.Functions() {
		all = all && c.calling[function] == plan.Async
		if calling := c.calling[function]; calling == plan.Async || calling == plan.Forwarding {
			level = sometimes
		}
	}
	if all && level != never {
		level = always
	}
	c.facts[set] = level
	return level
}

func (c *calleeFacts) suspicion(s *site) suspicion {
	if s.certain {
		return never
	}
	callee := c.callee(s)
	level := c.ofFunctions(callee)
	switch {
	case !callee.May(flow.Unknown):
		return level
	case level != never:
		return sometimes
	case !c.runsBuiltin(s.call) && c.ofFunctions(c.flow.Pooled()) != never:
		return pooled
	}
	return never
}

// callee gives the functions that a call runs, seeing through Function.call and Function.apply.
func (l *lowering) callee(s *site) *flow.Set {
	if target := l.indirectCallee(s.call); target != nil {
		return l.flow.Of(target)
	}
	return l.flow.Of(s.call.Callee)
}

func (l *lowering) indirectCallee(call *tree.Call) tree.Expr {
	member, ok := call.Callee.(*tree.Member)
	if !ok || member.Name != "call" && member.Name != "apply" || call.Optional || isSuper(member.Object) {
		return nil
	}
	if l.flow.Of(member.Object).Certain(flow.Function) || !l.survey.defined[member.Name] {
		return member.Object
	}
	return nil
}

// runsBuiltin is callsBuiltin, seeing through Function.call and Function.apply.
func (l *lowering) runsBuiltin(call *tree.Call) bool {
	if target := l.indirectCallee(call); target != nil {
		return callsBuiltin(&tree.Call{Callee: target})
	}
	return callsBuiltin(call)
}

// callsBuiltin reports whether a call is by the name of a built-in function or method.
func callsBuiltin(call *tree.Call) bool {
	member, ok := call.Callee.(*tree.Member)
	return globalPath(call.Callee) != "" || ok && builtin.IsMethod(member.Name)
}

func (l *lowering) checkSuspension(s *site, level suspicion) {
	switch {
	case level == never:
	case s.use == awaited || s.use == continued:
		s.suspends = true
	case s.use != returned:
		l.checkUnawaited(s, level)
	case level == always:
		s.suspends = true
		l.checkDetached(s)
	case s.guard != finalized:
		s.suspends = true
	case level == sometimes:
		l.checkDetached(s)
	}
	if s.suspends && s.use == returned && s.guard == caught {
		callee := l.callee(s)
		s.mayThrow = callee.May(flow.Unknown) || callee.May(flow.Nullish) ||
			slices.ContainsFunc(callee.Functions(), func(f *tree.Function) bool { return !f.Async })
		l.countsPromises = l.countsPromises || s.mayThrow
	}
}

// checkUnawaited refuses a call that is sure to give a promise, and warns of one that may.
func (l *lowering) checkUnawaited(s *site, level suspicion) {
	if level == always {
		refusal := l.refuseNative(diag.EffectAwaitRequired, s.call, "This async call is neither awaited nor returned.")
		if l.flow.Of(s.call).May(flow.Response) {
			refusal.Hint = "Await the response first, as in `await (await call()).json()`."
		}
		return
	}
	if s.use == taken {
		l.warnOfAsync(s.call, l.callee(s))
	}
}

// warnOfAsync warns if a call that does not wait is seen to reach an async function.
func (l *lowering) warnOfAsync(call *tree.Call, callee *flow.Set) {
	functions := callee.Functions()
	if at := slices.IndexFunc(functions, func(f *tree.Function) bool { return l.calling[f] == plan.Async }); at >= 0 {
		span := functions[at].Where()
		l.NativeWarnings.Warnf(diag.EffectAwaitRequired, call.Where(),
			"This call is not awaited, and throws a TypeError if it reaches the async function at %s:%d.", span.Path(), span.Line()).Hint =
			"Await it or return it, or give async functions a helper of their own."
	}
}

func (l *lowering) checkAwaits() {
	l.walkCode(func(n tree.Node, in *tree.Function) bool {
		await, ok := n.(*tree.Await)
		switch {
		case !ok:
		case in == nil:
			l.refuseNative(diag.NativeAwaitUnsupported, await, "Module code cannot await.").Hint = "Move this into a handler."
		case !slices.ContainsFunc(l.survey.awaits[await], l.awaitable):
			refusal := l.refuseNative(diag.NativeAwaitUnsupported, await, "Only an effect or a call of a project function can be awaited.")
			if call, ok := await.Value.(*tree.Call); ok && l.survey.siteOf[call].certain {
				refusal.Hint = l.survey.siteOf[call].operations[0].title() + " gives its result at once: remove `await`."
			}
		}
		return true
	})
}

func (l *lowering) awaitable(call *tree.Call) bool {
	s := l.survey.siteOf[call]
	if s.certain {
		// An awaited next() has a refusal of its own.
		return s.suspendingOperation() || s.is(next)
	}
	callee := l.callee(s)
	if member, ok := call.Callee.(*tree.Member); ok && l.flow.Of(member.Object).Empty() {
		return true
	}
	return len(s.operations) > 0 || callee.Empty() || callee.May(flow.Function) ||
		!l.runsBuiltin(call) && (call.Optional || l.flow.Pooled().May(flow.Function))
}
