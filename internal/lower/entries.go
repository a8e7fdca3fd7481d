package lower

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"pulse/internal/diag"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// maxEntries bounds what mounting can multiply.
const maxEntries = 200_000

// routePath splits a pattern into its segments.
func (l *lowering) routePath(e tree.Expr) []string {
	text, ok := constantName(e)
	if !ok {
		l.refuse(diag.RouterTopologyDynamic, e, "The path is not a constant.").Hint = "Write it as a string, or build it from `const` strings."
		return nil
	}
	if text == "*" {
		text = "/*"
	}
	rest, rooted := strings.CutPrefix(text, "/")
	if !rooted {
		l.refuse(diag.RouterPathInvalid, e, "The path %q does not start with a slash.", text).Hint = fmt.Sprintf("Write %q.", "/"+text)
		return nil
	}
	if rest == "" {
		return nil
	}
	segments := strings.Split(strings.TrimSuffix(rest, "/"), "/")
	for index, segment := range segments {
		if fault := segmentFault(segment, index == len(segments)-1); fault != "" {
			l.refuse(diag.RouterPathInvalid, e, "In the path %q, %s.", text, fault)
			return nil
		}
	}
	return segments
}

func segmentFault(segment string, last bool) string {
	name, isParam := strings.CutPrefix(segment, ":")
	switch {
	case segment == "" || segment == "." || segment == "..":
		return "an empty or dot segment can never match"
	case strings.Contains(segment, "*") && (segment != "*" || !last):
		return "`*` may only be the whole last segment"
	case isParam && (name == "" || strings.ContainsAny(name, ":?{}().+")):
		return "a parameter must be a whole segment with a plain name, such as `:id`"
	case strings.ContainsAny(segment, "?#"):
		return "a query or a fragment is not part of what is matched"
	}
	return ""
}

func withoutWildcard(path []string) []string {
	if len(path) > 0 && path[len(path)-1] == "*" {
		return path[:len(path)-1]
	}
	return path
}

// flatten lists the entries of a router and of those mounted on it, in order.
func (l *lowering) flatten(root *router) {
	ranks, visits := map[string]int{}, 0
	var walk func(r *router, prefix []string)
	walk = func(r *router, prefix []string) {
		r.flattening = true
		for _, item := range r.items {
			path := slices.Concat(prefix, item.path)
			switch visits++; {
			case visits == maxEntries:
				l.refuse(diag.RouterTopologyDynamic, item.at, "The app has more than %d entries.", maxEntries).Hint = "Use parameters in place of repeated mounts."
			case visits > maxEntries:
			case item.handler != nil:
				l.addEntry(item, path, ranks)
			case item.mounted.flattening:
				l.refuse(diag.RouterTopologyDynamic, item.at, "This mounts a router inside itself.").Hint = "Mount each router only below the ones that hold it."
			default:
				walk(item.mounted, path)
			}
		}
		r.flattening = false
	}
	walk(root, nil)
}

func (l *lowering) addEntry(item routerItem, path []string, ranks map[string]int) {
	entry := plan.Entry{
		Kind: item.handler.kind, Method: item.handler.method, Path: "/" + strings.Join(path, "/"),
		Params: []string{}, EffectIDs: []string{}, Position: plan.At(item.handler.value.Where()),
	}
	for _, segment := range path {
		if name, ok := strings.CutPrefix(segment, ":"); ok {
			if slices.Contains(entry.Params, name) {
				l.refuse(diag.RouterPathInvalid, item.at, "The path %q has two parameters named %q.", entry.Path, name).Hint = "Rename one."
			}
			entry.Params = append(entry.Params, name)
		}
	}
	identity := string(entry.Kind) + " " + entry.Method + " " + entry.Path
	ranks[identity]++
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", identity, ranks[identity]))
	entry.StableID = fmt.Sprintf("%s-%x", entry.Kind, sum[:6])
	item.handler.entries = append(item.handler.entries, len(l.Plan.Entries))
	l.Plan.Entries = append(l.Plan.Entries, entry)
}

// warnOfEarlyErrorHandler catches a habit from routers in which the place of an error handler does not matter.
func (l *lowering) warnOfEarlyErrorHandler() {
	entries := l.Plan.Entries
	firstRoute := slices.IndexFunc(entries, func(e plan.Entry) bool { return e.Kind == plan.Route })
	for index, entry := range slices.Backward(entries) {
		if entry.Kind == plan.ErrorHandler {
			if index < firstRoute {
				l.Refusals.Warnf(diag.RouterErrorHandlerEarly, entry.Position.Span, "No route's failure can reach this error handler.")
			}
			return
		}
	}
}
