package translate

import (
	"go/ast"
	"go/token"
	"go/types"
)

// survey notes how a file uses variables and functions.
func (t *translator) survey(file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				t.assigned[t.rootVariable(target)] = true
			}
		case *ast.IncDecStmt:
			t.assigned[t.rootVariable(n.X)] = true
		case *ast.RangeStmt:
			t.assigned[t.rootVariable(n.Key)] = true
			t.assigned[t.rootVariable(n.Value)] = true
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				t.addressed[t.named(n.X)] = true
			}
		case *ast.SelectorExpr:
			if s := t.info.Selections[n]; s != nil && s.Kind() == types.MethodVal {
				if takesPointer(s.Obj().(*types.Func)) && !isPointer(s.Recv()) {
					t.addressed[t.named(n.X)] = true
				}
			}
		case *ast.CallExpr:
			if d := t.decls[t.named(n.Fun)]; d != nil && d.symbol == "mem.Linked" {
				t.guarded[t.guardedObject(n.Args[0])] = true
				return false
			}
		}
		return true
	})
}

// named gives what an expression names: a variable, a function or a method. Else it gives nil.
func (t *translator) named(e ast.Expr) types.Object {
	if name := t.nameIn(e); name != nil {
		return t.info.Uses[name]
	}
	return nil
}

func (t *translator) nameIn(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		if s := t.info.Selections[e]; s == nil || s.Kind() != types.FieldVal {
			return e.Sel
		}
	case *ast.IndexExpr:
		if t.info.Types[e.Index].IsType() {
			return t.nameIn(e.X)
		}
	case *ast.IndexListExpr:
		return t.nameIn(e.X)
	}
	return nil
}

// guardedObject gives what the argument of mem.Linked names.
func (t *translator) guardedObject(e ast.Expr) types.Object {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return t.named(address.X)
	}
	return t.named(e)
}

// rootVariable gives the variable that an assignment to e changes, if no pointer is on the way.
func (t *translator) rootVariable(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if s := t.info.Selections[e]; s != nil && !s.Indirect() {
			return t.rootVariable(e.X)
		}
	case *ast.IndexExpr:
		if _, ok := t.info.TypeOf(e.X).Underlying().(*types.Array); ok {
			return t.rootVariable(e.X)
		}
	}
	return t.named(e)
}

func takesPointer(method *types.Func) bool { return isPointer(method.Signature().Recv().Type()) }
