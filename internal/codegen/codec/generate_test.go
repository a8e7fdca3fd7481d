package codec_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"pulse/internal/schema"
)

var (
	keys    = []string{"a", "id", "kind", "items", "quantity", "thirteen_long", "a_key_that_needs_three_vectors_to_hold", "", "é", "q\"\n", "__proto__", "7", "10", "length"}
	texts   = []string{"", "a", "ab", "abc", "é€", "a\nb", `"\`, "exactly 16 bytes", "a text that is longer than two vectors are", "a text with its escape late\n"}
	numbers = []number{
		{"0", "0"}, {"-0", "0"}, {"1", "1"}, {"2.0", "2"}, {"3e1", "30"}, {"-7", "-7"}, {"1.5", "1.5"}, {"-0.25", "-0.25"}, {"19.99", "19.99"},
		{"2147483647", "2147483647"}, {"2147483648", "2147483648"}, {"-2147483649", "-2147483649"}, {"1E21", "1e+21"}, {"1e999", "null"},
		{"12345678", "12345678"}, {"999999.99", "999999.99"}, {"0.05", "0.05"}, {"100.10", "100.1"}, {"1000000", "1000000"}, {"1.005", "1.005"},
		{"0.000001", "0.000001"}, {"1e-7", "1e-7"}, {"0.30000000000000004", "0.30000000000000004"},
	}
)

// generator makes random types, values that mostly fit them, and text for those.
type generator struct {
	*rand.Rand
	registry schema.Registry
	// open has the containers being made, to which their parts may refer.
	open []schema.Ref
}

func pick[T any](g *generator, list []T) T { return list[g.IntN(len(list))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) scalarType() schema.Ref {
	return g.registry.Add(pick(g, []schema.Type{
		{Kind: schema.Null},
		{Kind: schema.Boolean},
		{Kind: schema.Boolean, Literal: g.oneIn(2)},
		{Kind: schema.String},
		{Kind: schema.String, MinLength: 1, MaxLength: new(2)},
		{Kind: schema.String, MinLength: 2, Pattern: "^a"},
		{Kind: schema.String, Literal: pick(g, texts)},
		{Kind: schema.Number},
		{Kind: schema.Number, Minimum: new(0.5)},
		{Kind: schema.Number, Literal: float64(g.IntN(3))},
		{Kind: schema.Number, Integer: true, Minimum: new(float64(math.MinInt32)), Maximum: new(float64(math.MaxInt32))},
		{Kind: schema.Number, Integer: true, Minimum: new(0.5), Maximum: new(30.0)},
	}))
}

func (g *generator) anyType(depth int) schema.Ref {
	if !g.oneIn(4) {
		return g.plainType(depth)
	}
	var variants []schema.Ref
	tagged, tag := g.oneIn(2), pick(g, keys)
	for i := range 2 + g.IntN(3) {
		if tagged && i < 3 {
			value := g.registry.Add([]schema.Type{{Kind: schema.String, Literal: "a"}, {Kind: schema.Number, Literal: 0.0}, {Kind: schema.Null}}[i])
			variants = append(variants, g.container(func() schema.Type { return g.objectType(depth, schema.Member{Name: tag, Type: value}) }))
		} else {
			variants = append(variants, g.plainType(depth))
		}
	}
	union := g.registry.Add(schema.Type{Kind: schema.Union, Variants: variants})
	if first := g.registry.Type(variants[0]); first.Kind == schema.Object && !slices.Contains(g.open, variants[0]) && g.oneIn(2) &&
		!slices.ContainsFunc(first.Members, func(m schema.Member) bool { return m.Name == "next" }) {
		first.Members = append(first.Members, schema.Member{Name: "next", Type: union, Optional: true})
	}
	return union
}

func (g *generator) plainType(depth int) schema.Ref {
	switch {
	case len(g.open) > 0 && g.oneIn(12):
		return pick(g, g.open)
	case depth <= 0 || len(g.open) > 0 && g.oneIn(2):
		return g.scalarType()
	case g.oneIn(3):
		return g.container(func() schema.Type { return g.arrayType(depth) })
	}
	return g.container(func() schema.Type { return g.objectType(depth) })
}

func (g *generator) container(build func() schema.Type) schema.Ref {
	ref := g.registry.Add(schema.Type{})
	g.open = append(g.open, ref)
	t := build()
	*g.registry.Type(ref), g.open = t, g.open[:len(g.open)-1]
	return ref
}

func (g *generator) arrayType(depth int) schema.Type {
	t := schema.Type{Kind: schema.Array}
	for g.oneIn(3) {
		t.Items = append(t.Items, g.anyType(depth-1))
	}
	if t.MinLength = g.IntN(len(t.Items) + 1); g.oneIn(4) {
		t.MaxLength = new(len(t.Items))
	} else {
		t.Rest = g.anyType(depth - 1)
	}
	return t
}

func (g *generator) objectType(depth int, members ...schema.Member) schema.Type {
	for range g.IntN(5) {
		if name := pick(g, keys); !slices.ContainsFunc(members, func(m schema.Member) bool { return m.Name == name }) {
			members = slices.Insert(members, g.IntN(len(members)+1), schema.Member{Name: name, Type: g.anyType(depth - 1), Optional: g.oneIn(3)})
		}
	}
	t := schema.Type{Kind: schema.Object, Members: members}
	if g.oneIn(5) {
		t.Rest = g.anyType(depth - 1)
	}
	return t
}

func (g *generator) junk() any {
	return pick(g, []any{nil, true, false, pick(g, texts), pick(g, numbers), []any{}, []any{object{{"]", "}"}}}, object{}, object{{pick(g, keys), []any{nil}}}})
}

func (g *generator) value(ref schema.Ref, depth int) any {
	if ref == schema.None || depth <= 0 || g.oneIn(40) {
		return g.junk()
	}
	switch t := g.registry.Type(ref); t.Kind {
	case schema.Union:
		return g.value(pick(g, t.Variants), depth)
	case schema.Array:
		items := []any{}
		for i := range t.MinLength + g.IntN(2)*g.IntN(7) {
			if i < len(t.Items) {
				items = append(items, g.value(t.Items[i], depth-1))
			} else if t.Rest != schema.None || g.oneIn(8) {
				items = append(items, g.value(t.Rest, depth-2))
			}
		}
		return items
	case schema.Object:
		return g.object(t, depth)
	default:
		for range 100 {
			candidate := g.junk()
			if _, ok := checkScalar(t, candidate); ok {
				return candidate
			}
		}
		return nil
	}
}

func (g *generator) object(t *schema.Type, depth int) object {
	members := object{}
	for _, m := range t.Members {
		if !g.oneIn(40) && (!m.Optional || g.oneIn(2)) {
			members = append(members, member{m.Name, g.value(m.Type, depth-1)})
		}
	}
	if g.oneIn(4) {
		g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	for g.oneIn(3) {
		members = slices.Insert(members, g.IntN(len(members)+1), member{pick(g, keys), g.value(t.Rest, depth-2)})
	}
	return members
}

// write spells a value, with white space and needless escapes if it is to be untidy.
func (g *generator) write(value any, untidy bool) string {
	pad := func(text string) string {
		if untidy && g.oneIn(3) {
			return pick(g, []string{" ", "\r\n\t", ""}) + text + pick(g, []string{" ", ""})
		}
		return text
	}
	var parts []string
	switch value := value.(type) {
	case bool:
		return pad(strconv.FormatBool(value))
	case number:
		return pad(value.written)
	case string:
		if runes := []rune(value); untidy && len(runes) > 0 && g.oneIn(4) {
			return pad(fmt.Sprintf(`"\u%04x`, runes[0]) + quote(string(runes[1:]))[1:])
		}
		return pad(quote(value))
	case []any:
		for _, item := range value {
			parts = append(parts, g.write(item, untidy))
		}
		return pad("[" + pad(strings.Join(parts, ",")) + "]")
	case object:
		for _, m := range value {
			parts = append(parts, g.write(m.key, untidy)+":"+g.write(m.value, untidy))
		}
		return pad("{" + pad(strings.Join(parts, ",")) + "}")
	}
	return pad("null")
}

// damage cuts text, or changes one of its ASCII characters.
func (g *generator) damage(text string) string {
	runes := []rune(text)
	at := g.IntN(len(runes))
	insert := pick(g, []string{"", ",", ":", "]", "}", "{", "[", `"`, "0", "e", "-", ".", "\\", "\x00", "t"})
	if g.oneIn(4) {
		return string(runes[:at])
	}
	return string(runes[:at]) + insert + string(runes[at+g.IntN(2):])
}
