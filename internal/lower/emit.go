package lower

import (
	"slices"

	"pulse/internal/plan"
	"pulse/internal/tree"
)

// startStatements is how many top-level statements one function of module code holds. Engines compile
// many small functions much faster than one huge one.
const startStatements = 100

// coder writes the plan's code. Only the functions that module code refers to, in the end, are written.
type coder struct {
	*lowering
	code    *plan.Code
	numbers map[*tree.Function]int
	pending []*tree.Function
	globals map[*tree.Binding]int
	named   map[*tree.Function]bool
}

func (l *lowering) emitCode() {
	if l.refused() {
		return
	}
	c := &coder{
		lowering: l, code: &plan.Code{Globals: []string{}, CompilesPatterns: l.compilesPatterns()},
		numbers: map[*tree.Function]int{}, globals: map[*tree.Binding]int{}, named: l.flow.Named(),
	}
	c.start(l.program.Modules[0], func(e *emitter) {
		for _, module := range l.program.Modules {
			e.enterModule(module)
		}
	})
	for _, module := range l.program.Modules {
		for statements := range slices.Chunk(module.Body.Body, startStatements) {
			c.start(module, func(e *emitter) { e.statements(statements) })
		}
	}
	if lone := l.topology.lone; lone != nil {
		c.start(l.program.Modules[len(l.program.Modules)-1], func(e *emitter) { e.registerHandler(lone) })
	}
	for ; len(c.pending) > 0; c.pending = c.pending[1:] {
		c.function(c.pending[0])
	}
	l.Plan.Code = c.code
}

func (c *coder) start(module *tree.Module, write func(*emitter)) {
	e := c.newEmitter(nil, &plan.Function{Name: plan.ModuleCode, File: module.Source.Path})
	if write(e); len(e.out) > 0 {
		e.target.Body = e.out
		c.code.Start = append(c.code.Start, len(c.code.Functions))
		c.code.Functions = append(c.code.Functions, e.target)
	}
}

// number gives a function its place in the plan, and has it written later.
func (c *coder) number(function *tree.Function) int {
	number, ok := c.numbers[function]
	if !ok {
		number = len(c.code.Functions)
		c.numbers[function], c.pending = number, append(c.pending, function)
		c.code.Functions = append(c.code.Functions, c.describe(function))
	}
	return number
}

func (c *coder) describe(function *tree.Function) *plan.Function {
	described := &plan.Function{
		Name: utf8Text(function.Name), File: function.Where().Path(), Line: function.Where().Line(),
		Calling: c.calling[function], Named: c.named[function],
	}
	if c.inPackage(function) {
		described.File = ""
	}
	for described.Arity < len(function.Params) && function.Params[described.Arity].Default == nil {
		described.Arity++
	}
	if described.Calling == plan.Plain && !function.Arrow && function.Class == nil && !c.storage.methods[function] {
		described.Calling = plan.Constructible
	}
	return described
}

func (c *coder) global(b *tree.Binding) int {
	number, ok := c.globals[b]
	if !ok {
		number = len(c.code.Globals)
		c.globals[b], c.code.Globals = number, append(c.code.Globals, b.Name)
	}
	return number
}

// emitter writes one function. An expression is lowered to a tree, after any statements that it needs.
type emitter struct {
	*coder
	// in is nil in module code.
	in     *tree.Function
	target *plan.Function
	out    []*plan.Stmt
	line   int
	locals map[*tree.Binding]int
	// mutable marks the locals that can change between two reads in one expression.
	mutable map[int]bool
	labels  int
	// exits is the stack of statements that a jump can leave.
	exits []*exit
	// chainEnd is the label to which a link of the current optional chain skips.
	chainEnd int
	// awaited holds, in a forwarding function, whether this call of it is awaited.
	awaited *plan.Expr
}

func (c *coder) newEmitter(in *tree.Function, target *plan.Function) *emitter {
	return &emitter{coder: c, in: in, target: target, locals: map[*tree.Binding]int{}, mutable: map[int]bool{}}
}

func (e *emitter) emit(s *plan.Stmt) {
	s.Line = e.line
	e.out = append(e.out, s)
}

// do evaluates an expression for its effects.
func (e *emitter) do(value *plan.Expr) {
	switch {
	case value.Op == plan.Sequence:
		for _, part := range value.Args {
			e.do(part)
		}
	case value.Op != plan.Local && !e.stable(value):
		e.emit(&plan.Stmt{Op: plan.Do, Value: value})
	}
}

// nested collects the statements that write emits.
func (e *emitter) nested(write func()) []*plan.Stmt {
	outer, line := e.out, e.line
	e.out = nil
	write()
	inner := e.out
	e.out, e.line = outer, line
	return inner
}

func (e *emitter) when(test *plan.Expr, write func()) {
	e.emit(&plan.Stmt{Op: plan.If, Value: test, Body: e.nested(write)})
}

func (e *emitter) newLabel() int {
	e.labels++
	return e.labels
}

func (e *emitter) block(label int, write func()) {
	e.emit(&plan.Stmt{Op: plan.Block, Index: label, Body: e.nested(write)})
}

func (e *emitter) leave(label int) { e.emit(&plan.Stmt{Op: plan.Break, Index: label}) }

func (e *emitter) newLocal() int {
	e.target.Locals++
	return e.target.Locals - 1
}

// stable reports whether an expression has no effect and the same value wherever it is evaluated.
func (e *emitter) stable(value *plan.Expr) bool {
	if value.Op == plan.Local {
		return !e.mutable[value.Index]
	}
	return value.IsConstant() || value.Op == plan.Capture || value.Op == plan.Self
}

// keep gives one expression to evaluate first, and one that reads the same value again.
func (e *emitter) keep(value *plan.Expr) (first, again *plan.Expr) {
	if e.stable(value) {
		return value, value
	}
	index := e.newLocal()
	return setLocal(index, value), local(index)
}

// pin evaluates an expression now, and gives one that reads its value.
func (e *emitter) pin(value *plan.Expr) *plan.Expr {
	first, again := e.keep(value)
	e.do(first)
	return again
}

// operands lowers expressions that are evaluated in order. When one of them needs statements, the values of
// those before it are computed ahead of these.
func (e *emitter) operands(makers ...func() *plan.Expr) []*plan.Expr {
	values := make([]*plan.Expr, 0, len(makers))
	pinned := 0
	for _, lower := range makers {
		mark := len(e.out)
		value := lower()
		if len(e.out) > mark {
			ahead := e.nested(func() {
				for ; pinned < len(values); pinned++ {
					values[pinned] = e.pin(values[pinned])
				}
			})
			e.out = slices.Insert(e.out, mark, ahead...)
		}
		values = append(values, value)
	}
	return values
}

// later defers the lowering of expressions, for operands.
func (e *emitter) later(list ...tree.Expr) []func() *plan.Expr {
	makers := make([]func() *plan.Expr, len(list))
	for index, item := range list {
		makers[index] = func() *plan.Expr { return e.expression(item) }
	}
	return makers
}

func ready(value *plan.Expr) func() *plan.Expr { return func() *plan.Expr { return value } }

// choose lowers a conditional: to an expression, unless a branch needs statements.
func (e *emitter) choose(test *plan.Expr, then, otherwise func() *plan.Expr) *plan.Expr {
	var yes, no *plan.Expr
	first := e.nested(func() { yes = then() })
	second := e.nested(func() { no = otherwise() })
	if len(first)+len(second) == 0 {
		return node(plan.Choose, "", test, yes, no)
	}
	result := e.newLocal()
	give := func(value *plan.Expr) *plan.Stmt {
		return &plan.Stmt{Op: plan.Do, Line: e.line, Value: setLocal(result, value)}
	}
	e.emit(&plan.Stmt{Op: plan.If, Value: test, Body: append(first, give(yes)), Else: append(second, give(no))})
	return local(result)
}
