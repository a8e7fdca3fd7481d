package text

import (
	"math/bits"

	"pulse/internal/guest/js"
	"pulse/internal/guest/lib/regexp"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
)

// SplitAtMost is String.prototype.split.
//
//pulse:method String.split
func SplitAtMost(s *js.String, separator, limit js.Value) *js.Array {
	most := uint32(js.MaxItems)
	if limit != js.Undefined {
		most = min(most, uint32(js.ToInt32(js.ToNumber(limit))))
	}
	parts := split(s, separator, int(most))
	parts.Items = parts.Items[:min(len(parts.Items), int(most))]
	return parts
}

// Split is SplitAtMost without a limit.
//
//pulse:method String.split/1
func Split(s *js.String, separator js.Borrowed) *js.Array { return split(s, separator, js.MaxItems) }

// split stops soon after the limit.
func split(s *js.String, separator js.Value, limit int) *js.Array {
	parts := js.NewArray(0)
	if mem.Linked(&regexp.Class) {
		if r := regexp.From(separator); r != nil {
			r.Split(s, parts, limit)
			return parts
		}
	}
	text, needle, kept := s.Text, js.ToString(separator).Text, 0
	if len(needle) == 0 {
		parts.Reserve(min(s.Len(), limit))
		for kept < len(text) && len(parts.Items) < limit {
			unit, size := js.DecodeUnit(text, kept)
			parts.Push(js.FromUnit(unit).Value())
			kept += size
		}
		js.Charge(len(parts.Items))
		return parts
	}
	if len(needle) == 1 && limit == js.MaxItems && !js.RunsOnce {
		return splitAtByte(text, needle[0])
	}
	for separator != js.Undefined && len(parts.Items) < limit {
		at := find(text, needle, kept)
		if at < 0 {
			break
		}
		parts.Push(s.SliceBytes(kept, at).Value())
		kept = at + len(needle)
	}
	parts.Push(s.SliceBytes(kept, len(text)).Value())
	return parts
}

// splitAtByte counts the parts first, and then finds their ends and their lengths in one pass.
func splitAtByte(text string, separator byte) *js.Array {
	wanted, count := mem.Splat(separator), 1
	for at := 0; at < len(text); at += mem.VectorSize {
		count += bits.OnesCount32(mem.LoadVector(text, at).Equal(wanted).Mask() & mem.Within(text, at))
	}
	js.Charge(count + len(text)>>5)
	parts := js.NewArray(count)
	values, strings := parts.Items, mem.MakeRaw[js.String](count)
	// skipped counts the bytes of the current part that start no unit.
	n, start, skipped := 0, 0, 0
	for at := 0; n < count; at += mem.VectorSize {
		v, within := mem.LoadVector(text, at), mem.Within(text, at)
		following := percent.Continuations(v)
		// The end of the text ends the last part.
		for ends := (v.Equal(wanted).Mask()&within | (within + 1)) & 0xFFFF; ends != 0; ends &= ends - 1 {
			end, before := at+bits.TrailingZeros32(ends), following&(ends-1)&^ends
			part := &strings[n]
			*part = js.String{Text: text[start:end], Units: int32(end - start - skipped - bits.OnesCount32(before))}
			values[n] = part.Value()
			n, start, skipped, following = n+1, end+1, 0, following&-(ends&-ends<<1)
		}
		skipped += bits.OnesCount32(following)
	}
	return parts
}
