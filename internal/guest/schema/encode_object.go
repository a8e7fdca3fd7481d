package schema

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/json"
	"pulse/internal/guest/mem"
)

// IsObject reports whether a value is an object, but neither an array nor a function.
//
//pulse:inline
func IsObject(value js.Value) bool { return value&kindMask == js.TagObject }

// BeginObject starts to write an object. It gives the values of the declared members in order, and the offset for Close.
func BeginObject(out *Output, place *Member, object js.Value, layout *Layout) (values *js.Value, offset int) {
	keys, o := layout.Shape.Keys, object.AsObject()
	offset = out.open(place, len(keys))
	slots := o.Slots
	decoded := o.Shape == &layout.Shape && o.Flags == js.Frozen
	if len(slots) < len(keys) || !decoded && !startsWith(o, keys) {
		slots = mem.MakeRaw[js.Value](len(keys))
		for i, key := range keys {
			slots[i] = js.Get(object, key)
		}
	}
	return &slots[0], offset
}

// startsWith reports whether o's first slots hold the values of these keys, as in a literal in the declared order.
func startsWith(o *js.Object, keys []*js.String) bool {
	for i, key := range keys {
		if slot := o.Slots[i]; o.Shape.Keys[i] != key || slot == js.Hole || slot.IsAccessor() {
			return false
		}
	}
	return true
}

// WriteUndeclared writes the members of an object that its layout does not declare.
func WriteUndeclared(out *Output, object js.Value, layout *Layout, write Writer) bool {
	if class := object.AsObject().Class; len(layout.Members) == 0 && class != &js.ObjectClass && class != &js.BareClass {
		out.failure = newFailure(nil, nil, noIndex, "an object")
		return true
	}
	keys, slots := js.Enumerate(object)
	for i, key := range keys {
		if declares(layout, key) {
			continue
		}
		if value := js.Enumerated(object, key, slots[i]); value != js.Hole && value != js.Undefined {
			out.text.AppendByte(',')
			json.WriteString(&out.text, key.Text)
			if write(out, layout.Rest, value) {
				out.failure.key = key
				return true
			}
		}
	}
	return false
}

func declares(layout *Layout, key *js.String) bool {
	for _, declared := range layout.Shape.Keys {
		if declared.Equal(key) {
			return true
		}
	}
	return false
}

// WriteTagged writes an object as the variant that its tag picks.
func WriteTagged(out *Output, place *Member, object js.Value, tag *Tag, writers []Writer) bool {
	if picked := IndexOf(js.Get(object, tag.Key), tag.Values); picked >= 0 {
		return writers[picked](out, place, object)
	}
	return out.fail(place, newFailure(nil, tag.Key, noIndex, tag.Expected))
}

// WriteFirst writes a container as the first variant that takes it.
func WriteFirst(out *Output, place *Member, value js.Value, writers []Writer) bool {
	return out.countFailures(place, value, writers) == len(writers)
}

// WriteFirstOnce is WriteFirst for a union that holds itself. It never tries again a variant that has failed.
func WriteFirstOnce(out *Output, place *Member, value js.Value, writers []Writer) bool {
	known := out.outcomes.at(mem.SliceAddress(writers), uint32(value))
	first := known.next
	known.next = first + out.countFailures(place, value, writers[first:])
	return known.next == len(writers)
}

// countFailures tries writers in turn until one succeeds.
func (out *Output) countFailures(place *Member, value js.Value, writers []Writer) int {
	length := out.text.Len()
	for i, write := range writers {
		if !write(out, place, value) {
			return i
		}
		out.text.Truncate(length)
	}
	out.fail(place, nil)
	return len(writers)
}
