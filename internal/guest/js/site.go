package js

import "pulse/internal/guest/mem"

// Site remembers, for one place in compiled code, where its member was found last. It starts as zeros.
// Requests share it, so it points only to permanent memory.
type Site struct {
	slot int
	// Objects of this class and shape lack the key themselves, and inherit this slot, or Hole.
	class     *Class
	shape     *Shape
	inherited Value
}

// holds reports whether v is an object that has the key in the remembered slot.
//
//pulse:inline
func (site *Site) holds(v Value, key *String) bool {
	return v&kindMask == TagObject && site.slot < len(asPlain(v).Slots) && asPlain(v).Shape.Keys[site.slot] == key
}

//pulse:inline
func asPlain(v Value) *Object { return mem.At[Object](uint32(v) - TagObject) }

// GetAt is Get for a site.
func GetAt(v Value, key *String, site *Site) Value {
	if v&kindMask == TagObject {
		o, slot := asPlain(v), site.slot
		if slots := o.Slots; slot < len(slots) && o.Shape.Keys[slot] == key {
			if value := slots[slot]; isData(value) {
				return value
			}
		}
	}
	return site.get(v, key)
}

//pulse:noinline
func (site *Site) get(v Value, key *String) Value { return site.member(v, key).Or(Undefined) }

// MethodAt is OwnMember for a site that calls the member. Most receivers of built-in methods plainly lack it.
func MethodAt(v Value, key *String, site *Site) Value {
	if v.IsString() || v&kindMask-TagObject <= TagArray-TagObject && len(v.AsObject().Slots) == 0 && v.AsObject().Class.Prototype == nil {
		return Hole
	}
	return site.member(v, key)
}

// member is OwnMember.
//
//pulse:noinline
func (site *Site) member(v Value, key *String) Value {
	if v&kindMask != TagObject {
		return OwnMember(v, key)
	}
	slot, inherited := site.search(v, key)
	if slot >= 0 {
		return Read(asPlain(v).Slots[slot], v)
	}
	return Read(inherited, v)
}

// search gives the slot in which the object v has a member, or else -1 and what it inherits.
//
//pulse:inline
func (site *Site) search(v Value, key *String) (int, Value) {
	o := asPlain(v)
	if mem.Linked(DefineClass) && o.Class == site.class && o.Shape == site.shape {
		return -1, site.inherited
	}
	slot := o.Find(key)
	if slot >= 0 && o.Slots[slot] != Hole {
		site.slot = slot
		return slot, Hole
	}
	found := inherited(o.Class, v, key)
	// Neither a permanent class nor a permanent shape changes, and this object has searched all of the shape.
	if mem.Linked(DefineClass) && slot < 0 && mem.Permanent(o.Class) && mem.Permanent(o.Shape) &&
		(o.Shape == nil || len(o.Slots) == len(o.Shape.Keys)) {
		site.class, site.shape, site.inherited = o.Class, o.Shape, found
	}
	return -1, found
}

// SetAt is Set for a site.
func SetAt(v Value, key *String, value Value, site *Site) {
	if site.holds(v, key) {
		if o := asPlain(v); o.Flags&noWrites == 0 && !mem.Permanent(o) && isData(o.Slots[site.slot]) {
			o.Slots[site.slot] = value
			return
		}
	} else if o := asPlain(v); v&kindMask == TagObject && o.Class == site.class && o.mayAppend(key) {
		o.appendExpected(value)
		return
	}
	site.set(v, key, value)
}

// mayAppend reports whether a write may just add the next member of the shape, as a constructor does.
//
//pulse:inline
func (o *Object) mayAppend(key *String) bool {
	return o.expects(key) && o.Flags == 0 && !mem.Permanent(o)
}

// set remembers a class that has no accessor for the key. A site that writes never searches.
//
//pulse:noinline
func (site *Site) set(v Value, key *String, value Value) {
	if v&kindMask == TagObject {
		o := asPlain(v)
		if !o.expects(key) {
			site.slot = max(o.Find(key), 0)
		} else if o.mayAppend(key) && !(mem.Linked(newAccessor) && inherited(o.Class, v, key).IsAccessor()) {
			if mem.Permanent(o.Class) {
				site.class = o.Class
			}
			o.appendExpected(value)
			return
		}
	}
	Set(v, key, value)
}

// GetPrivateAt is GetPrivate for a site.
func GetPrivateAt(v Value, key *String, site *Site) Value {
	if site.holds(v, key) {
		if value := asPlain(v).Slots[site.slot]; isData(value) {
			return value
		}
	}
	return site.getPrivate(v, key)
}

//pulse:noinline
func (site *Site) getPrivate(v Value, key *String) Value {
	value := GetPrivate(v, key)
	site.slot = max(v.AsObject().Find(key), 0)
	return value
}
