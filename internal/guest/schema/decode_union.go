package schema

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
)

// anyWord has the bits of null, false and true.
const anyWord = 1<<js.Null | 1<<js.False | 1<<js.True

// What unions that hold themselves have found out about the text, which keeps nested ones linear.
var (
	// closers has, at the offset of each opening bracket, the address after its closing one.
	closers  []int32
	outcomes *memo
)

//pulse:inline
func forgetUnions() {
	if mem.Linked(Hop) {
		closers = nil
	}
	if mem.Linked(ReadFirstOnce) {
		outcomes = mem.New[memo]()
	}
}

// ReadTagged reads the object at the cursor as the variant that its tag picks. The last of equal keys counts, so it
// looks at all of them first, and passes over the other members' values with skip.
func ReadTagged(at int, tag *Tag, readers []Reader, skip Reader) (js.Value, int) {
	picked := -1
	for c, next := byte(','), at; c == ','; c, next = Token(next) {
		_, next = Token(next + 1)
		var key string
		if key, next = readKey(next); key == tag.Key.Text {
			var value js.Value
			value, next = readScalar(next)
			picked = IndexOf(value, tag.Values)
		} else {
			_, next = skip(next)
		}
	}
	if picked >= 0 {
		return readers[picked](at)
	}
	_, at = Skip(at)
	return failedAt(Invalid, tag.Key, noIndex, tag.Expected), at
}

func readScalar(at int) (js.Value, int) {
	c, at := Token(at)
	if c == '"' {
		return ReadString(at, 0, ^uint32(0))
	}
	if c <= '9' {
		return ReadNumber(at)
	}
	return ReadWord(at, anyWord)
}

// Hop is Skip in constant time for a container, whose inside it does not check.
//
//pulse:noinline
func Hop(at int) (js.Value, int) {
	c, at := Token(at)
	if c|0x20 != '{' || at >= end {
		return Skip(at)
	}
	if len(closers) == 0 {
		findClosers()
	}
	if next := int(closers[at-start]); next > at {
		return Invalid, next
	}
	return Invalid, malformed()
}

// findClosers keeps its stack in the table: an open bracket's entry is the address of the one around it.
func findClosers() {
	closers = mem.Make[int32](end - start)
	open := 0
	for at := start; at >= start && at < end; {
		c := byteAt(at)
		if c == '"' {
			at = json.Skip(source(), at, 0)
			continue
		}
		if c|0x20 == '{' {
			closers[at-start], open = int32(open), at
		} else if c|0x20 == '}' && open != 0 {
			outer := int(closers[open-start])
			closers[open-start], open = int32(at+1), outer
		}
		at++
	}
}

// ReadFirst reads the container at the cursor as the first variant that takes it.
func ReadFirst(at int, readers []Reader) (value js.Value, next int) {
	for _, read := range readers {
		if value, next = read(at); !isFailure(value) {
			return value, next
		}
		js.Charge(max(next-at, 0) >> 4)
	}
	return Invalid, next
}

// ReadFirstOnce is ReadFirst for a union that holds itself.
//
//pulse:noinline
func ReadFirstOnce(at int, readers []Reader) (js.Value, int) {
	known := outcomes.at(mem.SliceAddress(readers), uint32(at))
	if known.next == 0 {
		known.value, known.next = ReadFirst(at, readers)
	}
	return known.value, known.next
}
