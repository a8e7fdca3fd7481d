package js

import (
	"unsafe"

	"pulse/internal/guest/mem"
)

// Array is an array. An item that is Hole is absent. Named members are in the embedded Object.
type Array struct {
	Object
	Items []Value
	// back is how many items fit from Items[0] on, and front how many fit before it.
	back, front int32
}

const (
	maxArrayLength = 1<<32 - 1
	// MaxItems bounds an array's length. Holes take memory too, so a longer one is over the memory limit.
	MaxItems = 1 << 27
)

// NewArray makes an array of n items, which the caller must fill.
func NewArray(n int) *Array {
	a := (*Array)(mem.AllocQuick(mem.SizeOf[Array]() + min(n, MaxItems)*mem.SizeOf[Value]()))
	a.hold(unsafe.Slice(mem.After[Value](a), n))
	return a
}

//pulse:inline
func (a *Array) hold(items []Value) {
	a.Items, a.back, a.front = items, int32(len(items)), 0
	a.Init(&ArrayClass)
}

// ArrayOf makes an array that takes items as its storage.
func ArrayOf(items []Value) *Array {
	a := (*Array)(mem.AllocQuick(mem.SizeOf[Array]()))
	a.hold(items)
	return a
}

// CopyOf makes an array with a copy of items.
func CopyOf(items []Value) *Array {
	Charge(len(items))
	a := NewArray(len(items))
	copy(a.Items, items)
	return a
}

// Pair makes `[first, second]`.
func Pair(first, second Value) *Array {
	a := NewArray(2)
	a.Items[0], a.Items[1] = first, second
	return a
}

// ArrayLength checks a length that a program asks for.
func ArrayLength(length float64) int {
	if !(length >= 0 && length <= maxArrayLength) || float64(int64(length)) != length {
		ThrowRangeError("Invalid array length")
	}
	if length > MaxItems {
		mem.Abort(mem.OutOfMemory)
	}
	return int(length)
}

// LengthOfArrayLike is the length of any value that is used as a list.
func LengthOfArrayLike(v Value) int { return ArrayLength(max(ToInteger(ToNumber(Length(v))), 0)) }

// At is the item at index, or Hole when there is none.
//
//pulse:inline
func (a *Array) At(index int) Value {
	if uint(index) < uint(len(a.Items)) {
		return a.Items[index]
	}
	return Hole
}

// Push adds an item, which may be Hole. Like Reserve, Resize, DropFront and GrowFront, it does not check
// that the array may be changed.
func (a *Array) Push(item Value) {
	n := len(a.Items)
	if n >= int(a.back) {
		a.Reserve(1)
	}
	items := mem.Reslice(a.Items, n+1)
	items[n] = item
	a.Items = items
}

// Reserve makes room to push more items.
//
//pulse:noinline
func (a *Array) Reserve(more int) {
	if n := len(a.Items); n+more > int(a.back) {
		a.move(0, max(n+more, 2*n, 4))
	}
}

func (a *Array) move(front, back int) {
	if front+back > 2*MaxItems {
		mem.Abort(mem.OutOfMemory)
	}
	items := mem.SliceAt[Value](mem.SliceAddress(mem.MakeRaw[Value](front+back))+uint32(front)*8, back)
	a.Items, a.front, a.back = items[:copy(items, a.Items)], int32(front), int32(back)
}

// Resize cuts the array, or adds holes.
func (a *Array) Resize(n int) {
	old := len(a.Items)
	a.Reserve(n - old)
	items := mem.Reslice(a.Items, n)
	Charge(max(0, n-old))
	for i := old; i < n; i++ {
		items[i] = Hole
	}
	a.Items = items
}

// DropFront removes the first n items, in constant time.
func (a *Array) DropFront(n int) {
	a.Items = mem.SliceAt[Value](mem.SliceAddress(a.Items)+uint32(n)*8, len(a.Items)-n)
	a.front += int32(n)
	a.back -= int32(n)
}

// GrowFront adds n items before the first, for the caller to fill, in amortised constant time for each.
func (a *Array) GrowFront(n int) {
	length := len(a.Items)
	if n > int(a.front) {
		a.move(n+length, length+length/2)
	}
	a.Items = mem.SliceAt[Value](mem.SliceAddress(a.Items)-uint32(n)*8, length+n)
	a.front -= int32(n)
	a.back += int32(n)
}

// Put is `a[index] = item`.
func (a *Array) Put(index int, item Value) {
	if a.At(index) != Hole {
		a.CheckChange()
	} else {
		a.CheckGrow()
		if index >= len(a.Items) {
			a.Resize(index + 1)
		}
	}
	a.Items[index] = item
}

// CheckChange throws unless items may be replaced.
//
//pulse:inline
func (a *Array) CheckChange() { a.check(noWrites) }

// CheckGrow throws unless items may be added.
//
//pulse:inline
func (a *Array) CheckGrow() { a.check(NotExtensible) }

// CheckShrink throws unless items may be removed.
//
//pulse:inline
func (a *Array) CheckShrink() { a.check(noDeletes) }

// PushAll is `...iterable` in an array literal or a list of arguments.
func (a *Array) PushAll(iterable Value) {
	if iterable.IsArray() {
		a.Reserve(len(iterable.AsArray().Items))
	}
	iterator := Iterate(iterable)
	for i := 0; ; i++ {
		item := Next(iterator, i)
		if item == Hole {
			return
		}
		Charge(1)
		a.Push(item)
	}
}

// TemplateStrings makes the first argument of a template's tag from the texts and their raw forms.
func TemplateStrings(texts, raw *Array) *Array {
	texts.DefineHidden(Lit("raw"), raw.Value())
	texts.Flags, raw.Flags = Frozen, Frozen
	return texts
}
