package lower

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/project"
	"pulse/internal/tree"
)

// effects is how the effect sites wait.
type effects struct {
	// groups holds, by its first statement, each run of declarations whose fetches are sent together.
	groups map[*tree.Declare][]*tree.Declare
	// continuationOf gives the continuation of each effect, by number.
	continuationOf map[int]int
}

// numberEffects lists the effects in source order, and the capabilities that the program needs.
func (l *lowering) numberEffects() {
	counts, needed := map[string]int{}, map[string]bool{}
	if l.topology.root != nil {
		needed["response.text"] = true
	}
	for _, s := range l.survey.sites {
		for _, op := range s.operations {
			if op.capability != "" && !l.inPackage(s.call) {
				needed[op.capability] = true
			}
		}
		for _, effect := range l.describeEffects(s) {
			counts[effect.Prefix]++
			effect.ID = fmt.Sprintf("%s-%d", effect.Prefix, counts[effect.Prefix])
			effect.Position = plan.At(s.call.Where())
			needed[effect.Capability] = true
			s.effects = append(s.effects, len(l.Plan.Effects))
			l.Plan.Effects = append(l.Plan.Effects, effect)
		}
	}
	l.Plan.Capabilities = append([]string{}, slices.Sorted(maps.Keys(needed))...)
}

func (l *lowering) describeEffects(s *site) []plan.Effect {
	var found []plan.Effect
	for _, op := range s.operations {
		if op.effect == nil {
			continue
		}
		effect := plan.Effect{EffectType: *op.effect}
		switch op.role {
		case flow.Unknown:
			effect = *op.described
		case flow.Context:
			effect.Resource = fetchResource(argument(s.call, 0))
		case flow.Config, flow.Secret:
			name, _ := constantName(argument(s.call, 0))
			effect.Resource = plan.Resource{Kind: plan.Literal, Value: name}
			effect.Optional = op.role == flow.Secret && mayBeOptional(argument(s.call, 1))
		case flow.KV, flow.Store:
			for _, store := range l.flow.Of(s.receiver(op)).Stores() {
				effect.Resource = plan.Resource{Kind: plan.Literal, Value: utf8Text(store)}
				if !slices.Contains(found, effect) {
					found = append(found, effect)
				}
			}
			continue
		}
		found = append(found, effect)
	}
	return found
}

func mayBeOptional(options tree.Expr) bool {
	members, plain := constantMembers(options)
	if !plain {
		return options != nil
	}
	flag, constant := resolveConstant(members["optional"]).(*tree.Bool)
	return members["optional"] != nil && (!constant || flag.Value)
}

func fetchResource(url tree.Expr) plan.Resource {
	text, whole := constantPrefix(url)
	text = utf8Text(text)
	resource := plan.Resource{Kind: plan.Dynamic}
	if whole {
		resource.Kind, resource.Value = plan.Literal, text
	}
	// Text that follows a host could still lengthen it, so the prefix must go on to the path.
	scheme, rest, _ := strings.Cut(text, "://")
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest, whole = rest[:end], true
	}
	if origin, ok := project.NormalOrigin(scheme + "://" + rest); ok && whole {
		resource.Origin = origin
	}
	return resource
}
