package js

import "pulse/internal/guest/mem"

// Iterator is any built-in iterator. One that needs more state embeds it, and Step casts with As.
type Iterator struct {
	Object
	// Step gives the next value, or Hole at the end, after which it is nil.
	Step func(it *Iterator) Value
	// Source and Position are for Step's use.
	Source   Value
	Position int
	// Kind names an iterator that is not an array's in its text, `[object Kind Iterator]`.
	Kind *String
}

// IteratorClass is the class of all built-in iterators.
//
//pulse:class Iterator
var IteratorClass = Class{Name: Lit("Iterator")}

// NewIterator makes an iterator at position 0.
func NewIterator(step func(it *Iterator) Value, source Value) *Iterator {
	it := mem.New[Iterator]()
	it.Class, it.Step, it.Source = &IteratorClass, step, source
	return it
}

// Advance is the next value, or Hole at the end.
//
//pulse:noinline
func (it *Iterator) Advance() Value {
	if it.Step == nil {
		return Hole
	}
	it.CheckWritable()
	value := it.Step(it)
	if value == Hole {
		it.Step = nil
	}
	return value
}

func (it *Iterator) text() *String {
	kind := it.Kind
	if kind == nil {
		kind = Lit("Array")
	}
	return objectText(Concat(kind, Lit(" Iterator")))
}

// IsIterable reports whether Iterate takes v.
func IsIterable(v Value) bool {
	if !v.IsObject() {
		return v.IsString()
	}
	class := v.AsObject().Class
	return v.IsArray() || class == &IteratorClass || class.Iterate != nil
}

// Iterate starts `for (... of v)`, and gives what Next takes. An array stays itself.
func Iterate(v Value) Value {
	switch {
	case v.IsArray():
		return v
	case !IsIterable(v):
		ThrowTypeError("Not iterable")
	case v.IsString():
		return NewIterator(nextCodePoint, v).Value()
	case v.AsObject().Class != &IteratorClass:
		return v.AsObject().Class.Iterate(v)
	}
	return v
}

// Next is the next value of what Iterate gave, or Hole at the end. index counts the earlier calls.
func Next(iterator Value, index int) Value {
	if !iterator.IsArray() {
		return As[Iterator](iterator).Advance()
	}
	if items := iterator.AsArray().Items; index < len(items) {
		return items[index].Or(Undefined)
	}
	return Hole
}

// NextEntry is Next for a list of keys and values. The key is Hole at the end.
func NextEntry(iterator Value, index int) (key, value Value) {
	entry := Next(iterator, index)
	if entry == Hole {
		return Hole, Hole
	}
	Charge(1)
	RequireObject(entry)
	return GetIndex(entry, 0), GetIndex(entry, 1)
}

// Remaining is the `...rest` of an array pattern: all that Next would still give, from index on.
func Remaining(iterator Value, index int) *Array {
	rest := NewArray(0)
	for item := Next(iterator, index); item != Hole; item = Next(iterator, index) {
		Charge(1)
		rest.Push(item)
		index++
	}
	return rest
}

func nextCodePoint(it *Iterator) Value {
	text, at := it.Source.AsString().Text, it.Position
	if at == len(text) {
		return Hole
	}
	if text[at] < 0x80 {
		it.Position++
		return FromUnit(int(text[at])).Value()
	}
	_, size := DecodeCodePoint(text, at)
	it.Position += size
	return NewString(text[at:at+size], 1+size>>2).Value()
}

// IterateKeys starts `for (... in v)`, and gives what Next takes.
func IterateKeys(v Value) Value {
	if v.IsObject() && v.AsObject().Class.Web {
		ThrowTypeError("for...in cannot list a URL or a URLSearchParams")
	}
	it := mem.New[keyIterator]()
	it.Step, it.Source, it.keys = nextKey, v, Keys(v).Items
	return it.Value()
}

type keyIterator struct {
	Iterator
	keys []Value
}

// nextKey skips the members that the loop has deleted.
func nextKey(it *Iterator) Value {
	for keys := As[keyIterator](it.Value()).keys; it.Position < len(keys); {
		key := keys[it.Position]
		it.Position++
		if !mem.Linked(deleteMember) && !it.Source.IsArray() || HasOwn(it.Source, key) {
			return key
		}
	}
	return Hole
}
