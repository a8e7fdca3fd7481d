package lower

import (
	"cmp"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/tree"
)

// sortBySource orders calls by where their callee ends, so that `a.f().g()` lists f before g.
func sortBySource(sites []*site) {
	slices.SortStableFunc(sites, func(a, b *site) int { return cmp.Compare(a.call.Callee.Where().End, b.call.Callee.Where().End) })
}

// resolveOperations finds the calls that are operations of a capability.
func (l *lowering) resolveOperations() {
	for _, s := range l.survey.sites {
		l.resolveSite(s)
	}
	for _, s := range l.survey.sites {
		if s.is(parallel) {
			l.gather(s)
		}
	}
	for _, s := range l.survey.sites {
		l.settle(s)
	}
}

// is reports whether the call can be the operation.
func (s *site) is(op *operation) bool { return slices.Contains(s.operations, op) }

// receiver is the expression whose value decides whether the call is the operation.
func (s *site) receiver(op *operation) tree.Expr {
	if op.name == "" {
		return s.call.Callee
	}
	return s.call.Callee.(*tree.Member).Object
}

func (l *lowering) resolveSite(s *site) {
	if op := intrinsics[intrinsicName(s.call)]; op != nil {
		s.operations, s.certain = []*operation{op}, true
	}
	if s.certain {
		return
	}
	var roles []flow.Role
	match := func(set *flow.Set, name string) {
		for _, role := range set.Capabilities() {
			if op := findOperation(role, name); op != nil && !op.property {
				s.operations, roles = append(s.operations, op), append(roles, role)
			}
		}
		s.certain = set.Within(roles...)
	}
	if member, ok := s.call.Callee.(*tree.Member); ok && member.Name != "" {
		receiver := l.flow.Of(member.Object)
		if receiver.Certain(flow.Router) {
			l.checkRegistration(s.call)
		}
		match(receiver, member.Name)
		if inner, ok := member.Object.(*tree.Call); ok && len(roles) > 0 {
			if fetched := l.survey.siteOf[inner]; fetched.is(fetch) {
				s.fetch, fetched.reader, fetched.use = fetched, s, chained
				s.certain = fetched.certain
			}
		}
	}
	if len(roles) == 0 {
		match(l.flow.Of(s.call.Callee), "")
	}
}

// settle checks a call's operations. Where the call may also be an ordinary one, an operation that could not be
// lowered is dropped in silence: the runtime refuses a capability that does reach the call.
func (l *lowering) settle(s *site) {
	if s.certain {
		for _, op := range s.operations {
			l.checkOperation(s, op)
		}
		return
	}
	s.operations = slices.DeleteFunc(s.operations, func(op *operation) bool {
		trial := *l
		trial.Refusals, trial.NativeRefusals = nil, nil
		trial.checkOperation(s, op)
		return trial.refused()
	})
	if s.fetch != nil && (len(s.operations) == 0 || !s.fetch.is(fetch)) {
		s.fetch.operations, s.fetch.reader, s.fetch.use, s.fetch = nil, nil, taken, nil
	}
}

func (l *lowering) checkOperation(s *site, op *operation) {
	if hasSpread(s.call.Args) {
		l.refuseNative(diag.NativeSyntaxUnsupported, s.call, "The arguments of %s cannot be spread.", op.title()).Hint = "Pass each argument by itself."
	} else if op.check != nil {
		op.check(l, s)
	}
	switch {
	case op == next && s.use == awaited:
		l.refuse(diag.RouterNextTerminal, s.call, "next() cannot be awaited: it ends the handler, and nothing comes back.")
	case op == next && s.use != returned:
		l.refuse(diag.CanonicalRouterNextNotTerminal, s.call, "next() must be returned at once.")
	case op.suspends() && s.use == taken:
		l.refuseNative(diag.EffectAwaitRequired, s.call, "%s is neither awaited nor returned.", op.title())
	case op.suspends() && s.use == returned:
		l.checkDetached(s)
	}
}

// checkDetached refuses a returned promise whose work JavaScript would interleave with other code.
func (l *lowering) checkDetached(s *site) {
	if s.guard == finalized {
		l.refuseNative(diag.EffectAwaitRequired, s.call, "The `finally` block would run before this call has finished.").Hint = "Write `return await`."
	}
}

func (op *operation) title() string {
	title := capabilities[op.role].title
	switch {
	case op.label != "":
		return op.label + "()"
	case op.name == "":
		return title + "()"
	case capabilities[op.role].class != "":
		return "." + op.name + "()"
	}
	return title + "." + op.name + "()"
}
