package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"pulse/internal/wasm"
)

const (
	// A table pays from this many cases on, while it has at most this many entries for each.
	minTableCases  = 4
	entriesPerCase = 6
)

// selection is a switch statement whose tag, if any, has been computed.
type selection struct {
	tag     place
	clauses []*ast.CaseClause
	target  branchTarget
}

func (f *function) switchStatement(s *ast.SwitchStmt, name string) {
	f.statement(s.Init, "")
	var sw selection
	if s.Tag != nil {
		sw.tag.typ = f.typeOf(s.Tag)
		sw.tag.values = f.copies(sw.tag.typ, f.value(s.Tag))
	}
	for _, clause := range s.Body.List {
		sw.clauses = append(sw.clauses, clause.(*ast.CaseClause))
	}
	f.block(func(end wasm.Label) {
		sw.target = branchTarget{name: name, onBreak: end}
		if first, table := f.caseTable(sw); table != nil || slices.ContainsFunc(sw.clauses, fallsThrough) {
			f.dispatch(sw, first, table)
		} else {
			f.chain(sw)
		}
	})
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (f *function) branchOnCase(sw selection, e ast.Expr, when bool, to wasm.Label) {
	if t := sw.tag.typ; t != nil {
		f.branchOn(f.compare(token.EQL, t, sw.tag.values, f.valueAs(e, t)), when, to)
	} else {
		f.branch(e, when, to)
	}
}

// chain tests each clause in turn, with its body after its test.
func (f *function) chain(sw selection) {
	var otherwise []ast.Stmt
	for _, clause := range sw.clauses {
		if clause.List == nil {
			otherwise = clause.Body
			continue
		}
		f.block(func(next wasm.Label) {
			f.block(func(matched wasm.Label) {
				last := len(clause.List) - 1
				for _, e := range clause.List[:last] {
					f.branchOnCase(sw, e, true, matched)
				}
				f.branchOnCase(sw, clause.List[last], false, next)
			})
			f.inside(sw.target, clause.Body)
			f.emit(labelled(wasm.Br, sw.target.onBreak))
		})
	}
	f.inside(sw.target, otherwise)
}

// caseTable gives the clause for each value from first on, or -1, if the cases are dense constants.
func (f *function) caseTable(sw selection) (first int64, table []int) {
	if sw.tag.typ == nil || !isInteger(sw.tag.typ) || integerType(sw.tag.typ) != wasm.I32 {
		return 0, nil
	}
	var values []int64
	var clauses []int
	for i, clause := range sw.clauses {
		for _, e := range clause.List {
			if f.info.Types[e].Value == nil {
				return 0, nil
			}
			values, clauses = append(values, f.valueAs(e, types.Typ[types.Int64])[0].Value), append(clauses, i)
		}
	}
	if len(values) < minTableCases {
		return 0, nil
	}
	// A few unused entries are shorter than a subtraction.
	if first = slices.Min(values); first > 0 && first <= 3 {
		first = 0
	}
	size := slices.Max(values) - first + 1
	if size > int64(entriesPerCase*len(values)) {
		return 0, nil
	}
	table = slices.Repeat([]int{-1}, int(size))
	for i, value := range values {
		table[value-first] = clauses[i]
	}
	return first, table
}

// dispatch branches to the clause, by table if there is one. The bodies follow in order.
func (f *function) dispatch(sw selection, first int64, table []int) {
	labels := make([]wasm.Label, len(sw.clauses))
	otherwise := sw.target.onBreak
	for i, clause := range slices.Backward(sw.clauses) {
		labels[i] = f.out.NewLabel()
		f.emit(labelled(wasm.Block, labels[i]))
		if clause.List == nil {
			otherwise = labels[i]
		}
	}
	if table != nil {
		targets := slices.Repeat([]wasm.Label{otherwise}, len(table)+1)
		for i, clause := range table {
			if clause >= 0 {
				targets[i] = labels[clause]
			}
		}
		index := apply(wasm.I32Sub, sw.tag.values[0], word(first))
		f.emit(&node{Instr: wasm.Instr{Op: wasm.BrTable, Value: int64(len(f.out.Tables))}, args: []*node{index}})
		f.out.Tables = append(f.out.Tables, targets)
	} else {
		for i, clause := range sw.clauses {
			for _, e := range clause.List {
				f.branchOnCase(sw, e, true, labels[i])
			}
		}
		f.emit(labelled(wasm.Br, otherwise))
	}
	for i, clause := range sw.clauses {
		f.emit(labelled(wasm.End, labels[i]))
		f.inside(sw.target, clause.Body)
		if !fallsThrough(clause) {
			f.emit(labelled(wasm.Br, sw.target.onBreak))
		}
	}
}
