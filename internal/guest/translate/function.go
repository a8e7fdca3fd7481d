package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"pulse/internal/wasm"
)

// instance is a function, with type arguments if it is generic.
type instance struct {
	*declaration
	name          string
	typeArguments []types.Type
	started       bool
	// inlined is settled once the function is translated.
	inlined bool
}

func (in *instance) signature() *types.Signature { return in.object.Type().(*types.Signature) }

func (t *translator) instance(d *declaration, typeArguments []types.Type) *instance {
	name := d.symbol
	if len(typeArguments) > 0 {
		var names []string
		for _, argument := range typeArguments {
			names = append(names, typeName(argument))
		}
		name += "[" + strings.Join(names, ",") + "]"
	}
	// Two packages of one name must not share an instance, so that add sees the clash.
	key := d.object.Pkg().Path() + " " + name
	if t.instances[key] == nil {
		t.instances[key] = &instance{declaration: d, name: name, typeArguments: typeArguments}
	}
	return t.instances[key]
}

// function is the state of translating one function, or one initial value.
type function struct {
	*translator
	frame
	out  *wasm.Func
	code []*node
	// pos is where a refusal points.
	pos token.Pos
}

// frame is what differs inside an inlined call, or the body of a mem.Try.
type frame struct {
	typeArguments []types.Type
	locals        map[types.Object][]*node
	results       []*types.Var
	// exit is where return goes. Unless it is wasm.Body, the values go to returned first.
	exit     wasm.Label
	returned []*node
	onUnwind wasm.Label
	targets  []branchTarget
}

func (t *translator) newFunction(pos token.Pos, typeArguments []types.Type) *function {
	return &function{
		translator: t,
		pos:        pos,
		out:        wasm.NewFunc("", wasm.Sig(nil)),
		frame:      frame{typeArguments: typeArguments, locals: map[types.Object][]*node{}, onUnwind: wasm.Caller},
	}
}

func (f *function) refusef(format string, args ...any) { f.refuse(f.pos, format, args...) }

// translate defines the instance, unless that has begun already.
func (t *translator) translate(in *instance) {
	if in.started {
		return
	}
	in.started = true
	f := t.newFunction(in.object.Pos(), in.typeArguments)
	f.out = wasm.NewFunc(in.name, f.wasmSignature(in.signature()))
	t.add(f.pos, in.name, f.out)
	if imported := in.directives.find("import"); imported != nil {
		f.out.ImportModule, f.out.ImportName = imported.arguments[0], imported.arguments[1]
		return
	}
	next := wasm.Local(0)
	for _, param := range parameters(in.signature()) {
		f.locals[param] = []*node{}
		for range f.parts(f.resolve(param.Type())) {
			f.locals[param] = append(f.locals[param], get(next))
			next++
		}
	}
	f.declareResults(in.signature())
	f.statements(in.function.Body.List)
	f.optimize()
	f.useTees()
	f.flatten()

	switch {
	case in.directives.has("noinline"):
	case t.guarded[in.object] || callsItself(f.out) || !in.directives.has("inline") && !isSmall(f.out):
		f.out.Inlining = wasm.InlineOnce
	default:
		f.out.Inlining, in.inlined = wasm.InlineAlways, true
	}
}

func callsItself(f *wasm.Func) bool {
	for _, in := range f.Code {
		if in.Op == wasm.Call && in.Symbol == f.Name {
			return true
		}
	}
	return false
}

// isSmall reports whether a function's code is hardly more than a call of it.
func isSmall(f *wasm.Func) bool {
	const budget = 7
	cost := -len(f.Signature.Params())
	for _, in := range f.Code {
		switch {
		case in.Op == wasm.Return || in.Op == wasm.Check || in.Op == wasm.CheckIndirect:
		case in.Op == wasm.Call || in.Op == wasm.CallIndirect:
			cost += budget - 2
		case in.Op.IsLoad() || in.Op.IsStore() || in.Op.Opens():
			cost += 2
		default:
			cost++
		}
	}
	return cost <= budget
}

func (f *function) declareResults(signature *types.Signature) {
	f.results = variables(signature.Results())
	for _, result := range f.results {
		if result.Name() != "" {
			f.declareLocal(result, f.zeroOf(f.resolve(result.Type())))
		}
	}
}

func (f *function) declareLocal(v types.Object, values []*node) {
	f.locals[v] = f.copies(f.resolve(v.Type()), values)
}

func (f *function) emit(s *node) { f.code = append(f.code, s) }

// temporary computes a value now, and gives the expression that reads it.
func (f *function) temporary(t wasm.Type, value *node) *node {
	l := f.out.Local(t)
	f.emit(set(l, value))
	return get(l)
}

// copies puts a value into new locals.
func (f *function) copies(t types.Type, values []*node) []*node {
	locals := make([]*node, len(values))
	for i, p := range f.parts(t) {
		locals[i] = f.temporary(p.typ, values[i])
	}
	return locals
}

// repeatable gives an expression that is cheap to use several times.
func (f *function) repeatable(t wasm.Type, value *node) *node {
	if isCheap(value) || value.Op.IsConst() {
		return value
	}
	return f.temporary(t, value)
}

// repeatableAddress is repeatable that keeps an offset apart, for loads to take.
func (f *function) repeatableAddress(address *node) *node {
	if address.Op == wasm.I32Add && address.args[1].IsNumber() {
		return apply(wasm.I32Add, f.repeatable(wasm.I32, address.args[0]), address.args[1])
	}
	return f.repeatable(wasm.I32, address)
}

func (f *function) zeroOf(t types.Type) []*node {
	var zeros []*node
	for _, p := range f.parts(t) {
		zeros = append(zeros, zero(p.typ))
	}
	return zeros
}

// block runs body inside a block, whose end its label stands for.
func (f *function) block(body func(end wasm.Label)) {
	label := f.out.NewLabel()
	f.emit(labelled(wasm.Block, label))
	body(label)
	f.emit(labelled(wasm.End, label))
}

func (f *function) typeOf(e ast.Expr) types.Type { return f.resolve(types.Default(f.info.TypeOf(e))) }
