package lower

import "pulse/internal/plan"

// The constants that need no more than their Op. Nothing changes an expression once it is made.
var (
	undefined  = &plan.Expr{Op: plan.Undefined}
	hole       = &plan.Expr{Op: plan.Hole}
	trueValue  = &plan.Expr{Op: plan.True}
	falseValue = &plan.Expr{Op: plan.False}
)

func node(op plan.Op, text string, args ...*plan.Expr) *plan.Expr {
	return &plan.Expr{Op: op, Text: text, Args: args}
}

func indexed(op plan.Op, index int, args ...*plan.Expr) *plan.Expr {
	return &plan.Expr{Op: op, Index: index, Args: args}
}

func runtime(function string, args ...*plan.Expr) *plan.Expr {
	return node(plan.Runtime, function, args...)
}

func sequence(args ...*plan.Expr) *plan.Expr { return node(plan.Sequence, "", args...) }

func text(value string) *plan.Expr { return node(plan.String, value) }

func integer(value int) *plan.Expr { return &plan.Expr{Op: plan.Number, Number: float64(value)} }

func boolean(value bool) *plan.Expr {
	if value {
		return trueValue
	}
	return falseValue
}

func local(index int) *plan.Expr { return indexed(plan.Local, index) }

func setLocal(index int, value *plan.Expr) *plan.Expr { return indexed(plan.SetLocal, index, value) }

func same(a, b *plan.Expr) *plan.Expr { return node(plan.Binary, "is", a, b) }

func not(value *plan.Expr) *plan.Expr { return node(plan.Unary, "!", value) }

func nullish(value *plan.Expr) *plan.Expr { return node(plan.Unary, "nullish", value) }
