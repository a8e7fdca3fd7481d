// Package corpus is guest code for the translator's tests, which run each case
// natively and as Wasm and compare the results.
package corpus

import "pulse/internal/guest/mem"

// Case computes something from two arbitrary numbers.
type Case struct {
	Name string
	run  func(a, b uint64) uint64
}

// Cases lists every case.
var Cases = []Case{
	{"int8", integers[int8]},
	{"uint8", integers[uint8]},
	{"int16", integers[int16]},
	{"uint16", integers[uint16]},
	{"int32", integers[int32]},
	{"uint32", integers[uint32]},
	{"int64", integers[int64]},
	{"uint64", integers[uint64]},
	{"floats", floats},
	{"bit counts", bitCounts},
	{"conditions", conditions},
	{"loops", loops},
	{"switches", switches},
	{"assignments", assignments},
	{"call order", callOrder},
	{"structs", structs},
	{"statics", statics},
	{"slices", sliceOperations},
	{"strings", stringOperations},
	{"vectors", vectors},
	{"unwinding", unwinding},
	{"numbers as text", numbersAsText},
}

// Run runs a case, and gives the hash of all that it recorded.
func Run(index int, a, b uint64) uint64 {
	trace = 0
	record(Cases[index].run(a, b))
	return trace
}

var trace uint64

//pulse:noinline
func record(x uint64) uint64 {
	trace = (trace^x)*0x9E3779B97F4A7C15 + trace>>29 + 1
	return x
}

func recordBool(b bool) bool {
	if b {
		record(1)
	} else {
		record(2)
	}
	return b
}

func recordText(s string) {
	for _, c := range mem.Bytes(s) {
		record(uint64(c))
	}
}
