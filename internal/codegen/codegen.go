// Package codegen compiles a plan to Wasm functions, on top of the guest runtime.
package codegen

import (
	"fmt"
	"slices"
	"strings"

	"pulse/internal/codegen/codec"
	"pulse/internal/guest"
	"pulse/internal/pattern"
	"pulse/internal/plan"
	"pulse/internal/routing"
	"pulse/internal/schema"
	"pulse/internal/wasm"
)

// generator holds what the functions of one module share.
type generator struct {
	module *wasm.Module
	plan   *plan.Plan
	codecs *codec.Codecs
	// defined holds the symbols that are generated on first use.
	defined map[string]bool
	// runsOnce is set when no piece of the code can run again and again in a request.
	runsOnce bool
	// sites counts the places that remember where they found a member.
	sites int
	// closureReaders remembers the answers of readsClosure.
	closureReaders map[int]bool
	// computedReads and computedWrites list the built-in members that a computed key can reach.
	computedReads, computedWrites []string
}

// Generate gives the module of a plan that has code. It lacks only what a provider adds: exports and imports.
func Generate(p *plan.Plan) *wasm.Module {
	g := &generator{module: wasm.NewModule(guest.Library), plan: p, defined: map[string]bool{}, runsOnce: runsOnce(p.Code), closureReaders: map[int]bool{}}
	g.codecs = codec.Add(g.module, p.Schemas)
	g.configure()
	for index := range p.Code.Globals {
		g.module.Global(g.globalSymbol(index), wasm.I64).Value = holeBits
	}
	for index := range p.Code.Functions {
		g.function(index)
	}
	start := g.module.Func("app.init", wasm.Sig(nil))
	for _, index := range p.Code.Start {
		start.I32(0).I64(0).I64(0).I64(0).I64(0).I32(0).CallChecked(g.functionSymbol(index), wasm.Caller).Op(wasm.Drop)
	}
	return g.module
}

// configure sets the guest's variables that hold the plan's settings.
func (g *generator) configure() {
	settings := g.plan.Settings
	origins := ""
	if settings.Origins != nil {
		origins = strings.Join(append(append([]string{""}, settings.Origins...), ""), "\n")
	}
	var texts []string
	for _, function := range g.plan.Code.Functions {
		plan.WalkExpressions(function.Body, func(e *plan.Expr) {
			if e.Op == plan.String {
				texts = append(texts, e.Text)
			}
		})
	}
	g.findComputedMembers(texts)
	g.module.Set("web.Routes", routing.Table(g.plan.Entries))
	g.module.Set("web.LiteralPercent", routing.LiteralPercent(g.plan.Entries))
	g.module.Set("js.RunsOnce", g.runsOnce)
	g.module.Set("mem.Small", g.runsOnce && isSmall(g.plan))
	g.module.Set("web.BodyBytes", settings.BodyBytes)
	g.module.Set("web.SchemaBytes", settings.SchemaBytes)
	g.module.Set("web.MemoryBytes", settings.MemoryBytes)
	g.module.Set("web.Steps", settings.Steps)
	g.module.Set("web.RequireJSON", settings.RequireJSON)
	g.module.Set("web.Strict", settings.Strict)
	g.module.Set("web.Origins", origins)
	g.module.Set("regex.Properties", pattern.PropertiesNamedIn(texts))
	if !g.plan.Code.CompilesPatterns {
		g.module.Alias("regexp.Coerce", "regexp.Require")
	}
}

func (g *generator) functionSymbol(index int) string {
	return fmt.Sprintf("app.%s#%d", g.plan.Code.Functions[index].Name, index)
}

func (g *generator) globalSymbol(index int) string {
	return fmt.Sprintf("app.$%s#%d", g.plan.Code.Globals[index], index)
}

// once gives a symbol, which define defines the first time.
func (g *generator) once(symbol string, define func(symbol string)) string {
	if !g.defined[symbol] {
		g.defined[symbol] = true
		define(symbol)
	}
	return symbol
}

// inlined gives a copy of a guest function that the linker puts in place of each call.
func (g *generator) inlined(symbol string) string {
	return g.once(symbol+"#inline", func(name string) {
		function := g.module.Lookup(symbol).(*wasm.Func)
		function.Name, function.Inlining = name, wasm.InlineAlways
		g.module.Define(function)
	})
}

// runsOnce reports whether a request can run no piece of the code again and again: there is no loop, and no
// function is recursive or used as a value other than as a handler. A long sum counts as a loop, since it must
// grow its string in place.
func runsOnce(code *plan.Code) bool {
	const visiting, visited = 1, 2
	states := make([]int, len(code.Functions))
	const longSum = 200
	once, additions := true, 0
	var visit func(index int)
	visit = func(index int) {
		if once = once && states[index] != visiting; states[index] != 0 {
			return
		}
		states[index] = visiting
		body, values := code.Functions[index].Body, 0
		plan.WalkStatements(body, func(s *plan.Stmt) { once = once && s.Op != plan.Loop })
		plan.WalkExpressions(body, func(e *plan.Expr) {
			switch {
			case e.Op == plan.Binary && e.Text == "+" || e.Op == plan.Join:
				additions++
			case e.Op == plan.Static || e.Op == plan.Closure:
				values++
			case e.Op == plan.CallKnown && e.Args[0].Op == plan.Static:
				values--
				visit(e.Index)
			case e.Op == plan.Runtime && strings.HasPrefix(e.Text, "web.Register") && e.Args[1].Op == plan.Static:
				values--
			}
		})
		once, states[index] = once && values == 0, visited
	}
	for index := range code.Functions {
		visit(index)
	}
	return once && additions < longSum
}

// isSmall reports whether a plan has little code, and no schema with an array.
func isSmall(p *plan.Plan) bool {
	const fewExpressions = 300
	expressions := 0
	for _, function := range p.Code.Functions {
		plan.WalkExpressions(function.Body, func(*plan.Expr) { expressions++ })
	}
	hasArray := p.Schemas != nil && slices.ContainsFunc(p.Schemas.Types, func(t schema.Type) bool { return t.Kind == schema.Array })
	return expressions <= fewExpressions && !hasArray
}
