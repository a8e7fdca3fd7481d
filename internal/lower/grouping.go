package lower

import (
	"fmt"
	"slices"
	"strings"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// groupEffects joins adjacent reads, and gives each place that waits for effects its continuation.
func (l *lowering) groupEffects() {
	l.effects = effects{groups: map[*tree.Declare][]*tree.Declare{}, continuationOf: map[int]int{}}
	joined := map[*site][]*site{}
	l.walkCode(func(n tree.Node, _ *tree.Function) bool {
		switch n := n.(type) {
		case *tree.Block:
			l.joinFetches(n.Body, joined)
		case *tree.Switch:
			for _, clause := range n.Cases {
				l.joinFetches(clause.Body, joined)
			}
		}
		return true
	})
	routed := l.onlyRouted()
	for _, s := range l.survey.sites {
		switch {
		case len(s.members) > 0:
			var members []*site
			for _, member := range s.members {
				members = append(members, member.site.effectSite())
				for _, number := range member.site.effectSite().effects {
					l.Plan.Effects[number].GroupKey = utf8Text(member.key)
				}
			}
			l.addContinuation(plan.ParallelGroup, s, members...)
		case joined[s] != nil:
			l.addContinuation(plan.FetchGroup, s, joined[s]...)
		case len(s.effects) == 0 || l.Plan.Effects[s.effects[0]].Grouped:
		case !s.is(fetch):
			l.addContinuation(l.Plan.Effects[s.effects[0]].Kind, s, s)
		case s.ends && s.reader == nil && s.guard == unguarded && routed[s.in]:
			s.passes = true
			l.addContinuation(plan.OpaqueFetchReturn, s, s)
		default:
			l.addContinuation(plan.SingleFetch, s, s)
		}
	}
}

func (l *lowering) addContinuation(kind string, at *site, members ...*site) {
	number := len(l.Plan.Continuations)
	continuation := plan.Continuation{ID: fmt.Sprintf("continuation-%d", number+1), Kind: kind, Position: plan.At(at.call.Where())}
	for _, member := range members {
		for _, index := range member.effects {
			effect := &l.Plan.Effects[index]
			effect.Grouped = continuation.Grouped()
			continuation.EffectIDs = append(continuation.EffectIDs, effect.ID)
			l.effects.continuationOf[index] = number
		}
	}
	l.Plan.Continuations = append(l.Plan.Continuations, continuation)
}

// onlyRouted finds the functions whose results go to the router and nowhere else.
func (l *lowering) onlyRouted() map[*tree.Function]bool {
	routed := map[*tree.Function]bool{}
	for _, h := range l.topology.handlers {
		for _, function := range l.flow.Of(h.value).Functions() {
			routed[function] = true
		}
	}
	for _, function := range l.flow.Pooled().Functions() {
		delete(routed, function)
	}
	for _, s := range l.survey.sites {
		for _, function := range l.callee(s).Functions() {
			delete(routed, function)
		}
	}
	return routed
}

func (l *lowering) joinFetches(body []tree.Stmt, joined map[*site][]*site) {
	var run []*tree.Declare
	var sites []*site
	declared := map[*tree.Binding]bool{}
	closeRun := func() {
		if len(run) > 1 {
			l.effects.groups[run[0]], joined[sites[0]] = run, sites
		}
		run, sites = nil, nil
		clear(declared)
	}
	for _, statement := range body {
		declare, _ := statement.(*tree.Declare)
		s := l.joinableFetch(declare)
		if s == nil || mentions(declare.Value, declared) {
			closeRun()
		}
		if s != nil {
			run, sites = append(run, declare), append(sites, s)
			tree.Walk(declare.Target, func(n tree.Node) bool {
				if name, ok := n.(*tree.Name); ok {
					declared[name.Binding] = true
				}
				return true
			})
		}
	}
	closeRun()
}

// awaitedSite gives the call in `const x = await call()`, or nil.
func (l *lowering) awaitedSite(declare *tree.Declare) *site {
	if await, ok := declare.Value.(*tree.Await); ok {
		if call, ok := await.Value.(*tree.Call); ok {
			return l.survey.siteOf[call]
		}
	}
	return nil
}

// joinableFetch gives the fetch of `const x = await <fetch>` if it only reads, and nothing else in the statement acts.
func (l *lowering) joinableFetch(declare *tree.Declare) *site {
	if declare == nil {
		return nil
	}
	outer := l.awaitedSite(declare)
	if outer == nil || !outer.certain || !outer.effectSite().is(fetch) {
		return nil
	}
	s := outer.effectSite()
	if options := argument(s.call, 1); options != nil && !readsOnly(options) {
		return nil
	}
	inert := true
	check := func(n tree.Node) bool {
		inert = inert && !l.acts(n)
		return inert
	}
	tree.Walk(declare.Target, func(n tree.Node) bool {
		name, ok := n.(*tree.Name)
		inert = inert && (!ok || name.Binding.Kind == tree.Const)
		return check(n)
	})
	for _, part := range slices.Concat([]tree.Expr{s.receiver(fetch)}, s.call.Args, outer.call.Args) {
		tree.Walk(part, check)
	}
	if !inert {
		return nil
	}
	return s
}

func readsOnly(options tree.Expr) bool {
	members, plain := constantMembers(options)
	if !plain || members["method"] == nil {
		return plain
	}
	method, _ := constantText(members["method"])
	return strings.EqualFold(method, "GET") || strings.EqualFold(method, "HEAD")
}

// acts reports whether a node waits, assigns, or can run a project function.
func (l *lowering) acts(n tree.Node) bool {
	switch n := n.(type) {
	case *tree.Await, *tree.Assign, *tree.Update, *tree.Function, *tree.Class:
		return true
	case *tree.Template:
		return n.Tag != nil && globalPath(n.Tag) == ""
	case *tree.New:
		return globalPath(n.Callee) == ""
	case *tree.Call:
		return !l.survey.siteOf[n].certain && !callsBuiltin(n)
	case *tree.Member:
		if l.survey.getters[n.Name] {
			return true
		}
	case *tree.Index:
		if len(l.survey.getters) > 0 && l.flow.Of(n.Object).May(flow.Object) {
			return true
		}
	}
	e, ok := n.(tree.Expr)
	return ok && (l.flow.Of(e).May(flow.Function) || l.flow.Converts(e))
}

func mentions(e tree.Expr, bindings map[*tree.Binding]bool) bool {
	found := false
	tree.Walk(e, func(n tree.Node) bool {
		name, ok := n.(*tree.Name)
		found = found || ok && bindings[name.Binding]
		return !found
	})
	return found
}
