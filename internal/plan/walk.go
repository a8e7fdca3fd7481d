package plan

// Walk calls visit for e and everything inside it, arguments first.
func (e *Expr) Walk(visit func(*Expr)) {
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
	visit(e)
}

// WalkStatements calls visit for each statement in body and inside it, in order.
func WalkStatements(body []*Stmt, visit func(*Stmt)) {
	for _, s := range body {
		visit(s)
		WalkStatements(s.Body, visit)
		WalkStatements(s.Else, visit)
	}
}

// WalkExpressions calls visit for each expression in body.
func WalkExpressions(body []*Stmt, visit func(*Expr)) {
	WalkStatements(body, func(s *Stmt) {
		if s.Value != nil {
			s.Value.Walk(visit)
		}
	})
}

// IsConstant reports whether e has no effect, and a value that is fixed for the life of the module.
func (e *Expr) IsConstant() bool {
	switch e.Op {
	case Undefined, Null, True, False, Hole, Number, String, Symbol, Builtin, Decoder, Encoder, Shape, Pattern, Static:
		return true
	}
	return false
}
