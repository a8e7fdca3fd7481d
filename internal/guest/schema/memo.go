package schema

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
)

// memo holds what a union made of each container that it has met.
type memo struct{ entries js.Object }

// outcome starts as zeros. For the decoder next is the cursor after the value; for the encoder it counts the
// variants that failed.
type outcome struct {
	value js.Value
	next  int
}

// at finds or adds an outcome. The entries are the members of an object, keyed by the bytes of the two addresses.
func (m *memo) at(union, container uint32) *outcome {
	key := mem.MakeRaw[byte](8)
	mem.Store32(key, 0, union)
	mem.Store32(key, 4, container)
	slot := m.entries.FindText(mem.String(key))
	if slot < 0 {
		slot = len(m.entries.Slots)
		m.entries.Append(js.ASCII(mem.String(key)), js.Value(mem.AddressOf(mem.New[outcome]())))
	}
	return js.As[outcome](m.entries.Slots[slot])
}
