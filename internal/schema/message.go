package schema

import (
	"fmt"
	"strconv"
	"strings"
)

// TooDeep is the whole message for a value that encoding finds nested past MaxDepth, as a cycle is.
const TooDeep = "the value nests too deeply"

// Failure is the message of a failed check, such as `items[2].qty: expected a number`, or `expected an object`
// at the root. In the path an int is an index and a string a key, which is never quoted or escaped.
func Failure(path []any, expected string) string {
	var text strings.Builder
	for i, step := range path {
		switch index, isIndex := step.(int); {
		case isIndex:
			fmt.Fprintf(&text, "[%d]", index)
		case i > 0:
			fmt.Fprint(&text, ".", step)
		default:
			fmt.Fprint(&text, step)
		}
	}
	if len(path) > 0 {
		text.WriteString(": ")
	}
	return text.String() + "expected " + expected
}

// Expected describes a type for Failure. It is the same text whichever of the type's constraints failed.
func (r *Registry) Expected(ref Ref) string {
	t := r.Type(ref)
	switch literal := t.Literal.(type) {
	case string:
		return `"` + literal + `"`
	case float64:
		return formatNumber(literal)
	case bool:
		return strconv.FormatBool(literal)
	}
	switch t.Kind {
	case Null:
		return "null"
	case Boolean:
		return "a boolean"
	case Number:
		if t.Integer {
			return "an integer" + describeRange(t.Minimum, t.Maximum)
		}
		return "a number" + describeRange(t.Minimum, t.Maximum)
	case String:
		if t.Pattern != "" {
			return "a string" + describeLength(t, "character") + " matching " + t.Pattern
		}
		return "a string" + describeLength(t, "character")
	case Array:
		return "an array" + describeLength(t, "item")
	case Object:
		return "an object"
	default:
		return r.expectedOneOf(t.Variants)
	}
}

func (r *Registry) expectedOneOf(variants []Ref) string {
	var texts []string
	position := map[string]int{}
	for _, variant := range variants {
		text := r.Expected(variant)
		if at, repeated := position[text]; repeated {
			texts[at] = text + " of a declared form"
			continue
		}
		position[text] = len(texts)
		texts = append(texts, text)
	}
	last := len(texts) - 1
	if last == 0 {
		return texts[0]
	}
	return strings.Join(texts[:last], ", ") + " or " + texts[last]
}

func describeRange(low, high *float64) string {
	switch {
	case low != nil && high != nil:
		return " from " + formatNumber(*low) + " to " + formatNumber(*high)
	case low != nil:
		return " of at least " + formatNumber(*low)
	case high != nil:
		return " of at most " + formatNumber(*high)
	}
	return ""
}

func describeLength(t *Type, unit string) string {
	count := func(n int) string {
		if n == 1 {
			return "1 " + unit
		}
		return fmt.Sprintf("%d %ss", n, unit)
	}
	switch {
	case t.MaxLength == nil && t.MinLength == 0:
		return ""
	case t.MaxLength == nil:
		return " of at least " + count(t.MinLength)
	case t.MinLength == *t.MaxLength:
		return " of " + count(t.MinLength)
	case t.MinLength == 0:
		return " of at most " + count(*t.MaxLength)
	}
	return fmt.Sprintf(" of %d to %s", t.MinLength, count(*t.MaxLength))
}

func formatNumber(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
