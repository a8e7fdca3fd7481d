package lower

import (
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/tree"
)

// Package is what a first-party package adds to lowering. Its source is compiled like the project's own.
type Package struct {
	// Import is the package's name, and Contract that of the operations that it lowers to.
	Import, Contract string
	Functions        []PackageFunction
	// Settings are the constants that its source reads with the intrinsic `setting`.
	Settings map[string]string
}

// PackageFunction is a top-level function of a package's source whose calls the package looks at.
type PackageFunction struct {
	Name string
	// Effect, if set, makes each call an effect. The function's body is then `return effect(start(...))`.
	Effect *plan.EffectType
	// TakesResponse lets the first argument be written as `new Response(body, init)`.
	TakesResponse bool
	// Lower checks the arguments of a call, and describes its effect.
	Lower func(*Call)
}

// Call is one call of a PackageFunction in the project's source.
type Call struct {
	// Effect is what the plan will list. Lower fills in its Resource and Secret.
	Effect plan.Effect

	lowering *lowering
	call     *tree.Call
	name     string
}

// Argument is an argument of a Call, or a member of one.
type Argument struct {
	call *Call
	// value is nil when the argument is left out, and when it is a member of something unknown.
	value   tree.Expr
	unknown bool
}

// Takes refuses the call unless it has from least to most arguments, and reports whether it has.
func (c *Call) Takes(least, most int, usage string) bool {
	fits := len(c.call.Args) >= least && len(c.call.Args) <= most
	if !fits {
		c.lowering.refuse(diag.PackageCallUnsupported, c.call, "%s cannot be called with %d arguments.", c.name, len(c.call.Args)).Hint = "Write " + usage + "."
	}
	return fits
}

// Unbound reports that the profile lacks something that the call needs. That stops a build, but not `pulse compile`.
func (c *Call) Unbound(code diag.Code, message, hint string) {
	c.lowering.Unbound.Errorf(code, c.call.Where(), "%s", message).Hint = hint
}

// Argument gives the argument at an index.
func (c *Call) Argument(index int) Argument { return Argument{call: c, value: argument(c.call, index)} }

// Refuse refuses the call because of this argument.
func (a Argument) Refuse(code diag.Code, format string, args ...any) {
	var at tree.Node = a.call.call
	if a.value != nil {
		at = a.value
	}
	a.call.lowering.refuse(code, at, format, args...)
}

// Missing reports whether the argument is sure to be left out.
func (a Argument) Missing() bool { return a.value == nil && !a.unknown }

// Text gives the argument's value, if it is a constant string.
func (a Argument) Text() (string, bool) {
	return constantName(a.value)
}

// Member gives a member of an object literal. Of anything else, nothing is known.
func (a Argument) Member(name string) Argument {
	members, plain := literalMembers(a.value)
	return Argument{call: a.call, value: members[name], unknown: !plain && !a.Missing()}
}

// RequireObject refuses an argument that is given and is sure to be no object.
func (a Argument) RequireObject() {
	switch resolveConstant(a.value).(type) {
	case *tree.String, *tree.Template, *tree.Number, *tree.Bool, *tree.Null, *tree.Array, *tree.Function:
		a.Refuse(diag.PackageCallUnsupported, "%s takes an object here.", a.call.name)
	}
}

// RequireContext refuses an argument that is sure not to be ctx.
func (a Argument) RequireContext() { a.requireRole(flow.Context) }

// RequireRequest refuses an argument that is sure not to be ctx.req.
func (a Argument) RequireRequest() { a.requireRole(flow.Request) }

func (a Argument) requireRole(role flow.Role) {
	set := a.call.lowering.flow.Of(a.value)
	if _, isText := a.Text(); isText || a.value == nil || !set.Empty() && !set.May(role) && !set.May(flow.Unknown) {
		a.Refuse(diag.PackageCallUnsupported, "%s takes %s here.", a.call.name, capabilities[role].title)
	}
}
