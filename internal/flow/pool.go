package flow

// pool holds the values that the analysis has lost sight of.
type pool struct {
	in *Set
	// out is what code gets from there: Unknown, and by name only the capabilities, since sets must stay small.
	out *Set
	// arguments holds what a pooled function can be passed.
	arguments arguments
	// members holds, by name, the members of pooled objects, and assigned what is written to an Unknown value.
	members, assigned map[string]*Set
}

func (a *analysis) openPool() {
	p := &a.pool
	*p = pool{in: &Set{unlimited: true}, out: &Set{}, members: map[string]*Set{}, assigned: map[string]*Set{}}
	a.add(p.out, a.plain[Unknown])
	p.arguments.spread = p.out
	for range forwardedArguments {
		p.arguments.listed = append(p.arguments.listed, a.union(p.out))
	}
	a.overflow = func(to *Set, v *value) {
		if a.add(p.in, v); !to.overflowed {
			to.overflowed = true
			a.connect(p.out, to)
		}
	}
	a.watch(p.in, func(v *value) {
		switch {
		case v.role == Function:
			a.poolFunction(v)
			a.poolObject(v.object)
		case v.role == Object:
			a.poolObject(v.object)
		case v.role >= Router:
			a.add(p.out, v)
		}
	})
}

// lose puts a set's values in the pool.
func (a *analysis) lose(set *Set) {
	if set != a.known[Unknown] && set != a.pool.out {
		a.connect(set, a.pool.in)
	}
}

// passToPool follows the arguments of an Unknown function. A capability stays in its place among them, so
// that it does not become what every Unknown value may be.
func (a *analysis) passToPool(args arguments) {
	for index, arg := range args.listed {
		a.watch(arg, func(v *value) {
			if v.role >= Context && index < forwardedArguments {
				a.add(a.pool.arguments.listed[index], v)
			} else {
				a.add(a.pool.in, v)
			}
		})
	}
}

func (a *analysis) poolFunction(v *value) {
	a.bind(v, a.pool.arguments)
	callee := a.frameOf(v.function)
	a.lose(callee.result)
	if v.instance != nil {
		a.add(a.pool.in, v.instance)
	} else if v.function.Class == nil {
		a.connect(a.pool.out, callee.this)
	}
}

func (a *analysis) poolObject(o *object) {
	if o.pooled {
		return
	}
	o.pooled = true
	a.open(o)
	o.eachMember(func(name string, member *Set) {
		a.lose(member)
		a.connect(member, setOf(a.pool.members, name))
		a.connect(setOf(a.pool.assigned, name), member)
	})
	a.watch(&o.sources, func(source *value) {
		if source.object != nil {
			a.poolObject(source.object)
		}
	})
}
