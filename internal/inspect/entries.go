package inspect

import (
	"fmt"
	"slices"
	"strings"

	"pulse/internal/plan"
)

// flow is an entry as people see it: the points at which it waits, and what it answers.
type flow struct {
	plan.Entry
	// Label is the method of a route, and else the kind of entry.
	Label   string
	Place   string
	Waits   []wait
	Answers []string
}

// wait is a continuation.
type wait struct {
	// Note says how the effects are run, where that is not one at a time.
	Note    string
	Effects []effect
}

type effect struct {
	ID, Key, Action, Subject string
	// Binding is what the provider maps the subject to, where that says something more.
	Binding string
}

func (r *Report) flows() []flow {
	effects := r.effectsByID()
	waitsOn := map[string][]int{}
	for i, continuation := range r.Compiler.Continuations {
		for _, id := range continuation.EffectIDs {
			waitsOn[id] = append(waitsOn[id], i)
		}
	}
	notes := map[string]string{plan.FetchGroup: "joined on native", plan.ParallelGroup: "in parallel", plan.OpaqueFetchReturn: "streamed through"}
	var flows []flow
	for _, entry := range r.Compiler.Routing.Entries {
		f := flow{Entry: entry, Label: entry.Method, Place: fmt.Sprintf("%s:%d", entry.Position.File, entry.Position.Line), Answers: answers(entry)}
		if entry.Kind != plan.Route {
			f.Label = string(entry.Kind)
		}
		var reached []int
		for _, id := range entry.EffectIDs {
			reached = append(reached, waitsOn[id]...)
		}
		slices.Sort(reached)
		for _, i := range slices.Compact(reached) {
			w := wait{Note: notes[r.Compiler.Continuations[i].Kind]}
			for _, id := range r.Compiler.Continuations[i].EffectIDs {
				w.Effects = append(w.Effects, effects[id])
			}
			f.Waits = append(f.Waits, w)
		}
		flows = append(flows, f)
	}
	return flows
}

func (r *Report) effectsByID() map[string]effect {
	bindings := map[string]string{}
	if lowering := r.Compiler.ProviderLowering; lowering != nil {
		for _, operation := range lowering.Operations {
			bindings[operation.ID] = operation.Binding
		}
	}
	effects := map[string]effect{}
	for _, e := range r.Compiler.Effects {
		shown := effect{ID: e.ID, Key: e.GroupKey, Action: e.Capability, Subject: e.Resource.Value}
		if e.Resource.Kind == plan.Dynamic {
			shown.Subject = "(chosen at run time)"
			if e.Resource.Origin != "" {
				shown.Subject = e.Resource.Origin + "/..."
			}
		}
		if binding := bindings[e.ID]; binding != e.Resource.Origin && binding != e.Resource.Value {
			shown.Binding = binding
		}
		effects[e.ID] = shown
	}
	return effects
}

func answers(entry plan.Entry) []string {
	var described []string
	for _, reply := range entry.Replies {
		text := strings.TrimSpace(reply.Kind + " " + reply.Schema)
		if reply.Status != 0 {
			text = fmt.Sprintf("%d %s", reply.Status, text)
		}
		if !slices.Contains(described, text) {
			described = append(described, text)
		}
	}
	return described
}

// covers reports whether middleware or an error handler at scope can see a request for the route's pattern.
func covers(scope, route string) bool {
	routeSegments := strings.Split(strings.TrimSuffix(route, "/"), "/")
	for i, segment := range strings.Split(strings.TrimSuffix(scope, "/"), "/") {
		switch {
		case i >= len(routeSegments):
			return false
		case routeSegments[i] == "*":
			return true
		case segment != routeSegments[i] && !strings.HasPrefix(segment, ":") && !strings.HasPrefix(routeSegments[i], ":"):
			return false
		}
	}
	return true
}
