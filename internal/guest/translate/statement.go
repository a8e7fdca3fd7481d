package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

// branchTarget is a loop or a switch. A switch has no label to continue at.
type branchTarget struct {
	name                string
	onBreak, onContinue wasm.Label
}

func (f *function) statements(list []ast.Stmt) {
	for _, s := range list {
		f.statement(s, "")
	}
}

// statement translates s, which may be nil. name is its label in the source.
func (f *function) statement(s ast.Stmt, name string) {
	if s == nil {
		return
	}
	f.pos = s.Pos()
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.statements(s.List)
	case *ast.LabeledStmt:
		f.statement(s.Stmt, s.Label.Name)
	case *ast.ExprStmt:
		f.value(s.X)
	case *ast.DeclStmt:
		f.declarations(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		f.step(f.place(s.X), s.Tok)
	case *ast.ReturnStmt:
		f.leave(f.returnValues(s))
	case *ast.IfStmt:
		f.conditional(s)
	case *ast.ForStmt:
		f.statement(s.Init, "")
		f.loop(name, s.Body, func(exit wasm.Label) {
			if s.Cond != nil {
				f.branch(s.Cond, false, exit)
			}
		}, func() { f.statement(s.Post, "") })
	case *ast.RangeStmt:
		f.rangeLoop(s, name)
	case *ast.SwitchStmt:
		f.switchStatement(s, name)
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH {
			f.emit(labelled(wasm.Br, f.destination(s)))
		}
	default:
		f.refusef("this statement is outside the guest subset")
	}
}

func (f *function) returnValues(s *ast.ReturnStmt) []*node {
	if len(s.Results) > 0 {
		return slices.Concat(f.valuesFor(f.typesOf(f.results), s.Results)...)
	}
	var values []*node
	for _, result := range f.results {
		values = append(values, f.locals[result]...)
	}
	return values
}

func (f *function) leave(values []*node) {
	if f.exit == wasm.Body {
		f.emit(labelled(wasm.Return, wasm.Body, values...))
		return
	}
	for i, value := range values {
		f.emit(set(f.returned[i].local(), value))
	}
	f.emit(labelled(wasm.Br, f.exit))
}

func (f *function) conditional(s *ast.IfStmt) {
	f.statement(s.Init, "")
	if len(s.Body.List) == 1 && s.Else == nil {
		if jump, ok := s.Body.List[0].(*ast.BranchStmt); ok {
			f.branch(s.Cond, true, f.destination(jump))
			return
		}
	}
	f.block(func(end wasm.Label) {
		f.block(func(otherwise wasm.Label) {
			f.branch(s.Cond, false, otherwise)
			f.statements(s.Body.List)
			f.emit(labelled(wasm.Br, end))
		})
		f.statement(s.Else, "")
	})
}

// loop repeats head, which may leave, then the body, then post.
func (f *function) loop(name string, body *ast.BlockStmt, head func(exit wasm.Label), post func()) {
	top := f.out.NewLabel()
	f.emit(labelled(wasm.Loop, top))
	f.block(func(exit wasm.Label) {
		head(exit)
		f.block(func(next wasm.Label) {
			f.inside(branchTarget{name, exit, next}, body.List)
		})
		post()
		f.emit(labelled(wasm.Br, top))
	})
	f.emit(labelled(wasm.End, wasm.Body))
}

func (f *function) inside(target branchTarget, list []ast.Stmt) {
	f.targets = append(f.targets, target)
	f.statements(list)
	f.targets = f.targets[:len(f.targets)-1]
}

func (f *function) rangeLoop(s *ast.RangeStmt, name string) {
	counter := place{typ: types.Typ[types.Int]}
	var first, limit *node
	ranged := f.indexable(s.X)
	switch t := ranged.typ; {
	case isInteger(t):
		counter.typ, limit = t, f.load(ranged)[0]
	case underlyingIs[*types.Array](t) && s.Value == nil:
		limit = word(t.Underlying().(*types.Array).Len())
	case underlyingIs[*types.Array](t) || underlyingIs[*types.Slice](t):
		first, limit = f.span(ranged)
		first = f.temporary(wasm.I32, first)
	default:
		f.refusef("range over a %s is outside the guest subset", typeName(t))
	}
	limit = f.temporary(integerType(counter.typ), limit)
	counter.values = f.copies(counter.typ, f.zeroOf(counter.typ))
	f.loop(name, s.Body, func(exit wasm.Label) {
		f.branchOn(apply(instructionFor(token.LSS, counter.typ), counter.values[0], limit), false, exit)
		if s.Key != nil {
			f.assignTo(f.target(s.Key), counter.values)
		}
		if s.Value != nil {
			t := elementOf(ranged.typ)
			f.assignTo(f.target(s.Value), f.load(place{typ: t, address: elementAddress(first, counter.values[0], t)}))
		}
	}, func() { f.step(counter, token.INC) })
}

func (f *function) destination(s *ast.BranchStmt) wasm.Label {
	for _, target := range slices.Backward(f.targets) {
		label := map[token.Token]wasm.Label{token.BREAK: target.onBreak, token.CONTINUE: target.onContinue}[s.Tok]
		if label != wasm.Body && (s.Label == nil || s.Label.Name == target.name) {
			return label
		}
	}
	f.refusef("goto is outside the guest subset")
	return wasm.Body
}
