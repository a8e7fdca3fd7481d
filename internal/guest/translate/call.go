package translate

import (
	"go/ast"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

const memPackage = modulePrefix + "internal/guest/mem"

func (f *function) call(e *ast.CallExpr) []*node {
	switch object := f.named(e.Fun).(type) {
	case *types.Builtin:
		return f.builtin(object.Name(), e)
	case *types.Func:
		callee := f.callee(e.Fun)
		if callee.isIntrinsic() {
			return f.intrinsic(callee, e)
		}
		return f.callInstance(callee, f.arguments(e))
	}
	t := f.typeOf(e.Fun)
	signature := f.wasmSignature(t.Underlying().(*types.Signature))
	target := f.scalar(e.Fun)
	args := slices.Concat(f.arguments(e)...)
	if target.Op == wasm.I32Const && target.Symbol != "" {
		return f.emitCall(wasm.Instr{Op: wasm.Call, Symbol: target.Symbol}, signature, args, wasm.Check)
	}
	check := wasm.CheckIndirect
	if named, ok := types.Unalias(t).(*types.Named); ok && f.decls[named.Obj()].directives.has("nounwind") {
		check = wasm.Nop
	}
	return f.emitCall(wasm.Instr{Op: wasm.CallIndirect, Symbol: string(signature)}, signature, append(args, target), check)
}

func (in *instance) isIntrinsic() bool {
	return in.function.Body == nil && !in.directives.has("extern") && !in.directives.has("import")
}

// callee gives the function or method that an expression names, translated.
func (f *function) callee(e ast.Expr) *instance {
	name := f.nameIn(e)
	object := f.info.Uses[name].(*types.Func)
	d := f.decls[object.Origin()]
	if d == nil {
		f.refusef("interfaces are outside the guest subset")
	}
	typeArguments := f.info.Instances[name].TypeArgs
	if object.Signature().Recv() != nil {
		typeArguments = receiverType(object).TypeArgs()
	}
	return f.prepared(f.instance(d, f.resolveList(typeArguments)))
}

// prepared translates a callee first, since its size decides whether it is inlined.
func (f *function) prepared(in *instance) *instance {
	if in.function.Body != nil {
		f.attempt(func() { f.translate(in) })
	}
	return in
}

func (f *function) functionValue(e ast.Expr) string {
	callee := f.callee(e)
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && f.info.Selections[selector] != nil {
		s := f.info.Selections[selector]
		if s.Kind() == types.MethodVal || len(s.Index()) > 1 || isPointer(s.Recv()) != takesPointer(s.Obj().(*types.Func)) {
			f.refusef("a method is only a value in guest code as T.Method, with its own receiver type")
		}
	}
	if callee.isIntrinsic() {
		f.refusef("%s is an intrinsic, which can only be called", callee.name)
	}
	return callee.name
}

// arguments gives the value of the receiver, if any, and of each argument.
func (f *function) arguments(e *ast.CallExpr) [][]*node {
	var values [][]*node
	if selector, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok {
		if s := f.info.Selections[selector]; s != nil && s.Kind() == types.MethodVal {
			values = append(values, f.receiver(selector.X, s))
		}
	}
	signature := f.typeOf(e.Fun).Underlying().(*types.Signature)
	if signature.Variadic() {
		f.refusef("variadic calls are outside the guest subset")
	}
	return append(values, f.valuesFor(f.typesOf(variables(signature.Params())), e.Args)...)
}

func (f *function) receiver(e ast.Expr, method *types.Selection) []*node {
	path := method.Index()
	p := f.fieldAt(f.place(e), path[:len(path)-1])
	switch wantsPointer := takesPointer(method.Obj().(*types.Func)); {
	case wantsPointer == isPointer(p.typ):
		return f.load(p)
	case wantsPointer:
		return []*node{f.addressOfPlace(p)}
	}
	return f.load(f.pointee(p))
}

// callRuntime calls the function of package mem that stands for an operation of Go.
func (f *function) callRuntime(name string, args ...[]*node) []*node {
	d := f.decls[f.packages[memPackage].Scope().Lookup(name)]
	return f.callInstance(f.prepared(f.instance(d, nil)), args)
}

func (f *function) callInstance(callee *instance, args [][]*node) (results []*node) {
	if callee.inlined {
		f.within(callee, args, func() { results = f.inlineBody(callee) })
		return results
	}
	signature := f.newFunction(f.pos, callee.typeArguments).wasmSignature(callee.signature())
	check := wasm.Check
	if callee.directives.has("nounwind") {
		check = wasm.Nop
	}
	return f.emitCall(wasm.Instr{Op: wasm.Call, Symbol: callee.name}, signature, slices.Concat(args...), check)
}

func (f *function) emitCall(in wasm.Instr, signature wasm.Signature, args []*node, check wasm.Op) []*node {
	call := &node{Instr: in, args: args}
	if check != wasm.Nop {
		call.check = &wasm.Instr{Op: check, Index: int32(f.onUnwind), Symbol: in.Symbol}
	}
	resultTypes := signature.Results()
	if len(resultTypes) == 1 {
		return []*node{f.temporary(resultTypes[0], call)}
	}
	var results []*node
	for _, t := range resultTypes {
		l := f.out.Local(t)
		call.results, results = append(call.results, l), append(results, get(l))
	}
	f.emit(call)
	return results
}

// within runs body in the frame of an inlined call.
func (f *function) within(callee *instance, args [][]*node, body func()) {
	outer, pos := f.frame, f.pos
	f.frame = frame{typeArguments: callee.typeArguments, locals: map[types.Object][]*node{}, onUnwind: outer.onUnwind}
	for i, param := range parameters(callee.signature()) {
		if f.assigned[param] {
			f.declareLocal(param, args[i])
			continue
		}
		// The callee cannot change the caller's locals, so it may read them directly.
		t := f.resolve(param.Type())
		for j, p := range f.parts(t) {
			value := args[i][j]
			if isPointer(t) {
				value = f.repeatableAddress(value)
			} else {
				value = f.repeatable(p.typ, value)
			}
			f.locals[param] = append(f.locals[param], value)
		}
	}
	f.declareResults(callee.signature())
	body()
	f.frame, f.pos = outer, pos
}

func (f *function) inlineBody(callee *instance) []*node {
	list := callee.function.Body.List
	if last := onlyReturn(callee.function.Body); last != nil {
		f.statements(list[:len(list)-1])
		return f.returnValues(last)
	}
	for _, t := range f.wasmTypes(f.results) {
		f.returned = append(f.returned, get(f.out.Local(t)))
	}
	f.block(func(end wasm.Label) {
		f.exit = end
		f.statements(list)
	})
	return f.returned
}

// onlyReturn gives the last statement of a body, if it is its one return.
func onlyReturn(body *ast.BlockStmt) *ast.ReturnStmt {
	for n := range ast.Preorder(body) {
		if first, ok := n.(*ast.ReturnStmt); ok {
			if first == body.List[len(body.List)-1] {
				return first
			}
			break
		}
	}
	return nil
}

// branchOnCall is branch for mem.Try, and for an inlined function that ends in its condition.
func (f *function) branchOnCall(e *ast.CallExpr, when bool, to wasm.Label) bool {
	if _, ok := f.named(e.Fun).(*types.Func); !ok {
		return false
	}
	callee := f.callee(e.Fun)
	if callee.symbol == "mem.Try" {
		f.branchOnTry(e.Args[0], when, to)
		return true
	}
	if !callee.inlined {
		return false
	}
	body := callee.function.Body
	last := onlyReturn(body)
	if last == nil || len(last.Results) != 1 {
		return false
	}
	f.within(callee, f.arguments(e), func() {
		f.statements(body.List[:len(body.List)-1])
		f.branch(last.Results[0], when, to)
	})
	return true
}

func (f *function) branchOnTry(argument ast.Expr, when bool, to wasm.Label) {
	literal, ok := argument.(*ast.FuncLit)
	if !ok {
		f.refuse(argument.Pos(), "the argument of mem.Try must be a function literal")
	}
	outer := f.frame
	f.block(func(end wasm.Label) {
		onCatch, onFinish := to, end
		if !when {
			onCatch, onFinish = end, to
		}
		f.block(func(caught wasm.Label) {
			f.block(func(finished wasm.Label) {
				f.frame = frame{typeArguments: outer.typeArguments, locals: outer.locals, exit: finished, onUnwind: caught}
				f.statements(literal.Body.List)
				f.frame = outer
			})
			f.emit(labelled(wasm.Br, onFinish))
		})
		f.setPending(word(0))
		f.emit(labelled(wasm.Br, onCatch))
	})
}

func (f *function) setPending(value *node) {
	f.emit(&node{Instr: wasm.Instr{Op: wasm.GlobalSet, Symbol: wasm.Pending}, args: []*node{value}})
}
