package js

import "pulse/internal/guest/mem"

// joining lists the arrays that are being joined, so that a cycle gives an empty text.
type joining struct {
	array *Array
	outer *joining
}

// Join is Array.prototype.join.
func (a *Array) Join(separator *String) *String {
	if !RunsOnce && len(a.Items) > 0 {
		if joined := joinStrings(a.Items, separator); joined != nil {
			return joined
		}
	}
	return a.join(separator, nil)
}

// joinStrings measures its result first, and so copies once. It gives nil unless all items are strings.
func joinStrings(items []Value, separator *String) *String {
	between, gaps := separator.Text, int64(len(items)-1)
	size, units := gaps*int64(len(between)), int32(gaps)*separator.Units
	for _, item := range items {
		if !item.IsString() {
			return nil
		}
		text := item.AsString()
		units, size = units+text.Units, size+int64(len(text.Text))
	}
	Charge(len(items))
	s, out := NewText(int(min(size, mem.MaxLimit)), units)
	to := mem.SliceAddress(out)
	for i, item := range items {
		if i > 0 && len(between) > 0 {
			to = mem.PutWide(to, between)
		}
		to = mem.Put(to, item.AsString().Text)
	}
	return s
}

func (a *Array) join(separator *String, outer *joining) *String {
	for link := outer; link != nil; link = link.outer {
		if link.array == a {
			return Lit("")
		}
	}
	Enter()
	n := len(a.Items)
	Charge(n)
	out := mem.NewBuffer()
	var link *joining
	units := 0
	for i := range n {
		if i > 0 {
			out.Append(separator.Text)
			units += separator.Len()
		}
		var text *String
		switch item := a.At(i); {
		case item.IsString():
			text = item.AsString()
		case item == Hole || item.IsNullish():
			continue
		case item.IsArray() && item.AsObject().Own(Lit("toString")) == Hole:
			if link == nil {
				link = mem.New[joining]()
				link.array, link.outer = a, outer
			}
			text = item.AsArray().join(Lit(","), link)
		default:
			text = ToString(item)
		}
		out.Append(text.Text)
		units += text.Len()
	}
	Leave()
	return NewString(out.Finish(), units)
}
