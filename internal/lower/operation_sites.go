package lower

import (
	"slices"

	"pulse/internal/builtin"
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/tree"
)

// resolveOperations finds the calls that are operations of a capability.
func (l *lowering) resolveOperations() {
	for _, s := range l.survey.sites {
		l.resolveSite(s)
	}
	for _, s := range l.survey.sites {
		if s.is(parallel) {
			l.resolveParallel(s)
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
	if s.certain || builtin.Lookup(globalPath(s.call.Callee)) != nil {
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
	if isSuper(s.call.Callee) || isSuper(holder(s.call.Callee)) {
		return
	}
	member, isMember := s.call.Callee.(*tree.Member)
	if isMember && member.Name != "" {
		receiver := l.flow.Of(member.Object)
		if receiver.Certain(flow.Router) {
			l.checkRegistration(s.call)
		}
		match(receiver, member.Name)
		if inner, ok := member.Object.(*tree.Call); ok && slices.Contains(roles, flow.Response) {
			if fetched := l.survey.siteOf[inner]; fetched.is(fetch) {
				s.fetch, fetched.reader, fetched.use = fetched, s, chained
				s.certain = fetched.certain
			}
		}
	}
	// A member is next or ctx.kv only if the project has put it there.
	if len(roles) == 0 && (!isMember || member.Name == "kv" || l.survey.defined[member.Name]) {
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
	var failed *operation
	s.operations = slices.DeleteFunc(s.operations, func(op *operation) bool {
		if l.accepts(func(trial *lowering) { trial.checkOperation(s, op) }) {
			return false
		}
		failed = op
		return true
	})
	if failed != nil && len(s.operations) == 0 && l.onlyContextHas(s.call.Callee) {
		l.checkOperation(s, failed)
	}
	if s.fetch != nil && (!s.suspendingOperation() || !s.fetch.is(fetch)) {
		s.fetch.operations, s.fetch.reader, s.fetch.use, s.fetch = nil, nil, taken, nil
	}
}

// onlyContextHas reports whether a callee is spelled as nothing but an operation can be: neither a built-in nor
// the project has a member of its name, or of that of the part of ctx that it is read from.
func (l *lowering) onlyContextHas(callee tree.Expr) bool {
	member, ok := callee.(*tree.Member)
	if !ok || slices.ContainsFunc(l.program.Imports, func(i *tree.Import) bool { return !i.Own }) {
		return false
	}
	if part, ok := member.Object.(*tree.Member); ok && !l.survey.defined[part.Name] {
		if _, isPart := flow.Part(part.Name); isPart {
			return true
		}
	}
	return !l.survey.defined[member.Name] && !builtin.IsMethod(member.Name)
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
