package json

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

const maxIndent = 10

// MaxDepth is a rule for bodies and stored values. The built-ins nest as deep as calls do.

//pulse:function JSON.parse/1
func parseText(text *js.String) js.Value {
	value := parseWhole(text.Text, MaxDepth-js.MaxDepth)
	if value == js.Hole {
		js.ThrowSyntaxError("The text is not valid JSON")
	}
	return value
}

//pulse:function JSON.parse
func parseWith(text *js.String, reviver js.Value) js.Value {
	value := parseText(text)
	if !reviver.IsFunction() {
		return value
	}
	return revive(reviver, rootHolder(value), js.Lit("").Value())
}

// rootHolder is the `this` that a reviver or replacer gets for the whole value.
func rootHolder(value js.Value) js.Value {
	holder := js.EmptyObject()
	holder.Append(js.Lit(""), value)
	return holder.Value()
}

func revive(reviver, holder, key js.Value) js.Value {
	value := js.GetKeyed(holder, key)
	if value.IsObject() {
		js.Enter()
		if value.IsArray() {
			for i := range len(value.AsArray().Items) {
				reviveMember(reviver, value, js.Int(i))
			}
		} else {
			for _, member := range js.Keys(value).Items {
				reviveMember(reviver, value, member)
			}
		}
		js.Leave()
	}
	return js.Call(reviver, holder, js.ToString(key).Value(), value, js.Undefined, 2)
}

func reviveMember(reviver, holder, key js.Value) {
	if value := revive(reviver, holder, key); value == js.Undefined {
		js.Delete(holder, key)
	} else {
		js.SetKeyed(holder, key, value)
	}
}

//pulse:function JSON.stringify/1
func stringifyValue(value js.Value) js.Value {
	return textOrUndefined(mem.New[writer]().stringify(js.Undefined, value))
}

//pulse:function JSON.stringify
//pulse:noinline
func stringifyWith(value, replacer, space js.Value) js.Value {
	w := mem.New[writer]()
	w.replacer = replacer
	if replacer.IsArray() {
		w.replacer = distinctKeys(replacer.AsArray()).Value()
	}
	if space.IsNumber() {
		w.indent = "          "[:js.Clamp(space.Float(), maxIndent)]
	} else if space.IsString() {
		text, end := space.AsString().Text, 0
		for range min(space.AsString().Len(), maxIndent) {
			_, size := js.DecodeUnit(text, end)
			end += size
		}
		w.indent = text[:end]
	}
	return textOrUndefined(w.stringify(rootHolder(value), value))
}

func textOrUndefined(text string) js.Value {
	if len(text) == 0 {
		return js.Undefined
	}
	return js.FromCESU8(text).Value()
}

// distinctKeys gives the keys that a replacer array lists, as strings.
func distinctKeys(list *js.Array) *js.Array {
	keys, seen := js.NewArray(0), js.EmptyObject()
	for _, item := range list.Items {
		if item.IsString() || item.IsNumber() {
			if key := js.ToString(item); seen.Find(key) < 0 {
				seen.Append(key, js.True)
				keys.Push(key.Value())
			}
		}
	}
	return keys
}

func listedMembers(object js.Value, listed []js.Value) (keys []*js.String, slots []js.Value) {
	keys, slots = mem.MakeRaw[*js.String](len(listed)), mem.MakeRaw[js.Value](len(listed))
	for i, key := range listed {
		keys[i], slots[i] = key.AsString(), js.GetKeyed(object, key)
	}
	return keys, slots
}
