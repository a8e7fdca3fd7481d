package codegen

import "pulse/internal/plan"

// A header, a parameter or a config value is a string or undefined. Converting one to a string needs no code for
// numbers or objects, which saves kilobytes in an app that converts nothing else.

// origin is what is proved of a value besides its kind.
type origin uint8

const (
	unassigned origin = iota
	// optionalText is a string or undefined.
	optionalText
	// textOperation is an operation whose result is that.
	textOperation
	anyOrigin
)

func merge(a, b origin) origin {
	if a == unassigned || b == unassigned || a == b {
		return max(a, b)
	}
	return anyOrigin
}

func guestOrigin(function string) origin {
	switch function {
	case "web.Param", "web.Query", "web.RequestHeader", "web.Cookie", "web.StateGet":
		return optionalText
	case "web.ConfigGet", "web.SecretGet":
		return textOperation
	}
	return anyOrigin
}

// inferOrigins gives each local the origin of all that is assigned to it. It follows inferKinds.
func (c *compiler) inferOrigins(body []*plan.Stmt) {
	c.origins = make([]origin, len(c.localKinds))
	changed := true
	assign := func(local int, assigned origin) {
		if merged := merge(c.origins[local], assigned); merged != c.origins[local] {
			c.origins[local], changed = merged, true
		}
	}
	for changed {
		changed = false
		plan.WalkStatements(body, func(s *plan.Stmt) {
			if s.Op == plan.Try || s.Op == plan.Await {
				assign(s.Index, anyOrigin)
			}
			if s.Value == nil {
				return
			}
			s.Value.Walk(func(e *plan.Expr) {
				if e.Op == plan.SetLocal {
					assign(e.Index, c.originOf(e.Args[0]))
				}
			})
		})
	}
}

func (c *compiler) originOf(e *plan.Expr) origin {
	switch {
	case e.Op == plan.Local || e.Op == plan.SetLocal:
		return c.origins[e.Index]
	case c.kinds[e] == text || e.Op == plan.Undefined:
		return optionalText
	case e.Op == plan.Sequence:
		return c.originOf(e.Args[len(e.Args)-1])
	case e.Op == plan.Choose:
		if first := c.originOf(e.Args[1]); first != anyOrigin {
			return merge(first, c.originOf(e.Args[2]))
		}
	case e.Op == plan.Runtime && e.Text == "web.Result":
		return [...]origin{optionalText: anyOrigin, textOperation: optionalText, anyOrigin: anyOrigin}[c.originOf(e.Args[0])]
	case e.Op == plan.Runtime:
		return guestOrigin(e.Text)
	}
	return anyOrigin
}

func (c *compiler) isOptionalText(o operand) bool {
	return o.kind == boxed && o.expr != nil && c.origins != nil && c.originOf(o.expr) == optionalText
}
