package schema

import (
	"math"
	"math/bits"
	"unsafe"

	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

// The state of the decoder, which runs none of the app's code and so is never entered twice.
var (
	start, end int
	depth      int
	// zeros is where the cursor goes when the text is malformed.
	zeros [3 * mem.VectorSize]byte
)

// Decode reads a whole text.
func Decode(text, expected string, read Reader) js.Value {
	start = int(mem.StringAddress(text))
	end, depth = start+len(text), 0
	forgetUnions()
	// Package json takes a negative cursor for a failure.
	if uint32(end) > math.MaxInt32 {
		mem.Abort(mem.OutOfMemory)
	}
	if len(text) == 0 {
		web.FailMalformed()
	}
	value, at := read(start)
	if at == malformed() || json.SkipSpace(source(), at) != end {
		web.FailMalformed()
	}
	if isFailure(value) {
		web.Fail(&web.SchemaDecode, newFailure(js.As[failure](value), nil, noIndex, expected).message())
	}
	return value
}

// source is all memory up to the end of the text, so that an address is an index in it.
//
//pulse:inline
func source() string { return mem.StringAt(0, end) }

//pulse:inline
func malformed() int { return int(mem.AddressOf(&zeros[1])) }

// cursor converts a result of package json.
//
//pulse:inline
func cursor(at int) int {
	if at < 0 {
		return malformed()
	}
	return at
}

// byteAt may read past the end of the text. A cursor that gets there never comes back, so the text is malformed.
//
//pulse:inline
func byteAt(at int) byte { return mem.Load8(source(), at) }

// Token gives the next byte that is not white space, and its address.
//
//pulse:inline
func Token(at int) (byte, int) {
	c := byteAt(at)
	if c <= ' ' {
		at = skipSpace(at)
		c = byteAt(at)
	}
	return c, at
}

//pulse:noinline
func skipSpace(at int) int { return json.SkipSpace(source(), at) }

// Skip passes over the value at or after the cursor, which is Invalid for whoever wanted another kind.
//
//pulse:noinline
func Skip(at int) (js.Value, int) {
	_, at = Token(at)
	return Invalid, cursor(json.Skip(source(), at, depth))
}

// ReadString reads a string of least to least+spread units.
func ReadString(at int, least, spread uint32) (js.Value, int) {
	// Without arrays, a text has too few strings for the fast path to be worth its bytes.
	if mem.Linked(ReadArray) && byteAt(at) == '"' {
		closing := plainEnd(at + 1)
		if length := closing - at - 1; closing < end && byteAt(closing) == '"' && uint32(length)-least <= spread {
			s := (*js.String)(mem.AllocInline(mem.SizeOf[js.String]()))
			*s = js.String{Text: source()[at+1 : closing], Units: int32(length)}
			return s.Value(), closing + 1
		}
	}
	return readAnyString(at, least, spread)
}

//pulse:noinline
func readAnyString(at int, least, spread uint32) (js.Value, int) {
	if at = skipSpace(at); byteAt(at) != '"' {
		return Skip(at)
	}
	text, next := json.ReadString(source(), at)
	value := text.Value()
	if !HasLength(value, least, spread) {
		value = Invalid
	}
	return value, cursor(next)
}

// plainEnd finds the end of the ASCII that stands for itself in a string, or an address past the text.
//
//pulse:inline
func plainEnd(at int) int {
	for ; at < end; at += mem.VectorSize {
		if mask := json.NotPlain(mem.LoadVector(source(), at)); mask != 0 {
			return at + bits.TrailingZeros32(mask)
		}
	}
	return at
}

// ReadNumber reads a finite number.
func ReadNumber(at int) (js.Value, int) {
	c, at := Token(at)
	if c-'-' > '9'-'-' {
		return Skip(at)
	}
	f, next := json.ScanNumber(source(), at)
	if f*0 != 0 {
		return Invalid, cursor(next)
	}
	return js.Number(f), cursor(next)
}

// ReadInteger reads a whole number from low to high.
func ReadInteger(at int, low, high int64) (js.Value, int) {
	value, next := ReadNumber(at)
	if !isInteger(value.Float(), low, high) {
		value = Invalid
	}
	return value, next
}

// ReadWord reads those of null, false and true that have their bit in words.
func ReadWord(at int, words uint32) (js.Value, int) {
	c, at := Token(at)
	value := js.Null
	if c != 'n' {
		value = js.Bool(c == 't')
	}
	if next := json.SkipWord(source(), at, c); next >= 0 && isWord(value, words) {
		return value, next
	}
	return Skip(at)
}

// firstItems is the room that an array starts with.
const firstItems = 4

// ReadArray reads an array, with a Reader for each of the list's Items.
func ReadArray(at int, list *List, readers []Reader) (js.Value, int) {
	c, at := Token(at)
	if c != '[' || depth >= json.MaxDepth {
		return Skip(at)
	}
	depth++
	array := (*js.Array)(mem.AllocInline(mem.SizeOf[js.Array]() + 8*firstItems))
	*array = js.Array{}
	array.Class, array.Flags = &js.ArrayClass, js.Frozen
	result := array.Value()
	items, n := unsafe.Slice(mem.After[js.Value](array), firstItems), 0
	c, at = Token(at + 1)
	for more := c != ']'; more; n++ {
		place := min(n, len(readers)-1)
		if isFailure(result) {
			_, at = Skip(at)
		} else {
			if n == len(items) {
				items = mem.Grow(items, 2*n)
			}
			var item js.Value
			item, at = readers[place](at)
			if items[n] = item; isFailure(item) {
				result = failedAt(item, nil, n, list.Items[place].Expected)
			}
		}
		c, at = Token(at)
		if more = c == ','; more {
			at++
		}
	}
	depth--
	array.Items = items[:n]
	if c != ']' {
		return Invalid, malformed()
	}
	if uint32(n) < list.Min || uint32(n) > list.Max {
		result = failedAt(Invalid, nil, noIndex, list.Expected)
	}
	return result, at + 1
}
