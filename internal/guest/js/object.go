package js

import (
	"unsafe"

	"pulse/internal/guest/mem"
)

// Object is the part that all objects have. Slots[i] is the value of Shape.Keys[i], or Hole when that member
// is absent, which only Delete and the makers of frozen objects may bring about. Shape may be nil without slots.
type Object struct {
	Class *Class
	Shape *Shape
	Slots []Value
	// Room is how many slots fit before they must move. Zero is always safe.
	Room  int32
	Flags Flags
	// Hidden is how many leading members are not enumerable.
	Hidden uint16
}

// Flags are an object's state.
type Flags uint16

// Each integrity level includes the one before it.
const (
	NotExtensible Flags = 1
	Sealed        Flags = 3
	Frozen        Flags = 7

	noDeletes Flags = Sealed &^ NotExtensible
	noWrites  Flags = Frozen &^ Sealed
	// ownShape marks an object whose shape no other uses.
	ownShape Flags = 8
)

// Accessor is what a slot holds for a member with a getter or setter. A missing one is Undefined.
type Accessor struct{ Get, Set Value }

// NewObject makes a plain object with a slot for each key of shape, for the caller to fill.
func NewObject(shape *Shape) *Object {
	n := len(shape.Keys)
	o := NewInstance(&ObjectClass, n)
	o.Shape, o.Slots = shape, mem.Reslice(o.Slots, n)
	return o
}

// EmptyObject makes `{}`.
func EmptyObject() *Object { return NewInstance(&ObjectClass, 4) }

// NewInstance makes an object without members, with room for some.
func NewInstance(class *Class, room int) *Object {
	o := (*Object)(mem.AllocQuick(mem.SizeOf[Object]() + room*mem.SizeOf[Value]()))
	o.Init(class)
	o.Slots, o.Room = unsafe.Slice(mem.After[Value](o), 0), int32(room)
	return o
}

// Init makes new memory an object without members.
//
//pulse:inline
func (o *Object) Init(class *Class) {
	// In Wasm an Object is three words.
	if mem.SizeOf[Object]() == 24 {
		*mem.Cast[[3]uint64](o) = [3]uint64{uint64(mem.AddressOf(class)), 0, 0}
	} else {
		*o = Object{Class: class}
	}
}

// CheckWritable throws unless the running code may change what o holds. Built-ins call it before they change
// their own state, which freezing does not cover.
//
//pulse:inline
func (o *Object) CheckWritable() {
	if mem.Permanent(o) {
		throwReadOnly()
	}
}

// check throws when o is permanent or has one of the flags.
//
//pulse:inline
func (o *Object) check(forbidding Flags) {
	if o.Flags&forbidding != 0 || mem.Permanent(o) {
		throwReadOnly()
	}
}

//pulse:noinline
func throwReadOnly() { ThrowTypeError("Cannot change a frozen or module-level value") }

// Append adds a member whose key o does not have. It checks nothing.
func (o *Object) Append(key *String, value Value) {
	n := len(o.Slots)
	if n >= int(o.Room) {
		n = o.grow()
	}
	o.Shape = o.Shape.Extend(n, key)
	o.Slots = mem.Reslice(o.Slots, n+1)
	o.Slots[n] = value
}

// grow moves the slots to where there is room for more, and gives their number.
//
//pulse:noinline
func (o *Object) grow() int {
	if mem.Linked(deleteMember) && o.Flags&ownShape != 0 {
		o.compact()
		return len(o.Slots)
	}
	slots := mem.MakeRaw[Value](2*len(o.Slots) + 4)
	for i, value := range o.Slots { //nolint:staticcheck // For these few words, a loop is smaller than copy.
		slots[i] = value
	}
	o.Slots, o.Room = slots[:len(o.Slots)], int32(len(slots))
	return len(o.Slots)
}

// compact gives o a shape of its own, without the absent members.
func (o *Object) compact() {
	keys, slots, hidden := o.Shape.Keys, o.Slots, int(o.Hidden)
	live := 0
	for _, value := range slots {
		if value != Hole {
			live++
		}
	}
	room := 2*live + 4
	o.Shape, o.Slots, o.Room = nil, mem.MakeRaw[Value](room)[:0], int32(room)
	o.Flags |= ownShape
	for slot, value := range slots {
		if value != Hole {
			o.Append(keys[slot], value)
		} else if slot < hidden {
			o.Hidden--
		}
	}
}

// Define gives o an own member, as an object literal does. It calls no setter and checks nothing.
func (o *Object) Define(key *String, value Value) {
	if !RunsOnce && o.expects(key) {
		o.appendExpected(value)
		return
	}
	o.put(o.Find(key), key, value)
}

// expects reports whether key is next in the shape, and so not yet a member, and has room for its value.
//
//pulse:inline
func (o *Object) expects(key *String) bool {
	n := len(o.Slots)
	return o.Shape != nil && n < len(o.Shape.Keys) && o.Shape.Keys[n] == key && n < int(o.Room)
}

//pulse:inline
func (o *Object) appendExpected(value Value) {
	slots := mem.Reslice(o.Slots, len(o.Slots)+1)
	slots[len(slots)-1], o.Slots = value, slots
}

// DefinesKeys reports whether the app can store a value of its own under a key that is not in its source.
//
//pulse:inline
func DefinesKeys() bool { return mem.Linked((*Object).put) }

// put is Define, given the result of Find.
//
//pulse:noinline
func (o *Object) put(slot int, key *String, value Value) {
	if slot >= 0 {
		if o.Slots[slot] != Hole {
			o.Slots[slot] = value
			return
		}
		// A member that comes back goes to the end.
		o.Shape.Keys[slot] = &removedKey
	}
	o.Append(key, value)
}

// DefineHidden is Define for a member that is not enumerable. These must precede an object's other members.
func (o *Object) DefineHidden(key *String, value Value) {
	o.Define(key, value)
	o.Hidden = uint16(len(o.Slots))
}

// DefineGetter gives o a getter, beside the setter that it may have.
func (o *Object) DefineGetter(key *String, getter Value) { o.defineAccessor(key).Get = getter }

// DefineSetter gives o a setter, beside the getter that it may have.
func (o *Object) DefineSetter(key *String, setter Value) { o.defineAccessor(key).Set = setter }

func (o *Object) defineAccessor(key *String) *Accessor {
	if slot := o.Own(key); slot.IsAccessor() {
		return As[Accessor](slot)
	}
	return newAccessor(o, key)
}

// newAccessor is linked exactly when a slot can hold an accessor.
//
//pulse:noinline
func newAccessor(o *Object, key *String) *Accessor {
	accessor := mem.New[Accessor]()
	o.Define(key, Value(mem.AddressOf(accessor)+TagAccessor))
	return accessor
}

// Own is what the slot of an own key holds, or Hole.
func (o *Object) Own(key *String) Value {
	if slot := o.Find(key); slot >= 0 {
		return o.Slots[slot]
	}
	return Hole
}

// isData reports whether a slot holds a plain value.
//
//pulse:inline
func isData(slot Value) bool { return slot != Hole && !(mem.Linked(newAccessor) && slot.IsAccessor()) }

// Read is the value of a slot of receiver: what it holds, or what its getter gives.
//
//pulse:inline
func Read(slot, receiver Value) Value {
	if mem.Linked(newAccessor) && slot.IsAccessor() {
		return callGetter(slot, receiver)
	}
	return slot
}

// ranAccessor says that a getter or a setter has run since the request was last resumed.
var ranAccessor bool

func callGetter(accessor, receiver Value) Value {
	ranAccessor = true
	if getter := As[Accessor](accessor).Get; getter != Undefined {
		return callImplicitly(getter, receiver, Undefined, 0)
	}
	return Undefined
}

// callSetter reports whether slot is an accessor, and so has taken the value.
func callSetter(slot, receiver, value Value) bool {
	if mem.Linked(newAccessor) && slot.IsAccessor() {
		ranAccessor = true
		callImplicitly(As[Accessor](slot).Set, receiver, value, 1)
		return true
	}
	return false
}
