package flow

// object holds the members of a value, by name.
type object struct {
	members map[string]*Set
	// order lists the names, so that the analysis does not depend on a map's order.
	order []string
	// methods marks the members that were declared as functions. They hide those of the sources.
	methods map[string]bool
	// sources holds what the object inherits from or was spread from.
	sources Set
	visits  []func(name string, member *Set)
	// everything is what a computed key can read.
	everything *Set
	// spreads marks a literal with a spread, which may replace any of its methods.
	spreads      bool
	open, pooled bool
}

// eachMember calls visit for each member that the object has or gets.
func (o *object) eachMember(visit func(name string, member *Set)) {
	o.visits = append(o.visits, visit)
	for _, name := range o.order {
		visit(name, o.members[name])
	}
}

func (a *analysis) member(o *object, name string) *Set {
	if member := o.members[name]; member != nil {
		return member
	}
	if o.members == nil {
		o.members = map[string]*Set{}
	}
	member := &Set{}
	o.members[name], o.order = member, append(o.order, name)
	for _, visit := range o.visits {
		visit(name, member)
	}
	if !o.methods[name] {
		a.readInto(member, &o.sources, name)
	}
	return member
}

func (a *analysis) defineMethod(o *object, name string, function *Set) {
	if o.methods == nil {
		o.methods = map[string]bool{}
	}
	o.methods[name] = true
	a.connect(function, a.member(o, name))
}

// open notes that code may have given the object members that the analysis has not seen.
func (a *analysis) open(o *object) {
	if o.open {
		return
	}
	o.open = true
	o.eachMember(func(name string, member *Set) {
		if !o.methods[name] {
			a.connect(a.pool.out, member)
		}
	})
}

func (a *analysis) read(from *Set, name string) *Set {
	result := &Set{}
	if name == "name" {
		a.connect(from, a.named)
	}
	a.readInto(result, from, name)
	return result
}

func (a *analysis) readInto(result, from *Set, name string) {
	a.watch(from, func(v *value) {
		switch v.role {
		case Nullish:
		case Unknown:
			a.connect(a.pool.out, result)
			a.connect(setOf(a.pool.members, name), result)
			a.connect(setOf(a.pool.assigned, name), result)
		case Object, Function:
			a.add(result, a.plain[Nullish])
			a.connect(a.member(v.object, name), result)
			if inheritsBuiltin(v.role, name) {
				a.add(result, a.plain[Unknown])
			}
		default:
			if part, ok := Part(name); ok && v.role == Context {
				a.add(result, a.plain[part])
			} else {
				a.add(result, a.plain[Unknown])
			}
		}
	})
}

func inheritsBuiltin(role Role, name string) bool {
	switch name {
	case "toString", "valueOf", "hasOwnProperty", "propertyIsEnumerable":
		return true
	case "name", "length", "call", "apply", "bind":
		return role == Function
	}
	return false
}

// readAny is a read under a computed key.
func (a *analysis) readAny(from *Set) *Set {
	result := &Set{}
	a.watch(from, func(v *value) {
		a.add(result, a.plain[Nullish])
		switch {
		case v.object != nil:
			a.connect(a.everything(v.object), result)
		case v.role != Nullish:
			a.connect(a.pool.out, result)
		}
	})
	return result
}

func (a *analysis) everything(o *object) *Set {
	if o.everything == nil {
		o.everything = &Set{}
		// The empty name stands for those that the source never spells: an open object has it.
		a.member(o, "")
		o.eachMember(func(_ string, member *Set) { a.connect(member, o.everything) })
		a.connect(a.readAny(&o.sources), o.everything)
	}
	return o.everything
}

func (a *analysis) write(to *Set, name string, what *Set) {
	a.connect(what, setOf(a.written, name))
	a.watch(to, func(v *value) {
		if v.object != nil {
			a.connect(what, a.member(v.object, name))
		} else if v.role == Unknown {
			a.connect(what, setOf(a.pool.assigned, name))
			a.lose(what)
		}
	})
}

// writeAny is a write under a computed key.
func (a *analysis) writeAny(to, what *Set) {
	a.lose(what)
	a.watch(to, func(v *value) {
		if v.object != nil {
			a.open(v.object)
			v.object.eachMethod(func(_ string, member *Set) { a.connect(what, member) })
		}
	})
}

// copyMembers is Object.assign.
func (a *analysis) copyMembers(to, from *Set) {
	a.watch(to, func(v *value) {
		if v.object != nil {
			a.connect(from, &v.object.sources)
			v.object.eachMethod(func(name string, member *Set) { a.readInto(member, from, name) })
		} else if v.role == Unknown {
			a.lose(from)
		}
	})
}

// eachMethod calls visit for the members that hide those of an object's sources, and that a write can still replace.
func (o *object) eachMethod(visit func(name string, member *Set)) {
	o.eachMember(func(name string, member *Set) {
		if o.methods[name] {
			visit(name, member)
		}
	})
}
