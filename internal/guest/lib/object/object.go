// Package object is JavaScript's Object, without what shows prototypes or property descriptors.
package object

import "pulse/internal/guest/js"

// Keys is Object.keys.
//
//pulse:function Object.keys
func Keys(v js.Value) js.Value {
	js.RequireValue(v)
	return js.Keys(v).Value()
}

// GetOwnPropertyNames is Object.getOwnPropertyNames.
//
//pulse:function Object.getOwnPropertyNames
func GetOwnPropertyNames(v js.Value) js.Value {
	js.RequireValue(v)
	return js.OwnNames(v).Value()
}

// Values is Object.values.
//
//pulse:function Object.values
func Values(v js.Value) js.Value { return list(v, false) }

// Entries is Object.entries.
//
//pulse:function Object.entries
func Entries(v js.Value) js.Value { return list(v, true) }

func list(v js.Value, withKeys bool) js.Value {
	js.RequireValue(v)
	keys, slots := js.Enumerate(v)
	out := js.NewArray(0)
	out.Reserve(len(keys))
	for i, key := range keys {
		item := js.Enumerated(v, key, slots[i])
		if item == js.Hole {
			continue
		}
		if withKeys {
			item = js.Pair(key.Value(), item).Value()
		}
		out.Push(item)
	}
	return out.Value()
}

// FromEntries is Object.fromEntries.
//
//pulse:function Object.fromEntries
func FromEntries(entries js.Value) js.Value {
	out, iterator := js.EmptyObject(), js.Iterate(entries)
	for i := 0; ; i++ {
		key, value := js.NextEntry(iterator, i)
		if key == js.Hole {
			return out.Value()
		}
		out.Define(js.ToString(key), value)
	}
}

// Assign is Object.assign.
//
//pulse:function Object.assign
func Assign(target js.Value, sources []js.Value) js.Value {
	js.RequireObject(target)
	for _, source := range sources {
		if target.AsObject().AssignWhole(source) {
			continue
		}
		keys, slots := js.Enumerate(source)
		for i, key := range keys {
			if value := js.Enumerated(source, key, slots[i]); value != js.Hole {
				js.SetKeyed(target, key.Value(), value)
			}
		}
	}
	return target
}

// Create is Object.create, for null alone.
//
//pulse:function Object.create
func Create(prototype, descriptors js.Value) js.Value {
	if prototype != js.Null || descriptors != js.Undefined {
		js.ThrowTypeError("Object.create takes only null")
	}
	return js.NewInstance(&js.BareClass, 4).Value()
}

// Is is Object.is.
//
//pulse:function Object.is
func Is(a, b js.Value) bool {
	if a.Float() == 0 {
		return a == b
	}
	return js.SameValueZero(a, b)
}

// HasOwn is Object.hasOwn and Object.prototype.hasOwnProperty.
//
//pulse:function Object.hasOwn
//pulse:method Object.hasOwnProperty
func HasOwn(v, key js.Value) bool { return js.HasOwn(v, key) }

// IsEnumerable is Object.prototype.propertyIsEnumerable.
//
//pulse:method Object.propertyIsEnumerable
func IsEnumerable(v js.Value, key *js.String) bool {
	if !js.HasOwn(v, key.Value()) {
		return false
	}
	if v.IsObject() {
		if slot := v.AsObject().Find(key); slot >= 0 {
			return slot >= int(v.AsObject().Hidden)
		}
	}
	// What has no slot is an item, or the length of the items.
	return js.ArrayIndex(key.Text) >= 0
}

// ToString is Object.prototype.toString.
//
//pulse:method Object.toString
func ToString(v js.Value) *js.String { return js.ClassText(v) }

// OwnText is the toString of the classes that convert as a template does.
//
//pulse:method String.toString
//pulse:method Boolean.toString
//pulse:method Function.toString
//pulse:method RegExp.toString
//pulse:method URL.toString
//pulse:method URLSearchParams.toString
func OwnText(v js.Value) *js.String {
	if v.IsObject() {
		return js.BuiltinText(v)
	}
	return js.ToString(v)
}

// ValueOf is Object.prototype.valueOf.
//
//pulse:method Object.valueOf
func ValueOf(v js.Value) js.Value { return v }
