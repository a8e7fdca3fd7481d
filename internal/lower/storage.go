package lower

import (
	"math"
	"slices"

	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/tree"
)

// variable is how the program uses a binding.
type variable struct {
	captured bool
	// early is set when a use may come before the declaration has run. The variable then starts as a Hole.
	early bool
	// skippable marks a name in a `switch`, whose declaration control can jump over.
	skippable bool
}

// storage says where each variable lives and what each function captures.
type storage struct {
	variables map[*tree.Binding]*variable
	captures  map[*tree.Function][]*tree.Binding
	// checked holds the uses that must test for a Hole.
	checked map[tree.Node]bool
	// These are hidden bindings: a function's `this`; the instance that a derived class's constructor was handed,
	// which becomes `this` at `super(...)`; a constructor's `new.target`; and a class's initialiser of fields.
	this, handed, target map[*tree.Function]*tree.Binding
	fields               map[*tree.Class]*tree.Binding
	// once holds the functions that module code makes exactly once, and methods those that `new` refuses.
	once, methods map[*tree.Function]bool
}

// inCell reports whether closures share the variable, where a copy of its value would not do.
func (s *storage) inCell(b *tree.Binding) bool {
	v := s.variable(b)
	return v.captured && (v.early || b.Reassigned)
}

func (s *storage) variable(b *tree.Binding) *variable {
	if s.variables[b] == nil {
		s.variables[b] = &variable{}
	}
	return s.variables[b]
}

// moment orders the places in module code as they run.
type moment int64

type placer struct {
	*lowering
	in    *tree.Function
	loops int
	// born gives the offset at which a function's closure is made: for a hoisted one, the start of its scope.
	born     map[*tree.Function]int
	declared map[*tree.Name]bool
	// sources holds the values that a name in a pattern is taken from. They stand after it, but run before.
	sources map[*tree.Binding][]tree.Expr
	order   map[*diag.Source]int
	// firstRun is the first moment at which module code could run a project function.
	firstRun moment
}

func (l *lowering) placeVariables() {
	if l.refused() {
		return
	}
	l.storage = storage{
		variables: map[*tree.Binding]*variable{}, captures: map[*tree.Function][]*tree.Binding{}, checked: map[tree.Node]bool{},
		this: map[*tree.Function]*tree.Binding{}, handed: map[*tree.Function]*tree.Binding{}, fields: map[*tree.Class]*tree.Binding{},
		target: map[*tree.Function]*tree.Binding{}, once: map[*tree.Function]bool{}, methods: map[*tree.Function]bool{},
	}
	p := &placer{
		lowering: l, born: map[*tree.Function]int{}, declared: map[*tree.Name]bool{},
		sources: map[*tree.Binding][]tree.Expr{}, order: map[*diag.Source]int{},
	}
	for index, module := range l.program.Modules {
		p.order[module.Source] = index
	}
	p.findFirstRun()
	for _, module := range l.program.Modules {
		p.visit(module.Body)
	}
}

func (p *placer) at(span diag.Span, offset int) moment {
	return moment(p.order[span.Source])<<32 + moment(offset)
}

func (p *placer) findFirstRun() {
	p.firstRun = math.MaxInt64
	idle := map[tree.Node]bool{}
	for _, h := range p.topology.handlers {
		idle[h.value] = true
	}
	var visit func(tree.Node)
	for _, module := range p.program.Modules {
		for _, b := range module.Body.Bindings {
			if _, ok := b.Init.(*tree.Function); ok {
				idle[b.Init] = true
			}
		}
		visit = func(n tree.Node) {
			if declare, ok := n.(*tree.Declare); ok && declare.Value != nil {
				if _, plain := declare.Target.(*tree.Name); plain {
					n = declare.Value
				}
			}
			if e, ok := n.(tree.Expr); ok && p.flow.Of(e).May(flow.Function) {
				if !idle[n] {
					p.firstRun = min(p.firstRun, p.at(n.Where(), n.Where().Start))
				}
				if _, isFunction := n.(*tree.Function); isFunction {
					return
				}
			}
			tree.Children(n, visit)
		}
		visit(module.Body)
	}
}

func (p *placer) visit(n tree.Node) {
	switch n := n.(type) {
	case *tree.Name:
		if !p.declared[n] {
			p.use(n.Binding, n)
		}
	case *tree.This:
		p.useThis(n.Owner, n)
	case *tree.NewTarget:
		if isConstructor(n.Owner) {
			p.use(hidden(p.storage.target, n.Owner, "target"), nil)
		}
	case *tree.Super:
		p.useThis(n.Owner, n)
		p.use(n.Owner.Class.Self, nil)
	case *tree.Call:
		if super, ok := n.Callee.(*tree.Super); ok {
			p.useFields(super.Owner.Class)
			p.use(p.thisOf(super.Owner, true), nil)
		}
	case *tree.DefineField:
		p.useThis(p.in, nil)
	case *tree.Function:
		p.function(n)
		return
	case *tree.Class:
		// The class's own code gets its name only once the members are defined.
		p.storage.variable(n.Self).early = true
		p.markMethods(n.Members)
	case *tree.Object:
		p.markMethods(n.Properties)
	case *tree.Block:
		p.hoist(n.Scope, n)
	case *tree.Switch:
		p.hoist(n.Scope, n)
		for _, b := range n.Bindings {
			p.storage.variable(b).skippable = b.Kind != tree.Hoisted
		}
	case *tree.Declare:
		p.declare(n.Target, n.Value)
	case *tree.Try:
		p.declare(n.Caught)
	case *tree.ForEach:
		if n.Declares {
			p.declare(n.Target, n.Source)
		}
		p.loops++
		defer func() { p.loops-- }()
	case *tree.Loop:
		p.loops++
		defer func() { p.loops-- }()
	}
	tree.Children(n, p.visit)
}

func (p *placer) markMethods(properties []*tree.Property) {
	for _, property := range properties {
		if function, ok := property.Value.(*tree.Function); ok && property.Kind != tree.Field {
			p.storage.methods[function] = true
		}
	}
}

func (p *placer) hoist(scope tree.Scope, at tree.Node) {
	for _, b := range scope.Bindings {
		if b.Kind == tree.Hoisted {
			p.born[b.Init.(*tree.Function)] = at.Where().Start
		}
	}
}

func (p *placer) function(function *tree.Function) {
	outer := p.in
	p.storage.once[function] = outer == nil && p.loops == 0
	p.in = function
	for _, param := range function.Params {
		p.declare(param.Target, param.Default)
	}
	p.declare(function.Rest)
	if isConstructor(function) {
		p.useThis(function, nil)
		if function.Class.Extends == nil {
			p.useFields(function.Class)
		}
	}
	tree.Children(function, p.visit)
	p.in = outer
}

// declare marks the names that a pattern declares, which are not uses.
func (p *placer) declare(target tree.Pattern, sources ...tree.Expr) {
	var elements []tree.Element
	switch target := target.(type) {
	case *tree.Name:
		p.declared[target] = target.Binding.Kind != tree.Var
		p.sources[target.Binding] = sources
	case *tree.ArrayPattern:
		elements = target.Elements
		p.declare(target.Rest, sources...)
	case *tree.ObjectPattern:
		elements = target.Elements
		p.declare(target.Rest, sources...)
	}
	for _, element := range elements {
		p.declare(element.Target, append(slices.Clip(sources), element.Default)...)
	}
}

// hidden gives the binding that a map holds for a function, which it makes when it is new.
func hidden(bindings map[*tree.Function]*tree.Binding, owner *tree.Function, name string) *tree.Binding {
	if bindings[owner] == nil {
		bindings[owner] = &tree.Binding{At: owner.At, Name: name, Kind: tree.Parameter, Owner: owner}
	}
	return bindings[owner]
}

// thisOf gives the hidden binding of a function's `this`, or of the receiver that it was handed.
func (p *placer) thisOf(owner *tree.Function, handed bool) *tree.Binding {
	if handed && isDerivedConstructor(owner) {
		return hidden(p.storage.handed, owner, "instance")
	}
	if p.storage.this[owner] == nil {
		b := &tree.Binding{At: owner.At, Name: "this", Kind: tree.Parameter, Owner: owner}
		if isDerivedConstructor(owner) {
			b.Kind, b.Reassigned, b.Ready = tree.Let, true, superEnd(owner)
			p.storage.variable(b).early = true
		}
		p.storage.this[owner] = b
	}
	return p.storage.this[owner]
}

// superEnd is the offset from which a constructor is sure to have called `super(...)`.
func superEnd(constructor *tree.Function) int {
	if at := slices.IndexFunc(constructor.Body.Body, tree.CallsSuper); at >= 0 {
		return constructor.Body.Body[at].Where().End
	}
	return math.MaxInt32
}

// useThis notes a use of `this` at a node, or with no node one of the instance that a constructor was handed.
func (p *placer) useThis(owner *tree.Function, at tree.Node) {
	if owner != nil {
		p.thisOf(owner, false)
		p.use(p.thisOf(owner, at == nil), at)
	}
}

func (p *placer) useFields(class *tree.Class) {
	if class.Fields == nil {
		return
	}
	if p.storage.fields[class] == nil {
		p.storage.fields[class] = &tree.Binding{At: class.At, Name: "fields", Kind: tree.Parameter, Owner: class.Constructor.Parent}
	}
	p.use(p.storage.fields[class], nil)
}

// use notes that the current function uses a binding. at is nil for a use that needs no check.
func (p *placer) use(b *tree.Binding, at tree.Node) {
	v := p.storage.variable(b)
	// outermost is the function, directly inside the binding's owner, that holds the use.
	var outermost *tree.Function
	for function := p.in; function != b.Owner && function != nil; function = function.Parent {
		outermost = function
		if !b.TopLevel && !slices.Contains(p.storage.captures[function], b) {
			v.captured = true
			p.storage.captures[function] = append(p.storage.captures[function], b)
		}
	}
	if at == nil || b.Kind == tree.Var {
		return
	}
	start, hoisted := at.Where().Start, false
	if outermost != nil {
		if start, hoisted = p.born[outermost]; !hoisted {
			start = outermost.Where().Start
		}
	}
	inSource := slices.ContainsFunc(p.sources[b], func(source tree.Expr) bool {
		return source != nil && source.Where().Source == at.Where().Source && source.Where().Start <= start && start < source.Where().End
	})
	switch ready := p.at(b.Where(), b.Ready); {
	case inSource:
		v.early, p.storage.checked[at] = true, true
	case b.Kind == tree.Hoisted:
		// The functions of one scope are made in turn, so they reach each other through cells.
		v.early = v.early || hoisted && !b.TopLevel
	case b.Owner != nil && b == b.Owner.Self:
	case b.TopLevel && outermost != nil && ready <= p.firstRun:
	case v.skippable || p.at(at.Where(), start) < ready || b.TopLevel && hoisted:
		v.early, p.storage.checked[at] = true, true
	}
}
