package regex

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// piece is how much text ReplaceClass reserves room for at once.
const piece = 128

// ReplaceClass writes text with every match replaced, if the pattern is one
// class, as in /[<>]/ or /\s+/, and the replacement is short. Such matches
// are so many and so short that one pass is three times as fast as searching.
//
//pulse:noinline
func ReplaceClass(out *mem.Buffer, program, text, replacement string) bool {
	pc := word(program, entryAt)
	set, op := word(program, pc)>>8, program[pc]
	merges := op == opRun && word(program, pc+4) == 1 && word(program, pc+8) == unbounded
	if merges {
		pc += 12
	}
	if op != opSet && !merges || word(program, pc+4) != opMatch || Flags(program)&Sticky != 0 || len(replacement) > mem.VectorSize {
		return false
	}
	js.Charge(len(text) >> bytesPerStepBits)
	members, inRun := program[set:], false
	for at := 0; at < len(text); {
		room, n := out.Reserve(min(piece, len(text)-at)*max(len(replacement), 1)), 0
		// This loop calls nothing, so that it runs in registers.
		for limit := min(at+piece, len(text)); at < limit && text[at] < 0x80; at++ {
			if b := text[at]; !hasBit(members, 0, int(b)) {
				room[n], inRun = b, false
				n++
			} else if !inRun {
				mem.StoreVector(room, n, mem.LoadVector(replacement, 0))
				n, inRun = n+len(replacement), merges
			}
		}
		out.Advance(n)
		if at == len(text) || text[at] < 0x80 {
			continue
		}
		c, next := characterAt(text, at, Flags(program)&Unicode != 0)
		if !holdsWide(program, set, int(c)) {
			out.Append(text[at:next])
			inRun = false
		} else if !inRun {
			out.Append(replacement)
			inRun = merges
		}
		at = next
	}
	return true
}
