// Package mem is the guest's machine: addresses, unwinding, SIMD and the arenas.
//
// A function marked //pulse:intrinsic becomes Wasm instructions; its body is
// what runs natively.
package mem

import "unsafe"

// The reasons for which a call unwinds.
const (
	Throwing   = 1
	Suspending = 2
)

// Pending is why the stack is unwinding, or 0.
var Pending int32

// Small is set at link time for an app of so little code that the runtime is most of its module. It goes without
// the fast paths that only large inputs repay.
var Small bool

// Unwind sets Pending and leaves every function up to the nearest Try.
//
//pulse:intrinsic
func Unwind(reason int32) {
	Pending = reason
	panic(unwinding{})
}

// Try runs body, which must be a function literal. If body unwinds, Try
// clears Pending and returns true.
//
//pulse:intrinsic
func Try(body func()) bool {
	if !recovers[unwinding](body) {
		return false
	}
	Pending = 0
	return true
}

// Linked reports whether a function, &variable or js.Lit is reached by other code in
// the module. The linker drops the code that the answer rules out. Natively
// everything is linked.
//
//pulse:intrinsic
func Linked(symbol any) bool { return symbol != nil }

// Trap stops the instance's current call.
//
//pulse:intrinsic
func Trap() { panic(trapped{}) }

// Address gives the 32-bit address of p.
//
//pulse:intrinsic
func Address(p unsafe.Pointer) uint32 { return nativeAddress(p) }

// Pointer is the inverse of Address.
//
//pulse:intrinsic
func Pointer(address uint32) unsafe.Pointer { return nativePointer(address) }

// textData is unsafe.StringData, but readable for an empty text too.
//
//pulse:intrinsic
func textData(s string) unsafe.Pointer {
	if unsafe.StringData(s) == nil {
		return unsafe.Pointer(&emptyText)
	}
	return unsafe.Pointer(unsafe.StringData(s))
}

// heapStart is the first address past static data.
//
//pulse:intrinsic
func heapStart() uint32 { return regionStart }

// memoryPages is memory.size.
//
//pulse:intrinsic
func memoryPages() uint32 { return (regionStart + uint32(len(region))) >> pageBits }

// memoryGrow is memory.grow: negative when there is no more memory.
//
//pulse:intrinsic
func memoryGrow(pages uint32) int32 { return reserveRegion(pages) }

// memoryCopy is memory.copy.
//
//pulse:intrinsic
func memoryCopy(to, from unsafe.Pointer, size int) {
	copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
}

// memoryFill is memory.fill.
//
//pulse:intrinsic
func memoryFill(to unsafe.Pointer, value byte, size int) {
	block := unsafe.Slice((*byte)(to), size)
	for i := range block {
		block[i] = value
	}
}
