package javascript

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pulse/internal/schema"
)

// direction names a family of generated functions, one for each array, object and mixed union.
// Each takes a value and its depth, and gives its result, or undefined once it has recorded a failure.
type direction string

const (
	decode direction = "decode" // parsed JSON to a frozen copy
	encode direction = "encode" // any value to JSON text
)

// inherited are the members of Object.prototype, which a plain read would find on any object.
var inherited = []string{
	"__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__", "__proto__", "constructor",
	"hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
}

type codecWriter struct {
	strings.Builder
	registry  *schema.Registry
	direction direction
}

// codecs generates the module that exports the runtime's Schemas for a registry, which may be nil.
// Straight-line code for each type keeps every property access monomorphic.
func codecs(registry *schema.Registry) string {
	if registry == nil {
		registry = &schema.Registry{}
	}
	w := &codecWriter{registry: registry}
	w.line("import * as $ from %s", literal(embeddedPrefix+"runtime/checks.ts"))
	var roots []schema.Ref
	for _, s := range registry.Schemas {
		roots = append(roots, s.Type)
	}
	for _, ref := range registry.Reached(roots...) {
		if t := registry.Type(ref); t.Pattern != "" {
			w.line("const pattern%d = new RegExp(%s, %s)", ref, literal(t.Pattern), literal(t.PatternFlags))
		}
		if w.isScalar(ref) && !slices.Contains(roots, ref) {
			continue
		}
		for _, w.direction = range []direction{decode, encode} {
			w.function(ref)
		}
	}
	w.line("export default { codecs: new Map([")
	for _, s := range registry.Schemas {
		w.line("[%s, { decode: decode%d, encode: encode%[2]d }],", literal(s.ID), s.Type)
	}
	w.line("]), responses: new Map([")
	for _, r := range registry.Responses {
		w.line("[%s, { status: %d, schema: %s }],", literal(r.ID), r.Status, literal(r.Schema))
	}
	w.line("]) }")
	return w.String()
}

func (w *codecWriter) line(format string, arguments ...any) {
	fmt.Fprintf(w, format+"\n", arguments...)
}

// literal spells a value as JavaScript, so that a user's text stays text in generated code.
func literal(value any) string {
	text, _ := json.Marshal(value) // Callers pass strings, finite numbers and plain structs.
	return string(text)
}

func (w *codecWriter) function(ref schema.Ref) {
	t := w.registry.Type(ref)
	failure := fmt.Sprintf("return $.fail(%s)", literal(w.registry.Expected(ref)))
	w.line("function %s%d(value, depth) {", w.direction, ref)
	switch {
	case w.isScalar(ref):
		w.line("if (%s) return %s\n%s", w.accepts(ref, "value"), w.scalar(ref, "value"), failure)
	case t.Kind == schema.Union:
		w.union(ref)
		w.line("%s", failure)
	default:
		w.line("if (!(%s)) %s", w.accepts(ref, "value"), failure)
		if w.direction == encode {
			w.line("$.enter(depth)")
		}
		if t.Kind == schema.Array {
			w.array(t)
		} else {
			w.object(t)
		}
	}
	w.line("}")
}

func (w *codecWriter) isScalar(ref schema.Ref) bool {
	return !slices.ContainsFunc(w.registry.Alternatives(ref), func(variant schema.Ref) bool {
		kind := w.registry.Type(variant).Kind
		return kind == schema.Array || kind == schema.Object
	})
}

// accepts is the condition on a value's own kind and constraints, without its items or members.
func (w *codecWriter) accepts(ref schema.Ref, value string) string {
	t := w.registry.Type(ref)
	if t.Literal != nil || t.Kind == schema.Null {
		return value + " === " + literal(t.Literal)
	}
	var all []string
	require := func(applies bool, format string, operand ...any) {
		if applies {
			all = append(all, fmt.Sprintf(format, append([]any{value}, operand...)...))
		}
	}
	require(t.Kind == schema.Boolean || t.Kind == schema.String, "typeof %s === %q", t.Kind)
	require(t.Kind == schema.Number && t.Integer, "Number.isInteger(%s)")
	require(t.Kind == schema.Number && !t.Integer, "Number.isFinite(%s)")
	require(t.Kind == schema.Array, "Array.isArray(%s)")
	require(t.Kind == schema.Object, "$.isObject(%s)")
	require(t.Kind == schema.Object && w.direction == encode && t.Rest != schema.None && len(t.Members) == 0, "$.isPlain(%s)")
	require(t.Minimum != nil, "%s >= %s", literal(t.Minimum))
	require(t.Maximum != nil, "%s <= %s", literal(t.Maximum))
	require(t.MinLength > 0, "%s.length >= %d", t.MinLength)
	require(t.MaxLength != nil, "%s.length <= %s", literal(t.MaxLength))
	require(t.Pattern != "", "pattern%[2]d.test(%[1]s)", ref)
	if t.Kind != schema.Union {
		return strings.Join(all, " && ")
	}
	for _, variant := range t.Variants {
		all = append(all, w.accepts(variant, value))
	}
	return strings.Join(all, " || ")
}

// scalar is the result for an accepted scalar.
func (w *codecWriter) scalar(ref schema.Ref, value string) string {
	switch kind := w.registry.Type(ref).Kind; {
	case w.direction == decode:
		return value
	case kind == schema.String:
		return "$.quote(" + value + ")"
	case kind == schema.Union:
		return "$.scalarText(" + value + ")"
	default:
		return "`${" + value + "}`"
	}
}

// convert replaces the variable with its result, or returns the failure one step further down the path.
func (w *codecWriter) convert(ref schema.Ref, variable, step string) {
	if !w.isScalar(ref) {
		w.line("if ((%s = %s%d(%[1]s, depth + 1)) === undefined) return $.within(%[4]s)", variable, w.direction, ref, step)
		return
	}
	w.line("if (!(%s)) return $.fail(%s, %s)", w.accepts(ref, variable), literal(w.registry.Expected(ref)), step)
	if w.direction == encode {
		w.line("%s = %s", variable, w.scalar(ref, variable))
	}
}

func (w *codecWriter) array(t *schema.Type) {
	// Decoding owns the parsed tree, but a union may try another candidate on it, so it copies.
	if w.direction == decode {
		w.line("const result = value.slice()")
	} else {
		w.line("let result = '['")
	}
	w.line("for (let index = 0; index < value.length; index++) {\nlet item = value[index]")
	for index, item := range t.Items {
		w.line("if (index === %d) {", index)
		w.convert(item, "item", "index")
		w.line("} else")
	}
	w.line("{")
	if t.Rest != schema.None {
		w.convert(t.Rest, "item", "index")
	}
	w.line("}")
	if w.direction == decode {
		w.line("result[index] = item\n}\nreturn Object.freeze(result)")
	} else {
		w.line("result += index === 0 ? item : ',' + item\n}\nreturn result + ']'")
	}
}

func read(name string) string {
	if slices.Contains(inherited, name) {
		return "$.member(value, " + literal(name) + ")"
	}
	return "value[" + literal(name) + "]"
}

func (w *codecWriter) object(t *schema.Type) {
	for i, member := range t.Members {
		variable := fmt.Sprint("member", i)
		w.line("let %s = %s", variable, read(member.Name))
		if member.Optional {
			w.line("if (%s !== undefined) {", variable)
		}
		w.convert(member.Type, variable, literal(member.Name))
		if member.Optional {
			w.line("}")
		}
	}
	if w.direction == decode {
		w.buildObject(t.Members)
	} else {
		w.writeObject(t.Members)
	}
	if t.Rest != schema.None {
		w.line("for (const key of Object.keys(value)) {")
		for _, member := range t.Members {
			w.line("if (key === %s) continue", literal(member.Name))
		}
		w.line("let item = value[key]\nif (item === undefined) continue")
		w.convert(t.Rest, "item", "key")
		if w.direction == decode {
			w.line("$.define(result, key, item)\n}")
		} else {
			w.line("result += separator + $.quote(key) + ':' + item\nseparator = ','\n}")
		}
	}
	if w.direction == decode {
		w.line("return Object.freeze(result)")
	} else {
		w.line("return result + '}'")
	}
}

// buildObject puts the members before the first optional one in a literal, which V8 allocates in one step.
func (w *codecWriter) buildObject(members []schema.Member) {
	leading := 0
	w.line("const result = {")
	for ; leading < len(members) && !members[leading].Optional && members[leading].Name != "__proto__"; leading++ {
		w.line("%s: member%d,", literal(members[leading].Name), leading)
	}
	w.line("}")
	for i := leading; i < len(members); i++ {
		store := "result[%[1]s] = member%[2]d"
		if members[i].Name == "__proto__" {
			store = "$.define(result, %[1]s, member%[2]d)"
		}
		w.line("if (member%[2]d !== undefined) "+store, literal(members[i].Name), i)
	}
}

func (w *codecWriter) writeObject(members []schema.Member) {
	w.line("let result = '{'\nlet separator = ''")
	started := false
	for i, member := range members {
		prefix := "separator + " + literal(member.KeyText())
		if started {
			prefix = literal("," + member.KeyText())
		}
		w.line("if (member%d !== undefined) {\nresult += %s + member%[1]d", i, prefix)
		if !started {
			w.line("separator = ','")
		}
		w.line("}")
		started = started || !member.Optional
	}
}

func (w *codecWriter) union(ref schema.Ref) {
	choice := w.registry.Choice(ref)
	for _, variant := range choice.Scalars {
		w.line("if (%s) return %s", w.accepts(variant, "value"), w.scalar(variant, "value"))
	}
	w.line("if (Array.isArray(value)) {")
	w.candidates(ref, choice.Arrays, choice.Backtracks)
	w.line("} else if ($.isObject(value)) {")
	if tag := choice.Tag; tag != nil {
		w.line("switch (%s) {", read(tag.Name))
		for _, c := range tag.Cases {
			w.line("case %s: return %s%d(value, depth)", literal(w.registry.Type(c.Value).Literal), w.direction, c.Variant)
		}
		w.line("}\nreturn $.fail(%s, %s)", literal(tag.Expected), literal(tag.Name))
	} else {
		w.candidates(ref, choice.Objects, choice.Backtracks)
	}
	w.line("}")
}

func (w *codecWriter) candidates(union schema.Ref, candidates []schema.Ref, backtracks bool) {
	calls := make([]string, len(candidates))
	for i, candidate := range candidates {
		calls[i] = fmt.Sprintf("%s%d(value, depth)", w.direction, candidate)
	}
	first := strings.Join(calls, " ?? ")
	switch {
	case len(calls) == 1:
		w.line("return %s", first)
	case len(calls) > 1 && backtracks:
		first = fmt.Sprintf("$.remember(%d, value, depth, () => %s)", union, first)
		fallthrough
	case len(calls) > 1:
		w.line("const result = %s\nif (result !== undefined) return result", first)
	}
}
