package flow

import (
	"slices"

	"pulse/internal/tree"
)

// frame holds what goes into and out of a function, over all its calls.
type frame struct {
	params []*Set
	// rest is set when further arguments go into an array.
	rest         bool
	this, result *Set
	callees      []*tree.Function
}

// forwardedArguments is how many arguments are followed one by one, into a rest parameter or an Unknown function.
const forwardedArguments = 4

func (a *analysis) frameOf(function *tree.Function) *frame {
	f := a.frames[function]
	if f != nil {
		return f
	}
	f = &frame{this: &Set{}, result: &Set{isResult: true}}
	a.frames[function] = f
	if function == nil {
		return f
	}
	count := len(function.Params)
	rest, forwards := forwardedRest(function)
	if forwards {
		count += forwardedArguments
	}
	for range count {
		f.params = append(f.params, &Set{})
	}
	if forwards {
		a.forwarded[rest] = f.params[len(function.Params):]
	}
	f.rest = function.Rest != nil
	return f
}

// forwardedRest finds a rest parameter that is only ever spread into calls, as in `super(...args)`.
func forwardedRest(function *tree.Function) (*tree.Binding, bool) {
	rest, ok := function.Rest.(*tree.Name)
	if !ok {
		return nil, false
	}
	others := 0
	tree.Walk(function.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Name:
			if n.Binding == rest.Binding {
				others++
			}
		case *tree.Call:
			if len(n.Args) > 0 && spreadName(n.Args[len(n.Args)-1]) == rest.Binding {
				others--
			}
		}
		return true
	})
	return rest.Binding, others == 0
}

func spreadName(arg tree.Expr) *tree.Binding {
	if spread, ok := arg.(*tree.Spread); ok {
		if name, ok := spread.Value.(*tree.Name); ok {
			return name.Binding
		}
	}
	return nil
}

// arguments is what a call passes: some values in known places, and then perhaps any number of spread ones.
type arguments struct {
	listed []*Set
	spread *Set
}

func (args arguments) from(index int) arguments {
	return arguments{args.listed[min(index, len(args.listed)):], args.spread}
}

func (a *analysis) argument(args arguments, index int) *Set {
	switch {
	case index < len(args.listed):
		return args.listed[index]
	case args.spread != nil:
		return args.spread
	}
	return a.known[Nullish]
}

func (a *analysis) arguments(list []tree.Expr) arguments {
	var args arguments
	for _, arg := range list {
		set := a.expression(arg)
		_, isSpread := arg.(*tree.Spread)
		if isSpread || args.spread != nil {
			forwarded := a.forwarded[spreadName(arg)]
			if args.spread == nil {
				args.listed = append(args.listed, forwarded...)
			} else {
				a.lose(a.union(append(forwarded[:len(forwarded):len(forwarded)], set)...))
			}
			args.spread = a.pool.out
		} else {
			args.listed = append(args.listed, set)
		}
	}
	return args
}

// bind passes arguments to the parameters of a function.
func (a *analysis) bind(function *value, args arguments) {
	callee := a.frameOf(function.function)
	params := callee.params[min(function.bound, len(callee.params)):]
	for index, param := range params {
		a.connect(a.argument(args, index), param)
	}
	if callee.rest {
		for _, extra := range args.from(len(params)).listed {
			a.lose(extra)
		}
	}
}

// call follows a call. name is the member called, if any, and result may be nil.
func (a *analysis) call(callee, this *Set, args arguments, name string, result *Set) {
	caller := a.current
	if result == nil {
		result = &Set{}
	}
	a.watch(callee, func(v *value) {
		switch v.role {
		case Function:
			a.enter(caller, v, this, args, result)
		case Unknown:
			a.callUnknown(caller, this, args, name, result)
		case Next:
			a.lose(a.argument(args, 0))
			a.add(result, a.plain[Unknown])
		}
	})
}

func (a *analysis) enter(caller *frame, function *value, this *Set, args arguments, result *Set) {
	callee := a.frameOf(function.function)
	caller.callees = append(caller.callees, function.function)
	a.bind(function, args)
	if !function.function.Arrow {
		a.connect(this, callee.this)
	}
	a.connect(callee.result, result)
}

// callUnknown follows a call of a built-in or of a pooled function. A capability's method also reads as
// Unknown, and callMember deals with it.
func (a *analysis) callUnknown(caller *frame, this *Set, args arguments, name string, result *Set) {
	called := false
	a.watch(this, func(receiver *value) {
		if called || name != "" && receiver.role != Unknown && receiver.role != Object {
			return
		}
		called = true
		if name == "bind" || name == "call" || name == "apply" {
			// These move the arguments to other places.
			for _, arg := range a.pool.arguments.listed {
				a.connect(arg, a.pool.in)
			}
		}
		if name != "" && a.IsBuiltinMember(name) {
			a.callBuiltin(caller, name, args, result)
			return
		}
		a.connect(a.pool.out, result)
		a.passToPool(args)
	})
}

func (a *analysis) callBuiltin(caller *frame, name string, args arguments, result *Set) {
	a.connect(a.pool.out, result)
	for _, arg := range args.listed {
		if !TakesCallback(name) {
			a.lose(arg)
			continue
		}
		a.watch(arg, func(v *value) {
			if v.role == Function {
				a.enter(caller, v, a.pool.out, arguments{spread: a.pool.out}, a.pool.in)
			} else {
				a.add(a.pool.in, v)
			}
		})
	}
}

// TakesCallback reports whether the built-ins of this name call a function that they are given, and keep none.
func TakesCallback(name string) bool {
	switch name {
	case "every", "filter", "find", "findIndex", "findLast", "findLastIndex", "flatMap", "forEach", "from", "map",
		"parse", "replace", "replaceAll", "some", "sort", "stringify", "toSorted":
		return true
	}
	return false
}

func (a *analysis) callExpression(call *tree.Call) *Set {
	result := &Set{}
	callee := a.expression(call.Callee)
	args := a.arguments(call.Args)
	if intrinsic := a.Intrinsic(call); intrinsic != nil {
		return a.callIntrinsic(intrinsic, args)
	}
	switch target := call.Callee.(type) {
	case *tree.Super:
		this := a.frameOf(target.Owner).this
		a.call(a.classes[target.Owner.Class], this, args, "", result)
		// An object that the parent returns becomes `this`.
		a.watch(result, func(v *value) {
			if v.object != nil {
				a.add(this, v)
			}
		})
		return this
	case *tree.Global, *tree.Imported:
		a.callBuiltin(a.current, "", args, result)
		return result
	case *tree.Member:
		if global, ok := target.Object.(*tree.Global); ok {
			switch first := a.argument(args, 0); global.Name + "." + target.Name {
			case "Object.freeze":
				return first
			case "Object.setPrototypeOf":
				return a.setClass(first, a.argument(args, 1))
			case "Object.assign":
				rest := args.from(1)
				a.copyMembers(first, a.union(append(slices.Clip(rest.listed), a.argument(rest, len(rest.listed)))...))
				return first
			}
			a.callBuiltin(a.current, target.Name, args, result)
			return result
		}
		a.callMember(target, callee, args, result)
	case *tree.Index:
		a.call(callee, a.receiver(target.Object), args, "", result)
	default:
		a.call(callee, a.known[Nullish], args, "", result)
	}
	a.watch(callee, func(v *value) {
		if v.role == KV && len(call.Args) > 0 {
			if name, ok := a.Text(call.Args[0]); ok {
				a.add(result, a.store(name))
			}
		}
	})
	return result
}

func (a *analysis) callIntrinsic(intrinsic *Intrinsic, args arguments) *Set {
	if !intrinsic.Calls {
		return a.known[intrinsic.Gives]
	}
	result := &Set{}
	a.call(args.listed[len(args.listed)-1], a.known[Nullish], arguments{listed: []*Set{a.known[intrinsic.With]}}, "", result)
	return result
}

func (a *analysis) receiver(object tree.Expr) *Set {
	if super, ok := object.(*tree.Super); ok {
		return a.frameOf(super.Owner).this
	}
	return a.expression(object)
}

func (a *analysis) store(name string) *value {
	if a.stores[name] == nil {
		a.stores[name] = &value{role: Store, store: name}
	}
	return a.stores[name]
}

func (a *analysis) callMember(member *tree.Member, callee *Set, args arguments, result *Set) {
	caller, receiver, name := a.current, a.receiver(member.Object), member.Name
	a.call(callee, receiver, args, name, result)
	a.watch(receiver, func(v *value) {
		switch {
		case v.role == Function:
			a.callFunctionMethod(caller, v, name, args, result)
		case v.role == Router:
			a.add(result, v)
		case v.role == Context && name == "fetch":
			a.add(result, a.plain[Response])
		case v.role == Context && name == "parallel":
			a.connect(a.argument(args, 0), result)
		case (v.role == Request || v.role == Response || v.role == Opaque) && name == "body":
			a.add(result, a.plain[Body])
		case v.role >= Context && (v.role != Context || name != "kv"):
			a.connect(a.pool.out, result)
		}
	})
}

func (a *analysis) callFunctionMethod(caller *frame, function *value, name string, args arguments, result *Set) {
	this := a.argument(args, 0)
	switch name {
	case "call":
		a.enter(caller, function, this, args.from(1), result)
	case "apply":
		a.enter(caller, function, this, arguments{spread: a.pool.out}, result)
	case "bind":
		callee, given := a.frameOf(function.function), args.from(1)
		a.connect(this, callee.this)
		bound := function.bound + len(given.listed)
		if given.spread != nil || bound > len(callee.params) {
			a.add(a.pool.in, function)
			a.callUnknown(caller, a.known[Unknown], given, name, result)
			return
		}
		for index, arg := range given.listed {
			a.connect(arg, callee.params[function.bound+index])
		}
		if bound != function.bound {
			function = &value{role: Function, function: function.function, bound: bound, object: function.object}
		}
		a.add(result, function)
	case "toString", "valueOf", "hasOwnProperty":
		a.connect(a.pool.out, result)
	}
}

func (a *analysis) construct(e *tree.New) *Set {
	callee, args := a.expression(e.Callee), a.arguments(e.Args)
	if a.IsRouter(e) {
		return a.known[Router]
	}
	caller, result := a.current, &Set{}
	a.watch(callee, func(v *value) {
		switch {
		case v.instance != nil:
			a.add(result, v.instance)
			a.enter(caller, v, only(v.instance), args, result)
		case v.role == Function:
			a.connect(a.pool.out, result)
			a.enter(caller, v, a.pool.out, args, result)
		case v.role == Unknown:
			a.callBuiltin(caller, "", args, result)
		}
	})
	return result
}
