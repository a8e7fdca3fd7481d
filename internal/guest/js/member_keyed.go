package js

import "pulse/internal/guest/mem"

// ToPropertyKey converts a computed key once, for code that both reads and writes it. Numbers stay numbers.
func ToPropertyKey(key Value) Value {
	if key.IsNumber() {
		return key
	}
	return ToString(key).Value()
}

// ArrayIndex is the array index that text spells, or -1.
func ArrayIndex(text string) int64 {
	if len(text) == 0 || len(text) > 10 || text[0] == '0' && len(text) > 1 {
		return -1
	}
	index := int64(0)
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return -1
		}
		index = index*10 + int64(digit)
	}
	if index > maxArrayLength-1 {
		return -1
	}
	return index
}

// indexOf is the array index that a key is, or -1.
func indexOf(key Value) int64 {
	if key.IsString() {
		return ArrayIndex(key.AsString().Text)
	}
	if f := key.Float(); f >= 0 && f < maxArrayLength && float64(int64(f)) == f {
		return int64(f)
	}
	return -1
}

const maxIndexDigits = 10

// writeIndex writes the digits of an index at the end of out, and gives them.
//
//pulse:inline
func writeIndex(out []byte, index uint32) string {
	for at := maxIndexDigits - 1; ; at-- {
		// Division is slow, so a reciprocal serves.
		tenth := uint32(uint64(index) * 0xCCCCCCCD >> 35)
		out[at] = byte('0' + index - 10*tenth)
		if index = tenth; index == 0 {
			return mem.String(out[at:])
		}
	}
}

var indexDigits [maxIndexDigits]byte

// findIndex is Find for an array index as a key. It allocates nothing, as objects often serve as tables of counts.
func (o *Object) findIndex(index uint32) int { return o.FindText(writeIndex(indexDigits[:], index)) }

// GetIndex reads `v[index]`.
func GetIndex(v Value, index float64) Value {
	if v.IsArray() {
		items := v.AsArray().Items
		if i := int(index); float64(i) == index && uint(i) < uint(len(items)) {
			return items[i].Or(Undefined)
		}
	}
	if RunsOnce {
		return getKeyed(v, Number(index))
	}
	return getCharacter(v, index)
}

// getCharacter is the short way through getKeyed for a loop over ASCII text.
//
//pulse:noinline
func getCharacter(v Value, index float64) Value {
	if v.IsString() {
		s := v.AsString()
		if i := int(index); float64(i) == index && uint(i) < uint(len(s.Text)) && s.IsASCII() {
			if character := &characters[s.Text[i]]; character.Units != 0 {
				return character.Value()
			}
		}
	}
	return getKeyed(v, Number(index))
}

// GetKeyed reads `v[key]`.
func GetKeyed(v, key Value) Value {
	if key.IsNumber() {
		return GetIndex(v, key.Float())
	}
	if v&kindMask == TagObject && key.IsString() {
		dynamicKeys = true
		o := asPlain(v)
		if slot := o.Find(key.AsString()); slot >= 0 && isData(o.Slots[slot]) {
			return o.Slots[slot]
		}
		return Get(v, key.AsString())
	}
	RequireValue(v)
	return getKeyed(v, ToPropertyKey(key))
}

//pulse:noinline
func getKeyed(v, key Value) Value {
	if slot := element(v, key); slot != Hole {
		return Read(slot, v)
	}
	if key.IsNumber() && indexOf(key) >= 0 && !v.IsNullish() && (!v.IsObject() || v.AsObject().Class.Prototype == nil) {
		return Undefined
	}
	return Get(v, ToString(key))
}

// element is the slot of an own member whose key is an array index, or the length of a string or an array; else Hole.
func element(v, key Value) Value {
	index := indexOf(key)
	switch {
	case index < 0:
		if (v.IsArray() || v.IsString()) && isLength(key) {
			return Length(v)
		}
	case v.IsArray() || v.IsString():
		return item(v, int(min(index, 1<<31-1)))
	case v.IsObject():
		if slot := v.AsObject().findIndex(uint32(index)); slot >= 0 {
			return v.AsObject().Slots[slot]
		}
	}
	return Hole
}

// item is what an array or a string has at an index that is not negative, or Hole.
func item(v Value, index int) Value {
	if v.IsArray() {
		return v.AsArray().At(index)
	}
	if s := v.AsString(); index < s.Len() {
		if RunsOnce {
			unit, _ := DecodeUnit(s.Text, skipUnits(s.Text, 0, index))
			return FromUnit(unit).Value()
		}
		return FromUnit(s.UnitAt(index)).Value()
	}
	return Hole
}

func isLength(key Value) bool { return key.IsString() && key.AsString().Text == "length" }

// SetIndex is `v[index] = value`.
func SetIndex(v Value, index float64, value Value) {
	if v.IsArray() {
		a := v.AsArray()
		if i := int(index); float64(i) == index && uint(i) < uint(len(a.Items)) && a.Flags == 0 && !mem.Permanent(a) {
			a.Items[i] = value
			return
		}
	}
	setKeyed(v, Number(index), value)
}

// SetKeyed is `v[key] = value`.
func SetKeyed(v, key, value Value) {
	if key.IsNumber() {
		SetIndex(v, key.Float(), value)
		return
	}
	if v&kindMask == TagObject && key.IsString() {
		Set(v, key.AsString(), value)
		return
	}
	RequireValue(v)
	setKeyed(v, ToPropertyKey(key), value)
}

//pulse:noinline
func setKeyed(v, key, value Value) {
	index := indexOf(key)
	switch {
	case isLength(key):
		SetLength(v, value)
		return
	case index < 0:
	case v.IsArray():
		v.AsArray().Put(int(min(index, MaxItems)), value)
		return
	case v.IsObject():
		o := v.AsObject()
		if slot := o.findIndex(uint32(index)); slot >= 0 {
			*slotHint(o.Shape.Keys[slot].Text) = slot
			Set(v, o.Shape.Keys[slot], value)
			return
		}
	}
	Set(v, ToString(key), value)
}

// HasOwn is Object.hasOwn.
func HasOwn(v, key Value) bool {
	RequireValue(v)
	key = ToPropertyKey(key)
	if element(v, key) != Hole {
		return true
	}
	dynamicKeys = true
	name := ToString(key)
	return v.IsObject() && v.AsObject().Own(name) != Hole || isFunctionTrait(v, name)
}

// In is `key in v`. Of the methods of built-ins it knows those that all objects inherit.
func In(key, v Value) bool {
	RequireObject(v)
	key = ToPropertyKey(key)
	if HasOwn(v, key) {
		return true
	}
	name, class := ToString(key), v.AsObject().Class
	switch name.Text {
	case "constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf",
		"propertyIsEnumerable", "__proto__":
		return class != &BareClass
	}
	return inherited(class, v, name) != Hole
}

// Delete is `delete v[key]`, in strict mode: it gives true or throws.
func Delete(v, key Value) bool {
	RequireValue(v)
	key = ToPropertyKey(key)
	if !HasOwn(v, key) {
		return true
	}
	if v.IsString() || v.IsArray() && isLength(key) || isFunctionTrait(v, ToString(key)) {
		throwReadOnly()
	}
	v.AsObject().check(noDeletes)
	if index := indexOf(key); index >= 0 && v.IsArray() {
		v.AsArray().Items[index] = Hole
	} else {
		deleteMember(v.AsObject(), ToString(key))
	}
	return true
}

//pulse:noinline
func deleteMember(o *Object, key *String) {
	if o.Flags&ownShape == 0 {
		o.compact()
	}
	o.Slots[o.Find(key)] = Hole
}
