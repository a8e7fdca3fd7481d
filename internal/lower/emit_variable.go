package lower

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

// slot gives the place that holds a variable's value or, if it has one, its cell.
func (e *emitter) slot(b *tree.Binding) *plan.Expr {
	if b.Owner != e.in {
		return indexed(plan.Capture, slices.Index(e.storage.captures[e.in], b))
	}
	index, ok := e.locals[b]
	if !ok {
		index = e.newLocal()
		e.locals[b] = index
		e.mutable[index] = b.Reassigned || e.storage.variable(b).early
	}
	return local(index)
}

// hasFixedValue reports whether a variable is a literal or a function from its declaration on.
func hasFixedValue(b *tree.Binding) bool {
	switch b.Init.(type) {
	case *tree.String, *tree.Number, *tree.Bool, *tree.Null, *tree.Function:
		return b.TopLevel && !b.Reassigned
	}
	return false
}

// isFixed reports whether a variable needs no storage, as each use has its value.
func (e *emitter) isFixed(b *tree.Binding) bool {
	return hasFixedValue(b) && !e.storage.variable(b).early
}

// load reads a variable for the use at, which may be nil.
func (e *emitter) load(b *tree.Binding, at tree.Node) *plan.Expr {
	checked := e.storage.checked[at]
	var value *plan.Expr
	switch {
	case b.TopLevel && e.topology.routers[b.Init] != nil && !b.Reassigned:
		// A router has done all its work at compile time.
		return node(plan.Object, "")
	case hasFixedValue(b) && !checked:
		value = e.expression(b.Init)
	case b.TopLevel:
		value = indexed(plan.Global, e.global(b))
	case e.storage.inCell(b):
		value = runtime("js.Cell.Get", e.slot(b))
	default:
		value = e.slot(b)
	}
	if checked {
		return runtime("js.Initialized", value)
	}
	return value
}

// store assigns to a variable that has been declared. Its result has no value.
func (e *emitter) store(b *tree.Binding, at tree.Node, value *plan.Expr) *plan.Expr {
	var guards []*plan.Expr
	if e.storage.checked[at] {
		guards = append(guards, e.load(b, at))
	}
	if b.Kind == tree.Const {
		guards = append(guards, runtime("js.ThrowConstAssignment"))
	} else if b.TopLevel && e.in != nil {
		guards = append(guards, runtime("js.CheckModuleWrite"))
	}
	if len(guards) == 0 {
		return e.write(b, value)
	}
	first, again := e.keep(value)
	if b.Kind == tree.Const {
		return sequence(append([]*plan.Expr{first}, guards...)...)
	}
	return sequence(slices.Concat([]*plan.Expr{first}, guards, []*plan.Expr{e.write(b, again)})...)
}

func (e *emitter) write(b *tree.Binding, value *plan.Expr) *plan.Expr {
	switch {
	case b.TopLevel:
		return indexed(plan.SetGlobal, e.global(b), value)
	case e.storage.inCell(b):
		return runtime("js.Cell.Set", e.slot(b), value)
	}
	return setLocal(e.slot(b).Index, value)
}

// initialize gives a variable its first value.
func (e *emitter) initialize(b *tree.Binding, value *plan.Expr) {
	if !b.TopLevel && !e.startsWithScope(b) {
		e.create(b, value)
	} else {
		e.do(e.write(b, value))
	}
}

func (e *emitter) create(b *tree.Binding, value *plan.Expr) {
	if e.storage.inCell(b) {
		value = runtime("js.NewCell", value)
	}
	e.do(setLocal(e.slot(b).Index, value))
}

// startsWithScope reports whether a variable must exist before its declaration runs.
func (e *emitter) startsWithScope(b *tree.Binding) bool {
	return b.Kind == tree.Var || e.storage.variable(b).early
}

// enter makes the variables that exist from the start of a scope.
func (e *emitter) enter(bindings []*tree.Binding) {
	for _, b := range bindings {
		if b.Kind == tree.Var {
			e.create(b, undefined)
		} else if e.startsWithScope(b) {
			e.create(b, hole)
		}
	}
	e.hoist(bindings)
}

func (e *emitter) hoist(bindings []*tree.Binding) {
	for _, b := range bindings {
		if b.Kind == tree.Hoisted && !e.isFixed(b) {
			e.initialize(b, e.expression(b.Init))
		}
	}
}

// enterModule does what happens to a module before any module's code runs.
func (e *emitter) enterModule(module *tree.Module) {
	for _, b := range module.Body.Bindings {
		if b.Kind == tree.Var {
			e.do(e.write(b, undefined))
		}
	}
	e.hoist(module.Body.Bindings)
	tree.Walk(module.Body, func(n tree.Node) bool {
		if template, ok := n.(*tree.Template); ok && template.Tag != nil {
			e.makeTemplateStrings(template)
		}
		return true
	})
}

// makeTemplateStrings makes the array that every evaluation of a tagged template hands to its tag.
func (e *emitter) makeTemplateStrings(template *tree.Template) {
	b := e.survey.tagged[template].Args[0].(*tree.Name).Binding
	raw := node(plan.Array, "")
	for _, part := range template.Raw {
		raw.Args = append(raw.Args, text(part))
	}
	e.do(e.write(b, runtime("js.TemplateStrings", e.array(template.Texts), raw)))
}
