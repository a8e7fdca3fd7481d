package lower

import (
	"slices"

	"pulse/internal/diag"
	"pulse/internal/guest/js"
	"pulse/internal/tree"
)

type parallelMember struct {
	key string
	// site is the member's outermost call: the effect, or the reader chained to it.
	site *site
}

// effectSite is the call that is the effect: for a chained reader, its fetch.
func (s *site) effectSite() *site {
	if s.fetch != nil {
		return s.fetch
	}
	return s
}

// effect gives the operation by which the call is an effect, or nil.
func (s *site) effect() *operation {
	for _, op := range s.operations {
		if op.effect != nil {
			return op
		}
	}
	return nil
}

// resolveParallel reads a call that is or may be ctx.parallel. One that ctx would refuse is left as an ordinary
// call, unless there is a sign that it is meant for ctx.
func (l *lowering) resolveParallel(s *site) {
	if s.certain || l.onlyContextHas(s.call.Callee) || l.startsEffect(s) {
		l.gather(s)
		return
	}
	if l.accepts(func(trial *lowering) {
		trial.gather(s)
		trial.checkOperation(s, parallel)
	}) {
		return
	}
	s.operations, s.members = nil, nil
	for _, member := range l.memberCalls(s) {
		member.use = taken
	}
}

// memberCalls lists the calls that are the values of the object literal that a call is given.
func (l *lowering) memberCalls(s *site) (calls []*site) {
	if literal, ok := argument(s.call, 0).(*tree.Object); ok {
		for _, property := range literal.Properties {
			if call, ok := property.Value.(*tree.Call); ok {
				calls = append(calls, l.survey.siteOf[call])
			}
		}
	}
	return calls
}

// startsEffect reports whether a member is sure to be an effect, which only ctx.parallel could take.
func (l *lowering) startsEffect(s *site) bool {
	return slices.ContainsFunc(l.memberCalls(s), func(member *site) bool { return member.certain && member.suspendingOperation() })
}

// gather reads the members of a ctx.parallel.
func (l *lowering) gather(s *site) {
	literal, ok := argument(s.call, 0).(*tree.Object)
	switch {

	case !ok || len(s.call.Args) > 1:
		l.refuse(diag.ParallelObjectLiteralRequired, s.call, "ctx.parallel takes one object literal.")
		return
	case len(literal.Properties) == 0:
		l.refuse(diag.ParallelEmpty, literal, "ctx.parallel needs at least one effect.")
	}
	seen := map[string]bool{}
	for _, property := range literal.Properties {
		if property.Kind != tree.Field {
			l.refuse(diag.ParallelPropertyStaticRequired, property, "Each member of ctx.parallel must be written as `key: effect`.")
			continue
		}
		member := parallelMember{site: l.parallelEffect(property.Value)}
		if property.Computed {
			l.refuse(diag.ParallelKeyStaticRequired, property, "A key of ctx.parallel cannot be computed.")
			continue
		}
		member.key = property.Key.(*tree.String).Value
		switch {
		case js.ArrayIndex(member.key) >= 0 || member.key == "__proto__":
			l.refuse(diag.ParallelKeyUnsupported, property, "The key %q would not keep its place in the result.", member.key)
		case seen[member.key]:
			l.refuse(diag.ParallelKeyDuplicate, property, "The key %q stands twice.", utf8Text(member.key))
		case member.site != nil:
			s.members = append(s.members, member)
		}
		seen[member.key] = true
	}
}

func (l *lowering) parallelEffect(value tree.Expr) *site {
	if call, ok := value.(*tree.Call); ok {
		s := l.survey.siteOf[call]
		if len(s.operations) > 0 {
			s.use = gathered
		}
		if s.is(parallel) {
			l.refuse(diag.ParallelPositionUnsupported, value, "ctx.parallel cannot be nested.")
			return nil
		}
		// A call that only may be an effect can turn out to be none.
		if s.fetch != nil {
			l.settle(s.fetch)
		}
		if l.settle(s); s.effectSite().effect() != nil {
			return s
		}
	}
	l.refuse(diag.ParallelEffectRequired, value, "A member of ctx.parallel must be an effect that is started here.")
	return nil
}
