package lower

import (
	"slices"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// mention is what one piece of code holds and refers to.
type mention struct {
	sites  []*site
	others []tree.Expr
	// seenBy is the last handler whose search came here.
	seenBy *handler
}

// attribute finds the operations that each entry can reach. It follows what the code mentions, not what it calls,
// so that handlers which share a wrapper do not share their effects.
func (l *lowering) attribute() {
	mentioned := map[tree.Expr]*mention{}
	for _, h := range l.topology.handlers {
		l.checkHandler(h)
		var sites []*site
		for queue := []tree.Expr{h.value}; len(queue) > 0; queue = queue[1:] {
			m := mentioned[queue[0]]
			if m == nil {
				m = l.mentionsOf(queue[0])
				mentioned[queue[0]] = m
			}
			if m.seenBy != h {
				m.seenBy = h
				sites, queue = append(sites, m.sites...), append(queue, m.others...)
			}
		}
		for _, number := range h.entries {
			l.describeEntry(&l.Plan.Entries[number], sites)
		}
	}
}

func (l *lowering) mentionsOf(root tree.Expr) *mention {
	m := &mention{}
	addFunctions := func(set *flow.Set) {
		for _, function := range set.Functions() {
			m.others = append(m.others, function)
		}
	}
	tree.Walk(root, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Class:
			return false
		case *tree.Call:
			if s := l.survey.siteOf[n]; len(s.operations) > 0 && !l.inPackage(n) {
				m.sites = append(m.sites, s)
			}
		case *tree.Member, *tree.Index:
			addFunctions(l.flow.Of(n.(tree.Expr)))
		case *tree.ObjectPattern:
			for _, element := range n.Elements {
				if name, ok := element.Target.(*tree.Name); ok {
					addFunctions(l.flow.Taken(name))
				}
			}
		case *tree.Name:
			switch init := n.Binding.Init; {
			case !n.Binding.TopLevel:
			case init == nil || n.Binding.Reassigned:
				addFunctions(l.flow.Of(n))
			case !l.flow.Of(init).May(flow.Object) && l.topology.routers[init] == nil:
				m.others = append(m.others, init)
			}
		}
		return true
	})
	return m
}

func (l *lowering) describeEntry(entry *plan.Entry, sites []*site) {
	var numbers []int
	for _, s := range sites {
		numbers = append(numbers, s.effects...)
		for _, op := range s.operations {
			if read, ok := describeRead(s, op); ok && !slices.Contains(entry.Reads, read) {
				entry.Reads = append(entry.Reads, read)
			}
			if reply, ok := l.describeReply(s, op); ok && !slices.Contains(entry.Replies, reply) {
				entry.Replies = append(entry.Replies, reply)
			}
		}
	}
	slices.Sort(numbers)
	for _, number := range slices.Compact(numbers) {
		effect := &l.Plan.Effects[number]
		entry.EffectIDs = append(entry.EffectIDs, effect.ID)
		if effect.RouterEntryStableID == "" {
			effect.RouterEntryStableID = entry.StableID
			l.Plan.Continuations[l.effects.continuationOf[number]].RouterEntryStableID = entry.StableID
		}
	}
}

func describeRead(s *site, op *operation) (plan.Read, bool) {
	name, named := constantName(argument(s.call, 0))
	return plan.Read{Kind: op.reads, Name: name}, op.reads != "" && (named || op.capability != "")
}

func (l *lowering) describeReply(s *site, op *operation) (plan.Reply, bool) {
	if op.replies != "" && s.use == awaited {
		// This reads a body, from a receiver that the analysis cannot tell from ctx.
		return plan.Reply{}, false
	}
	reply := plan.Reply{Kind: op.replies, Status: 200}
	options := argument(s.call, 1)
	switch op.replies {
	case "":
		return plan.Reply{Kind: "opaque"}, s.passes
	case "redirect":
		if reply.Status = 302; options != nil {
			reply.Status, _ = constantInteger(options)
		}
		return reply, true
	case "response":
		options = argument(s.call, 0)
	}
	members, plain := constantMembers(options)
	if id, ok := constantName(options); ok && l.Schemas != nil {
		response, _ := l.Schemas.Response(id)
		reply.Status, reply.Schema = response.Status, response.Schema
	} else if options != nil && (!plain || members["status"] != nil) {
		reply.Status, _ = constantInteger(members["status"])
	}
	if id, ok := constantName(members["schema"]); ok {
		reply.Schema = id
	}
	return reply, true
}

// checkHandler refuses a handler that is no function, and a parameter that none of its routes has.
func (l *lowering) checkHandler(h *handler) {
	switch resolveConstant(h.value).(type) {
	case *tree.String, *tree.Number, *tree.Bool, *tree.Null, *tree.Undefined, *tree.Object, *tree.Array, *tree.Class, *tree.Template:
		l.refuse(diag.EntryInvalid, h.value, "A handler must be a function.").Hint = "Pass each handler as an argument of its own."
	}
	if l.flow.Of(h.value).Certain(flow.Router) {
		l.refuse(diag.RouterTopologyDynamic, h.value, "A router cannot stand here.").Hint = "Make it with a top-level `const`, and add it with `mount(path, router)`."
	}
	// Only a function that is written at the registration is sure to serve no other route.
	function, inline := h.value.(*tree.Function)
	if !inline || h.kind != plan.Route || len(h.entries) == 0 {
		return
	}
	var known []string
	for _, number := range h.entries {
		known = append(known, l.Plan.Entries[number].Params...)
	}
	tree.Walk(function, func(n tree.Node) bool {
		if call, ok := n.(*tree.Call); ok && l.survey.siteOf[call].is(param) {
			if name, ok := constantName(argument(call, 0)); ok && !slices.Contains(known, name) {
				path := l.Plan.Entries[h.entries[0]].Path
				l.refuse(diag.CanonicalRouterParamUnknown, call.Args[0], "The route %s has no parameter %q.", path, name).Hint = diag.DidYouMean(name, known)
			}
		}
		return true
	})
}
