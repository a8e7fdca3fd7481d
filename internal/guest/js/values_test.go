package js_test

import (
	"math"
	"strconv"
	"strings"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/collection"
	"pulse/internal/guest/mem"
)

const undefined = js.Undefined

// start begins a request with the default limits.
func start() {
	mem.Fresh()
	js.Resume(200_000_000)
}

func text(s string) *js.String { return js.FromUTF8(mem.Clone(s)) }

// box converts a Go number, string, bool or list.
func box(v any) js.Value {
	switch v := v.(type) {
	case int:
		return js.Int(v)
	case float64:
		return js.Number(v)
	case string:
		return text(v).Value()
	case bool:
		return js.Bool(v)
	case []any:
		a := js.NewArray(0)
		for _, item := range v {
			a.Push(box(item))
		}
		return a.Value()
	case interface{ Value() js.Value }:
		return v.Value()
	}
	return v.(js.Value)
}

func list(items ...any) js.Value { return box(items) }

func record(keysAndValues ...any) js.Value {
	o := js.EmptyObject()
	for i := 0; i < len(keysAndValues); i += 2 {
		o.Define(text(keysAndValues[i].(string)), box(keysAndValues[i+1]))
	}
	return o.Value()
}

// bodies keeps Go closures alive, since the collector does not look into guest memory.
var bodies []js.Code

func function(body func(this js.Value, args []js.Value) js.Value) *js.Function {
	code := func(_ *js.Function, this, a, b, c js.Value, argc int) js.Value {
		return body(this, js.RestArguments(0, a, b, c, argc).Items)
	}
	bodies = append(bodies, code)
	return js.NewFunction(code, 0, 0)
}

// thrown is the name of the error that body throws, or "".
func thrown(body func()) string {
	depth := js.Depth
	if !mem.Try(body) {
		return ""
	}
	js.Depth = depth
	return strings.Clone(js.ToString(js.Get(js.Catch(), js.Lit("name"))).Text)
}

func show(v js.Value, depth int) string {
	switch {
	case v.IsString():
		out := "'"
		for i := range v.AsString().Len() {
			if unit := v.AsString().UnitAt(i); unit >= ' ' && unit <= '~' {
				out += string(rune(unit))
			} else {
				out += "<" + strconv.Itoa(unit) + ">"
			}
		}
		return out + "'"
	case v.IsFunction():
		return "function"
	case v == js.Number(math.Copysign(0, -1)):
		return "-0"
	case !v.IsObject():
		return strings.Clone(js.ToString(v).Text)
	case depth == 0:
		return "..."
	}
	out := "{"
	if v.AsObject().Flags&js.NotExtensible != 0 {
		out = "!{"
	}
	if v.IsArray() {
		out += "length " + show(js.Length(v), 0) + ";"
	}
	if js.IsInstance(v, &collection.MapClass) || js.IsInstance(v, &collection.SetClass) {
		for _, entry := range js.Remaining(collection.Entries(js.As[collection.Table](v)), 0).Items {
			out += show(entry, depth-1)
		}
	}
	for _, key := range js.Keys(v).Items {
		out += show(key, 0) + ":" + show(js.GetKeyed(v, key), depth-1) + ";"
	}
	return out + "}"
}
