package js

import "pulse/internal/guest/mem"

// Class describes a kind of object. A built-in one is static; a project's is made by DefineClass.
// The hooks are read from the class that has no parent, and any may be nil.
type Class struct {
	Name   *String
	Parent *Class
	// Prototype holds the methods and accessors of a project class, and is nil in a built-in one.
	Prototype *Object
	// Constructor is nil in a built-in class until its global is used as a value.
	Constructor *Function
	// Shape predicts the members of an instance.
	Shape *Shape

	// ToString and ValueOf are the built-in methods of those names. Like Date, a class with ValueOf converts
	// to a string unless a number is asked for.
	ToString func(v Value) *String
	ValueOf  func(v Value) Value
	// ToJSON is the built-in toJSON.
	ToJSON func(v Value) Value
	// Iterate gives an Iterator or an array.
	Iterate func(v Value) Value
	// Clone is structuredClone for an object that holds no other.
	Clone func(v Value) Value
	// Web marks a class of the web platform. for...in lists its methods too, in an order that is the engine's own.
	Web bool
}

// ObjectClass is the class of plain objects.
//
//pulse:class Object
var ObjectClass = Class{Name: Lit("Object")}

// BareClass is the class of objects without a prototype, which have no built-in methods.
var BareClass = Class{Name: Lit("Object")}

// ArrayClass is the class of arrays.
//
//pulse:class Array
var ArrayClass = Class{Name: Lit("Array")}

// FunctionClass is the class of functions.
//
//pulse:class Function
var FunctionClass = Class{Name: Lit("Function")}

// StringClass has the methods of strings.
//
//pulse:class String
var StringClass = Class{Name: Lit("String")}

// NumberClass has the methods of numbers.
//
//pulse:class Number
var NumberClass = Class{Name: Lit("Number")}

// BooleanClass has the methods of booleans.
//
//pulse:class Boolean
var BooleanClass = Class{Name: Lit("Boolean")}

// BuiltinClass is the built-in class whose methods apply to v, which is not null or undefined.
// For every kind of error that is ErrorClass.
func BuiltinClass(v Value) *Class {
	switch {
	case v.IsObject():
		return v.AsObject().Class.Root()
	case v.IsString():
		return &StringClass
	case v.IsNumber():
		return &NumberClass
	}
	return &BooleanClass
}

// Root is the ancestor of c that has no parent.
func (c *Class) Root() *Class {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// IsInstance reports whether v is an object of class or of a class derived from it.
func IsInstance(v Value, class *Class) bool {
	if !v.IsObject() {
		return false
	}
	own := v.AsObject().Class
	for c := own; c != nil; c = c.Parent {
		if c == class {
			return true
		}
	}
	return class == &ObjectClass && own != &BareClass
}

// InstanceOf is `v instanceof constructor`.
func InstanceOf(v, constructor Value) bool {
	f := Callable(constructor)
	if f.Makes != nil {
		return IsInstance(v, f.Makes)
	}
	return v.IsObject() && v.AsObject().Class.Constructor == f
}

// DefineClass makes a class of a new function. parent is Hole without `extends`; shape, which may be nil,
// lists the members that instances are likely to get, in order. Methods are defined next, then static fields.
//
//pulse:noinline
func DefineClass(constructor *Function, name *String, parent Value, shape *Shape) {
	class := newClass(constructor)
	class.Shape = shape
	constructor.Name, constructor.Makes = name, class
	constructor.Kind |= ClassConstructor
	if parent == Hole {
		return
	}
	class.Parent = Callable(parent).Makes
	if base := class.Parent; base == nil || base.Prototype == nil && base != &ObjectClass && base.Root() != &ErrorClass {
		ThrowTypeError("A class can extend only a project class or an Error class")
	}
}

func newClass(constructor *Function) *Class {
	class := mem.New[Class]()
	class.Parent, class.Constructor, class.Prototype = &ObjectClass, constructor, NewInstance(&BareClass, 0)
	return class
}

// Home is the object on which a class's methods and accessors are defined: for static ones, the class itself.
func (f *Function) Home(static bool) *Object {
	if static {
		return &f.Object
	}
	return f.Makes.Prototype
}

// HideMembers makes all that o has so far not enumerable: a class's static methods and accessors.
func (o *Object) HideMembers() { o.Hidden = uint16(len(o.Slots)) }

// SuperMember reads `super.key` in a member of class, or gives Hole when only a built-in could have it.
func SuperMember(class *Function, static bool, this Value, key *String) Value {
	return Read(superSlot(class, static, this, key), this)
}

// SetSuper is `super.key = value`.
func SetSuper(class *Function, static bool, this Value, key *String, value Value) {
	if !callSetter(superSlot(class, static, this, key), this, value) {
		DefineField(this, key, value)
	}
}

func superSlot(class *Function, static bool, this Value, key *String) Value {
	if static {
		return inheritedStatic(class.Makes, key)
	}
	return inherited(class.Makes.Parent, this, key)
}

func inheritedStatic(class *Class, key *String) Value {
	for class = class.Parent; class != nil && class.Prototype != nil; class = class.Parent {
		if slot := class.Constructor.Own(key); slot != Hole {
			return slot
		}
	}
	return Hole
}

// ClassValue is the global of a built-in class as a value, the same one every time. code, which gets Hole as
// `this` under `new`, may be nil for an Error class, and where the value is only compared.
func ClassValue(class *Class, code Code) Value {
	f := class.Constructor
	if f == nil {
		f = mem.NewPermanent[Function]()
		// Requests share it, though mem.Permanent does not say so.
		f.Flags = Frozen
		f.Class, f.Code, f.Name, f.Makes = &FunctionClass, callBuiltinClass, class.Name, class
		class.Constructor = f
	}
	if code != nil {
		f.Code = code
	}
	return f.Value()
}

func callBuiltinClass(fn *Function, _, a, b, c Value, _ int) Value {
	if fn.Makes.Root() != &ErrorClass {
		ThrowTypeError("Call this constructor by its name")
	}
	return ConstructError(fn.Makes, a, b, c)
}

// ConstructorOf reads `v.constructor`.
func ConstructorOf(v Value) Value {
	if own := OwnMember(v, Lit("constructor")); own != Hole {
		return own
	}
	if !v.IsObject() {
		return ClassValue(BuiltinClass(v), nil)
	}
	if class := v.AsObject().Class; class != &BareClass {
		return ClassValue(class, nil)
	}
	return Undefined
}

// SetClass is `Object.setPrototypeOf(v, constructor.prototype)`, for an instance of a project class.
func SetClass(v, constructor Value) Value {
	o, class := v.AsObject(), Callable(constructor).Makes
	if o.Class != class {
		o.check(NotExtensible)
		// A constructor can return any object as `this`, and the built-in kinds differ in memory.
		if class == nil || class.Root() != o.Class.Root() {
			ThrowTypeError("Cannot change a prototype")
		}
		o.Class = class
	}
	return v
}
