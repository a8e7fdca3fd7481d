package codec_test

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"pulse/internal/schema"
)

// A JSON value of the model is nil, a bool, a number, a string, a []any or an object, which may repeat keys.
type (
	number struct {
		written, canonical string
	}
	member struct {
		key   string
		value any
	}
	object []member
)

func (n number) float() float64 {
	f, _ := strconv.ParseFloat(n.written, 64) // Out of range gives an infinity, as in JavaScript.
	return f
}

func (o object) last(key string) (any, bool) {
	for _, m := range slices.Backward(o) {
		if m.key == key {
			return m.value, true
		}
	}
	return nil, false
}

// keys is Object.keys.
func (o object) keys() []string {
	var keys []string
	for _, m := range o {
		if !slices.Contains(keys, m.key) {
			keys = append(keys, m.key)
		}
	}
	rank := func(key string) int {
		if index, err := strconv.Atoi(key); err == nil {
			return index
		}
		return math.MaxInt
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return keys
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`).Replace(text) + `"`
}

// model applies the rules that package schema states, in the plainest way.
type model struct{ *schema.Registry }

// missing stands for an absent member, which no type takes.
type missing struct{}

// check gives the encoded text, or else the failure's message.
func (m model) check(ref schema.Ref, value any, path []any) (text, failure string) {
	t := m.Type(ref)
	path = slices.Clip(path)
	items, isArray := value.([]any)
	members, isObject := value.(object)
	switch {
	case t.Kind == schema.Union:
		return m.checkUnion(ref, value, path)
	case t.Kind == schema.Array && isArray && hasLength(t, len(items)):
		parts := make([]string, len(items))
		for i, item := range items {
			itemType := t.Rest
			if i < len(t.Items) {
				itemType = t.Items[i]
			}
			if parts[i], failure = m.check(itemType, item, append(path, i)); failure != "" {
				return "", failure
			}
		}
		return "[" + strings.Join(parts, ",") + "]", ""
	case t.Kind == schema.Object && isObject:
		return m.checkObject(t, members, path)
	}
	if text, ok := checkScalar(t, value); ok {
		return text, ""
	}
	return "", schema.Failure(path, m.Expected(ref))
}

func hasLength(t *schema.Type, n int) bool {
	return n >= t.MinLength && (t.MaxLength == nil || n <= *t.MaxLength)
}

func checkScalar(t *schema.Type, value any) (text string, ok bool) {
	switch value := value.(type) {
	case nil:
		return "null", t.Kind == schema.Null
	case bool:
		return strconv.FormatBool(value), t.Kind == schema.Boolean && (t.Literal == nil || t.Literal == value)
	case string:
		return quote(value), t.Kind == schema.String && (t.Literal == nil || t.Literal == value) &&
			hasLength(t, len(utf16.Encode([]rune(value)))) && (t.Pattern == "" || regexp.MustCompile(t.Pattern).MatchString(value))
	case number:
		f := value.float()
		return value.canonical, t.Kind == schema.Number && (t.Literal == nil || t.Literal == f) && !math.IsInf(f, 0) &&
			(!t.Integer || f == math.Trunc(f)) && (t.Minimum == nil || f >= *t.Minimum) && (t.Maximum == nil || f <= *t.Maximum)
	}
	return "", false
}

func (m model) checkObject(t *schema.Type, value object, path []any) (text, failure string) {
	places := slices.Clone(t.Members)
	for _, key := range value.keys() {
		if t.Rest != schema.None && !slices.ContainsFunc(t.Members, func(m schema.Member) bool { return m.Name == key }) {
			places = append(places, schema.Member{Name: key, Type: t.Rest})
		}
	}
	var parts []string
	for _, place := range places {
		inner, present := value.last(place.Name)
		if !present && place.Optional {
			continue
		}
		if !present {
			inner = missing{}
		}
		if text, failure = m.check(place.Type, inner, append(path, place.Name)); failure != "" {
			return "", failure
		}
		parts = append(parts, quote(place.Name)+":"+text)
	}
	return "{" + strings.Join(parts, ",") + "}", ""
}

func (m model) checkUnion(ref schema.Ref, value any, path []any) (text, failure string) {
	choice := m.Choice(ref)
	candidates, isContainer := choice.Scalars, true
	switch value := value.(type) {
	case []any:
		candidates = choice.Arrays
	case object:
		if candidates = choice.Objects; choice.Tag != nil {
			tag, present := value.last(choice.Tag.Name)
			for _, tagCase := range choice.Tag.Cases {
				if _, ok := checkScalar(m.Type(tagCase.Value), tag); ok && present {
					return m.check(tagCase.Variant, value, path)
				}
			}
			return "", schema.Failure(append(path, choice.Tag.Name), choice.Tag.Expected)
		}
	default:
		isContainer = false
	}
	for _, candidate := range candidates {
		if text, failure = m.check(candidate, value, path); failure == "" || isContainer && len(candidates) == 1 {
			return text, failure
		}
	}
	return "", schema.Failure(path, m.Expected(ref))
}
