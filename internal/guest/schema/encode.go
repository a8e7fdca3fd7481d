package schema

import (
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

// prefixed writes a place's prefix, which it does not yet keep, and gives room for more bytes after it.
//
//pulse:inline
func (out *Output) prefixed(place *Member, more int) (room []byte, n int) {
	prefix := place.Prefix
	room = out.text.Reserve(len(prefix) + more)
	for i := 0; i < len(prefix); i += mem.VectorSize {
		mem.StoreVector(room, i, mem.LoadVector(prefix, i))
	}
	return room, len(prefix)
}

// WriteString writes a string of least to least+spread units.
func WriteString(out *Output, place *Member, value js.Value, least, spread uint32) bool {
	if !value.IsString() || !HasLength(value, least, spread) {
		return Reject(out, place, value)
	}
	text := value.AsString().Text
	room, n := out.prefixed(place, len(text)+2)
	room[n] = '"'
	for at := 0; at < len(text); at += mem.VectorSize {
		v := mem.LoadVector(text, at)
		mem.StoreVector(room, n+1+at, v)
		if mask := notPlain(v); mask != 0 && at+bits.TrailingZeros32(mask) < len(text) {
			out.text.Advance(n)
			json.WriteString(&out.text, text)
			return false
		}
	}
	n += len(text) + 1
	room[n] = '"'
	out.text.Advance(n + 1)
	return false
}

// WriteNumber writes a finite number.
func WriteNumber(out *Output, place *Member, value js.Value) bool {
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
	out.text.Append(place.Prefix)
	n := int64(value.Float())
	if n < 0 {
		out.text.AppendByte('-')
		n = -n
	}
	number.AppendPadded(&out.text, uint64(n), 1)
	return false
}

// WriteWord writes those of null, false and true that have their bit in words.
func WriteWord(out *Output, place *Member, value js.Value, words uint32) bool {
	if !isWord(value, words) {
		return Reject(out, place, value)
	}
	room, n := out.prefixed(place, len("false"))
	mem.Store64(room, n, mem.Load64("null    false   true", int(value-js.Null)))
	if value == js.False {
		n++
	}
	out.text.Advance(n + len("true"))
	return false
}

// open starts a container, and gives the offset of its bracket.
func (out *Output) open(place *Member, size int) int {
	if out.depth++; out.depth > json.MaxDepth {
		web.Fail(&web.SchemaEncode, "the value nests too deeply")
	}
	js.Charge(size + 1)
	_, n := out.prefixed(place, 0)
	out.text.Advance(n)
	return out.text.Len()
}

// Close ends the container whose bracket, `[` or `{`, belongs at an offset. It passes a failure on.
func Close(failed bool, out *Output, place *Member, offset int, bracket byte) bool {
	out.depth--
	if failed {
		return out.fail(place, out.failure)
	}
	room, n := out.text.Reserve(2), 0
	if out.text.Len() == offset {
		n = 1
	}
	room[n] = bracket + 2
	out.text.Advance(n + 1)
	out.text.Bytes()[offset] = bracket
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
