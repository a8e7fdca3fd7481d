package regex

import (
	"math/bits"

	"pulse/internal/guest/casing"
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// attempt matches at one position, and gives the end of the match or -1. No
// match can start after that position and before skip.
//
// It is one loop so that its state stays in registers. A case that succeeds
// continues, and one that fails leaves the switch.
//
//pulse:noinline
func attempt(program, text string, at int, unicode bool) (end, skip int) {
	stack, height, fuel := firstStack[:], 0, batch
	pc := word(program, entryAt)
machine:
	for {
		if fuel--; fuel < 0 {
			stack, fuel = refuel(stack, height, fuel), batch-1
		}
		instruction := word(program, pc)
		a := instruction >> 8
		pc += 4
		switch instruction & 0xFF {
		case opMatch:
			break machine
		case opByte:
			if at < len(text) && int(text[at]) == a {
				at++
				continue
			}
		case opSet:
			if at = step(program, text, at, a, unicode); at >= 0 {
				continue
			}
		case opRun:
			start := at
			var floor int
			at, floor = run(program, text, at, a, pc, unicode)
			fuel -= (at - start) >> bytesPerInstructionBits
			traits := word(program, pc+8)
			pc += 12
			if traits&leading != 0 {
				skip = at
			}
			if floor >= 0 {
				if traits&possessive == 0 && at > floor {
					height = push(stack, height, pc, at, floor)
				}
				continue
			}
		case opBack:
			if at > 0 && !splitsPair(text, at, unicode) {
				at = previous(text, at, unicode)
				continue
			}
		case opEither:
			if next := word(program, pc); next&0xFF == opByte && (at == len(text) || int(text[at]) != next>>8) {
				pc = a
			} else {
				height = push(stack, height, a, at, at)
			}
			continue
		case opPrefer:
			height, pc = push(stack, height, pc, at, at), a
			continue
		case opJump:
			pc = a
			continue
		case opSave:
			height = assign(stack, height, a, at)
			continue
		case opUnset:
			height = assign(stack, height, a, -1)
			continue
		case opLoop:
			turn := int(registers[a]) + 1
			height = assign(stack, height, a, turn)
			next, other := pc+16, word(program, pc+8)
			if turn >= word(program, pc+4) {
				next = other
			} else if turn >= word(program, pc) {
				if word(program, pc+12) == 0 {
					next, other = other, next
				}
				height = push(stack, height, other, at, at)
			}
			pc = next
			continue
		case opMoved:
			if int(registers[a+1]) != at || int(registers[a]) < word(program, pc) {
				pc += 4
				continue
			}
		case opLook:
			height = assign(stack, height, a, height)
			height = assign(stack, height, a+1, at)
			continue
		case opCommit:
			base := int(registers[a])
			fuel -= (height - base) >> bytesPerInstructionBits
			height, at = dropChoices(stack, base, height), int(registers[a+1])
			continue
		case opReference:
			var compared int
			at, compared = reference(program, text, at, a, pc, unicode)
			fuel -= compared
			if at >= 0 {
				pc += 12
				continue
			}
		case opStart:
			if at == 0 {
				continue
			}
		case opEnd:
			if at == len(text) {
				continue
			}
		case opBetween:
			if between(program, text, at, a, word(program, pc)) {
				pc += 4
				continue
			}
		}
		for {
			if height == 0 {
				at = -1
				break machine
			}
			height--
			e := &stack[height]
			pc, at = int(e.pc), int(e.value)
			if pc < 0 {
				registers[^pc] = int32(at)
				continue
			}
			if floor := int(e.floor); at > floor {
				if at = previous(text, at, unicode); at > floor {
					e.value = int32(at)
					height++
				}
			}
			break
		}
	}
	release(stack)
	charge(fuel)
	return at, skip
}

//pulse:noinline
func splitsPair(text string, at int, unicode bool) bool { return unicode && InsidePair(text, at) }

// step matches one character of a set, and gives the position after it or -1.
//
//pulse:inline
func step(program, text string, at, set int, unicode bool) int {
	if at == len(text) {
		return -1
	}
	b := int(text[at])
	if b >= 0x80 {
		return stepWide(program, text, at, set, unicode)
	}
	if hasBit(program, set, b) {
		return at + 1
	}
	return -1
}

//pulse:noinline
func stepWide(program, text string, at, set int, unicode bool) int {
	c, size := js.DecodeUnit(text, at)
	if unicode && c >= 0xD800 {
		if InsidePair(text, at) {
			return -1
		}
		c, size = js.DecodeCodePoint(text, at)
	}
	if holdsWide(program, set, c) {
		return at + size
	}
	return -1
}

// run gives the position after the most characters that opRun may take, and
// the position after the fewest, which is -1 if there are too few.
//
//pulse:inline
func run(program, text string, at, set, operands int, unicode bool) (end, floor int) {
	missing, room := word(program, operands), word(program, operands+4)
	floor = at + missing
	for {
		// This loop calls nothing, so that it runs in registers.
		from, limit, members := at, at+min(room, len(text)-at), mem.SetOf(mem.LoadVector(program, set))
		for ; at < limit; at += mem.VectorSize {
			if among := mem.LoadVector(text, at).Among(members); among != 0xFFFF {
				at += bits.TrailingZeros32(^among)
				break
			}
		}
		at = min(at, limit)
		missing, room = missing-(at-from), room-(at-from)
		if at == limit || text[at] < 0x80 {
			break
		}
		next := stepWide(program, text, at, set, unicode)
		if next < 0 {
			break
		}
		if missing > 0 {
			floor += next - at - 1
		}
		at, missing, room = next, missing-1, room-1
	}
	if missing > 0 {
		return at, -1
	}
	return at, floor
}

// between looks at single units, since none of its sets tells surrogates apart.
func between(program, text string, at, set, truth int) bool {
	if at > 0 && step(program, text, previous(text, at, false), set, false) >= 0 {
		truth >>= 2
	}
	if step(program, text, at, set, false) >= 0 {
		truth >>= 1
	}
	return truth&1 != 0
}

// reference matches the text of a group again, and gives the new position or -1.
//
//pulse:noinline
func reference(program, text string, at, group, operands int, unicode bool) (next, compared int) {
	if splitsPair(text, at, unicode) {
		return -1, 0
	}
	from, to := Group(group)
	if from < 0 {
		return at, 0
	}
	backward, tableAt := word(program, operands) != 0, word(program, operands+4)
	table := program[tableAt : tableAt+word(program, operands+8)]
	for ; from < to; compared++ {
		var want, got rune
		switch {
		case backward && at > 0:
			to, at = previous(text, to, unicode), previous(text, at, unicode)
			want, _ = characterAt(text, to, unicode)
			got, _ = characterAt(text, at, unicode)
		case !backward && at < len(text):
			want, from = characterAt(text, from, unicode)
			got, at = characterAt(text, at, unicode)
		default:
			return -1, compared
		}
		if want != got && (!mayFold(want, got, unicode) || casing.Map(table, want) != casing.Map(table, got)) {
			return -1, compared
		}
	}
	return at, compared
}

// mayFold is false across the edge of ASCII, which case crosses only in Unicode mode.
func mayFold(a, b rune, unicode bool) bool { return unicode || (a < 0x80) == (b < 0x80) }
