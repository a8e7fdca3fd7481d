package codegen

import (
	"pulse/internal/cesu8"
	"pulse/internal/plan"
	"pulse/internal/wasm"
)

// The parameters of js.Code, the one signature of compiled functions.
const (
	closureParam wasm.Local = iota
	thisParam
	firstArgumentParam
	countParam = firstArgumentParam + directArguments
)

func codeSignature() wasm.Signature {
	return wasm.Sig([]wasm.Type{wasm.I32, wasm.I64, wasm.I64, wasm.I64, wasm.I64, wasm.I32}, wasm.I64)
}

// compiler writes one Wasm function.
type compiler struct {
	*generator
	f *wasm.Func
	// onThrow is where an exception goes.
	onThrow wasm.Label
	// spare holds the scratch locals that are free, and busy those of the current statement.
	spare map[wasm.Type][]wasm.Local
	busy  []wasm.Local
	// heat is above zero where speed is worth bytes: in loops, and in the small functions that loops call.
	heat int

	// The rest is for the functions of the plan.
	analysis
	locals []wasm.Local
	// frame is the static memory that holds the locals instead, in code that is cut into parts.
	frame  string
	labels map[int]wasm.Label
	// line is the local that holds the line being run, and knownLine its value here, or 0.
	line      wasm.Local
	knownLine int
	// depth is the local that holds js.Depth as it was at the call, if counts is set.
	depth wasm.Local
	// machine is nil in a function without an Await.
	machine *machine
}

// analysis is what has been found out about a function of the plan.
type analysis struct {
	source     *plan.Function
	kinds      map[*plan.Expr]kind
	localKinds []kind
	widened    bool
	origins    []origin
	// counts says that the function counts its depth.
	counts bool
}

func (g *generator) newCompiler(symbol string, signature wasm.Signature) *compiler {
	return &compiler{generator: g, f: g.module.Func(symbol, signature), onThrow: wasm.Caller, spare: map[wasm.Type][]wasm.Local{}}
}

func (g *generator) function(index int) {
	source := g.plan.Code.Functions[index]
	c := g.newCompiler(g.functionSymbol(index), codeSignature())
	c.analysis = analysis{source: source, kinds: map[*plan.Expr]kind{}, localKinds: make([]kind, source.Locals), counts: runsOtherCode(source)}
	c.inferKinds(source.Body)
	c.inferOrigins(source.Body)
	const smallFunction = 40
	if source.Calling != plan.Async && c.repeats() && len(c.kinds) <= smallFunction {
		c.heat++
	}
	if source.Name == plan.ModuleCode && len(c.kinds) > 2*partSize {
		c.frame = c.module.Data(c.f.Name+"#frame", 8*source.Locals, 8).Name
	} else {
		for local := range c.localKinds {
			c.locals = append(c.locals, c.f.Local(c.localType(local)))
		}
	}
	if c.machine = planMachine(source); c.machine == nil {
		c.inCall(c.body)
	} else {
		c.inCall(c.suspendableBody)
	}
}

// inCall writes a body, which must leave the function, between what counts the call and what places its failures.
func (c *compiler) inCall(body func()) {
	c.line, c.depth, c.labels = c.f.Local(wasm.I32), c.f.Local(wasm.I32), map[int]wasm.Label{}
	if c.counts {
		c.f.Call(c.quick("js.EnterCall", "js.EnterCall")).Set(c.depth)
		c.noteRunning(c.source.Line)
	}
	c.onThrow = c.f.Block()
	body()
	c.f.End()
	c.noteSite()
	c.f.Unwind(wasm.Caller)
}

func (c *compiler) body() {
	if c.frame == "" {
		c.statements(c.source.Body)
	} else {
		c.bodyInParts()
	}
	c.box(nothing)
	c.leave()
}

func (c *compiler) leave() {
	if c.counts {
		c.f.Get(c.depth).SetGlobal("js.Depth")
	}
	c.f.Op(wasm.Return)
}

func (c *compiler) noteSite() {
	if c.source.File == "" {
		return
	}
	c.f.Address(wasm.String(cesu8.Encode(c.source.File)), 0).Get(c.line).Call("js.NoteSite")
}

func (c *compiler) noteRunning(line int) {
	if !c.runsOnce {
		c.f.Address64(wasm.String(cesu8.Encode(c.source.File)), line<<32).SetGlobal("js.Running")
	}
}

// runsOtherCode reports whether a function must count its depth. Accessors and conversions count their own.
func runsOtherCode(function *plan.Function) bool {
	runs := false
	plan.WalkStatements(function.Body, func(s *plan.Stmt) { runs = runs || s.Op == plan.Try })
	plan.WalkExpressions(function.Body, func(e *plan.Expr) {
		switch e.Op {
		case plan.Call, plan.CallAwaited, plan.CallKnown, plan.CallRuntime, plan.CallBuiltin, plan.NewBuiltin, plan.Invoke:
			runs = true
		}
	})
	return runs
}

func (c *compiler) cold() bool { return c.heat == 0 }

// repeats reports whether the code being written may run often enough for a cache to pay.
func (c *compiler) repeats() bool {
	return c.heat > 0 || !c.runsOnce && c.source != nil && c.source.Name != plan.ModuleCode
}

// quick picks between a guest function that is inlined where speed counts, and one that is called.
func (c *compiler) quick(hot, cold string) string {
	if c.cold() {
		return cold
	}
	return c.inlined(hot)
}

// scratch gives a local that is free until the current statement ends.
func (c *compiler) scratch(t wasm.Type) wasm.Local {
	var local wasm.Local
	if spare := c.spare[t]; len(spare) > 0 {
		local, c.spare[t] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		local = c.f.Local(t)
	}
	c.busy = append(c.busy, local)
	return local
}

// release frees the scratch locals that were taken since busy had a length.
func (c *compiler) release(length int) {
	for _, local := range c.busy[length:] {
		t := c.f.Locals[local]
		c.spare[t] = append(c.spare[t], local)
	}
	c.busy = c.busy[:length]
}
