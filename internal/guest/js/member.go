package js

import "pulse/internal/guest/mem"

// The functions here take a named key: one that is neither "length" nor an array index. Length, GetIndex and
// GetKeyed, and their setters, deal with the rest.

// Get reads `v.key`. The methods of built-ins are not values here: compiled code finds them by name.
func Get(v Value, key *String) Value { return OwnMember(v, key).Or(Undefined) }

// OwnMember is the member that v has itself or from a project class, or else Hole. It throws on null and undefined.
//
//pulse:noinline
func OwnMember(v Value, key *String) Value {
	if !v.IsObject() {
		if v.IsNullish() {
			throwNullish(v, key)
		}
		return Hole
	}
	return Read(lookup(v, key), v)
}

// lookup is the slot in which the object v, or a class of it, has a member, or Hole.
func lookup(v Value, key *String) Value {
	o := v.AsObject()
	if slot := o.Find(key); slot >= 0 && o.Slots[slot] != Hole {
		return o.Slots[slot]
	}
	return inherited(o.Class, v, key)
}

func inherited(class *Class, v Value, key *String) Value {
	for ; class != nil; class = class.Parent {
		if mem.Linked(DefineClass) && class.Prototype != nil {
			if slot := class.Prototype.Own(key); slot != Hole {
				return slot
			}
		}
		if class == &ErrorClass {
			return errorMember(v, key)
		}
		if mem.Linked(&FunctionClass) && class == &FunctionClass {
			return functionMember(v, key)
		}
	}
	return Hole
}

//pulse:noinline
func throwNullish(v Value, key *String) {
	message := Lit("Cannot use a member of null or undefined")
	// Naming the key is worth the bytes only where strings are joined anyway.
	if mem.Linked(Concat) && key != nil && !key.IsPrivate() {
		message = Concat(Concat(Lit("Cannot use '"), key), Concat(Lit("' of "), immediateText(v)))
	}
	ThrowError(&TypeErrorClass, message)
}

// Set is `v.key = value`, in strict mode.
func Set(v Value, key *String, value Value) {
	if !v.IsObject() {
		if v.IsNullish() {
			throwNullish(v, key)
		}
		throwReadOnly()
	}
	o := v.AsObject()
	slot := o.Find(key)
	if slot >= 0 && o.Slots[slot] != Hole {
		if !callSetter(o.Slots[slot], v, value) {
			o.check(noWrites)
			o.Slots[slot] = value
		}
		return
	}
	if mem.Linked(newAccessor) && callSetter(inherited(o.Class, v, key), v, value) {
		return
	}
	if isFunctionTrait(v, key) {
		throwReadOnly()
	}
	if key.Text == "__proto__" && o.Class != &BareClass {
		// JavaScript would change the prototype to an object or null, and ignores any other value.
		if value.IsObject() || value == Null {
			ThrowTypeError("Cannot change a prototype")
		}
		return
	}
	o.check(NotExtensible)
	o.put(slot, key, value)
}

// DefineField gives an instance or a class a field, without calling a setter. The key may be private.
func DefineField(v Value, key *String, value Value) {
	o := v.AsObject()
	if !RunsOnce && o.Hidden == 0 && o.mayAppend(key) {
		o.appendExpected(value)
		return
	}
	defineField(v, key, value)
}

//pulse:noinline
func defineField(v Value, key *String, value Value) {
	o := v.AsObject()
	if key.IsPrivate() {
		o.CheckWritable()
	} else {
		o.check(NotExtensible)
	}
	if o.Hidden != 0 && !v.IsFunction() {
		o.reveal(o.Find(key))
	}
	o.Define(key, value)
}

// reveal makes a hidden member enumerable, as when a class of errors declares the field message.
func (o *Object) reveal(slot int) {
	if uint(slot) >= uint(o.Hidden) {
		return
	}
	o.Hidden--
	keys, last := mem.MakeRaw[*String](len(o.Slots)), int(o.Hidden)
	copy(keys, o.Shape.Keys)
	keys[slot], keys[last] = keys[last], keys[slot]
	o.Slots[slot] = o.Slots[last]
	o.Shape = mem.New[Shape]()
	o.Shape.Keys = keys
}

// Length reads `v.length`.
func Length(v Value) Value {
	switch v & kindMask {
	case TagArray:
		return Int(len(v.AsArray().Items))
	case TagString:
		return Int(v.AsString().Len())
	}
	return Get(v, Lit("length"))
}

// SetLength is `v.length = length`.
func SetLength(v, length Value) {
	if !v.IsArray() {
		Set(v, Lit("length"), length)
		return
	}
	a, n := v.AsArray(), ArrayLength(ToNumber(length))
	a.check(noWrites)
	if n < len(a.Items) {
		a.check(noDeletes)
	}
	a.Resize(n)
}

// GetPrivate reads `v.#key`. Private methods and accessors are defined like others, under their private keys.
func GetPrivate(v Value, key *String) Value { return Read(privateSlot(v, key), v) }

// SetPrivate is `v.#key = value`.
func SetPrivate(v Value, key *String, value Value) {
	if callSetter(privateSlot(v, key), v, value) {
		return
	}
	o := v.AsObject()
	slot := o.Find(key)
	if slot < 0 || mem.Permanent(o) {
		throwReadOnly()
	}
	o.Slots[slot] = value
}

// HasPrivate is `#key in v`.
func HasPrivate(v Value, key *String) bool {
	RequireObject(v)
	return lookup(v, key) != Hole
}

func privateSlot(v Value, key *String) Value {
	RequireObject(v)
	slot := lookup(v, key)
	if slot == Hole {
		ThrowTypeError("The object lacks this private member")
	}
	return slot
}

// RequireObject throws unless v is an object.
func RequireObject(v Value) {
	if !v.IsObject() {
		ThrowTypeError("Not an object")
	}
}

// RequireValue throws when v is null or undefined.
func RequireValue(v Value) {
	if v.IsNullish() {
		throwNullish(v, nil)
	}
}
