package js

// The operators that only take numbers have no function here: compiled code applies ToNumber or ToInt32.

// Add is `a + b`.
func Add(a, b Value) Value {
	if a.IsNumber() && b.IsNumber() {
		return Number(a.Float() + b.Float())
	}
	if a.IsString() && b.IsString() {
		return Concat(a.AsString(), b.AsString()).Value()
	}
	return addMixed(a, b)
}

//pulse:noinline
func addMixed(a, b Value) Value {
	a = ToPrimitive(a, HintDefault)
	b = ToPrimitive(b, HintDefault)
	if a.IsString() || b.IsString() {
		return Concat(ToString(a), ToString(b)).Value()
	}
	return Number(addend(a) + addend(b))
}

// addend is ToNumber for a primitive that is no string, so that `+` does not link the parser of numbers.
func addend(v Value) float64 {
	switch {
	case v.IsNumber():
		return v.Float()
	case v == True:
		return 1
	case v == Undefined:
		return NaN()
	}
	return 0
}

// AddText is the text that v contributes to `+` when the other operand is a string.
func AddText(v Value) *String {
	if v.IsString() {
		return v.AsString()
	}
	return ToString(ToPrimitive(v, HintDefault))
}

// StrictEqual is `a === b`.
func StrictEqual(a, b Value) bool {
	if a.IsNumber() {
		return a.Float() == b.Float()
	}
	return a == b || a.IsString() && b.IsString() && a.AsString().Text == b.AsString().Text
}

// SameValueZero is StrictEqual, but NaN equals itself.
func SameValueZero(a, b Value) bool {
	if a.IsNumber() && a.Float() != a.Float() {
		return b.IsNumber() && b.Float() != b.Float()
	}
	return StrictEqual(a, b)
}

// LooseEqual is `a == b`.
func LooseEqual(a, b Value) bool {
	if a.IsNullish() || b.IsNullish() {
		return a.IsNullish() && b.IsNullish()
	}
	if a.IsObject() && b.IsObject() {
		return a == b
	}
	if a.IsObject() || b.IsObject() {
		return LooseEqual(ToPrimitive(a, HintDefault), ToPrimitive(b, HintDefault))
	}
	return order(a, b) == 0
}

// order is negative, zero or positive as a is less than, equal to or greater than b, and NaN if it is none.
func order(a, b Value) float64 {
	if a.IsObject() || b.IsObject() {
		a = ToPrimitive(a, HintNumber)
		b = ToPrimitive(b, HintNumber)
	}
	if a.IsString() && b.IsString() {
		return float64(Compare(a.AsString(), b.AsString()))
	}
	x, y := ToNumber(a), ToNumber(b)
	if x == y {
		return 0
	}
	return x - y
}

// Less is `a < b`.
func Less(a, b Value) bool {
	if a.IsNumber() && b.IsNumber() {
		return a.Float() < b.Float()
	}
	return order(a, b) < 0
}

// LessOrEqual is `a <= b`.
func LessOrEqual(a, b Value) bool {
	if a.IsNumber() && b.IsNumber() {
		return a.Float() <= b.Float()
	}
	return order(a, b) <= 0
}

// Greater is `a > b`.
func Greater(a, b Value) bool {
	if a.IsNumber() && b.IsNumber() {
		return a.Float() > b.Float()
	}
	return order(a, b) > 0
}

// GreaterOrEqual is `a >= b`.
func GreaterOrEqual(a, b Value) bool {
	if a.IsNumber() && b.IsNumber() {
		return a.Float() >= b.Float()
	}
	return order(a, b) >= 0
}

// TypeOf is `typeof v`.
func TypeOf(v Value) *String {
	switch {
	case v.IsNumber():
		return Lit("number")
	case v.IsString():
		return Lit("string")
	case v.IsFunction():
		return Lit("function")
	case v.IsBool():
		return Lit("boolean")
	case v == Undefined:
		return Lit("undefined")
	}
	return Lit("object")
}
