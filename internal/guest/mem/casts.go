package mem

import "unsafe"

// SizeOf is the size of a T, which differs between Wasm and native runs.
//
//pulse:inline
func SizeOf[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

// AddressOf gives the address of *p, and 0 for nil.
func AddressOf[T any](p *T) uint32 { return Address(unsafe.Pointer(p)) }

// At gives the T at an address.
func At[T any](address uint32) *T { return (*T)(Pointer(address)) }

// Cast views *p as a T, such as the struct that embeds it first.
func Cast[T, U any](p *U) *T { return (*T)(unsafe.Pointer(p)) }

// After gives the T that follows *p in memory.
func After[T, U any](p *U) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), SizeOf[U]())) }

// String views b as text, without a copy.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes views s as bytes, without a copy.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// StringAt gives the n bytes at an address as text.
func StringAt(address uint32, n int) string { return unsafe.String(At[byte](address), n) }

// SliceAt gives the n elements at an address.
func SliceAt[T any](address uint32, n int) []T { return unsafe.Slice(At[T](address), n) }

// StringAddress gives the address of s[0]. Natively, s[len(s):] keeps the
// address of s: add the length instead.
func StringAddress(s string) uint32 { return AddressOf(unsafe.StringData(s)) }

// SliceAddress gives the address of s[0].
func SliceAddress[T any](s []T) uint32 { return AddressOf(unsafe.SliceData(s)) }

// Reslice gives s with length n, which may be more than len(s).
func Reslice[T any](s []T, n int) []T { return unsafe.Slice(unsafe.SliceData(s), n) }

// Load8 reads s[i], which may lie up to 16 bytes past the end of s.
func Load8(s string, i int) byte { return *(*byte)(unsafe.Add(textData(s), i)) }

// Load16 reads two little-endian bytes at s[i:], which may reach past the end of s.
func Load16(s string, i int) uint16 { return *(*uint16)(unsafe.Add(textData(s), i)) }

// Load32 reads four little-endian bytes at s[i:], which may reach past the end of s.
func Load32(s string, i int) uint32 { return *(*uint32)(unsafe.Add(textData(s), i)) }

// Load64 reads eight little-endian bytes at s[i:], which may reach past the end of s.
func Load64(s string, i int) uint64 { return *(*uint64)(unsafe.Add(textData(s), i)) }

// Store16 writes two little-endian bytes at b[i:].
func Store16(b []byte, i int, v uint16) { *(*uint16)(byteAt(b, i)) = v }

// Store32 writes four little-endian bytes at b[i:].
func Store32(b []byte, i int, v uint32) { *(*uint32)(byteAt(b, i)) = v }

// Store64 writes eight little-endian bytes at b[i:].
func Store64(b []byte, i int, v uint64) { *(*uint64)(byteAt(b, i)) = v }

func byteAt(b []byte, i int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)
}
