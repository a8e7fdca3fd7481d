package schema

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/number"
)

// Invalid stands for a value that is not of its type. With an address added, it is a failure further in.
// The decoder keeps these in slots until an object ends, since a later member with the same key may replace one.
const Invalid js.Value = js.TagMask

const (
	noIndex = -1
	// kindMask keeps what tells the kinds of value apart.
	kindMask js.Value = 0xFFFFFFFF00000000 | js.TagMask
)

// failure is one step on the path to a wrong value. The innermost says what was expected.
type failure struct {
	inner    *failure
	key      *js.String
	index    int
	expected string
}

//pulse:inline
func isFailure(value js.Value) bool { return value&kindMask == Invalid }

//pulse:noinline
func newFailure(inner *failure, key *js.String, index int, expected string) *failure {
	f := mem.NewRaw[failure]()
	f.inner, f.key, f.index, f.expected = inner, key, index, expected
	return f
}

// failedAt adds a step to a decoder's failure. Hole stands for a member that is missing.
//
//pulse:noinline
func failedAt(value js.Value, key *js.String, index int, expected string) js.Value {
	var inner *failure
	if value != js.Hole {
		inner = js.As[failure](value)
	}
	return js.Value(mem.AddressOf(newFailure(inner, key, index, expected))) | Invalid
}

func (f *failure) message() string {
	text := mem.NewBuffer()
	steps := 0
	for ; ; f = f.inner {
		if f.key != nil {
			if steps != 0 {
				text.AppendByte('.')
			}
			text.Append(f.key.Text)
			steps++
		} else if f.index != noIndex {
			text.AppendByte('[')
			number.AppendPadded(text, uint64(f.index), 1)
			text.AppendByte(']')
			steps++
		}
		if f.inner == nil {
			break
		}
	}
	if steps != 0 {
		text.Append(": ")
	}
	text.Append("expected ")
	text.Append(f.expected)
	return text.String()
}
