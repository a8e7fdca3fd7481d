package regex

import (
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// entry is one way to go back. If pc is negative, register ^pc gets value
// again. Otherwise matching resumes at pc and the position in value; a run
// keeps its entry until that has moved back to floor.
type entry struct{ pc, value, floor int32 }

const (
	// batch is how many instructions run between two looks at the limits. Each pushes at most two entries.
	batch = 128
	// A step is about one backtrack: four instructions, or a scan of 16 bytes.
	instructionsPerStepBits = 2
	bytesPerStepBits        = 4
	bytesPerInstructionBits = bytesPerStepBits - instructionsPerStepBits
)

// firstStack serves all but deep searches, which move to the arena.
var firstStack [4 * batch]entry

// refuel charges for a batch, and gives a stack with room for the next.
//
//pulse:noinline
func refuel(stack []entry, height, fuel int) []entry {
	charge(fuel)
	if height+2*batch <= len(stack) {
		return stack
	}
	return mem.Grow(stack, 2*len(stack))
}

//pulse:inline
func charge(fuel int) { js.Charge((batch - fuel) >> instructionsPerStepBits) }

// release hands a grown stack back to the arena, where the next attempt finds the room again.
//
//pulse:inline
func release(stack []entry) {
	if len(stack) > len(firstStack) {
		mem.Resize(unsafe.Pointer(&stack[0]), len(stack)*mem.SizeOf[entry](), 0)
	}
}

//pulse:inline
func push(stack []entry, height, pc, value, floor int) int {
	e := &stack[height]
	e.pc, e.value, e.floor = int32(pc), int32(value), int32(floor)
	return height + 1
}

// assign sets a register so that going back restores it.
//
//pulse:inline
func assign(stack []entry, height, register, value int) int {
	e := &stack[height]
	e.pc, e.value = int32(^register), registers[register]
	registers[register] = int32(value)
	return height + 1
}

// dropChoices keeps, above base, only the entries that restore registers.
func dropChoices(stack []entry, base, height int) int {
	for i := base; i < height; i++ {
		if e := &stack[i]; e.pc < 0 {
			base = push(stack, base, int(e.pc), int(e.value), 0)
		}
	}
	return base
}
