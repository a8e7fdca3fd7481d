// Package flow finds, without types, where the context, its parts and the project's functions can go.
//
// It follows values through variables, parameters, returns and named members. Whatever goes elsewhere (into an
// array, under a computed key, to a built-in) joins one pool, and an Unknown value may be anything in that pool.
package flow

import (
	"maps"
	"slices"

	"pulse/internal/tree"
)

// DefaultStore is the KV store that ctx.kv itself stands for.
const DefaultStore = "default"

// Handler is an expression whose value the router calls.
type Handler struct {
	Value tree.Expr
	// TakesError is set for the signature (error, ctx, next).
	TakesError bool
}

// Rules is what the analysis needs from the rest of the compiler.
type Rules struct {
	// IsBuiltinMember reports whether some built-in class has a member of this name.
	IsBuiltinMember func(name string) bool
	// Text gives the value of a constant string expression.
	Text func(tree.Expr) (string, bool)
	// IsRouter reports whether the expression makes a router.
	IsRouter func(*tree.New) bool
	// Intrinsic describes a call that the compiler implements, and gives nil for any other.
	Intrinsic func(*tree.Call) *Intrinsic
}

// Intrinsic is a function that keeps none of its arguments.
type Intrinsic struct {
	Gives Role
	// Calls is set when it gives what its last argument does, called with a value of the role With.
	Calls bool
	With  Role
}

// Result answers questions about one program.
type Result struct{ a *analysis }

type analysis struct {
	solver
	Rules
	// plain holds the one value of each role that needs no more detail, and known the closed set of it.
	plain  [roleCount]*value
	known  [roleCount]*Set
	stores map[string]*value

	expressions map[tree.Expr]*Set
	bindings    map[*tree.Binding]*Set
	frames      map[*tree.Function]*frame
	classes     map[*tree.Class]*Set
	// forwarded holds the arguments of each rest parameter that is only ever spread into calls.
	forwarded map[*tree.Binding][]*Set
	// named holds the values whose `name` is read.
	named *Set
	// written holds, by name, all that is assigned to a member.
	written map[string]*Set
	pool    pool

	// current is the function whose code is being read.
	current *frame
}

// Analyze follows the values of a whole program.
func Analyze(program *tree.Program, handlers []Handler, rules Rules) *Result {
	a := &analysis{
		Rules:       rules,
		stores:      map[string]*value{},
		expressions: map[tree.Expr]*Set{},
		bindings:    map[*tree.Binding]*Set{},
		frames:      map[*tree.Function]*frame{},
		classes:     map[*tree.Class]*Set{},
		forwarded:   map[*tree.Binding][]*Set{},
		named:       &Set{unlimited: true},
		written:     map[string]*Set{},
	}
	for role := range roleCount {
		a.plain[role] = &value{role: role, store: DefaultStore}
		a.known[role] = only(a.plain[role])
	}
	a.openPool()
	a.current = a.frameOf(nil)
	for _, module := range program.Modules {
		a.statement(module.Body)
	}
	for _, handler := range handlers {
		args := arguments{listed: []*Set{a.pool.out, a.known[Context], a.known[Next]}}
		if !handler.TakesError {
			args.listed = args.listed[1:]
		}
		a.call(a.expression(handler.Value), a.known[Nullish], args, "", nil)
	}
	a.solve()
	return &Result{a}
}

// Of returns the values of an expression; for a pattern, those that it takes apart.
func (r *Result) Of(e tree.Expr) *Set {
	if set := r.a.expressions[e]; set != nil {
		return set
	}
	return r.a.known[Unknown]
}

// Taken returns the values that a pattern gives to a name.
func (r *Result) Taken(name *tree.Name) *Set { return setOf(r.a.bindings, name.Binding) }

// Converts reports whether the value can be an object that a project function turns into a primitive or JSON.
func (r *Result) Converts(e tree.Expr) bool {
	seen := map[*object]bool{}
	var converts func(*value) bool
	converts = func(v *value) bool {
		if v.object == nil || seen[v.object] {
			return false
		}
		seen[v.object] = true
		methods := v.object.methods
		return methods["toString"] || methods["valueOf"] || methods["toJSON"] || slices.ContainsFunc(v.object.sources.values, converts)
	}
	return slices.ContainsFunc(r.Of(e).values, converts)
}

// Pooled returns all that an Unknown value can be, besides data.
func (r *Result) Pooled() *Set { return r.a.pool.in }

// Callees lists the functions that a function calls, or hands to a built-in as a callback.
// A nil caller is the module code and the router.
func (r *Result) Callees(caller *tree.Function) []*tree.Function {
	return r.a.frameOf(caller).callees
}

// Named returns the functions whose `name` the program can read.
func (r *Result) Named() map[*tree.Function]bool {
	named := map[*tree.Function]bool{}
	functions := r.a.named.Functions()
	if r.a.named.May(Unknown) {
		functions = append(functions, r.a.pool.in.Functions()...)
	}
	for _, function := range functions {
		named[function] = true
	}
	return named
}

// Part returns the role of a member of the context that is itself a capability.
func Part(name string) (Role, bool) {
	role, ok := parts[name]
	return role, ok
}

var parts = map[string]Role{
	"req": Request, "state": State, "log": Log, "crypto": Crypto, "config": Config, "secret": Secret,
	"time": Time, "random": Random, "kv": KV,
}

// PartNames lists the names that Part knows, sorted.
func PartNames() []string { return slices.Sorted(maps.Keys(parts)) }
