// Package lower turns a resolved program into a plan, or refuses it with positions and ways out.
package lower

import (
	"pulse/internal/builtin"
	"pulse/internal/diag"
	"pulse/internal/flow"
	"pulse/internal/plan"
	"pulse/internal/schema"
	"pulse/internal/tree"
)

// Options is what lowering needs besides the source.
type Options struct {
	Settings plan.Settings
	// Schemas is nil when the project declares none.
	Schemas *schema.Registry
	// Packages are the trusted packages that the program reaches.
	Packages []Package
}

// Result is a plan and what was found on the way to it.
type Result struct {
	// Plan has no Code when the native target refuses anything.
	Plan *plan.Plan
	// Refusals hold on every target, and the other two on the native one only.
	Refusals, NativeRefusals, NativeWarnings diag.List
	// Respellings are for the JavaScript target's bundler.
	Respellings []Respelling
	// Unbound says what the profile lacks for the calls of packages.
	Unbound diag.List
}

// lowering is the state that the passes share. Each field is filled by one pass, and read by later ones.
type lowering struct {
	Options
	Result
	program *tree.Program

	members  *memberUses
	packaged packaged
	topology topology
	flow     *flow.Result
	survey   survey
	calling  map[*tree.Function]plan.Calling
	effects  effects
	storage  storage
	// reclassing holds the calls of Object.setPrototypeOf whose second argument is now a class.
	reclassing map[*tree.Call]bool
	// countsPromises is set when some `try` must tell a call that throws from one whose promise fails.
	countsPromises bool
	// wantsFetches is set when some call is continued.
	wantsFetches bool
}

// passes run in order. Every one runs even after a refusal, so that one run reports them all.
var passes = []func(*lowering){
	(*lowering).rewriteIdioms,
	(*lowering).findFixedMembers,
	(*lowering).findPackages,
	(*lowering).findTopology,
	(*lowering).followValues,
	(*lowering).surveyCalls,
	(*lowering).lowerPackageCalls,
	(*lowering).resolveOperations,
	(*lowering).findSuspension,
	(*lowering).numberEffects,
	(*lowering).groupEffects,
	(*lowering).attribute,
	(*lowering).checkEligibility,
	(*lowering).respellEnums,
	(*lowering).checkEscapes,
	(*lowering).checkModuleState,
	(*lowering).placeVariables,
	(*lowering).emitCode,
}

// Lower makes the plan of a program.
func Lower(program *tree.Program, options Options) Result {
	l := &lowering{Options: options, program: program}
	l.Plan = &plan.Plan{
		Version: plan.Version, Settings: options.Settings, Schemas: options.Schemas,
		Entries: []plan.Entry{}, Effects: []plan.Effect{}, Continuations: []plan.Continuation{},
	}
	for _, pass := range passes {
		pass(l)
	}
	return l.Result
}

func (l *lowering) followValues() {
	var handlers []flow.Handler
	for _, h := range l.topology.handlers {
		handlers = append(handlers, flow.Handler{Value: h.value, TakesError: h.kind == plan.ErrorHandler})
	}
	l.flow = flow.Analyze(l.program, handlers, flow.Rules{
		IsBuiltinMember: builtin.IsMethod, Text: constantText, IsRouter: makesRouter, Intrinsic: intrinsicFlow,
	})
}

func (l *lowering) refuse(code diag.Code, at tree.Node, format string, args ...any) *diag.Diagnostic {
	return l.Refusals.Errorf(code, at.Where(), format, args...)
}

func (l *lowering) refuseNative(code diag.Code, at tree.Node, format string, args ...any) *diag.Diagnostic {
	return l.NativeRefusals.Errorf(code, at.Where(), format, args...)
}

func (l *lowering) refused() bool { return l.Refusals.HasErrors() || l.NativeRefusals.HasErrors() }

// accepts runs a check, and reports whether it would refuse nothing. Its diagnostics are dropped.
func (l *lowering) accepts(check func(trial *lowering)) bool {
	trial := *l
	trial.Result = Result{Plan: l.Plan}
	check(&trial)
	return !trial.refused()
}

// walkCode calls visit for each node of the program, with the function that holds it; nil is module code.
func (l *lowering) walkCode(visit func(n tree.Node, in *tree.Function) bool) {
	var in *tree.Function
	var step func(tree.Node)
	step = func(n tree.Node) {
		if !visit(n, in) {
			return
		}
		outer := in
		if function, ok := n.(*tree.Function); ok {
			in = function
		}
		tree.Children(n, step)
		in = outer
	}
	for _, module := range l.program.Modules {
		step(module.Body)
	}
}
