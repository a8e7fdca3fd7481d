package lower

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

func (e *emitter) class(class *tree.Class) *plan.Expr {
	e.create(class.Self, hole)
	parent := hole
	if class.Extends != nil {
		parent = e.pin(e.expression(class.Extends))
	}
	if fields := e.storage.fields[class]; fields != nil {
		e.create(fields, e.closure(class.Fields))
	}
	constructor := e.pin(e.closure(class.Constructor))
	e.do(runtime("js.DefineClass", constructor, text(class.Name), parent, &plan.Expr{Op: plan.Shape, Keys: likelyMembers(class, 0)}))
	for _, member := range class.Members {
		e.defineProperty(runtime("js.Function.Home", constructor, boolean(member.Static)), member)
	}
	if slices.ContainsFunc(class.Members, func(member *tree.Property) bool { return member.Static }) {
		e.do(runtime("js.Object.HideMembers", constructor))
	}
	e.do(e.write(class.Self, constructor))
	if class.Statics != nil {
		e.do(indexed(plan.CallKnown, e.number(class.Statics), e.closure(class.Statics), constructor))
	}
	return constructor
}

// likelyMembers predicts the members of an instance, in order, so that instances share one shape.
func likelyMembers(class *tree.Class, depth int) []string {
	var names []string
	const maxAncestors = 16
	switch parent := resolveConstant(class.Extends).(type) {
	case *tree.Class:
		if depth < maxAncestors {
			names = likelyMembers(parent, depth+1)
		}
	case *tree.Global:
		if parent.Name != "Object" {
			names = []string{"stack", "message"}
		}
	}
	add := func(n tree.Node) bool {
		name := ""
		switch n := n.(type) {
		case *tree.DefineField:
			name = n.Key
		case *tree.Assign:
			if member, ok := n.Target.(*tree.Member); ok {
				if _, onThis := member.Object.(*tree.This); onThis {
					name = member.Name
				}
			}
		case *tree.Function:
			return false
		}
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return true
	}
	if class.Fields != nil {
		tree.Walk(class.Fields.Body, add)
	}
	tree.Walk(class.Constructor.Body, add)
	return names
}

func (e *emitter) initializeFields(class *tree.Class, this *plan.Expr) *plan.Expr {
	if class.Fields == nil {
		return undefined
	}
	return indexed(plan.CallKnown, e.number(class.Fields), e.load(e.storage.fields[class], nil), this)
}

func (e *emitter) superCall(owner *tree.Function, args []tree.Expr) *plan.Expr {
	class, this := owner.Class, e.storage.this[owner]
	operands := e.withArguments(args, ready(e.load(class.Self, nil)), ready(e.instance(owner)))
	result := e.pin(node(plan.CallRuntime, "js.CallSuper", operands...))
	e.do(runtime("js.CheckFirstSuper", e.load(this, nil)))
	e.do(e.write(this, result))
	e.do(e.initializeFields(class, result))
	return result
}

// superMember reads `super[key]`, or gives Hole where only a built-in could have it.
func (e *emitter) superMember(super *tree.Super, key func() *plan.Expr) *plan.Expr {
	return runtime("js.SuperMember", e.operands(append(e.superOperands(super), key)...)...)
}

func (e *emitter) superOperands(super *tree.Super) []func() *plan.Expr {
	owner := super.Owner
	return []func() *plan.Expr{ready(e.load(owner.Class.Self, nil)), ready(boolean(owner.Static)), ready(e.this(owner, super))}
}
