package object

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/array"
)

// Freeze is Object.freeze.
//
//pulse:function Object.freeze
func Freeze(v js.Value) js.Value {
	if v.IsObject() {
		v.AsObject().Flags |= js.Frozen
	}
	return v
}

// Seal is Object.seal.
//
//pulse:function Object.seal
func Seal(v js.Value) js.Value { return restrict(v, js.Sealed) }

// PreventExtensions is Object.preventExtensions.
//
//pulse:function Object.preventExtensions
func PreventExtensions(v js.Value) js.Value { return restrict(v, js.NotExtensible) }

func restrict(v js.Value, level js.Flags) js.Value {
	if v.IsObject() {
		array.Restrict(v.AsObject(), level)
	}
	return v
}

// IsFrozen is Object.isFrozen.
//
//pulse:function Object.isFrozen
func IsFrozen(v js.Value) bool { return hasLevel(v, js.Frozen) }

// IsSealed is Object.isSealed.
//
//pulse:function Object.isSealed
func IsSealed(v js.Value) bool { return hasLevel(v, js.Sealed) }

// IsExtensible is Object.isExtensible.
//
//pulse:function Object.isExtensible
func IsExtensible(v js.Value) bool { return v.IsObject() && v.AsObject().Flags&js.NotExtensible == 0 }

// hasLevel also holds for an object at a lower level that has no member to tell the difference by.
func hasLevel(v js.Value, level js.Flags) bool {
	if !v.IsObject() || v.AsObject().Flags&level == level {
		return true
	}
	if IsExtensible(v) {
		return false
	}
	o := v.AsObject()
	if v.IsArray() {
		js.Charge(len(v.AsArray().Items))
		for _, item := range v.AsArray().Items {
			if item != js.Hole {
				return false
			}
		}
	}
	js.Charge(len(o.Slots))
	for i, slot := range o.Slots {
		fixed := slot.IsAccessor() && o.Flags&js.Sealed == js.Sealed
		if slot != js.Hole && !fixed && !o.Shape.Keys[i].IsPrivate() {
			return false
		}
	}
	return true
}
