// Package regex compiles ECMAScript regular expressions and matches them
// against CESU-8 text by backtracking. All positions are byte offsets.
package regex

import "pulse/internal/guest/mem"

// The flags, in the order of FlagLetters.
const (
	Global = 1 << iota
	IgnoreCase
	Multiline
	DotAll
	Unicode
	Sticky
	// anchored marks a program that can match only where the search starts.
	anchored
	// oneByte marks a program whose matches are exactly its first bytes, all of them ASCII.
	oneByte
)

// FlagLetters spells the flags.
const FlagLetters = "gimsuy"

// A program is little-endian 32-bit words: a header, character sets, instructions and
// group names. These are the offsets in the header.
const (
	flagsAt  = 0
	groupsAt = 4
	entryAt  = 8
	namesAt  = 12
	// onlyFirstAt holds the range of ASCII that matches start with, as its lowest byte and then their number. If there
	// is no such range, it holds anyFirst or someFirst.
	onlyFirstAt = 16
	// firstAt holds a bit for each ASCII character that a match can start with.
	firstAt = 20
	// firstLeadsAt holds a range around the other bytes that it can start with: the lowest, then their number.
	firstLeadsAt = firstAt + 16
	headerSize   = firstLeadsAt + 4
)

const (
	// anyFirst is for a pattern that may match no text.
	anyFirst = -2
	// someFirst is for a pattern whose first bytes are not one range.
	someFirst = -1
)

// A set is a bit for each ASCII character, then a count, then as many
// characters at which membership flips, starting outside the set at 0x80.
const (
	setCountAt      = 16
	setBoundariesAt = 20
)

// An instruction has its operation in the low byte and an operand A above it.
// Some are followed by more words.
const (
	opMatch = iota
	opFail
	// opByte matches the byte A.
	opByte
	// opSet matches one character of the set at A.
	opSet
	// opRun (min, max, traits) matches as many characters of the set at A as it can.
	opRun
	// opBack moves back one character.
	opBack
	// opEither goes on, and on failure goes to A.
	opEither
	// opPrefer goes to A, and on failure goes on.
	opPrefer
	opJump
	// opSave and opUnset set register A to the position and to -1.
	opSave
	opUnset
	// opLoop (min, max, exit, greedy) counts a turn in register A, and decides whether to take it.
	opLoop
	// opMoved (min) fails a turn that matched no text, unless it is among the first min.
	// The turn is in register A, and its start in the next.
	opMoved
	// opLook starts a lookaround: register A keeps the stack's height, and the next the position.
	opLook
	// opCommit ends it: it drops the choices made since, and goes back to that position.
	opCommit
	// opReference (backward, table, table size) matches the text of group A again.
	opReference
	opStart
	opEnd
	// opBetween (truth) asks whether the characters before and after are in
	// the set at A. Bit 2*before+after of truth decides.
	opBetween
)

// The traits of opRun.
const (
	// possessive says that giving characters back could never help.
	possessive = 1 << iota
	// leading says that if no match starts here, none starts inside the run.
	leading
)

const (
	maxRegisters = 1024
	// unbounded is the largest count: no text is that long.
	unbounded = 1<<31 - 1
)

//pulse:inline
func word(program string, at int) int { return int(int32(mem.Load32(program, at))) }

// Flags gives the program's flags.
func Flags(program string) int { return word(program, flagsAt) }

// Groups counts the program's groups, the whole match included.
func Groups(program string) int { return word(program, groupsAt) }

// Names lists a name for each group from the first on, each followed by ">".
// It is empty if no group has one.
func Names(program string) string { return program[word(program, namesAt):] }

//pulse:inline
func hasBit(program string, at, bit int) bool { return program[at+bit>>3]>>(bit&7)&1 != 0 }

// holdsWide reports whether a character outside ASCII is in a set.
func holdsWide(program string, set, c int) bool {
	low := 0
	for high := word(program, set+setCountAt); low < high; {
		if middle := (low + high) >> 1; c < word(program, set+setBoundariesAt+4*middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low&1 != 0
}
