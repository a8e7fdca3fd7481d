package web

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/percent"
)

// Query is ctx.req.query.
func Query(name *js.String) js.Value {
	value, _ := nextQueryValue(queryPairs(), name.UTF8())
	return value
}

// Queries is ctx.req.queries.
func Queries(name *js.String) js.Value {
	values, wanted := js.NewArray(0), name.UTF8()
	for value, rest := nextQueryValue(queryPairs(), wanted); value != js.Undefined; value, rest = nextQueryValue(rest, wanted) {
		values.Push(value)
	}
	return values.Value()
}

func queryPairs() string {
	target, _ := percent.Cut(Current.Target, '#')
	_, pairs := percent.Cut(target, '?')
	js.Charge(len(pairs) >> 3)
	return pairs
}

func nextQueryValue(pairs, wanted string) (js.Value, string) {
	for {
		name, value, rest, ok := percent.NextPair(pairs)
		if !ok {
			return js.Undefined, ""
		}
		if percent.DecodeForm(name) == wanted {
			return js.FromUTF8(percent.DecodeForm(value)).Value(), rest
		}
		pairs = rest
	}
}
