package codegen

import (
	"fmt"
	"math"
	"strconv"

	"pulse/internal/guest/json"
	"pulse/internal/plan"
)

// A large literal of constants, such as an imported JSON file, is kept as text and parsed. That takes a third of the
// bytes of the code that would build it, and the engine has nothing to compile.

// The fewest values for which the parser is worth its bytes, and its time in code that may run often.
const (
	fewestValues         = 400
	fewestRepeatedValues = 4000
)

// parsedLiteral pushes an array or an object by way of its text, if it is large and has one.
func (c *compiler) parsedLiteral(e *plan.Expr) bool {
	if size := expressionSize(e); size < fewestValues || c.repeats() && size < fewestRepeatedValues {
		return false
	}
	text, ok := appendJSON(nil, e, 0)
	if ok {
		c.f.Text(string(text))
		c.call("json.Parse")
		c.unbox(c.kinds[e])
	}
	return ok
}

// appendJSON writes CESU-8 text that parses to the value of e. It fails for what JSON cannot hold.
func appendJSON(text []byte, e *plan.Expr, depth int) (_ []byte, ok bool) {
	switch e.Op {
	case plan.Null, plan.True, plan.False:
		return append(text, e.Op...), true
	case plan.Number:
		return strconv.AppendFloat(text, e.Number, 'g', -1, 64), !math.IsInf(e.Number, 0) && !math.IsNaN(e.Number)
	case plan.Unary:
		if e.Text == "-" && e.Args[0].Op == plan.Number {
			return appendJSON(text, &plan.Expr{Op: plan.Number, Number: -e.Args[0].Number}, depth)
		}
	case plan.String:
		return appendQuoted(text, e.Text), true
	case plan.Array:
		text, ok = appendItems(append(text, '['), e, depth+1)
		return append(text, ']'), ok
	case plan.Object:
		text, ok = appendItems(append(text, '{'), e, depth+1)
		return append(text, '}'), ok
	}
	return nil, false
}

func appendItems(text []byte, e *plan.Expr, depth int) (_ []byte, ok bool) {
	ok = depth <= json.MaxDepth
	for index := 0; ok && index < len(e.Args); index++ {
		if index > 0 {
			text = append(text, ',')
		}
		if e.Op == plan.Object {
			text = append(appendQuoted(text, e.Keys[index]), ':')
		}
		text, ok = appendJSON(text, e.Args[index], depth)
	}
	return text, ok
}

// appendQuoted keeps surrogates as they are, which an encoder of UTF-8 would replace.
func appendQuoted(text []byte, value string) []byte {
	text = append(text, '"')
	for _, b := range []byte(value) {
		switch {
		case b == '"' || b == '\\':
			text = append(text, '\\', b)
		case b < ' ':
			text = fmt.Appendf(text, `\u%04x`, b)
		default:
			text = append(text, b)
		}
	}
	return append(text, '"')
}
