package flow

import "pulse/internal/tree"

func (a *analysis) function(function *tree.Function) *value {
	v := &value{role: Function, function: function, object: &object{}}
	outer := a.current
	a.current = a.frameOf(function)
	if function.Self != nil {
		a.add(a.binding(function.Self), v)
	}
	for index, param := range function.Params {
		a.element(param, a.current.params[index])
	}
	a.assign(function.Rest, a.known[Unknown])
	a.statement(function.Body)
	if body := function.Body.Body; len(body) == 0 || !isReturn(body[len(body)-1]) {
		a.add(a.current.result, a.plain[Nullish])
	}
	a.current = outer
	return v
}

func isReturn(s tree.Stmt) bool {
	_, ok := s.(*tree.Return)
	return ok
}

// property defines a member on home. The language itself calls accessors and methods such as toJSON, on this.
func (a *analysis) property(home *value, this *Set, property *tree.Property) {
	what := a.optional(property.Value)
	if property.Kind == tree.SpreadProperty {
		a.connect(what, &home.object.sources)
		return
	}
	key, named := property.Key.(*tree.String)
	if !named {
		a.expression(property.Key)
		a.writeAny(only(home), what)
	}
	function, isFunction := property.Value.(*tree.Function)
	if isFunction {
		a.connect(this, a.frameOf(function).this)
	}
	switch {
	case !named:
	case property.Kind == tree.Getter:
		a.defineMethod(home.object, key.Value, a.frameOf(function).result)
	case property.Kind == tree.Setter:
		a.call(what, this, arguments{spread: a.union(a.pool.out, setOf(a.written, key.Value))}, "", nil)
	case isFunction && !home.object.spreads:
		a.defineMethod(home.object, key.Value, what)
	default:
		a.connect(what, a.member(home.object, key.Value))
	}
}

func (a *analysis) class(class *tree.Class) *Set {
	parent := &Set{}
	if class.Extends != nil {
		parent = a.expression(class.Extends)
	}
	a.classes[class] = parent
	v := a.function(class.Constructor)
	self := only(v)
	a.connect(self, a.binding(class.Self))
	v.prototype, v.instance = &value{role: Object, object: &object{}}, &value{role: Object, object: &object{}}
	a.add(&v.instance.object.sources, v.prototype)
	a.defineMethod(v.prototype.object, "constructor", self)

	constructor := a.frameOf(class.Constructor)
	for _, member := range class.Members {
		if member.Static {
			a.property(v, self, member)
		} else {
			a.property(v.prototype, constructor.this, member)
		}
	}
	a.watch(parent, func(base *value) {
		if base.prototype != nil {
			a.add(&v.object.sources, base)
			a.add(&v.prototype.object.sources, base.prototype)
		} else if base.role == Unknown {
			a.add(&v.prototype.object.sources, base)
			a.add(a.pool.in, v.instance)
		}
	})
	if class.Fields != nil {
		a.enter(constructor, a.function(class.Fields), constructor.this, arguments{}, &Set{})
	}
	if class.Statics != nil {
		a.enter(a.current, a.function(class.Statics), self, arguments{}, &Set{})
	}
	return self
}

// super is the object in which `super.name` looks, inside a function of a class.
func (a *analysis) super(owner *tree.Function) *Set {
	if owner == nil || owner.Class == nil {
		return a.known[Unknown]
	}
	parent := a.classes[owner.Class]
	if owner.Static {
		return parent
	}
	prototypes := &Set{}
	a.watch(parent, func(base *value) {
		if base.prototype != nil {
			base = base.prototype
		}
		a.add(prototypes, base)
	})
	return prototypes
}

// setClass lets objects inherit from the prototypes of classes.
func (a *analysis) setClass(objects, classes *Set) *Set {
	a.watch(classes, func(class *value) {
		a.watch(objects, func(v *value) {
			if class.prototype != nil && v.object != nil {
				a.add(&v.object.sources, class.prototype)
			}
		})
	})
	return objects
}
