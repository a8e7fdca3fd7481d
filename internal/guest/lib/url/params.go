package url

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/array"
	"pulse/internal/guest/lib/uri"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// Params is a URLSearchParams.
type Params struct {
	js.Object
	// pairs holds an array of a name and a value for each parameter. No program sees these arrays.
	pairs *js.Array
	// changed says that the query from which the pairs were parsed is out of date.
	changed bool
}

// ParamsClass is the class of URLSearchParams.
//
//pulse:class URLSearchParams
var ParamsClass = js.Class{Name: js.Lit("URLSearchParams"), ToString: paramsToString, Iterate: iterateParams, Web: true}

func paramsToString(v js.Value) *js.String { return js.ASCII(js.As[Params](v).encode("")) }

func iterateParams(v js.Value) js.Value { return Entries(js.As[Params](v)) }

func newParams() *Params {
	p := mem.New[Params]()
	p.Class, p.pairs = &ParamsClass, js.NewArray(0)
	return p
}

func nameOf(pair js.Value) *js.String { return pair.AsArray().Items[0].AsString() }

func valueOf(pair js.Value) *js.String { return pair.AsArray().Items[1].AsString() }

// wellFormed converts an argument, with U+FFFD for each lone surrogate.
func wellFormed(v js.Optional) *js.String {
	s := uri.Required(v)
	if s.IsASCII() {
		return s
	}
	js.Charge(s.Len() >> 2)
	return js.FromUTF8(s.UTF8())
}

func (p *Params) push(name, value *js.String) {
	js.Charge(1)
	p.pairs.Push(js.Pair(name.Value(), value.Value()).Value())
}

func (p *Params) parse(query string) {
	js.Charge(len(query) >> 2)
	if startsWith(query, '?') {
		query = query[1:]
	}
	p.pairs, p.changed = js.NewArray(0), false
	for {
		name, value, rest, ok := percent.NextPair(query)
		if !ok {
			return
		}
		p.push(js.FromUTF8(percent.DecodeForm(name)), js.FromUTF8(percent.DecodeForm(value)))
		query = rest
	}
}

func (p *Params) encode(prefix string) string {
	out := mem.NewBuffer()
	out.Append(prefix)
	for i, pair := range p.pairs.Items {
		if i > 0 {
			out.AppendByte('&')
		}
		percent.Append(out, nameOf(pair).UTF8(), &percent.Form)
		out.AppendByte('=')
		percent.Append(out, valueOf(pair).UTF8(), &percent.Form)
	}
	js.Charge(out.Len() >> 2)
	return out.Finish()
}

// ConstructParams takes a query, pairs, or an object's members.
//
//pulse:construct URLSearchParams
func ConstructParams(init js.Value) *Params {
	p := newParams()
	switch {
	case init.IsNullish():
	case !init.IsObject():
		p.parse(js.ToString(init).UTF8())
	case js.IsIterable(init):
		for _, item := range js.Remaining(js.Iterate(init), 0).Items {
			js.RequireObject(item)
			pair := js.Remaining(js.Iterate(item), 0).Items
			if len(pair) != 2 {
				js.ThrowTypeError("A pair must hold a name and a value")
			}
			p.push(wellFormed(pair[0]), wellFormed(pair[1]))
		}
	default:
		for _, key := range js.Keys(init).Items {
			name, value := wellFormed(key), js.Get(init, key.AsString())
			// Keys that differ only in lone surrogates become one.
			if name.Equal(key.AsString()) {
				p.push(name, wellFormed(value))
			} else {
				Set(p, key, value)
			}
		}
	}
	return p
}

// Size counts the parameters.
//
//pulse:getter URLSearchParams.size
func Size(p *Params) int { return len(p.pairs.Items) }

// find gives the index of the first pair from an index on that has a name, and a value unless that is nil.
// Without one it gives the size.
func (p *Params) find(from int, name, value *js.String) int {
	for ; from < Size(p); from++ {
		js.Charge(1)
		if pair := p.pairs.Items[from]; nameOf(pair).Equal(name) && (value == nil || valueOf(pair).Equal(value)) {
			break
		}
	}
	return from
}

func optionalValue(v js.Value) *js.String {
	if v == js.Undefined {
		return nil
	}
	return wellFormed(v)
}

// Get gives the first value of a name, or null.
//
//pulse:method URLSearchParams.get
func Get(p *Params, name js.Optional) js.Value {
	if i := p.find(0, wellFormed(name), nil); i < Size(p) {
		return valueOf(p.pairs.Items[i]).Value()
	}
	return js.Null
}

// GetAll gives every value of a name.
//
//pulse:method URLSearchParams.getAll
func GetAll(p *Params, name js.Optional) *js.Array {
	wanted, values := wellFormed(name), js.NewArray(0)
	for i := p.find(0, wanted, nil); i < Size(p); i = p.find(i+1, wanted, nil) {
		values.Push(valueOf(p.pairs.Items[i]).Value())
	}
	return values
}

// Has looks for a name, with a value if one is given.
//
//pulse:method URLSearchParams.has
func Has(p *Params, name js.Optional, value js.Value) bool {
	return p.find(0, wellFormed(name), optionalValue(value)) < Size(p)
}

func (p *Params) change() {
	p.CheckWritable()
	p.changed = true
}

// Append adds a parameter.
//
//pulse:method URLSearchParams.append
func Append(p *Params, name, value js.Optional) {
	key, text := wellFormed(name), wellFormed(value)
	p.change()
	p.push(key, text)
}

// Set gives a name one value, in the place of its first.
//
//pulse:method URLSearchParams.set
func Set(p *Params, name, value js.Optional) {
	key, text := wellFormed(name), wellFormed(value)
	p.change()
	first := p.find(0, key, nil)
	if first == Size(p) {
		p.push(key, text)
		return
	}
	p.pairs.Items[first].AsArray().Items[1] = text.Value()
	p.remove(first+1, key, nil)
}

// Delete removes a name's parameters, or those with a value if one is given.
//
//pulse:method URLSearchParams.delete
func Delete(p *Params, name js.Optional, value js.Value) {
	key, text := wellFormed(name), optionalValue(value)
	p.change()
	p.remove(0, key, text)
}

func (p *Params) remove(from int, name, value *js.String) {
	items, kept := p.pairs.Items, from
	for from < len(items) {
		next := p.find(from, name, value)
		kept += copy(items[kept:], items[from:next])
		from = next + 1
	}
	p.pairs.Items = items[:kept]
}

// Sort orders the parameters by name, and keeps the order of equal names.
//
//pulse:method URLSearchParams.sort
func Sort(p *Params) {
	p.change()
	array.Sort(p.pairs, js.NewFunction(compareNames, 0, 0).Value())
}

func compareNames(_ *js.Function, _, a, b, _ js.Value, _ int) js.Value {
	return js.Int(js.Compare(nameOf(a), nameOf(b)))
}

// ForEach calls a function with each value and name.
//
//pulse:method URLSearchParams.forEach
func ForEach(p *Params, callback, this js.Value) {
	f := js.Callback(callback)
	for i := 0; i < Size(p); i++ {
		pair := p.pairs.Items[i]
		f.Invoke(this, valueOf(pair).Value(), nameOf(pair).Value(), p.Value(), 3)
	}
}

// Entries iterates over the names and values.
//
//pulse:method URLSearchParams.entries
func Entries(p *Params) js.Value { return js.NewIterator(nextEntry, p.Value()).Value() }

// Keys iterates over the names.
//
//pulse:method URLSearchParams.keys
func Keys(p *Params) js.Value { return js.NewIterator(nextName, p.Value()).Value() }

// Values iterates over the values.
//
//pulse:method URLSearchParams.values
func Values(p *Params) js.Value { return js.NewIterator(nextValue, p.Value()).Value() }

func nextEntry(it *js.Iterator) js.Value {
	pair := js.As[Params](it.Source).pairs.At(it.Position)
	if pair == js.Hole {
		return pair
	}
	it.Position++
	return js.CopyOf(pair.AsArray().Items).Value()
}

func nextName(it *js.Iterator) js.Value { return nextPart(it, 0) }

func nextValue(it *js.Iterator) js.Value { return nextPart(it, 1) }

func nextPart(it *js.Iterator, part int) js.Value {
	if pair := nextEntry(it); pair != js.Hole {
		return pair.AsArray().Items[part]
	}
	return js.Hole
}
