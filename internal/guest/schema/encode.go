package schema

import (
	"math"
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
	"pulse/internal/guest/web"
)

// Output is the state of one encoding. A getter may start another.
type Output struct {
	text  mem.Buffer
	depth int
	// failure is set when a Writer reports one.
	failure  *failure
	outcomes memo
}

// writesArrays decides whether the fast paths are linked: without arrays, a text has too few values for them to pay.
//
//pulse:inline
func writesArrays() bool { return mem.Linked(WriteArray) }

// Encode writes a whole value.
func Encode(value js.Value, root *Member, write Writer) string {
	out := mem.New[Output]()
	out.text.Reserve(192)
	if write(out, root, value) {
		web.Fail(&web.SchemaEncode, out.failure.message())
	}
	return out.text.Finish()
}

// Reject fails for a value that is not of its place's type, unless it is absent and may be.
//
//pulse:noinline
func Reject(out *Output, place *Member, value js.Value) bool {
	if place.Optional && (value == js.Undefined || value == js.Hole) {
		return false
	}
	return out.fail(place, nil)
}

//pulse:noinline
func (out *Output) fail(place *Member, inner *failure) bool {
	out.failure = newFailure(inner, place.Key, noIndex, place.Expected)
	return true
}

// prefixed writes a place's prefix, which it does not yet keep, and gives room for more bytes after it. It makes no
// call, so that its callers keep their values in registers, and gives no room if the prefix is long or the text full.
//
//pulse:inline
func (out *Output) prefixed(place *Member, more int) (room []byte, n int) {
	address, spare := out.text.Spare()
	if n = len(place.Prefix); !writesArrays() || n > 2*mem.VectorSize || n+more > spare {
		return nil, 0
	}
	room = mem.SliceAt[byte](address, 1)
	if mem.StoreVector(room, 0, mem.LoadVector(place.Prefix, 0)); n > mem.VectorSize {
		mem.StoreVector(room, mem.VectorSize, mem.LoadVector(place.Prefix, mem.VectorSize))
	}
	return room, n
}

// WriteString writes a string of least to least+spread units.
func WriteString(out *Output, place *Member, value js.Value, least, spread uint32) bool {
	if !value.IsString() || !HasLength(value, least, spread) {
		return Reject(out, place, value)
	}
	text := value.AsString().Text
	room, n := out.prefixed(place, len(text)+2)
	for at := 0; writesArrays() && len(room) != 0; at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		mem.StoreVector(room, n+1+at, v)
		plain := bits.TrailingZeros32(json.NotPlain(v) | 1<<mem.VectorSize)
		if at+plain >= len(text) {
			room[n], room[n+1+len(text)] = '"', '"'
			out.text.Advance(n + len(text) + 2)
			return false
		}
		if plain < mem.VectorSize {
			break
		}
	}
	return out.writeAnyString(place, text)
}

//pulse:noinline
func (out *Output) writeAnyString(place *Member, text string) bool {
	out.text.Append(place.Prefix)
	json.WriteString(&out.text, text)
	return false
}

// WriteNumber writes a finite number. Counts and prices, with up to six digits and two decimals, take no call.
func WriteNumber(out *Output, place *Member, value js.Value) bool {
	f := value.Float()
	cents := math.RoundToEven(f * 100)
	if !writesArrays() || !(f >= 0 && f < 1e6 && cents/100 == f) {
		return out.writeAnyNumber(place, value)
	}
	room, n := out.prefixed(place, len("999999.99"))
	if len(room) == 0 {
		return out.writeAnyNumber(place, value)
	}
	digits := number.EightDigits(uint64(int32(cents)))
	leading := bits.TrailingZeros64(digits|1<<40) >> 3
	mem.Store64(room, n, (digits|number.Zeros)>>(8*uint64(leading)))
	n += 6 - leading
	if decimals := uint32(digits >> 48); decimals != 0 {
		mem.Store32(room, n, decimals<<8|'.'|'0'<<8|'0'<<16)
		if n += 2; decimals > 0xFF {
			n++
		}
	}
	out.text.Advance(n)
	return false
}

//pulse:noinline
func (out *Output) writeAnyNumber(place *Member, value js.Value) bool {
	// Any value but a number is a NaN.
	if value.Float()*0 != 0 {
		return Reject(out, place, value)
	}
	out.text.Append(place.Prefix)
	number.Append(&out.text, value.Float())
	return false
}

// WriteInteger writes a whole number from low to high.
func WriteInteger(out *Output, place *Member, value js.Value, low, high int64) bool {
	if !isInteger(value.Float(), low, high) {
		return Reject(out, place, value)
	}
	return WriteNumber(out, place, value)
}

// WriteWord writes those of null, false and true that have their bit in words.
func WriteWord(out *Output, place *Member, value js.Value, words uint32) bool {
	if !isWord(value, words) {
		return Reject(out, place, value)
	}
	room, n := out.prefixed(place, len("false"))
	if len(room) == 0 {
		room = out.prefixedAnyhow(place)
	}
	mem.Store64(room, n, mem.Load64("null    false   true", int(value-js.Null)))
	if value == js.False {
		n++
	}
	out.text.Advance(n + len("true"))
	return false
}

// prefixedAnyhow writes and keeps any prefix, and gives a little room after it.
//
//pulse:noinline
func (out *Output) prefixedAnyhow(place *Member) []byte {
	out.text.Append(place.Prefix)
	return out.text.Reserve(len("false"))
}

// open starts a container, and gives the offset of its bracket.
func (out *Output) open(place *Member, size int) int {
	if out.depth++; out.depth > json.MaxDepth {
		web.Fail(&web.SchemaEncode, "the value nests too deeply")
	}
	js.Charge(size + 1)
	if room, n := out.prefixed(place, 0); len(room) != 0 {
		out.text.Advance(n)
	} else {
		out.prefixedAnyhow(place)
	}
	return out.text.Len()
}

// Close ends the container whose bracket, `[` or `{`, belongs at an offset. It passes a failure on.
func Close(failed bool, out *Output, place *Member, offset int, bracket byte) bool {
	out.depth--
	if failed {
		return out.fail(place, out.failure)
	}
	if _, spare := out.text.Spare(); spare < 2 {
		out.text.Reserve(2)
	}
	text := out.text.Bytes()
	last := max(len(text), offset+1)
	text = mem.Reslice(text, last+1)
	text[offset], text[last] = bracket, bracket+2
	out.text.Truncate(last + 1)
	return false
}

// WriteArray writes an array, with a Writer for each of the list's Items.
func WriteArray(out *Output, place *Member, value js.Value, list *List, writers []Writer) bool {
	if !value.IsArray() {
		return Reject(out, place, value)
	}
	array := value.AsArray()
	n := len(array.Items)
	if uint32(n) < list.Min || uint32(n) > list.Max {
		return out.fail(place, newFailure(nil, nil, noIndex, list.Expected))
	}
	offset, failed := out.open(place, n), false
	for i := 0; i < n && !failed; i++ {
		item := min(i, len(writers)-1)
		if failed = writers[item](out, &list.Items[item], array.At(i)); failed {
			out.failure.index = i
		}
	}
	return Close(failed, out, place, offset, '[')
}
