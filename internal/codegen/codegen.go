// Package codegen compiles a plan to Wasm functions, on top of the guest runtime.
package codegen

import (
	"fmt"
	"strings"

	"pulse/internal/codegen/codec"
	"pulse/internal/guest"
	"pulse/internal/pattern"
	"pulse/internal/plan"
	"pulse/internal/routing"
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
	// parts counts the functions that long module code has been cut into.
	parts int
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
	g.defineGlobals()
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
