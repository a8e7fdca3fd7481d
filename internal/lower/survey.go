package lower

import (
	"cmp"
	"slices"

	"pulse/internal/tree"
)

// use is what becomes of a call's result.
type use uint8

const (
	// taken is any use but those below.
	taken use = iota
	awaited
	returned
	// gathered is a member of ctx.parallel.
	gathered
	// chained is a fetch whose .text() or .json() is called at once.
	chained
	// continued is the same for a call of a function that may return a fetch.
	continued
)

// guard is what a `try` does about an exception at some place.
type guard uint8

const (
	unguarded guard = iota
	caught
	// finalized means that a `finally` follows, whatever else does.
	finalized
)

// site is one call, and what the passes learn about it.
type site struct {
	call *tree.Call
	// in is the function that holds the call, or nil in module code.
	in  *tree.Function
	use use
	// ends is set when the result, awaited or not, is what the function returns.
	ends  bool
	guard guard
	// operations is what the call does if its receiver is a capability. Unless certain, it may be an ordinary call.
	operations []*operation
	certain    bool
	// suspends is set for an ordinary call that is made as an awaited one.
	suspends bool
	// mayThrow marks a returned call, inside `try`, that can fail before it has made a promise.
	mayThrow bool
	// fetch is the fetch that a .text() or .json() is chained to, and reader the reverse.
	fetch, reader *site
	// members lists the effects of a ctx.parallel.
	members []parallelMember
	// effects has the numbers of the call's effects in the plan.
	effects []int
	// passes marks a fetch whose response a handler returns untouched.
	passes bool
}

// survey lists the program's calls.
type survey struct {
	// sites is in source order.
	sites  []*site
	siteOf map[*tree.Call]*site
	// awaits has the calls whose results each `await` can get.
	awaits map[*tree.Await][]*tree.Call
	// tagged has the call that each tagged template makes. Its first argument names the array of texts.
	tagged map[*tree.Template]*tree.Call
	// defined holds the names that the project gives to members, and getters those that have a getter.
	defined, getters map[string]bool
}

type surveyor struct {
	*survey
	in    *tree.Function
	guard guard
	uses  map[*tree.Call]use
	ends  map[*tree.Call]bool
}

func (l *lowering) surveyCalls() {
	l.survey = survey{
		siteOf: map[*tree.Call]*site{}, awaits: map[*tree.Await][]*tree.Call{}, tagged: map[*tree.Template]*tree.Call{},
		defined: map[string]bool{}, getters: map[string]bool{},
	}
	s := &surveyor{survey: &l.survey, uses: map[*tree.Call]use{}, ends: map[*tree.Call]bool{}}
	for _, module := range l.program.Modules {
		first := len(s.sites)
		s.visit(module.Body)
		sortBySource(s.sites[first:])
	}
}

func (s *surveyor) visit(n tree.Node) {
	switch n := n.(type) {
	case *tree.Function:
		outer, outerGuard := s.in, s.guard
		s.in, s.guard = n, unguarded
		defer func() { s.in, s.guard = outer, outerGuard }()
	case *tree.Try:
		s.try(n)
		return
	case *tree.Return:
		for _, call := range s.resultCalls(n.Value, true) {
			s.uses[call], s.ends[call] = returned, true
		}
	case *tree.Await:
		s.awaits[n] = s.resultCalls(n.Value, false)
		for _, call := range s.awaits[n] {
			s.uses[call] = awaited
		}
	case *tree.Call:
		s.add(n)
	case *tree.Template:
		if n.Tag != nil {
			s.add(s.tagCall(n))
		}
	case *tree.Object:
		s.define(n.Properties)
	case *tree.Class:
		s.define(n.Members)
	case *tree.DefineField:
		s.defined[n.Key] = true
	case *tree.Assign:
		if member, ok := n.Target.(*tree.Member); ok {
			s.defined[member.Name] = true
		}
	}
	tree.Children(n, s.visit)
}

func (s *surveyor) add(call *tree.Call) {
	found := &site{call: call, in: s.in, use: s.uses[call], ends: s.ends[call], guard: s.guard}
	s.sites, s.siteOf[call] = append(s.sites, found), found
}

func (s *surveyor) tagCall(template *tree.Template) *tree.Call {
	if s.tagged[template] == nil {
		texts := &tree.Name{Expression: template.Expression, Binding: &tree.Binding{Name: "template", TopLevel: true}}
		s.tagged[template] = &tree.Call{Expression: template.Expression, Callee: template.Tag, Args: append([]tree.Expr{texts}, template.Values...)}
	}
	return s.tagged[template]
}

func (s *surveyor) define(properties []*tree.Property) {
	for _, property := range properties {
		if key, ok := property.Key.(*tree.String); ok {
			s.defined[key.Value] = true
			if property.Kind == tree.Getter {
				s.getters[key.Value] = true
			}
		}
	}
}

func (s *surveyor) try(n *tree.Try) {
	outer := s.guard
	inCatch := outer
	if n.Finally != nil {
		inCatch = finalized
	}
	s.guard = max(inCatch, caught)
	s.visit(n.Body)
	s.guard = inCatch
	if n.Caught != nil {
		s.visit(n.Caught)
	}
	if n.Catch != nil {
		s.visit(n.Catch)
	}
	s.guard = outer
	if n.Finally != nil {
		s.visit(n.Finally)
	}
}

// resultCalls lists the calls whose result becomes that of e with nothing done to it.
func (s *surveyor) resultCalls(e tree.Expr, throughAwait bool) []*tree.Call {
	switch e := e.(type) {
	case *tree.Call:
		return []*tree.Call{e}
	case *tree.Template:
		if e.Tag != nil {
			return []*tree.Call{s.tagCall(e)}
		}
	case *tree.Chain:
		return s.resultCalls(e.Value, throughAwait)
	case *tree.Await:
		if throughAwait {
			return s.resultCalls(e.Value, true)
		}
	case *tree.Conditional:
		return append(s.resultCalls(e.Else, throughAwait), s.resultCalls(e.Then, throughAwait)...)
	case *tree.Binary:
		if e.Op == "," || isLogical(e.Op) {
			return s.resultCalls(e.Right, throughAwait)
		}
	}
	return nil
}

// sortBySource orders calls by where their callee ends, so that `a.f().g()` lists f before g.
func sortBySource(sites []*site) {
	slices.SortStableFunc(sites, func(a, b *site) int { return cmp.Compare(a.call.Callee.Where().End, b.call.Callee.Where().End) })
}
