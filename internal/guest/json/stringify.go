package json

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// writer is the state of one JSON.stringify.
type writer struct {
	out mem.Buffer
	// replacer is a function, an array of the keys to write, or Undefined.
	replacer js.Value
	indent   string
	bounded  bool
}

// Stringify gives the CESU-8 text of JSON.stringify(value), which is empty where that gives undefined.
// It throws past MaxDepth.
func Stringify(value js.Value) string {
	w := mem.New[writer]()
	w.bounded = true
	return w.stringify(js.Undefined, value)
}

func (w *writer) stringify(holder, value js.Value) string {
	w.out.Reserve(192)
	w.write(holder, js.Lit("").Value(), value, 0, js.Undefined)
	js.Charge(w.out.Len() >> 3)
	return w.out.Finish()
}

// write appends the value that holder has at key, and reports false if JSON has no form for it.
// mark is one of the containers that are open, which finds cycles as in Brent's algorithm.
func (w *writer) write(holder, key, value js.Value, level int, mark js.Value) bool {
	if value.IsObject() {
		value = applyToJSON(key, value)
	}
	if mem.Linked(stringifyWith) {
		if w.replacer.IsFunction() {
			value = js.Call(w.replacer, holder, js.ToString(key).Value(), value, js.Undefined, 2)
		}
	}
	switch {
	case value.IsString():
		WriteString(&w.out, value.AsString().Text)
	case value.IsNumber():
		WriteNumber(&w.out, value.Float())
	case value == js.Null || value.IsBool():
		// The words are as far apart as their values.
		size := len("null")
		if value == js.False {
			size++
		}
		w.out.Append("null    false   true"[value-js.Null:][:size])
	case value.IsObject() && !value.IsFunction():
		w.writeContainer(value, level+1, mark)
	default:
		return false
	}
	return true
}

// writeItem is write, with the usual values kept out of that large function.
//
//pulse:inline
func (w *writer) writeItem(holder, key, value js.Value, level int, mark js.Value) bool {
	switch {
	case mem.Small || mem.Linked(stringifyWith) && w.replacer.IsFunction():
	case value.IsString():
		WriteString(&w.out, value.AsString().Text)
		return true
	case value.IsNumber():
		WriteNumber(&w.out, value.Float())
		return true
	}
	return w.write(holder, key, value, level, mark)
}

func applyToJSON(key, value js.Value) js.Value {
	// An app makes a method by naming it, or by storing under a key that it has computed.
	if (mem.Linked(js.Lit("toJSON")) || js.DefinesKeys()) && mayHaveMethods(value.AsObject()) {
		if method := js.OwnMember(value, js.Lit("toJSON")); method.IsFunction() {
			if key.IsNumber() {
				key = js.NumberToString(key.Float()).Value()
			}
			return js.Call(method, value, key, js.Undefined, js.Undefined, 1)
		}
	}
	if hook := value.AsObject().Class.ToJSON; hook != nil {
		return hook(value)
	}
	return value
}

// mayHaveMethods spares plain data the search by name.
func mayHaveMethods(o *js.Object) bool {
	for _, slot := range o.Slots {
		if slot.IsFunction() || slot.IsAccessor() {
			return true
		}
	}
	return o.Class.Prototype != nil
}

func (w *writer) writeContainer(value js.Value, level int, mark js.Value) {
	if value == mark || level > MaxDepth && w.bounded {
		js.ThrowTypeError("the value is circular or too deep")
	}
	if level&(level-1) == 0 {
		mark = value
	}
	js.Enter()
	open := byte('{')
	if value.IsArray() {
		open = '['
	}
	w.out.AppendQuick(open)
	empty := w.out.Len()
	if value.IsArray() {
		array := value.AsArray()
		for i := range len(array.Items) {
			w.separate(empty, level)
			if !w.writeItem(value, js.Int(i), array.At(i).Or(js.Undefined), level, mark) {
				w.out.Append("null")
			}
		}
	} else {
		w.writeMembers(value, empty, level, mark)
	}
	if w.out.Len() != empty {
		w.breakLine(level - 1)
	}
	w.out.AppendQuick(closerOf(open))
	js.Leave()
}

//pulse:inline
func (w *writer) writeMembers(object js.Value, empty, level int, mark js.Value) {
	keys, slots := object.AsObject().Members()
	if mem.Linked(stringifyWith) {
		if w.replacer.IsArray() {
			keys, slots = listedMembers(object, w.replacer.AsArray().Items)
		}
	}
	js.Charge(len(keys))
	for i, key := range keys {
		if slots[i] == js.Hole {
			continue
		}
		start := w.out.Len()
		if mem.Linked(stringifyWith) && len(w.indent) != 0 {
			w.separate(empty, level)
			writeBetween(&w.out, key.Text, 0, ':')
			w.out.AppendByte(' ')
		} else if start == empty {
			writeBetween(&w.out, key.Text, 0, ':')
		} else {
			writeBetween(&w.out, key.Text, ',', ':')
		}
		if !w.writeItem(object, key.Value(), js.Read(slots[i], object), level, mark) {
			w.out.Truncate(start)
		}
	}
}

// separate starts a member of the container that was empty at the given length.
//
//pulse:inline
func (w *writer) separate(empty, level int) {
	if w.out.Len() != empty {
		w.out.AppendQuick(',')
	}
	w.breakLine(level)
}

//pulse:inline
func (w *writer) breakLine(level int) {
	if mem.Linked(stringifyWith) {
		if len(w.indent) != 0 {
			w.out.AppendByte('\n')
			for range level {
				w.out.Append(w.indent)
			}
		}
	}
}
