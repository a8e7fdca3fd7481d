package lower

import (
	"slices"

	"pulse/internal/pattern"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

func regExp(source, flags string) *plan.Expr {
	return runtime("regexp.Literal", &plan.Expr{Op: plan.Pattern, Text: source, Keys: []string{flags}}, text(source))
}

// compilesPatterns reports whether match, matchAll or search may be given text, which they compile at run time.
func (l *lowering) compilesPatterns() bool {
	return slices.ContainsFunc(l.survey.sites, func(s *site) bool {
		callee := s.call.Callee
		if target, ok := callee.(*tree.Member); ok && slices.Contains([]string{"call", "apply", "bind"}, target.Name) {
			callee = target.Object
		}
		member, ok := callee.(*tree.Member)
		if !ok || !slices.Contains([]string{"match", "matchAll", "search"}, member.Name) {
			return false
		}
		_, literal := resolveConstant(argument(s.call, 0)).(*tree.RegExp)
		return !literal
	})
}

// constantPattern reads `new RegExp(constant, constant)`, which then needs no compiler in the module.
func constantPattern(args []tree.Expr) (source, flags string, ok bool) {
	if len(args) == 0 || len(args) > 2 {
		return "", "", false
	}
	source, ok = constantText(args[0])
	if ok && len(args) == 2 {
		flags, ok = constantText(args[1])
	}
	// RegExp.source escapes these, so such a pattern is not its own source.
	escaped := source == "" || slices.ContainsFunc([]byte(source), func(b byte) bool { return b == '/' || b < ' ' || b == 0xE2 })
	if !ok || escaped {
		return "", "", false
	}
	_, err := pattern.Compile(source, flags)
	return source, flags, err == nil
}
